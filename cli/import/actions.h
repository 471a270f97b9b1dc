// The calls and commands that push or place things, as entries of a script. No key of a body shows what they did.
#ifndef TOPPLE_IMPORT_ACTIONS_H
#define TOPPLE_IMPORT_ACTIONS_H

#include "import/tracker.h"

// A call's arguments, or those of one command, whose names all begin with `skipped` characters that do not count.
typedef struct argument_run {
    const tp_argument *items;
    size_t count, skipped;
} argument_run;

const tp_argument *find_argument(argument_run given, const char *name); // or NULL
// Copies its values, or does nothing if it is absent.
void read_argument(argument_run given, const char *name, void *out, size_t size);

typedef struct game_action game_action;

// NULL if it is no action.
const game_action *action_of_call(const char *name);
const game_action *action_of_command(argument_run given);

// `subject` is the body that a command has by its place, or NO_BODY.
void add_action(tracker *self, const game_action *action, argument_run given, body_index subject);

#endif
