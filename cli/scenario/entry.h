// What the entries of `script` and `expect` share. Their values may depend on the step, so they are read when used.
#ifndef TOPPLE_SCENARIO_ENTRY_H
#define TOPPLE_SCENARIO_ENTRY_H

#include "keys/reader.h"
#include "scenario/scenario.h"

// Steps `first`, `first + every` and so on, up to `last`.
typedef struct step_span {
    int32_t first, last, every;
} step_span;

// One copy of an entry, with the values of its `for`.
typedef struct kept_entry {
    const node *mapping;
    const variable *variables;
    uint64_t stream;
} kept_entry;

// The context in which a run reads entries. Start it as {.scene = scene}. What a read points to lasts until `scratch`
// is reset.
typedef struct evaluation {
    const scenario *scene;
    int32_t step;
    problem_list problems; // why a read gave false
    arena scratch;
} evaluation;

void evaluation_free(evaluation *now);

// Keeps an entry with its variables, and reads it again at a step of a run.
kept_entry keep_entry(const reader *in, const node *mapping);
reader reader_at(evaluation *now, const kept_entry *entry);

#endif
