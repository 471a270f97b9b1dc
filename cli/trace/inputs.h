// What a scenario gives the engine, with its includes, params and loops resolved. A golden keeps it, so that a failure
// can say which value was edited.
#ifndef TOPPLE_TRACE_INPUTS_H
#define TOPPLE_TRACE_INPUTS_H

#include "base/arena.h"
#include "scenario/scenario.h"

// Starts the digest that stands for a value that is long, random or varies with the step.
#define INPUT_DIGEST_MARK '~'

typedef enum input_kind { INPUT_WORLD, INPUT_BODY, INPUT_SHAPE, INPUT_JOINT, INPUT_SCRIPT, INPUT_PARAMS } input_kind;

typedef struct input_value {
    const char *key, *text; // "motor.speed" and "2"
} input_value;

// One thing in the scenario. Keys that have their default are left out.
typedef struct input_entry {
    input_kind kind;
    const char *name;    // of a script entry, that of its first subject
    size_t first, count; // in scenario_inputs.values
} input_entry;

// Empty when zeroed.
typedef struct scenario_inputs {
    ARRAY(input_entry) entries;
    ARRAY(input_value) values;
    arena text;
} scenario_inputs;

scenario_inputs inputs_of_scenario(const scenario *setup);

// The defaults that the world and the bodies of `given` leave out: entry INPUT_WORLD, and entry INPUT_BODY.
scenario_inputs inputs_defaults(const scenario_inputs *given);

// Both copy their strings. A value goes to the last entry.
void inputs_add_entry(scenario_inputs *inputs, input_kind kind, const char *name);
void inputs_add_value(scenario_inputs *inputs, const char *name, const char *text);

// NULL if the entry has no such key.
const char *inputs_find(const scenario_inputs *inputs, const input_entry *entry, const char *name);

void inputs_free(scenario_inputs *inputs);

// For this folder: adds a value, or its digest if it is long; and adds the entries of the script.
void inputs_add_abridged(scenario_inputs *inputs, const char *name, const char *text);
void inputs_add_script(scenario_inputs *inputs, const scenario *setup);

#endif
