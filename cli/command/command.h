// This folder owns the command line. A command is one file that defines a `command`, and one line in commands.h.
#ifndef TOPPLE_COMMAND_COMMAND_H
#define TOPPLE_COMMAND_COMMAND_H

#include "command/option.h"
#include "run/run.h"

// The options that several commands take. An option of a command's own hides a shared one of the same name.
enum {
    TAKES_SET = 1 << 0,
    TAKES_SWEEP = 1 << 1,
    TAKES_TAG = 1 << 2,
    TAKES_STEPS = 1 << 3,
    TAKES_ENGINE = 1 << 4,
    TAKES_THREADS = 1 << 5, // and --simd
    TAKES_LIMITS = 1 << 6,  // --max-memory and --timeout
    TAKES_JSON = 1 << 7,
    TAKES_QUIET = 1 << 8,
    TAKES_SHARD = 1 << 9,
    TAKES_ALL = (1 << 10) - 1, // of those above
    TAKES_MEASURE = 1 << 10,
    TAKES_STRICT = 1 << 11,
};

typedef struct command_line {
    argument_list operands;
    argument_list sets, sweeps, tags, measures;
    run_options run; // --steps, --engine, --threads, --simd, --max-memory and --timeout, ready for run_open
    shard share;
    bool json, quiet, strict;
    const char *program; // argv[0]
    char **arguments;    // all that follow the command's name, ending in NULL
} command_line;

#define ANY_NUMBER SIZE_MAX

typedef struct command {
    const char *name;
    const char *operands; // for the usage line: "PATH..."
    size_t least_operands, most_operands;
    const char *summary;  // one line, with no full stop
    const char *details;  // paragraphs, each line ending in a newline; may be NULL
    const char *examples; // likewise
    unsigned shared;      // TAKES_*
    const option *options;
    const void *defaults; // the command's own struct of options, before any are read; NULL for all zero
    size_t options_size;
    exit_status (*run)(const command_line *line, const void *options);
} command;

// Its own options and then the shared ones that it takes, for an array to be freed.
typedef ARRAY(const option *) option_list;
option_list command_options(const command *chosen);

// Reads `arguments`, which follow the command's name and end in NULL, and runs the command or prints its help.
exit_status command_execute(const command *chosen, const char *program, char **arguments);

// The whole of the `topple` program.
exit_status topple_main(int argc, char **argv);

#endif
