// The user's pulls on bodies. They are logged by step, so an edited run can be scrubbed and replayed like any other.
#ifndef TOPPLE_RECORDING_PULL_H
#define TOPPLE_RECORDING_PULL_H

#include "run/run.h"

typedef struct pull {
    int32_t step; // it acts just before this one
    body_index body;
    tp_vec2 grip;   // in the body's frame
    tp_vec2 target; // in the world
} pull;

// At most one for a step, in rising order. Empty when zeroed.
typedef ARRAY(pull) pull_log;

// Replaces whatever was logged from `added.step` on.
void pull_log_add(pull_log *log, pull added);

// Applies the pull that is due before the run's next step, if there is one.
void pull_log_apply(const pull_log *log, run *pulled);

#endif
