// Copies of scenes that cost only what exists at their step, however many bodies the whole run has.
#ifndef TOPPLE_RECORDING_MIRROR_H
#define TOPPLE_RECORDING_MIRROR_H

#include "trace/scene.h"

// Its bodies and joints are just the live ones, in the order of its live lists. Free it with packed_free.
typedef struct packed_scene {
    trace_scene live;
} packed_scene;

packed_scene scene_pack(const trace_scene *from);
uint64_t packed_bytes(const packed_scene *self);
void packed_free(packed_scene *self);

// A scene that is filled again and again from one source, whose names and forms it borrows. Empty when zeroed.
typedef struct scene_mirror {
    trace_scene scene;
} scene_mirror;

trace_scene *mirror_copy(scene_mirror *self, const trace_scene *from);

// `latest` is the source's own scene, which has a slot for every body and joint so far.
trace_scene *mirror_unpack(scene_mirror *self, const packed_scene *from, const trace_scene *latest);

void mirror_free(scene_mirror *self);

#endif
