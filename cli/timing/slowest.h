// The slowest steps of a run. A step does the same work every time, and the machine can only add to its time, so each
// counts for its quickest time over the run and some replays.
#ifndef TOPPLE_TIMING_SLOWEST_H
#define TOPPLE_TIMING_SLOWEST_H

#include "run/run.h"

// The name of whatever no phase covers: the script's creations and edits, and the engine's work between phases.
#define OUTSIDE_PHASES "edits and other"

typedef struct timed_step {
    double seconds;
    const char *longest_phase; // or NULL
} timed_step;

typedef struct step_log {
    int32_t first_step;
    ARRAY(timed_step) steps;
} step_log;

// After each step, which took `seconds`.
void step_log_add(step_log *log, backend_world *world, double seconds);

// Replays what `logged` has run, and gives the "slowest_steps" of a profile.
json_t *step_log_slowest(step_log *log, const run *logged);

#endif
