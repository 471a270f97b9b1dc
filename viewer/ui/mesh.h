// A draw list as batches of triangles. Edges are smoothed by a fringe, one pixel wide, that fades to nothing.
#ifndef TOPPLE_UI_MESH_H
#define TOPPLE_UI_MESH_H

#include "picture/list.h"

typedef struct mesh_color {
    uint8_t red, green, blue, alpha;
} mesh_color;

// The triangles of a command, counted from its first vertex. Most commands of a frame share a few of these.
typedef struct mesh_pattern {
    uint32_t key;
    ARRAY(uint32_t) indices;
} mesh_pattern;

enum { MESH_PATTERNS = 127, MESH_BATCH = 4096 /* vertices, few enough to stay in the cache */ };

// Empty when zeroed.
typedef struct mesh {
    ARRAY(tp_vec2) positions; // in pixels
    ARRAY(mesh_color) colors;
    ARRAY(uint32_t) indices; // three for a triangle, in painting order
    mesh_pattern patterns[MESH_PATTERNS];
} mesh;

// Replaces the triangles with a batch that begins at the command `next`, and returns the first that it left out.
size_t mesh_build(mesh *out, const draw_list *list, size_t next);
void mesh_free(mesh *self);

static inline mesh_color mesh_color_of(rgba color) {
    return (mesh_color){(uint8_t)(color >> 24), (uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color};
}

#endif
