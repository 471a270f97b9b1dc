#include "command/commands.h"

#include "scenario/schema.h"

static exit_status print_schema(const command_line *line, const void *options) {
    (void)line;
    (void)options;
    json_print(stdout, scenario_schema());
    return EXIT_OK;
}

const command schema_command = {
    .name = "schema",
    .operands = "",
    .summary = "Print the JSON Schema of scenario files, for editors",
    .details = "It has the usual spelling of each key and word; the loader accepts others too. To use it, start a\n"
               "scenario with the comment `# yaml-language-server: $schema=topple.schema.json`.\n",
    .examples = "topple schema > topple.schema.json\n",
    .run = print_schema,
};
