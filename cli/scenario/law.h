// Entries of `expect` that name a law, such as {law: energy}. cli/law judges them.
#ifndef TOPPLE_SCENARIO_LAW_H
#define TOPPLE_SCENARIO_LAW_H

#include "scenario/scenario.h"

typedef enum law_id {
    LAW_ENERGY,
    LAW_REST,
    LAW_SOLID,
    LAW_JOINTS,
    LAW_CONTINUITY,
    LAW_SYMMETRY,
    LAW_ISOLATION,
    LAW_CONVERGENCE,
    LAW_COUNT
} law_id;

typedef struct expected_law {
    const struct node *mapping;
    int32_t law;      // a law_id
    const char *note; // or NULL
} expected_law;

struct reader;
extern const struct value_type unread_law_type; // for the schema

void add_expected_law(const struct reader *in, const struct node *mapping, scenario *scene);

const char *law_name(law_id law);

#endif
