// `measure`, the numbers that a run reports.
#ifndef TOPPLE_SCENARIO_MEASURE_H
#define TOPPLE_SCENARIO_MEASURE_H

#include "keys/loop.h"
#include "scenario/schedule.h"

typedef enum reduction { REDUCE_LAST, REDUCE_MIN, REDUCE_MAX, REDUCE_MEAN } reduction;

typedef struct measure_entry {
    schedule when;
    uint32_t probe; // in `scene->probes`
    quantity of;
    reduction over;
} measure_entry;

extern const value_type measure_type;

entry_visitor add_measure; // its context is the scenario

#endif
