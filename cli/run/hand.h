// What a user does to a run by hand. It is logged by step, so the run can be scrubbed and replayed like any other.
#ifndef TOPPLE_RUN_HAND_H
#define TOPPLE_RUN_HAND_H

#include "scenario/scenario.h"

typedef struct hand_pull {
    int32_t step; // it acts just before this one, after the script
    body_index body;
    tp_vec2 grip;   // in the body's frame
    tp_vec2 target; // in the world
} hand_pull;

// At most one for a step, in rising order. Empty when zeroed.
typedef ARRAY(hand_pull) pull_log;

// Replaces whatever was logged from `added.step` on.
void pull_log_add(pull_log *log, hand_pull added);

// It may change while a run reads it. A run at step n has already read the keys of step n + 1, but not its pull.
typedef struct hand_input {
    key_log keys; // in place of the scenario's `keys`
    pull_log pulls;
} hand_input;

#endif
