// What the entries of `script`, `expect` and `measure` share. Their values may depend on the step, so they are read
// when used.
#ifndef TOPPLE_SCENARIO_ENTRY_H
#define TOPPLE_SCENARIO_ENTRY_H

#include "keys/reader.h"
#include "scenario/scenario.h"

typedef enum entry_section { SECTION_SCRIPT, SECTION_EXPECT, SECTION_MEASURE, SECTION_COUNT } entry_section;

// In place of a body's number, `event.a` and `event.b`. They sort after every real body.
#define EVENT_A (NO_BODY - 2)
#define EVENT_B (NO_BODY - 1)

// One copy of an entry, with the values of its `for`.
typedef struct kept_entry {
    const node *mapping;
    const variable *variables;
    uint64_t stream, identity; // as in `reader`
} kept_entry;

// The context in which a run reads entries. Start it as {.scene = scene}. What a read points to lasts until `scratch`
// is reset.
typedef struct evaluation {
    const scenario *scene;
    int32_t step;
    uint64_t subject_stream; // mixed into random() for an entry that runs several times in a step; else 0
    integer_map claims;      // of the present step
    problem_list problems;   // why a read gave false
    arena scratch;
} evaluation;

void evaluation_start_step(evaluation *now, int32_t step);
void evaluation_free(evaluation *now);

// Keeps an entry with its variables, and reads it again at a step of a run.
kept_entry keep_entry(const reader *in, const node *mapping);
reader reader_at(evaluation *now, const kept_entry *entry);

#endif
