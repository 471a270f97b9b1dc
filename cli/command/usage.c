#include "command/usage.h"

#include "command/commands.h"

#include <string.h>

const char program_summary[] = "run, check, time and show 2D physics scenarios";

const char program_details[] =
    "A PATH is a scenario file, or a folder that is searched for them; - is standard input or output.\n"
    "Results go to standard output and messages to standard error. Files are written whole or not at all.\n"
    "\n"
    "The exit status is 0 when all is well, 1 when an expectation, a golden or a timing check fails, 2 for bad\n"
    "usage or an invalid file, and 3 when the machine fails: input or output, no display, memory or time.\n";

bool is_help_option(const char *argument) {
    return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0;
}

char *option_synopsis(const option *described) {
    text_buffer text = {0};
    if (described->letter) text_printf(&text, "-%c, ", described->letter);
    text_printf(&text, "--%s", described->name);
    if (described->value) text_printf(&text, " %s", described->value);
    return text_release(&text);
}

void print_overview(FILE *out) {
    fprintf(out, "topple: %s\n\nUsage: topple COMMAND [OPTION...] [PATH...]\n\nCommands:\n", program_summary);
    for (const command *const *each = every_command; *each; each++)
        fprintf(out, "  %-11s %s\n", (*each)->name, (*each)->summary);
    fprintf(out, "\n%s\n'topple COMMAND --help' gives options and examples, and 'topple --version' the version.\n",
            program_details);
}

static void print_indented(FILE *out, const char *lines) {
    while (*lines) {
        size_t length = strcspn(lines, "\n");
        fprintf(out, "  %.*s\n", (int)length, lines);
        lines += length + (lines[length] == '\n');
    }
}

void print_command_help(FILE *out, const command *described) {
    option_list options = command_options(described);
    bool has_operands = described->operands && *described->operands;
    fprintf(out, "Usage: topple %s%s%s%s\n\n%s.\n", described->name, options.count ? " [OPTION...]" : "",
            has_operands ? " " : "", has_operands ? described->operands : "", described->summary);
    if (described->details) fprintf(out, "\n%s", described->details);
    if (options.count) fputs("\nOptions:\n", out);
    for (size_t i = 0; i < options.count; i++) {
        char *synopsis = option_synopsis(options.items[i]);
        fprintf(out, "  %-22s %s\n", synopsis, options.items[i]->help);
        free(synopsis);
    }
    ARRAY_FREE(&options);
    if (!described->examples) return;
    fputs("\nExamples:\n", out);
    print_indented(out, described->examples);
}
