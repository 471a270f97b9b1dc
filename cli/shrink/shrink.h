// This folder owns cutting a failing scenario down to what makes it fail.
#ifndef TOPPLE_SHRINK_SHRINK_H
#define TOPPLE_SHRINK_SHRINK_H

#include "run/run.h"

typedef struct scenario_size {
    size_t bodies, joints, script;
    int32_t steps;
} scenario_size;

typedef struct shrinking {
    scenario_size before, after;
    text_buffer yaml;
    char *failure; // as `run` words it
    int32_t step;  // of that
    uint64_t runs;
    bool timed_out; // so it might shrink further
} shrinking;

// Told after each run. `share` is of the present pass over the scene, from 0 to 1.
typedef void shrink_listener(void *context, const shrinking *so_far, double share);

// Keeps the first failure. The options' `timeout` is for all of it. Free `out` whatever the status.
exit_status shrink_scenario(const scenario *scene, const run_options *options, shrink_listener *listen, void *context,
                            shrinking *out);
void shrinking_free(shrinking *self);

#endif
