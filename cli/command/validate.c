#include "command/commands.h"

#include "command/selection.h"
#include "command/warnings.h"
#include "report/report.h"
#include "scenario/expand.h"
#include "text/json.h"

#include <string.h>

typedef struct validate_options {
    bool expand;
} validate_options;

typedef struct validation {
    const command_line *line;
    bool expand;
    json_t *results; // NULL without --json
    warning_log warnings;
    size_t warned; // scenarios
} validation;

// A line that is indented shows where the problem above it is.
static json_t *problems_json(const char *messages) {
    json_t *problems = json_array();
    for (const char *line = messages; *line; line = strchr(line, '\n') + 1) {
        char *problem = string_printf("%.*s", (int)strcspn(line, "\n"), line);
        if (*line != ' ') json_array_append_new(problems, json_from_string(problem));
        free(problem);
    }
    return problems;
}

static void print_document_start(const char *label) {
    fputs("--- # ", stdout);
    report_print_plain(stdout, STYLE_PLAIN, label);
    putchar('\n');
}

static exit_status validate_one(validation *self, const selected *one) {
    text_buffer messages = {0};
    load_options loading = selected_options(one);
    loading.messages = self->results ? &messages : NULL;
    scenario *scene;
    exit_status status = scenario_load(one->path, &loading, &scene);
    warning_list found = scene ? lint_scenario(scene) : (warning_list){0};
    self->warned += found.count > 0;
    if (found.count && self->line->strict) status = EXIT_INVALID;
    if (self->results)
        json_array_append_new(self->results,
                              json_pack("{s:o, s:b, s:o, s:o}", "scenario", json_from_string(one->path), "passed",
                                        status == EXIT_OK, "problems", problems_json(text_string(&messages)),
                                        "warnings", warnings_json(&found)));
    else
        warning_log_print(&self->warnings, &found);
    if (scene && self->expand) scenario_print_expanded(stdout, scene);
    warnings_free(&found);
    scenario_free(scene);
    text_free(&messages);
    return status;
}

static void print_summary(const validation *self, size_t valid, size_t count) {
    printf("%zu valid, %zu invalid", valid, count - valid);
    if (self->warned) printf("; %zu with warnings", self->warned);
    putchar('\n');
}

static exit_status validate(const command_line *line, const void *given) {
    const validate_options *options = given;
    if (options->expand && line->json) return complain(EXIT_INVALID, "give --expand or --json, not both");
    selection chosen;
    exit_status worst = select_scenarios(line, NULL, &chosen);
    if (worst != EXIT_OK) return worst;
    validation self = {line, options->expand, line->json ? json_array() : NULL};
    size_t valid = 0;
    for (size_t i = 0; i < chosen.count; i++) {
        if (options->expand && chosen.count > 1) print_document_start(chosen.items[i].label);
        exit_status status = validate_one(&self, &chosen.items[i]);
        valid += status == EXIT_OK;
        worst = worse_status(worst, status);
    }
    warning_log_close(&self.warnings, line->strict);
    if (self.results)
        json_print(stdout, json_wrap_results(self.results));
    else if (!line->quiet && !options->expand)
        print_summary(&self, valid, chosen.count);
    selection_free(&chosen);
    return worst;
}

static const option options[] = {{"expand", NULL, option_flag, offsetof(validate_options, expand),
                                  "print the scene with its includes, loops, groups and names resolved"},
                                 {0}};

const command validate_command = {
    .name = "validate",
    .operands = "PATH...",
    .least_operands = 1,
    .most_operands = ANY_NUMBER,
    .summary = "List every problem of scenarios without running them",
    .details = "It also warns of what is legal but is probably a mistake.\n"
               "What --expand prints is YAML for reading, and not a scenario: its names hold their dots.\n",
    .examples = "topple validate scenarios\n"
                "topple validate scenarios/stacks/pyramid.yaml --expand\n",
    .shared = TAKES_SET | TAKES_SWEEP | TAKES_TAG | TAKES_JSON | TAKES_QUIET | TAKES_STRICT,
    .options = options,
    .options_size = sizeof(validate_options),
    .run = validate,
};
