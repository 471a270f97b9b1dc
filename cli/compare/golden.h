// A scenario's run as its golden sees it.
#ifndef TOPPLE_COMPARE_GOLDEN_H
#define TOPPLE_COMPARE_GOLDEN_H

#include "picture/image.h"
#include "trace/live.h"

// A new run, sampled and rounded as the scenario's `golden` says.
trace *golden_simulate(const scenario *setup, const run_options *running, bool measured);

// Whether the scenario wants an image of this step.
bool golden_wants_image(const scenario *setup, int32_t step);

// The same pixels as `topple render` gives for the golden at that step.
image golden_paint(const trace_scene *shown, const trace_view *view, tp_bounds focus);

#endif
