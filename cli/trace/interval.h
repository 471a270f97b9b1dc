// Watches every step of a run for what its samples would miss: bodies that come, go or change shape, and detours.
#ifndef TOPPLE_TRACE_INTERVAL_H
#define TOPPLE_TRACE_INTERVAL_H

#include "run/run.h"
#include "trace/trace.h"

// Empty when zeroed. Belongs to one run, which only goes forwards.
typedef struct interval_watch {
    ARRAY(struct body_path) paths; // by body
    body_list present;             // the bodies that existed and were enabled at the last step
} interval_watch;

// Sets the scene's `changes`. The scene has had a sample, so it lists every body.
void interval_step(interval_watch *watch, const run *watched, trace_scene *shown);

// Gives each body of a sample its detour, and starts the next interval.
void interval_close(interval_watch *watch, const trace_header *header, trace_scene *shown);

void interval_free(interval_watch *watch);

#endif
