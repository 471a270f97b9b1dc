// --perfetto: Chrome trace JSON, with a process for each run and a track for each of its threads. Its clock is the
// engine's own, so the harness's work between steps leaves no gaps. Open the runs with `detailed_profile`.
#ifndef TOPPLE_TIMING_TIMELINE_H
#define TOPPLE_TIMING_TIMELINE_H

#include "file/output.h"
#include "run/run.h"

// Zeroed, it is closed, and the calls do nothing.
typedef struct timeline {
    output_file file;
    uint32_t process, threads_named;
    double engine_seconds; // when last read
    uint64_t nanoseconds;  // where the next step begins
} timeline;

exit_status timeline_open(timeline *self, const char *path);
void timeline_begin_run(timeline *self, run *running, const char *label);
void timeline_step(timeline *self, run *running); // after each step
exit_status timeline_commit(timeline *self);

#endif
