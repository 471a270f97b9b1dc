#include "command/commands.h"

#include <stdio.h>
#include <string.h>

static void print_bash(void) {
    fputs("_topple() {\n    local word=${COMP_WORDS[COMP_CWORD]} choices=\n    case $COMP_CWORD,${COMP_WORDS[1]},$word "
          "in\n"
          "    1,*) choices='--help --version",
          stdout);
    for (const command *const *each = every_command; *each; each++) printf(" %s", (*each)->name);
    puts("' ;;");
    for (const command *const *each = every_command; *each; each++) {
        option_list options = command_options(*each);
        printf("    *,%s,-*) choices='--help", (*each)->name);
        for (size_t i = 0; i < options.count; i++) printf(" --%s", options.items[i]->name);
        puts("' ;;");
        ARRAY_FREE(&options);
    }
    puts("    esac\n    COMPREPLY=($(compgen -W \"$choices\" -- \"$word\"))\n}\ncomplete -o default -F _topple topple");
}

// Text between single quotes, with the characters of `special` behind a backslash.
static void print_quoted(const char *text, const char *special) {
    for (; *text; text++) {
        if (*text == '\'')
            fputs("'\\''", stdout);
        else
            printf("%s%c", strchr(special, *text) ? "\\" : "", *text);
    }
}

static void print_zsh_options(const command *described) {
    option_list options = command_options(described);
    printf("%s) _arguments --help", described->name);
    for (size_t i = 0; i < options.count; i++) {
        printf(" \\\n    '*--%s[", options.items[i]->name);
        print_quoted(options.items[i]->help, "[]:\\");
        fputs(options.items[i]->value ? "]:value:_files'" : "]'", stdout);
    }
    puts(" '*:path:_files' ;;");
    ARRAY_FREE(&options);
}

static void print_zsh(void) {
    puts("#compdef topple\nif ((CURRENT == 2)); then\n    local -a choices=(");
    for (const command *const *each = every_command; *each; each++) {
        printf("        '%s:", (*each)->name);
        print_quoted((*each)->summary, "");
        puts("'");
    }
    puts("    )\n    _describe command choices\n    return\nfi\nshift words\n((CURRENT--))\ncase $words[1] in");
    for (const command *const *each = every_command; *each; each++) print_zsh_options(*each);
    puts("esac");
}

static void print_fish_line(const char *condition, const char *choice, const char *help) {
    printf("complete -c topple -n '%s' %s -d '", condition, choice);
    print_quoted(help, "\\");
    puts("'");
}

static void print_fish(void) {
    for (const command *const *each = every_command; *each; each++) {
        char *chosen = string_printf("__fish_seen_subcommand_from %s", (*each)->name);
        char *choice = string_printf("-f -a %s", (*each)->name);
        print_fish_line("__fish_use_subcommand", choice, (*each)->summary);
        option_list options = command_options(*each);
        for (size_t i = 0; i < options.count; i++) {
            free(choice);
            choice = string_printf("-l %s%s", options.items[i]->name, options.items[i]->value ? " -r" : "");
            print_fish_line(chosen, choice, options.items[i]->help);
        }
        ARRAY_FREE(&options);
        free(choice);
        free(chosen);
    }
}

static exit_status complete(const command_line *line, const void *options) {
    static const struct {
        const char *name;
        void (*print)(void);
    } shells[] = {{"bash", print_bash}, {"zsh", print_zsh}, {"fish", print_fish}};
    (void)options;
    for (size_t i = 0; i < COUNT_OF(shells); i++) {
        if (strcmp(line->operands.items[0], shells[i].name) != 0) continue;
        shells[i].print();
        return EXIT_OK;
    }
    return complain(EXIT_INVALID, "expected bash, zsh or fish, got '%s'", line->operands.items[0]);
}

const command completion_command = {
    .name = "completion",
    .operands = "SHELL",
    .least_operands = 1,
    .most_operands = 1,
    .summary = "Print the completion script for bash, zsh or fish",
    .details = "An installed topple has these in place already. For zsh, save it as _topple in a folder of $fpath.\n",
    .examples = "topple completion bash > topple.bash\n",
    .run = complete,
};
