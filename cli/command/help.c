#include "command/commands.h"

#include "command/usage.h"

typedef struct help_options {
    bool man, markdown;
} help_options;

static exit_status help(const command_line *line, const void *given) {
    const help_options *options = given;
    if (line->operands.count) {
        const command *described = find_command(line->operands.items[0]);
        if (described) print_command_help(stdout, described);
        return described ? EXIT_OK : EXIT_INVALID;
    }
    (options->man ? print_man_page : options->markdown ? print_markdown : print_overview)(stdout);
    return EXIT_OK;
}

static const option options[] = {
    {"man", NULL, option_flag, offsetof(help_options, man), "print every command's, as a man page"},
    {"markdown", NULL, option_flag, offsetof(help_options, markdown), "print every command's, as Markdown"},
    {0}};

const command help_command = {
    .name = "help",
    .operands = "[COMMAND]",
    .most_operands = 1,
    .summary = "Print the help of the program or of a command",
    .examples = "topple help run\n",
    .options = options,
    .options_size = sizeof(help_options),
    .run = help,
};
