/* Geometries: immutable forms, such as a box, that any number of shapes share. */
#ifndef TOPPLE_GEOMETRY_H
#define TOPPLE_GEOMETRY_H

#include "material.h"

TP_BEGIN_C

enum { TP_MAX_POLYGON_POINTS = 64, TP_MAX_OUTLINE_POINTS = 65535, TP_MAX_CELL_KINDS = 253 };

/* Chains, edges and tiles are level geometry: never on a dynamic body, and never the moving shape of a query.
 *
 * Points may be as art tools write them. A point that repeats the one before, or closes a loop, makes no edge, and
 * one in line with its neighbours makes no corner. They keep their numbers, and are read back as they were given.
 * A chain's points that are nearer together than the world's `slop` count as one. */
typedef int32_t tp_geometry_kind;
enum {
    TP_CIRCLE = 0,  /* `radius` */
    TP_BOX = 1,     /* `size` is the full width and height */
    TP_CAPSULE = 2, /* fills the box `size`, caps included; the longer side is its axis */
    TP_SEGMENT = 3, /* two `points` */
    TP_POLYGON = 4, /* `points` with 3 to 64 corners; convex, in either winding */
    TP_CHAIN = 5,   /* 2 or more `points`, joined in order */
    TP_EDGES = 6,   /* two `points` for each segment */
    TP_TILES = 7,   /* `cells`, each of `size` */
    TP_HULL = 8,    /* the convex hull of any `points`; past 64 corners, those that stand out least are left out */
    TP_OUTLINE = 9, /* `points` round any simple polygon and then round each of its `holes`, in either winding */
};

enum {
    TP_CELL_EMPTY = 0,
    TP_CELL_SOLID = 1,
    TP_CELL_ONE_WAY = 2, /* its +Y edge, solid from the world's `up` */
    TP_CELL_KIND = 3,    /* plus an index into `kinds` */
};

/* A further kind of cell for tiles; or, by its material alone, a kind of edge for a chain or edges. Start from zeros,
 * which are a whole solid cell of the shape's material. */
typedef struct tp_cell_kind {
    tp_material material;
    tp_material_fields overrides; /* the fields of `material` that count; the rest are the shape's */
    /* A convex polygon among the def's `points`, within the cell's own frame from (0, 0) to (1, 1), with Y up. With no
     * points it is the whole cell. */
    uint32_t first_point, point_count;
    uint32_t tag; /* the caller's own */
    bool one_way; /* solid from the world's `up` */
    uint8_t reserved[15];
} tp_cell_kind;

/* The call that takes a def copies what it points to. */
typedef struct tp_geometry_def {
    tp_geometry_kind kind;
    float radius;          /* m; a circle's; rounds a box, capsule, segment, polygon or hull outward */
    tp_vec2 size;          /* m */
    const tp_vec2 *points; /* m */
    /* TP_CELL_*, by rows from the +Y side; the grid's least corner is at the origin. A chain or edges with `kinds` has
     * one for each edge: TP_CELL_SOLID, or a kind. */
    const uint8_t *cells;
    uint32_t point_count;
    uint32_t columns, rows;
    bool loop;      /* a chain's last point is joined to its first */
    bool one_sided; /* a chain is solid only from its left, the side of (-dy, dx) */
    uint8_t unused[2];
    const uint32_t *holes; /* the index in `points` at which each begins, rising */
    const tp_cell_kind *kinds;
    uint32_t hole_count, kind_count;
    uint8_t reserved[24 - 2 * sizeof(void *)];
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
TP_API tp_geometry_def tp_hull(const tp_vec2 *points, uint32_t count);
TP_API tp_geometry_def tp_outline(const tp_vec2 *points, uint32_t count);

/* Needs no world. INVALID: a size or a circle's radius that is not above 0; a negative radius, or any on level
 * geometry or an outline; too few or too many points, columns, rows or kinds; what has no area or no length; a
 * concave polygon; an outline or a hole that crosses itself or another, though they may touch; a hole that is not
 * inside; a cell that names no kind. The message gives the place. MEMORY, only for an outline. */
TP_API tp_status tp_geometry_validate(const tp_geometry_def *def);

/* One point, two, or a counter-clockwise polygon, grown by `radius`. An outline's have at most 8 points. */
typedef struct tp_piece {
    const tp_vec2 *points; /* m; they last for the one call */
    uint32_t point_count;
    float radius;         /* m */
    uint32_t part;        /* as in a tp_hit; for a block of like cells, that of the first */
    uint32_t inner_faces; /* of an outline's piece: bit i is set if the face from point i is inside the outline */
    uint8_t reserved[16];
} tp_piece;

/* Visits the convex pieces that the engine cuts a geometry into, so that a game can draw a hull or fill an outline.
 * Needs no world. It fails as tp_geometry_validate does, and then visits nothing. */
TP_API tp_status tp_geometry_cut(const tp_geometry_def *def, void (*visit)(void *context, const tp_piece *piece),
                                 void *context);

typedef struct tp_mass {
    float mass;     /* kg */
    tp_vec2 center; /* m */
    float inertia;  /* kg m^2, about the centre */
} tp_mass;

/* At a density in kg/m^2, so that 1 gives the area. Needs no world. It fails as tp_geometry_validate does, or for a
 * negative density. */
TP_API tp_status tp_geometry_get_mass(const tp_geometry_def *def, float density, tp_mass *out);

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
