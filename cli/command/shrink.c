#include "command/commands.h"

#include "base/terminal.h"
#include "command/outputs.h"
#include "command/selection.h"
#include "file/output.h"
#include "shrink/shrink.h"
#include "text/escape.h"
#include "timing/progress.h"

#include <inttypes.h>

typedef struct shrink_options {
    const char *output;
} shrink_options;

static void show_progress(void *bar, const shrinking *so_far, double share) {
    char *label = string_printf("%zu bodies, %zu joints, %d steps", so_far->after.bodies, so_far->after.joints,
                                so_far->after.steps);
    progress_draw(bar, label, share);
    free(label);
}

static json_t *size_json(scenario_size size) {
    return json_pack("{s:I, s:I, s:I, s:i}", "bodies", (json_int_t)size.bodies, "joints", (json_int_t)size.joints,
                     "script", (json_int_t)size.script, "steps", size.steps);
}

static void print_json(const char *path, const char *output, const shrinking *result) {
    json_t *list =
        json_pack("[{s:o, s:o, s:o, s:o, s:i, s:o, s:I, s:b}]", "scenario", json_from_string(path), "output",
                  json_from_string(output), "before", size_json(result->before), "after", size_json(result->after),
                  "step", result->step, "message", json_from_string(result->failure), "runs", (json_int_t)result->runs,
                  "timed_out", result->timed_out);
    json_print(stdout, json_wrap_results(list));
}

static void print_summary(FILE *out, const char *path, const shrinking *result) {
    scenario_size old = result->before, now = result->after;
    terminal_printf(out,
                    "%s comes down to %zu of %zu bodies, %zu of %zu joints, %zu of %zu script entries and %d of %d "
                    "steps, after %" PRIu64 " runs%s\n  step %d: %s\n",
                    path, now.bodies, old.bodies, now.joints, old.joints, now.script, old.script, now.steps, old.steps,
                    result->runs, result->timed_out ? ", when the --timeout passed" : "", result->step,
                    result->failure);
}

static exit_status write_result(const command_line *line, const char *path, const char *output,
                                const shrinking *result) {
    text_buffer text = {0};
    text_printf(&text, WRITTEN_SCENARIO_MARK " shrink. On %s it fails at step %d:\n# ", line->run.engine->name,
                result->step);
    text_append_plain(&text, result->failure);
    text_printf(&text, "\n%s", result->yaml.chars);
    exit_status status = output_write_whole(output, text.chars, text.length);
    text_free(&text);
    if (status != EXIT_OK) return status;
    if (line->json)
        print_json(path, output, result);
    else if (!line->quiet)
        print_summary(strcmp(output, "-") == 0 ? stderr : stdout, path, result);
    return EXIT_OK;
}

static exit_status shrink_one(const command_line *line, const selected *one, const char *output) {
    scenario *scene;
    exit_status status = selected_load(one, &scene);
    if (status == EXIT_OK) status = output_claim(output, &scenario_output);
    shrinking result = {0};
    progress_bar bar = progress_start(1, line->quiet);
    if (status == EXIT_OK) status = shrink_scenario(scene, &line->run, show_progress, &bar, &result);
    progress_erase(&bar);
    if (status == EXIT_OK) status = write_result(line, one->path, output, &result);
    shrinking_free(&result);
    scenario_free(scene);
    return status;
}

static exit_status shrink(const command_line *line, const void *given) {
    const char *output = ((const shrink_options *)given)->output;
    if (line->json && strcmp(output, "-") == 0)
        return complain(EXIT_INVALID, "--json takes standard output, so give the scenario a file with --output");
    selection chosen;
    exit_status status = select_scenarios(line, NULL, &chosen);
    if (status == EXIT_OK && chosen.count != 1)
        status = complain(EXIT_INVALID, "shrink takes one scenario, and %zu are selected", chosen.count);
    if (status == EXIT_OK) status = shrink_one(line, chosen.items, output);
    selection_free(&chosen);
    return status;
}

static const option options[] = {{"output", "FILE", option_text, offsetof(shrink_options, output),
                                  "where to write the result (standard output)", 'o'},
                                 {0}};

const command shrink_command = {
    .name = "shrink",
    .operands = "FILE",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Cut a failing scenario down to what makes it fail",
    .details = "It removes bodies, joints, script and steps, and rounds numbers, for as long as the first expectation\n"
               "that fails still does. The result has no includes, loops of bodies or patterns.\n"
               "When --timeout passes, it writes what it has.\n",
    .examples = "topple shrink faults/ropes_4_energy.yaml -o small.yaml\n"
                "topple shrink level.yaml --timeout 1m\n",
    .shared = TAKES_SET | TAKES_ENGINE | TAKES_THREADS | TAKES_LIMITS | TAKES_JSON | TAKES_QUIET,
    .options = options,
    .defaults = &(const shrink_options){.output = "-"},
    .options_size = sizeof(shrink_options),
    .run = shrink,
};
