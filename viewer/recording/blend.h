// Poses between two samples.
#ifndef TOPPLE_RECORDING_BLEND_H
#define TOPPLE_RECORDING_BLEND_H

#include "trace/scene.h"

// Empty when zeroed. Only its array of bodies is its own: the rest is borrowed from the later sample.
typedef struct blended_scene {
    trace_scene scene;
} blended_scene;

// `amount` is from 0, for `earlier`, to 1. The result lasts until either sample changes.
const trace_scene *blend_scenes(blended_scene *out, const trace_scene *earlier, const trace_scene *later, float amount,
                                float step_seconds);

void blend_free(blended_scene *self);

#endif
