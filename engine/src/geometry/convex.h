/* Finds the corners among points as art tools write them: repeated, collinear, or closing the loop. */
#ifndef TOPPLE_GEOMETRY_CONVEX_H
#define TOPPLE_GEOMETRY_CONVEX_H

#include "base/base.h"

/* A corner whose turn has a sine below this is no corner. */
#define LEAST_TURN 1e-6

/* Twice the area of the triangle; positive if `point` is to the left. */
static inline double side_of(vec2 from, vec2 to, vec2 point) {
    return ((double)to.x - from.x) * ((double)point.y - from.y) - ((double)to.y - from.y) * ((double)point.x - from.x);
}

static inline double distance_apart(vec2 a, vec2 b) {
    double x = (double)b.x - a.x;
    double y = (double)b.y - a.y;
    return sqrt(x * x + y * y);
}

static inline bool turns_left(vec2 before, vec2 at, vec2 after) {
    return side_of(before, at, after) > LEAST_TURN * distance_apart(before, at) * distance_apart(at, after);
}

/* On each axis, how far apart two of these points may be from rounding alone. */
vec2 tpi_grain_of(const vec2 *points, uint32_t count);

static inline bool repeats(vec2 a, vec2 b, vec2 grain) {
    return fabsf(a.x - b.x) <= grain.x && fabsf(a.y - b.y) <= grain.y;
}

/* These take finite points, and at least one. */
tp_status tpi_check_polygon(const vec2 *points, uint32_t count);
tp_status tpi_check_hull(const vec2 *points, uint32_t count);
/* Returns how many. They are counter-clockwise, or `in_order` as a polygon gave them. */
uint32_t tpi_convex_corners(const vec2 *points, uint32_t count, bool in_order, vec2 out[TP_MAX_POLYGON_POINTS]);

#endif
