// Every command, in the order of the help. X(NAME) stands for `const command NAME_command`, defined in NAME.c.
#ifndef TOPPLE_COMMAND_COMMANDS_H
#define TOPPLE_COMMAND_COMMANDS_H

#include "command/command.h"

// clang-format off
#define EACH_COMMAND(X) \
    X(run) \
    X(validate) \
    X(list) \
    X(schema)
// clang-format on

#define DECLARE_COMMAND(name) extern const command name##_command;
EACH_COMMAND(DECLARE_COMMAND)

#endif
