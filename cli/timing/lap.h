// A lap is one timed run of a scenario, taken a slice at a time, in this process or in another build's.
#ifndef TOPPLE_TIMING_LAP_H
#define TOPPLE_TIMING_LAP_H

#include "run/run.h"
#include "text/json.h"

// What a finished lap leaves.
typedef struct lap_record {
    ARRAY(double) seconds; // of each step
    json_t *facts;         // passed, failures, steps, bodies, hash, engine_bytes, load_ms, phases and counters
} lap_record;

void lap_record_free(lap_record *record);

// The first member of either kind of lap. The calls report their own failures.
typedef struct lap {
    // Steps until the run is at `step`, and gives the engine's time over those steps.
    exit_status (*advance)(struct lap *self, int32_t step, double *seconds);
    exit_status (*finish)(struct lap *self, lap_record *out);
    void (*close)(struct lap *self);
} lap;

exit_status lap_open(const scenario *scene, const run_options *options, lap **out);

// ---- remote.c

typedef struct remote_order {
    const char *program; // a `topple`, which is started as `PROGRAM bench --serve`
    const char *path;
    const string_list *overrides;
    const run_options *options;
    int processor; // to keep it on, or -1
} remote_order;

exit_status lap_open_remote(const remote_order *order, lap **out);

// The processor that this thread is on; -1 where that cannot be told.
int current_processor(void);

// The other end: runs one lap as standard input directs.
exit_status lap_serve(void);

#endif
