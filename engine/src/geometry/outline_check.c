#include "geometry/outline.h"

enum { MOST_PARTS = 1 << 24 };

tp_status tpi_check_length(const char *field, vec2 value) {
    TP_TRY(tpi_check_vector(field, value));
    TP_REQUIRE(maxf(fabsf(value.x), fabsf(value.y)) <= LARGEST_LENGTH, "%s must be within %g of 0, got (%g, %g)", field,
               LARGEST_LENGTH, value.x, value.y);
    return TP_OK;
}

static tp_status check_size(vec2 size) {
    TP_REQUIRE(size.x > 0 && size.y > 0, "size must be above 0, got (%g, %g)", size.x, size.y);
    return tpi_check_length("size", size);
}

static tp_status check_points(const tp_geometry_def *def, uint32_t least, uint32_t most) {
    TP_TRY(tpi_check_range("point_count", def->point_count, least, most));
    TP_REQUIRE(def->points != NULL, "points must not be null");
    for (uint32_t i = 0; i < def->point_count; i++) {
        TP_TRY(tpi_check_length("each of points", def->points[i]));
    }
    return TP_OK;
}

/* Every `stride`th point is joined to the next. */
static tp_status check_segments(const tp_geometry_def *def, uint32_t stride, bool closed) {
    for (uint32_t i = 0; i + !closed < def->point_count; i += stride) {
        uint32_t next = (i + 1) % def->point_count;
        vec2 point = def->points[i];
        TP_REQUIRE(!same_vector(point, def->points[next]),
                   "points %u and %u are both (%g, %g), which makes a segment of zero length", i, next, point.x,
                   point.y);
    }
    return TP_OK;
}

static double side_of(vec2 from, vec2 to, vec2 point) {
    return ((double)to.x - from.x) * ((double)point.y - from.y) - ((double)to.y - from.y) * ((double)point.x - from.x);
}

/* Testing every point against every face also refuses a star, whose turns all go one way. */
static tp_status check_polygon(const tp_geometry_def *def) {
    const float least_turn = 1e-6f;
    TP_TRY(check_points(def, 3, TP_MAX_POLYGON_POINTS));
    TP_TRY(check_segments(def, 1, true));
    const vec2 *points = def->points;
    uint32_t count = def->point_count;
    double winding = side_of(points[0], points[1], points[2]) < 0 ? -1 : 1;
    for (uint32_t i = 0; i < count; i++) {
        vec2 from = points[i];
        vec2 to = points[(i + 1) % count];
        vec2 after = points[(i + 2) % count];
        TP_REQUIRE(fabs(side_of(from, to, after)) > (double)least_turn * length(sub(to, from)) * length(sub(after, to)),
                   "the polygon must be strictly convex, but points %u, %u and %u are collinear", i, (i + 1) % count,
                   (i + 2) % count);
        for (uint32_t j = 2; j < count; j++) {
            TP_REQUIRE(
                winding * side_of(from, to, points[(i + j) % count]) > 0,
                "the polygon must be convex, but is concave: of its points, %u is outside the face from %u to %u",
                (i + j) % count, i, (i + 1) % count);
        }
    }
    return TP_OK;
}

static tp_status check_tiles(const tp_geometry_def *def) {
    TP_TRY(check_size(def->size));
    TP_TRY(tpi_check_range("columns", def->columns, 1, MOST_PARTS));
    TP_TRY(tpi_check_range("rows", def->rows, 1, 4 * MOST_PARTS / def->columns));
    TP_REQUIRE(def->cells != NULL, "cells must not be null");
    for (size_t i = 0; i < (size_t)def->columns * def->rows; i++) {
        TP_REQUIRE(def->cells[i] <= TP_CELL_ONE_WAY, "cells[%zu] must be a TP_CELL_ value, got %u", i, def->cells[i]);
    }
    return TP_OK;
}

tp_status tpi_outline_check(const tp_geometry_def *def) {
    TP_REQUIRE(def != NULL, "the geometry's def must not be null");
    TP_TRY(tpi_check_reserved("tp_geometry_def", def->reserved, sizeof def->reserved));
    TP_TRY(tpi_check_range("kind", def->kind, TP_CIRCLE, TP_TILES));
    TP_TRY(def->kind == TP_CIRCLE ? tpi_check_positive("radius", def->radius)
                                  : tpi_check_not_negative("radius", def->radius));
    TP_REQUIRE(def->radius <= LARGEST_LENGTH, "radius must be at most %g, got %g", LARGEST_LENGTH, def->radius);
    TP_REQUIRE(def->radius == 0 || !is_level_geometry(def->kind), "level geometry takes no radius, got %g",
               def->radius);
    switch (def->kind) {
    case TP_BOX:
    case TP_CAPSULE: return check_size(def->size);
    case TP_SEGMENT: TP_TRY(check_points(def, 2, 2)); return check_segments(def, 1, false);
    case TP_POLYGON: return check_polygon(def);
    case TP_CHAIN: TP_TRY(check_points(def, def->loop ? 3 : 2, MOST_PARTS)); return check_segments(def, 1, def->loop);
    case TP_EDGES:
        TP_TRY(check_points(def, 2, MOST_PARTS));
        TP_REQUIRE(def->point_count % 2 == 0, "point_count must be even for edges, got %u", def->point_count);
        return check_segments(def, 2, false);
    case TP_TILES: return check_tiles(def);
    default: return TP_OK;
    }
}
