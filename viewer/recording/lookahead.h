// A second pass over the run, made in spare time, which finds what the timeline shows before the playhead is there.
#ifndef TOPPLE_RECORDING_LOOKAHEAD_H
#define TOPPLE_RECORDING_LOOKAHEAD_H

#include "compare/comparison.h"
#include "recording/curve.h"
#include "recording/overview.h"
#include "recording/viewed_run.h"

// Empty when zeroed.
typedef struct lookahead {
    const viewed_run *source;
    comparison walk; // `walk.found` is how the run differs from the ghost so far
    bool done;
    const curve_list *curves;
    uint32_t curve_hints[MOST_CURVES][2]; // in the run, and in the ghost
    overview summary;
    run_outcome outcome; // all zero for a trace
    tp_bounds focus;     // bounds of the moving bodies over the run, grown up to a side of `widest_focus`
    float widest_focus;
} lookahead;

// `ghost` and `curves` may be NULL. All must outlast the lookahead, and the curves must not change.
void lookahead_begin(lookahead *self, const viewed_run *source, const viewed_run *ghost, const curve_list *curves);

// Takes at least one step, and stops at `deadline`, a time of clock_seconds. It never passes the step `until`.
void lookahead_continue(lookahead *self, int32_t until, double deadline);

static inline int32_t lookahead_step(const lookahead *self) {
    return self->walk.actual->scene.step;
}

// Why the run or the ghost ended early, or NULL.
const char *lookahead_problem(const lookahead *self);

void lookahead_free(lookahead *self);

#endif
