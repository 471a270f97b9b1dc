// Poses between two samples.
#ifndef TOPPLE_RECORDING_BLEND_H
#define TOPPLE_RECORDING_BLEND_H

#include "recording/mirror.h"

// `amount` is from 0, for `earlier`, to 1. The result lasts until `later` changes.
const trace_scene *blend_scenes(scene_mirror *out, const trace_scene *earlier, const trace_scene *later, float amount,
                                float step_seconds);

#endif
