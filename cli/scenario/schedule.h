// `at`, `every`, `when` and `once`, which say when an entry applies.
#ifndef TOPPLE_SCENARIO_SCHEDULE_H
#define TOPPLE_SCENARIO_SCHEDULE_H

#include "scenario/probe.h"

// Steps `first`, `first + every` and so on, up to `last`.
typedef struct step_span {
    int32_t first, last, every;
} step_span;

typedef struct schedule {
    const step_span *spans; // rising, and apart
    uint32_t span_count;
    int32_t first, last;                       // steps that it includes
    uint32_t first_condition, condition_count; // in `scene->probes`
    uint32_t trigger;                          // the condition for each of whose events the entry runs, or NO_PROBE
    bool once;
} schedule;

// `when` and `once`; and the form of `at` and `every`, whose help differs by section.
extern const value_type conditions_type, steps_type;

typedef struct schedule_rules {
    entry_section section;
    uint32_t entry;   // its number there
    step_span usual;  // with no `at`; its `last` also closes an open range
    int32_t earliest; // that `at` may give
} schedule_rules;

schedule read_schedule(const reader *in, scenario *scene, const node *mapping, schedule_rules rules);

// The value of an `at`, or NULL for the usual steps.
schedule read_steps(reader *keyed, const node *at, schedule_rules rules);

// Refuses `every` beside what adds up over steps, since it would leave out the steps between.
void refuse_thinning(const reader *in, const node *mapping, const probe *source);

bool schedule_includes(const schedule *when, int32_t step);

#endif
