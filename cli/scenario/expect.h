// `expect`, what must be true.
#ifndef TOPPLE_SCENARIO_EXPECT_H
#define TOPPLE_SCENARIO_EXPECT_H

#include "keys/loop.h"
#include "scenario/quantity.h"
#include "scenario/query.h"

typedef enum extreme { OVER_EACH, OVER_MAX, OVER_MIN } extreme;

typedef struct expectation {
    kept_entry source;
    step_span when;
    expect_subject subject;
    int32_t over;           // an `extreme`
    int32_t event;          // an event_kind
    uint32_t quantities;    // a bit for each that is tested
    index_list subjects;    // bodies or joints; an event's `a` or `joint`, where none means any; a query's hits
    index_list partners;    // an event's `b`
    body_index relative_to; // or NO_BODY
    bool tests_hits;        // it has `hit` or `hits`
    const char *note;       // or NULL
} expectation;

// What an entry asks at one step.
typedef struct expected_values {
    range ranges[QUANTITY_COUNT];
    query_values query;
    expectation fixed; // takes the keys that never change, which matter only when loading
} expected_values;

extern const value_type expect_type;

entry_visitor add_expectation; // its context is the scenario

bool expectation_read(evaluation *now, const expectation *entry, expected_values *out);

const char *event_name(event_kind kind);

#endif
