// Tests whether rounding can account for how a run left its golden.
#ifndef TOPPLE_COMPARE_ROUNDING_H
#define TOPPLE_COMPARE_ROUNDING_H

#include "run/run.h"

// From the best for rounding to the worst.
typedef enum rounding_fit {
    ROUNDING_FITS,
    ROUNDING_UNTESTED,     // a twin could not be run to the end
    ROUNDING_MISSES_EVENT, // the motion fits, but an event or a flag differs that no twin changes
    ROUNDING_ONSET_UNSEEN, // the error, or the twins', was already large at the first sample to show any
    ROUNDING_LAGS,         // the twins come close, or get as far but later
    ROUNDING_FALLS_SHORT,
} rounding_fit;

// The first body with the worst fit. `body` is the scenario's own string, and is NULL if none misfits.
typedef struct rounding_evidence {
    rounding_fit fit;
    const char *body;
    int32_t step;
    bool of_velocity;     // otherwise of its pose
    double error, spread; // against the golden, and the most that a twin had by then
} rounding_evidence;

// Runs the scenario beside its golden and beside twins that part from it at `first_step`.
rounding_evidence rounding_test(const scenario *setup, const run_options *running, const char *golden_path,
                                int32_t first_step);

#endif
