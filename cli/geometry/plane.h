// This folder owns the geometry that scenarios, back ends, measures and pictures share.
// Plane geometry. It uses only operations that round alike on every machine.
#ifndef TOPPLE_GEOMETRY_PLANE_H
#define TOPPLE_GEOMETRY_PLANE_H

#include <topple/base.h>

#include <math.h>

#define NO_BOUNDS ((tp_bounds){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

static inline tp_vec2 plane_add(tp_vec2 a, tp_vec2 b) {
    return (tp_vec2){a.x + b.x, a.y + b.y};
}

static inline tp_vec2 plane_subtract(tp_vec2 a, tp_vec2 b) {
    return (tp_vec2){a.x - b.x, a.y - b.y};
}

static inline tp_vec2 plane_scale(tp_vec2 v, float factor) {
    return (tp_vec2){v.x * factor, v.y * factor};
}

// `from` + `direction` * `amount`.
static inline tp_vec2 plane_along(tp_vec2 from, tp_vec2 direction, float amount) {
    return plane_add(from, plane_scale(direction, amount));
}

static inline tp_vec2 plane_mix(tp_vec2 from, tp_vec2 to, float amount) {
    return plane_along(from, plane_subtract(to, from), amount);
}

// A quarter turn counter-clockwise.
static inline tp_vec2 plane_left(tp_vec2 v) {
    return (tp_vec2){-v.y, v.x};
}

static inline float plane_dot(tp_vec2 a, tp_vec2 b) {
    return a.x * b.x + a.y * b.y;
}

static inline float plane_cross(tp_vec2 a, tp_vec2 b) {
    return a.x * b.y - a.y * b.x;
}

static inline float plane_length(tp_vec2 v) {
    return sqrtf(plane_dot(v, v));
}

// Zero stays zero.
static inline tp_vec2 plane_unit(tp_vec2 v) {
    float length = plane_length(v);
    return length > 0 ? plane_scale(v, 1 / length) : v;
}

static inline tp_vec2 plane_turn(tp_rotation turn, tp_vec2 v) {
    return (tp_vec2){turn.cos * v.x - turn.sin * v.y, turn.sin * v.x + turn.cos * v.y};
}

static inline tp_vec2 plane_place(tp_pose pose, tp_vec2 local) {
    return plane_add(pose.position, plane_turn(pose.rotation, local));
}

// Undoes plane_place.
static inline tp_vec2 plane_localize(tp_pose pose, tp_vec2 point) {
    return plane_turn((tp_rotation){pose.rotation.cos, -pose.rotation.sin}, plane_subtract(point, pose.position));
}

// The ends may be equal.
static inline float plane_distance_to_segment(tp_vec2 point, tp_vec2 start, tp_vec2 end) {
    tp_vec2 span = plane_subtract(end, start), offset = plane_subtract(point, start);
    float along = plane_dot(offset, span), whole = plane_dot(span, span);
    return plane_length(plane_along(offset, span, along <= 0 ? 0 : along >= whole ? -1 : -along / whole));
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
    tp_vec2 size = plane_subtract(bounds.max, bounds.min);
    return size.x >= 0 && size.y >= 0 && isfinite(size.x + size.y);
}

static inline tp_bounds plane_join(tp_bounds a, tp_bounds b) {
    return plane_bounds_are_real(b) ? plane_enclose(plane_enclose(a, b.min, 0), b.max, 0) : a;
}

#endif
