// A position in a run, which can seek to any step, forwards or backwards, within a memory budget.
#ifndef TOPPLE_RECORDING_CURSOR_H
#define TOPPLE_RECORDING_CURSOR_H

#include "picture/trails.h"
#include "recording/blend.h"
#include "recording/snapshots.h"
#include "recording/step_times.h"
#include "recording/viewed_run.h"

typedef struct cursor {
    const viewed_run *source;
    trace *pass;     // reads the trace, or simulates the scenario
    uint64_t budget; // bytes of snapshots, or of samples
    int32_t first_step;

    // The two samples round the step that it last sought: before->step < step <= after->step, or both the same. Until
    // the seek is done they are the latest that it has come to. A simulated run stands at after->step.
    const trace_scene *before, *after;
    scene_mirror earlier, later, blended; // hold those two where the pass does not, and what lies between

    bool keeps_trails; // a seek then replays the TRAIL_STEPS before its target too
    body_trails trails;

    // For a simulated run.
    snapshot_cache snapshots;
    step_times times;

    // For a trace: the latest samples that were read, in rising order.
    ARRAY(packed_scene) samples;
    uint64_t sample_bytes;
} cursor;

// `pass->status` tells whether it worked. Either way the cursor is to be closed, and must not move.
void cursor_open(cursor *self, const viewed_run *source, uint64_t budget);
void cursor_close(cursor *self); // does nothing to one that is zeroed

// Seeks towards `step` until `deadline`, a time of clock_seconds, and always makes some progress. Returns whether it
// is there, or as near as the run goes.
bool cursor_seek(cursor *self, int32_t step, double deadline);

// The scene at `position`, in steps, with poses blended between the samples.
const trace_scene *cursor_show(cursor *self, double position);

// NULL for a trace.
static inline run *cursor_run(const cursor *self) {
    return trace_run(self->pass);
}

// ---- For cursor.c: the two ways of seeking

bool cursor_seek_run(cursor *self, int32_t step, double deadline);
bool cursor_seek_trace(cursor *self, int32_t step, double deadline);
void cursor_restart(cursor *self);

enum { TRAIL_STEPS = 2 * TRAIL_POINTS };

#endif
