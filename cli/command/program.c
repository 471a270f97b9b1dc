// Picks the command, and makes sure that what it printed was written.
#include "command/commands.h"

#include "command/usage.h"
#include "file/output.h"
#include "text/spelling.h"

#include <string.h>

#define ADDRESS_OF_COMMAND(name) &name##_command,
const command *const every_command[] = {EACH_COMMAND(ADDRESS_OF_COMMAND) NULL};

const command *find_command(const char *wanted) {
    suggestion guess = {.typed = wanted};
    for (const command *const *each = every_command; *each; each++) {
        if (words_match(wanted, (*each)->name)) return *each;
        suggestion_offer(&guess, (*each)->name);
    }
    if (strpbrk(wanted, "./"))
        complain(EXIT_INVALID, "there is no command '%s'; to run a scenario, write 'topple run %s'", wanted, wanted);
    else
        complain(EXIT_INVALID, "there is no command '%s'%s", wanted,
                 guess.nearest ? suggestion_phrase(&guess) : "; see 'topple --help'");
    return NULL;
}

static exit_status start(int argc, char **argv) {
    if (argc < 2 || is_help_option(argv[1])) {
        print_overview(argc < 2 ? stderr : stdout);
        return argc < 2 ? EXIT_INVALID : EXIT_OK;
    }
    if (strcmp(argv[1], "--version") == 0) {
        puts("topple " TOPPLE_VERSION);
        return EXIT_OK;
    }
    const command *chosen = find_command(argv[1]);
    return chosen ? command_execute(chosen, argv[0], argv + 2) : EXIT_INVALID;
}

exit_status topple_main(int argc, char **argv) {
    output_handle_signals();
    exit_status status = start(argc, argv);
    return worse_status(status, output_flush());
}
