/* Checks a geometry's def, and cuts it into hulls: one for a convex kind, and many for any other. */
#ifndef TOPPLE_GEOMETRY_OUTLINE_H
#define TOPPLE_GEOMETRY_OUTLINE_H

#include "base/base.h"
#include "geometry/decompose.h"
#include "geometry/hull.h"

/* Keeps squares, and sums of them, far from overflow. */
#define LARGEST_LENGTH 1e12f

/* From a geometry's frame to its body's: rotate, offset, then scale. */
typedef struct placement {
    vec2 offset;
    tp_rotation rotation;
    vec2 scale;
} placement;

#define IN_PLACE ((placement){{0, 0}, {1, 0}, {1, 1}})

typedef enum sidedness {
    SOLID_ALL_ROUND,
    SOLID_FROM_UP,         /* a one-way cell */
    SOLID_FROM_FIRST_FACE, /* an edge of a one-sided chain */
} sidedness;

static inline bool is_level_geometry(tp_geometry_kind kind) {
    return kind >= TP_CHAIN && kind <= TP_TILES;
}

static inline bool is_convex_kind(tp_geometry_kind kind) {
    return !is_level_geometry(kind) && kind != TP_OUTLINE;
}

tp_status tpi_check_length(const char *field, vec2 value);
/* All but what only tpi_decompose can find. */
tp_status tpi_outline_check(const tp_geometry_def *def);

/* A def that was checked, and the parts of a TP_OUTLINE. */
typedef struct blueprint {
    tp_geometry_def def;
    const convex_part *parts;
    uint32_t part_count;
    float weld; /* a chain's points that are placed nearer together than this count as one */
} blueprint;

/* `room` holds the parts. */
tp_status tpi_blueprint_of(memory *from, const tp_geometry_def *def, part_array *room, blueprint *out);

/* Where in its geometry a hull came from. All is zero for a convex kind. */
typedef struct hull_source {
    uint32_t first, last; /* its edge or its part; or the top left and bottom right cells of its block */
    uint8_t cell;         /* TP_CELL_*, which may name a kind */
    uint8_t inner_faces;  /* of an outline's part: bit i is set if the face from corner i is inside the outline */
    uint8_t padding[2];
} hull_source;

/* Its hull lasts for the one call that is given it. */
typedef struct fragment {
    hull hull;
    sidedness sides;
    hull_source source;
} fragment;

typedef void hull_visitor(void *context, const fragment *cut);
void tpi_outline_visit(const blueprint *of, placement where, hull_visitor *visit, void *context);

typedef struct outline_size {
    size_t hulls, corners;
} outline_size;

/* Refuses a placement that would stretch a radius, or take a hull out of range or flatten it. */
tp_status tpi_outline_measure(const blueprint *of, placement where, outline_size *size);
tp_status tpi_check_fragment(const fragment *cut, placement where);

/* `points` run counter-clockwise unless `reversed`. */
hull tpi_place_points(const vec2 *points, uint32_t count, float radius, bool reversed, placement where,
                      corner *corners);

/* For a convex kind. */
hull tpi_outline_hull(const tp_geometry_def *def, placement where, corner corners[TP_MAX_POLYGON_POINTS]);

/* pieces.c. Checks a def whole, with no world, and visits its pieces unless `visit` is null. */
typedef void piece_visitor(void *context, const tp_piece *piece);
tp_status tpi_geometry_cut(const tp_geometry_def *def, piece_visitor *visit, void *context);

#endif
