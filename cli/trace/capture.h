// Copies a run's present state into a scene, for live.c.
#ifndef TOPPLE_TRACE_CAPTURE_H
#define TOPPLE_TRACE_CAPTURE_H

#include "run/run.h"
#include "trace/trace.h"

// Belongs to one run and one scene.
typedef struct scene_capture {
    int32_t decimals;          // that motion is rounded to, or TRACE_EXACT
    bool only_golden_bodies;   // the others that can move are marked untracked, and their events dropped
    bool is_raw;               // motion is as the engine has it, and not as a trace would keep it
    ARRAY(uint32_t) revisions; // by body: the run_shape_revision that its form shows
} scene_capture;

// The step's number, hash and events.
void capture_step(const scene_capture *capture, const run *watched, trace_scene *shown);

// Every body and joint.
void capture_sample(scene_capture *capture, const run *watched, trace_scene *shown);

void capture_free(scene_capture *capture);

#endif
