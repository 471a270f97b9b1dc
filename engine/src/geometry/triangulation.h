/* A constrained Delaunay triangulation of points with whole coordinates, on which every test of a side is exact. */
#ifndef TOPPLE_GEOMETRY_TRIANGULATION_H
#define TOPPLE_GEOMETRY_TRIANGULATION_H

#include "base/base.h"

enum {
    MESH_SPAN = 1 << 28, /* coordinates are from 0 to this */
    FRAME_VERTICES = 3,  /* the first vertices are those of a triangle that holds all the rest */
    FRAME_EDGES = 6,     /* the first half-edges are its sides; the odd ones face outward */
};

typedef struct mesh_vertex {
    int32_t x, y;
    uint32_t edge;  /* one that leaves it */
    uint32_t label; /* the caller's */
} mesh_vertex;

/* Its face is to its left, and its twin is at its own index ^ 1. */
typedef struct half_edge {
    uint32_t origin, next;
    uint32_t wall;   /* 1 + the label of a constraint that lies along it, or NONE */
    int32_t winding; /* the constraints that run with it, less those that run against it */
    bool queued;
    bool marked, inside; /* the caller's */
} half_edge;

typedef struct mesh {
    ARRAY(mesh_vertex) vertices;
    ARRAY(half_edge) edges;
    index_array queue;   /* edges to test for a flip; it has room for every half-edge */
    index_array crossed; /* by the constraint in hand */
    uint32_t last;       /* the edge from which the next point is looked for */
    uint32_t dice;
} mesh;

/* Takes all the memory that it will need. End it after a failure too. */
tp_status tpi_mesh_begin(memory *from, mesh *of, uint32_t points);
void tpi_mesh_end(memory *from, mesh *of);

/* Returns its vertex, which is an earlier one if that is in the same place. Points come before any constraint. */
uint32_t tpi_mesh_add_point(mesh *of, int32_t x, int32_t y, uint32_t label);
/* Makes edges run from one vertex to the other. Returns NONE, or the `wall` of a constraint that is in the way. */
uint32_t tpi_mesh_constrain(mesh *of, uint32_t from, uint32_t to, uint32_t label);

static inline uint32_t edge_start(const mesh *of, uint32_t edge) {
    return of->edges.items[edge].origin;
}
static inline uint32_t edge_end(const mesh *of, uint32_t edge) {
    return of->edges.items[edge ^ 1].origin;
}
static inline uint32_t edge_after(const mesh *of, uint32_t edge) {
    return of->edges.items[edge].next;
}

/* Positive if vertex `c` is to the left of the line from `a` to `b`. */
static inline int64_t vertex_side(const mesh *of, uint32_t a, uint32_t b, uint32_t c) {
    const mesh_vertex *at = of->vertices.items;
    return (int64_t)(at[b].x - at[a].x) * (at[c].y - at[a].y) - (int64_t)(at[b].y - at[a].y) * (at[c].x - at[a].x);
}

#endif
