// This folder owns telling runs apart: two traces, two images, a run and its golden, and a run and its repeats.
// This header walks two traces side by side:
//
//     comparison walk = comparison_begin(golden, live, golden->header.tolerance);
//     while (comparison_next(&walk)) use(&live->scene, walk.latest);
//     trace_difference found = comparison_end(&walk);
#ifndef TOPPLE_COMPARE_COMPARISON_H
#define TOPPLE_COMPARE_COMPARISON_H

#include "compare/difference.h"
#include "trace/names.h"

// Finds a scene's bodies by name.
typedef struct body_finder {
    name_set names;
    size_t known;
} body_finder;

typedef struct comparison {
    trace *expected, *actual;
    bool any_length; // only the steps that both traces have count; the caller may set it before the first step
    double latest;   // the worst error of this step, in tolerances; NaN unless both traces sample it
    double apart;    // likewise, the furthest that a body is out of place
    trace_difference found;
    body_finder in_expected, in_actual;
    bool same_interval;            // both traces have detours, and neither has had a sample without the other since
    ARRAY(uint64_t) matched_forms; // by body of `actual`: the revisions of the two forms that last matched
} comparison;

static inline bool is_compared(const scene_body *body) {
    return body->form && !body->untracked;
}

// Neither trace has been advanced yet, and both stay the caller's. With no `expected`, it only walks `actual`.
comparison comparison_begin(trace *expected, trace *actual, trace_tolerance tolerance);

// Takes `actual` to its next step, and `expected` to the same one if it has it. A live trace is sampled whenever the
// other is. False at the end of `actual`.
bool comparison_next(comparison *walk);

// For a caller that advances both traces itself: compares their scenes, which must be of the same step.
void comparison_add(comparison *walk);

// The same body in `expected`, at a step that both sample; NULL if it is not there.
const scene_body *comparison_counterpart(comparison *walk, body_index actual_body);

// Ends the walk where it is.
void comparison_abandon(comparison *walk);

// Reads the rest of both traces. The result is the caller's to free, and outlives them.
trace_difference comparison_end(comparison *walk);

// All of the above in one go.
trace_difference compare_traces(trace *expected, trace *actual, trace_tolerance tolerance);

#endif
