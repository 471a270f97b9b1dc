// The whole reference, in the markup of man or of Markdown.
#include "command/usage.h"

#include "command/commands.h"

#include <string.h>

// The formats take two strings each.
typedef struct markup {
    const char *heading, *before_options, *option, *shared, *examples;
    char *(*escape)(const char *text);
} markup;

static char *escape_for_man(const char *text) {
    text_buffer out = {0};
    for (const char *at = text; *at; at++) {
        bool starts_line = at == text || at[-1] == '\n';
        if (starts_line && *at == '.') text_append(&out, "\\&");
        const char *escaped = *at == '\\' ? "\\e" : *at == '-' ? "\\-" : *at == '\'' ? "\\(aq" : NULL;
        if (starts_line && *at == '\n') escaped = ".PP\n";
        text_append_bytes(&out, escaped ? escaped : at, escaped ? strlen(escaped) : 1);
    }
    return text_release(&out);
}

static void print_marked(FILE *out, const markup *style, const char *format, const char *first, const char *second) {
    char *safe[] = {style->escape(first), style->escape(second ? second : "")};
    fprintf(out, format, safe[0], safe[1]);
    free(safe[0]);
    free(safe[1]);
}

static void print_options(FILE *out, const markup *style, const command *owner) {
    option_list options = command_options(owner);
    if (options.count) fputs(style->before_options, out);
    for (size_t i = 0; i < options.count; i++) {
        char *synopsis = option_synopsis(options.items[i]);
        print_marked(out, style, style->option, synopsis, options.items[i]->help);
        free(synopsis);
    }
    ARRAY_FREE(&options);
}

// Shared options are listed by name, and described once elsewhere.
static void print_own_options(FILE *out, const markup *style, const command *described) {
    const command unshared = {.options = described->options};
    print_options(out, style, &unshared);
    option_list own = command_options(&unshared), all = command_options(described);
    text_buffer names = {0};
    for (size_t i = own.count; i < all.count; i++) text_printf(&names, " --%s", all.items[i]->name);
    if (names.length) print_marked(out, style, style->shared, names.chars + 1, NULL);
    text_free(&names);
    ARRAY_FREE(&own);
    ARRAY_FREE(&all);
}

static void print_command(FILE *out, const markup *style, const command *described) {
    char *usage = string_printf("%s %s", described->name, described->operands ? described->operands : "");
    if (string_ends_with(usage, " ")) usage[strlen(usage) - 1] = '\0';
    print_marked(out, style, style->heading, usage, NULL);
    free(usage);
    print_marked(out, style, "%s.\n%s", described->summary, described->details);
    print_own_options(out, style, described);
    if (described->examples) print_marked(out, style, style->examples, described->examples, NULL);
}

void print_man_page(FILE *out) {
    static const markup man = {".SS topple %s%s\n",   "",
                               ".TP\n.B %s\n%s\n",    ".PP\nShared options: %s%s\n",
                               ".PP\n.EX\n%s%s.EE\n", escape_for_man};
    fprintf(out, ".TH TOPPLE 1 \"\" \"topple %s\" \"User Commands\"\n.SH NAME\ntopple \\- %s\n", TOPPLE_VERSION,
            program_summary);
    fputs(".SH SYNOPSIS\n.B topple\n.I COMMAND\n.RI [ OPTION ...]\n.RI [ PATH ...]\n", out);
    print_marked(out, &man, ".SH DESCRIPTION\n%s%s.SH SHARED OPTIONS\n", program_details, NULL);
    print_options(out, &man, &(command){.shared = TAKES_ALL});
    fputs(".SH COMMANDS\n", out);
    for (const command *const *each = every_command; *each; each++) print_command(out, &man, *each);
}

void print_markdown(FILE *out) {
    static const markup markdown = {"\n## topple %s%s\n\n", "\n",       "- `%s`: %s\n", "\nShared options: `%s%s`\n",
                                    "\n```sh\n%s%s```\n",   string_copy};
    fprintf(out, "# The topple command\n\n<!-- Made by `./dev docs` from the tables in cli/command. -->\n\n%s",
            program_details);
    fputs("\n## Shared options\n", out);
    print_options(out, &markdown, &(command){.shared = TAKES_ALL});
    for (const command *const *each = every_command; *each; each++) print_command(out, &markdown, *each);
}
