// Twins: runs of a scenario that differ from it by rounding alone. They show how far, and how fast, rounding moves each
// body.
#ifndef TOPPLE_COMPARE_TWIN_H
#define TOPPLE_COMPARE_TWIN_H

#include "trace/live.h"

typedef struct twin {
    trace *live; // exact, and sampled only on request; the caller closes it
    uint64_t seed;
    int32_t first_step; // the first that may differ
} twin;

twin twin_open(const scenario *setup, const run_options *running, uint64_t seed, int32_t first_step);
bool twin_next(twin *self);

// The gap between a float and the next. Near zero that is too small to be felt, so it is never less than at `least`.
float last_place(float value, float least);

typedef struct horizon {
    int32_t step;     // NO_STEP if the scene is not chaotic
    const char *body; // the scenario's own string, or NULL
} horizon;

// The first sample at which a twin's pose is out of tolerance because its error has multiplied.
horizon twin_find_horizon(const scenario *setup, const run_options *running);

#endif
