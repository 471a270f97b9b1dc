// This folder owns the geometry that scenarios, back ends, measures and pictures share.
// Plane geometry, beyond that of topple/maths.h. It uses only operations that round alike on every machine.
#ifndef TOPPLE_GEOMETRY_PLANE_H
#define TOPPLE_GEOMETRY_PLANE_H

#include <topple/maths.h>

#include <math.h>

#define NO_BOUNDS ((tp_bounds){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

// `from` + `direction` * `amount`.
static inline tp_vec2 plane_along(tp_vec2 from, tp_vec2 direction, float amount) {
    return tp_add(from, tp_mul(direction, amount));
}

static inline tp_vec2 plane_mix(tp_vec2 from, tp_vec2 to, float amount) {
    return plane_along(from, tp_sub(to, from), amount);
}

// Zero stays zero.
static inline tp_vec2 plane_unit(tp_vec2 v) {
    float length = tp_length(v);
    return length > 0 ? tp_mul(v, 1 / length) : v;
}

// The ends may be equal.
static inline float plane_distance_to_segment(tp_vec2 point, tp_vec2 start, tp_vec2 end) {
    tp_vec2 span = tp_sub(end, start), offset = tp_sub(point, start);
    float along = tp_dot(offset, span), whole = tp_dot(span, span);
    return tp_length(plane_along(offset, span, along <= 0 ? 0 : along >= whole ? -1 : -along / whole));
}

static inline bool plane_equal(tp_vec2 a, tp_vec2 b) {
    return a.x == b.x && a.y == b.y;
}

// The same turn, from -pi to pi.
static inline double plane_wrap_angle(double angle) {
    return remainder(angle, 2 * M_PI);
}

// The least bounds that hold both `bounds` and the disc.
static inline tp_bounds plane_enclose(tp_bounds bounds, tp_vec2 center, float radius) {
    if (center.x - radius < bounds.min.x) bounds.min.x = center.x - radius;
    if (center.y - radius < bounds.min.y) bounds.min.y = center.y - radius;
    if (center.x + radius > bounds.max.x) bounds.max.x = center.x + radius;
    if (center.y + radius > bounds.max.y) bounds.max.y = center.y + radius;
    return bounds;
}

// False for empty, infinite and NaN bounds.
static inline bool plane_bounds_are_real(tp_bounds bounds) {
    tp_vec2 size = tp_sub(bounds.max, bounds.min);
    return size.x >= 0 && size.y >= 0 && isfinite(size.x + size.y);
}

static inline tp_bounds plane_join(tp_bounds a, tp_bounds b) {
    return plane_bounds_are_real(b) ? plane_enclose(plane_enclose(a, b.min, 0), b.max, 0) : a;
}

#endif
