// This folder owns the random scenes that `topple fuzz` tries: a file for each kind that games have.
#ifndef TOPPLE_INVENT_INVENT_H
#define TOPPLE_INVENT_INVENT_H

#include "text/text.h"

#include <stdint.h>

// clang-format off
#define EACH_KIND(X) \
    X(stacks) X(heaps) X(mechanisms) X(vehicles) X(ropes) X(ragdolls) X(fast) X(levels) X(platforms) X(characters) \
    X(machines) X(edits) X(fields) X(blows)
// clang-format on

#define KIND_CONSTANT(name) KIND_##name,
typedef enum scene_kind { EACH_KIND(KIND_CONSTANT) KIND_COUNT } scene_kind;

const char *kind_name(scene_kind kind);

// Appends a scenario with no `expect`. It depends on the kind and the seed alone, on every machine.
void invent_scene(scene_kind kind, uint64_t seed, text_buffer *out);

#endif
