// Names the settings that would cut the costs which a profile shows.
#ifndef TOPPLE_TIMING_ADVICE_H
#define TOPPLE_TIMING_ADVICE_H

#include "backend/backend.h"
#include "text/json.h"

// What the report does not hold, as of the end of the run.
typedef struct advice_facts {
    tp_settings settings;
    uint32_t threads;
    bool has_bullets;
    size_t awake;     // dynamic bodies
    size_t resting;   // those of them in islands that are all slower than the speeds for sleep
    size_t sleepless; // those of the resting whose island holds a body that may not sleep
} advice_facts;

// The "advice" of the profile whose other keys `report` has.
json_t *advise(const json_t *report, const advice_facts *facts);

#endif
