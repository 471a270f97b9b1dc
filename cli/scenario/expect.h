// `expect`, what must be true.
#ifndef TOPPLE_SCENARIO_EXPECT_H
#define TOPPLE_SCENARIO_EXPECT_H

#include "keys/loop.h"
#include "scenario/schedule.h"

typedef enum extreme { OVER_EACH, OVER_MAX, OVER_MIN } extreme;

typedef struct expectation {
    schedule when;
    uint32_t probe; // in `scene->probes`
    extreme over;
    bool ever;        // it need only hold at one step
    range total;      // for a `count` that adds up over the steps; otherwise absent
    const char *note; // or NULL
} expectation;

extern const value_type expect_type;

entry_visitor add_expectation; // its context is the scenario

#endif
