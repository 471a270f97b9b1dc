// A trial is one timed run of a scenario, taken a slice at a time, in this process or in another build's.
#ifndef TOPPLE_TIMING_TRIAL_H
#define TOPPLE_TIMING_TRIAL_H

#include "run/run.h"
#include "text/json.h"

typedef ARRAY(double) step_seconds;

// The measurements of a finished trial.
typedef struct trial_record {
    step_seconds seconds; // of every step, which is what gates compare and baselines hold
    step_seconds raced;   // of the steps that are compared between engines; see trial_record_split
    json_t *facts;        // passed, failures, steps, bodies, hash, engine_bytes, load_ms, phases and counters
} trial_record;

// Fills `raced`, and adds the first step to `load_ms`. Engines divide the work of indexing a new scene and finding its
// first pairs differently between loading and the first step, so only the two together are the same work for all.
// A run of one step has nothing after those, and is raced on their sum.
void trial_record_split(trial_record *record);

void trial_record_free(trial_record *record);

// The first member of either kind of trial. The calls report their own failures.
typedef struct trial {
    // Steps until the run is at `step`, and gives the engine's time over those steps.
    exit_status (*advance)(struct trial *self, int32_t step, double *seconds);
    exit_status (*finish)(struct trial *self, trial_record *out);
    void (*close)(struct trial *self);
} trial;

exit_status trial_open(const scenario *scene, const run_options *options, trial **out);

// ---- remote.c

typedef struct remote_setup {
    const char *program; // a `topple`, which is started as `PROGRAM bench --serve`
    const char *path;
    const string_list *overrides;
    const run_options *options;
    int processor; // to keep it on, or -1
} remote_setup;

exit_status trial_open_remote(const remote_setup *setup, trial **out);

// The processor that this thread is on; -1 where that cannot be told.
int current_processor(void);

// `bench --serve`: runs one trial as standard input directs.
exit_status trial_serve(void);

#endif
