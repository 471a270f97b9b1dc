// --profile: where a run's time goes, and which bodies cause it. Open the run with `detailed_profile`.
#ifndef TOPPLE_TIMING_PROFILE_H
#define TOPPLE_TIMING_PROFILE_H

#include "run/run.h"
#include "text/json.h"

typedef struct profiler profiler;

profiler *profiler_open(run *running);
void profiler_close(profiler *self); // does nothing to NULL

// After each step; does nothing to NULL.
void profiler_step(profiler *self);

// The "profile" of a result in JSON, which docs/profiling.md describes. It replays the run to time its steps again.
json_t *profiler_report(profiler *self);

// The entry of a report's "phases" or "counters" that has this name, or NULL.
const json_t *profile_entry(const json_t *report, const char *list, const char *name);

void profile_print(FILE *stream, const json_t *report);

#endif
