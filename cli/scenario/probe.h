// Probes: a subject, and the quantities that are read from it. Each expectation, measure and condition has one.
#ifndef TOPPLE_SCENARIO_PROBE_H
#define TOPPLE_SCENARIO_PROBE_H

#include "scenario/quantity.h"
#include "scenario/query.h"

#define NO_PROBE UINT32_MAX

typedef struct probe {
    kept_entry source;
    const value_type *type; // the keys of its mapping, which fill a probe_values
    entry_section section;  // of the entry that it belongs to
    uint32_t entry;         // that entry's number in its section
    probe_subject subject;
    event_kind event;
    tp_counter counter;
    quantity_set quantities;
    index_list subjects;    // bodies or joints; an event's `a` or `joint`, where none means any; a query's hits
    index_list partners;    // an event's `b`
    body_index relative_to; // or NO_BODY
    bool tests_hits;        // it has `hit` or `hits`
    key_set keys;           // of a condition that has `key`, and so reads nothing of the world
} probe;

// What a probe asks at one step.
typedef struct probe_values {
    range ranges[QUANTITY_COUNT];
    query_values query;
} probe_values;

// For a probe_values: the keys that give the subject, and those that test it.
extern const value_type probe_subject_type, probe_tests_type;

// Start `draft` with its source, type, section and entry. `values` are read as at `step`, and
// `has_event` allows `event.a` and `event.b`. False if the mapping's keys are not valid.
bool read_probe(const reader *in, int32_t step, bool has_event, probe *draft, probe_values *values);

// Refuses a quantity that needs more than the probe has, such as `distance` with no `relative_to`.
bool check_quantity(const reader *in, const probe *draft, quantity which, const node *where);

// Returns its number in `scene->probes`.
uint32_t keep_probe(scenario *scene, const probe *draft, const probe_values *values);

// Reads it again at a step of a run.
bool probe_values_at(evaluation *now, const probe *source, probe_values *out);

// Its `count` adds up over steps.
static inline bool probe_has_total(const probe *source) {
    return source->subject == PROBE_EVENT || source->subject == PROBE_COUNTER;
}

probe_subject subject_of(const node *mapping);
const char *event_name(event_kind kind);

#endif
