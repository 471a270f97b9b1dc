#include "command/commands.h"

#include "command/selection.h"
#include "report/report.h"

#include <string.h>

typedef struct list_options {
    bool in_full;
} list_options;

static json_t *header_json(const selected *one, const scenario *header) {
    json_t *tags = json_array(), *params = json_object();
    for (size_t i = 0; i < header->tags.count; i++)
        json_array_append_new(tags, json_from_string(header->tags.items[i]));
    for (size_t i = 0; i < header->params.count; i++)
        json_object_set_new(params, header->params.items[i].name, json_from_number(header->params.items[i].value));
    return json_pack("{s:o, s:o, s:o, s:o, s:i}", "scenario", json_from_string(one->path), "description",
                     json_from_string(header->description), "tags", tags, "params", params, "steps", header->steps);
}

static void print_header(const selected *one, const scenario *header, bool in_full) {
    text_buffer line = {0};
    text_append(&line, one->label);
    for (size_t i = 0; in_full && i < header->tags.count; i++) text_printf(&line, " [%s]", header->tags.items[i]);
    if (in_full && *header->description)
        text_printf(&line, ": %.*s", (int)strcspn(header->description, "\n"), header->description);
    report_print_plain(stdout, STYLE_PLAIN, line.chars);
    putchar('\n');
    text_free(&line);
}

static exit_status list(const command_line *line, const void *given) {
    const list_options *options = given;
    selection chosen;
    exit_status status = select_scenarios(line, "scenarios", &chosen);
    if (status != EXIT_OK) return status;
    json_t *results = line->json ? json_array() : NULL;
    for (size_t i = 0; i < chosen.count; i++) {
        load_options loading = selected_options(&chosen.items[i]);
        loading.header_only = true;
        scenario *header;
        status = worse_status(status, scenario_load(chosen.items[i].path, &loading, &header));
        if (header && results) json_array_append_new(results, header_json(&chosen.items[i], header));
        if (header && !results) print_header(&chosen.items[i], header, options->in_full);
        scenario_free(header);
    }
    if (results) json_print(stdout, json_wrap_results(results));
    selection_free(&chosen);
    return status;
}

static const option options[] = {
    {"long", NULL, option_flag, offsetof(list_options, in_full), "add each one's tags and description", 'l'}, {0}};

const command list_command = {
    .name = "list",
    .operands = "[PATH...]",
    .most_operands = ANY_NUMBER,
    .summary = "Print the scenarios that a command line selects",
    .details =
        "With no PATH it searches scenarios/. A search finds .yaml, .yml and .json files at any depth, and skips\n"
        "names that start with _ or a dot, or end in schema.json.\n",
    .examples = "topple list --tag beyond --long\n",
    .shared = TAKES_SET | TAKES_SWEEP | TAKES_TAG | TAKES_SHARD | TAKES_JSON,
    .options = options,
    .options_size = sizeof(list_options),
    .run = list,
};
