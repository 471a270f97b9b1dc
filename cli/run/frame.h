// A run at one step, as plain arrays, for traces and pictures.
#ifndef TOPPLE_RUN_FRAME_H
#define TOPPLE_RUN_FRAME_H

#include "run/run.h"

// Nothing else is set unless it `exists`.
typedef struct frame_body {
    bool exists;
    uint32_t shape_revision; // when it changes, read the shapes and the scale from run_world() again
    tp_body_state state;
} frame_body;

typedef struct frame_joint {
    bool exists;
    tp_joint_state state;
} frame_joint;

// Empty when zeroed. Bodies and joints are in the scenario's order.
typedef struct run_frame {
    int32_t step;
    double time;
    ARRAY(frame_body) bodies;
    ARRAY(frame_joint) joints;
    ARRAY(backend_event) events;
} run_frame;

// Overwrites `frame`, reusing its memory. It visits every body, so ask run_world() when only events or a hash are
// wanted.
void frame_read(run_frame *frame, const run *self);
void frame_free(run_frame *frame);

#endif
