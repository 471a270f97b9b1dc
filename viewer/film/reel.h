// Footage that can be wound to any step, in either direction, within a memory budget.
#ifndef TOPPLE_FILM_REEL_H
#define TOPPLE_FILM_REEL_H

#include "film/blend.h"
#include "film/snapshots.h"
#include "film/step_times.h"
#include "film/take.h"
#include "picture/trails.h"

typedef struct reel {
    const take *source;
    trace *pass;
    uint64_t budget; // bytes of snapshots, or of samples
    int32_t first_step;

    // The two samples round the step that it was wound to: before->step < step <= after->step, or both the same. Until
    // the winding is done they are the latest that it has come to. A simulated run stands at after->step.
    const trace_scene *before, *after;

    bool keeps_trails; // which costs winding that much further back
    body_trails trails;

    // For simulated footage.
    snapshot_shelf snapshots;
    trace_scene previous;
    step_times times;

    // For a trace: the latest samples that were read, in rising order.
    ARRAY(trace_scene) samples;
    uint64_t sample_bytes;
} reel;

// `pass->status` tells whether it worked. Either way the reel is to be closed, and must not move.
void reel_open(reel *self, const take *source, uint64_t budget);
void reel_close(reel *self); // does nothing to one that is zeroed

// Winds towards `step` until `deadline`, a time of clock_seconds, and always makes some progress. Returns whether it
// is there, or as near as the footage goes.
bool reel_wind(reel *self, int32_t step, double deadline);

// The scene at `position`, in steps, with poses blended between the samples. `scratch` holds it if it has to be made.
const trace_scene *reel_show(const reel *self, double position, blended_scene *scratch);

// NULL for a trace.
static inline run *reel_run(const reel *self) {
    return trace_run(self->pass);
}

// ---- For reel.c: the two ways of winding

bool reel_wind_run(reel *self, int32_t step, double deadline);
bool reel_wind_trace(reel *self, int32_t step, double deadline);
void reel_restart(reel *self);

enum { TRAIL_STEPS = 2 * TRAIL_POINTS };

#endif
