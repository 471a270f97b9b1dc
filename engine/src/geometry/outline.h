/* Checks a geometry's def, and cuts it into hulls: one for a convex kind, and many for level geometry. */
#ifndef TOPPLE_GEOMETRY_OUTLINE_H
#define TOPPLE_GEOMETRY_OUTLINE_H

#include "base/base.h"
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
    return kind >= TP_CHAIN;
}

static inline bool has_points(tp_geometry_kind kind) {
    return kind >= TP_SEGMENT && kind <= TP_EDGES;
}

tp_status tpi_check_length(const char *field, vec2 value);
tp_status tpi_outline_check(const tp_geometry_def *def);

/* The rest take a def that was checked. A hull lasts for the one call that is given it. */
typedef void hull_visitor(void *context, hull part, sidedness sides);
void tpi_outline_visit(const tp_geometry_def *def, placement where, hull_visitor *visit, void *context);

typedef struct outline_size {
    size_t hulls, corners;
} outline_size;

/* Refuses a placement that would stretch a radius, or take a hull out of range or flatten it. */
tp_status tpi_outline_measure(const tp_geometry_def *def, placement where, outline_size *size);

/* For a convex kind. */
hull tpi_outline_hull(const tp_geometry_def *def, placement where, corner corners[TP_MAX_POLYGON_POINTS]);

#endif
