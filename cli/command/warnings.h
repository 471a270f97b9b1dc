// Telling the user of a scenario's warnings.
#ifndef TOPPLE_COMMAND_WARNINGS_H
#define TOPPLE_COMMAND_WARNINGS_H

#include "base/arena.h"
#include "base/map.h"
#include "lint/lint.h"

// What has been printed, so that a sweep or a shared include warns once. Empty when zeroed.
typedef struct warning_log {
    string_map seen;
    arena pool;
} warning_log;

// On standard error.
void warning_log_print(warning_log *log, const warning_list *found);

// Says why the command failed, if --strict is the cause, and frees the log.
void warning_log_close(warning_log *log, bool strict);

#endif
