/* Geometries: immutable outlines that any number of shapes share. */
#ifndef TOPPLE_GEOMETRY_H
#define TOPPLE_GEOMETRY_H

#include "base.h"

TP_BEGIN_C

enum { TP_MAX_POLYGON_POINTS = 64 };

/* Chains, edges and tiles are level geometry: never on a dynamic body, and never the moving shape of a query. */
typedef int32_t tp_geometry_kind;
enum {
    TP_CIRCLE = 0,  /* `radius` */
    TP_BOX = 1,     /* `size` is the full width and height */
    TP_CAPSULE = 2, /* fills the box `size`, caps included; the longer side is its axis */
    TP_SEGMENT = 3, /* two `points` */
    TP_POLYGON = 4, /* 3 to 64 `points`; convex, in either winding */
    TP_CHAIN = 5,   /* 2 or more `points`, joined in order */
    TP_EDGES = 6,   /* two `points` for each segment */
    TP_TILES = 7,   /* `cells`, each of `size` */
};

enum { TP_CELL_EMPTY = 0, TP_CELL_SOLID = 1, TP_CELL_ONE_WAY = 2 /* its +Y edge, solid from the world's `up` */ };

/* The call that takes a def copies what it points to. */
typedef struct tp_geometry_def {
    tp_geometry_kind kind;
    float radius;          /* m; a circle's; rounds a box, capsule, segment or polygon outward */
    tp_vec2 size;          /* m */
    const tp_vec2 *points; /* m */
    const uint8_t *cells;  /* TP_CELL_*, by rows from the +Y side; the grid's least corner is at the origin */
    uint32_t point_count;
    uint32_t columns, rows;
    bool loop;      /* a chain's last point is joined to its first */
    bool one_sided; /* a chain is solid only from its left, the side of (-dy, dx) */
    uint8_t reserved[34];
} tp_geometry_def;

/* These only fill in a def, with lengths in m. They check nothing, and keep the pointers that they are given. */
TP_API tp_geometry_def tp_circle(float radius);
TP_API tp_geometry_def tp_box(float width, float height);
TP_API tp_geometry_def tp_capsule(float width, float height);
TP_API tp_geometry_def tp_segment(const tp_vec2 points[2]);
TP_API tp_geometry_def tp_polygon(const tp_vec2 *points, uint32_t count);
TP_API tp_geometry_def tp_chain(const tp_vec2 *points, uint32_t count);
TP_API tp_geometry_def tp_edges(const tp_vec2 *points, uint32_t count);
TP_API tp_geometry_def tp_tiles(const uint8_t *cells, uint32_t columns, uint32_t rows, float cell_size);

/* Needs no world. INVALID: a size or a circle's radius that is not above 0; a negative radius, or any on level
 * geometry; too few or too many points, columns or rows; two equal points in a row; a polygon that is concave or has
 * three points in line; a cell that is no TP_CELL_ value. */
TP_API tp_status tp_geometry_validate(const tp_geometry_def *def);

/* Each call gives a new handle. INVALID: what tp_geometry_validate refuses. MEMORY. */
TP_API tp_status tp_geometry_create(tp_world *world, const tp_geometry_def *def, tp_geometry *out);
/* Shapes that use it keep working. */
TP_API tp_status tp_geometry_destroy(tp_world *world, tp_geometry geometry);
/* False for a null world, too. */
TP_API bool tp_geometry_is_alive(const tp_world *world, tp_geometry geometry);
/* The pointers in `out` last until the world is next changed. */
TP_API tp_status tp_geometry_get_def(const tp_world *world, tp_geometry geometry, tp_geometry_def *out);

TP_END_C

#endif
