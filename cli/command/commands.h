// Every command, in the order of the help. X(NAME) stands for `const command NAME_command`, defined in NAME.c.
#ifndef TOPPLE_COMMAND_COMMANDS_H
#define TOPPLE_COMMAND_COMMANDS_H

#include "command/command.h"

// clang-format off
#define EACH_COMMAND(X) \
    X(run) \
    X(check) \
    X(accept) \
    X(diff) \
    X(bench) \
    X(compare) \
    X(plot) \
    X(fuzz) \
    X(shrink) \
    X(import) \
    X(render) \
    X(view) \
    X(validate) \
    X(list) \
    X(engines) \
    X(schema) \
    X(init) \
    X(completion) \
    X(help)
// clang-format on

#define DECLARE_COMMAND(name) extern const command name##_command;
EACH_COMMAND(DECLARE_COMMAND)

extern const command *const every_command[]; // up to a NULL

// NULL, after a message, if there is none.
const command *find_command(const char *wanted);

#endif
