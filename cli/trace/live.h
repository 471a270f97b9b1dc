// A run on an engine, as a trace.
#ifndef TOPPLE_TRACE_LIVE_H
#define TOPPLE_TRACE_LIVE_H

#include "run/run.h"
#include "trace/trace.h"

typedef struct live_options {
    int32_t every;  // steps between samples; 0 means 1. The first and last steps and those of golden images always are
    bool as_golden; // rounds and tracks as the scenario's `golden` says
    bool intervals; // also records detours and changes; the run must only go forwards
    bool measured;  // fills in the summary, at some cost
} live_options;

// Watches a run that the caller keeps open. trace_next first gives the step that the run is at, and then steps it.
trace *trace_watch(run *watched, live_options options);

// The same for a new run of its own, which has contact events switched on if the engine has them.
trace *trace_simulate(const scenario *setup, const run_options *running, live_options options);

// Makes the scene show the run as it is now, for a caller that steps, edits or restores the run itself.
void trace_refresh(trace *live);

// The same, but only what a picture needs, which is quicker: nothing is rounded, there are no events, and the hash is
// 0.
void trace_refresh_picture(trace *live);

// Makes the present step a sample, if it is not one already. It does nothing to a trace that is read from a file.
void trace_sample(trace *source);

// NULL for a trace that is read from a file, or whose run did not open.
run *trace_run(const trace *source);

#endif
