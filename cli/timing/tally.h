// Adds up what an engine says about each of its steps.
#ifndef TOPPLE_TIMING_TALLY_H
#define TOPPLE_TIMING_TALLY_H

#include "backend/backend.h"
#include "base/memory.h"
#include "text/json.h"

typedef struct step_tally {
    ARRAY(double) seconds;       // of each step, with the creations and edits before it
    ARRAY(tp_phase_time) phases; // summed over the last `phase_steps` steps
    size_t phase_steps;
    work_counter totals[MAX_WORK_COUNTERS];
    uint64_t peaks[MAX_WORK_COUNTERS];
    size_t counter_count;
    double load_seconds, clock; // backend_seconds() at the start, and when last read
} step_tally;

step_tally tally_start(const backend_world *world);
void tally_step(step_tally *tally, backend_world *world); // after each step
void tally_restart_phases(step_tally *tally);
void tally_free(step_tally *tally);

double tally_total_seconds(const step_tally *tally);

// Of a step, in milliseconds on average.
double tally_mean_ms(const step_tally *tally, double total_seconds);

// By name: each top-level phase's mean milliseconds, and each counter's total.
json_t *tally_phases_json(const step_tally *tally);
json_t *tally_counters_json(const step_tally *tally);

#endif
