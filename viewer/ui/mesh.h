// A draw list as one batch of triangles. Edges are smoothed by a fringe, one pixel wide, that fades to nothing.
#ifndef TOPPLE_UI_MESH_H
#define TOPPLE_UI_MESH_H

#include "picture/list.h"

typedef struct mesh_color {
    uint8_t red, green, blue, alpha;
} mesh_color;

typedef struct mesh_vertex {
    tp_vec2 position; // in pixels
    mesh_color color;
} mesh_vertex;

// Empty when zeroed.
typedef struct mesh {
    ARRAY(mesh_vertex) vertices;
    ARRAY(uint32_t) indices; // three for a triangle, in painting order
} mesh;

// Replaces what `out` held, and keeps its memory. Labels are left out.
void mesh_build(mesh *out, const draw_list *list);
void mesh_free(mesh *self);

static inline mesh_color mesh_color_of(rgba color) {
    return (mesh_color){(uint8_t)(color >> 24), (uint8_t)(color >> 16), (uint8_t)(color >> 8), (uint8_t)color};
}

#endif
