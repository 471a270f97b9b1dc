/* Scalar maths that gives the same bits everywhere: only + - * / and square roots, which IEEE 754 defines exactly. */
#ifndef TOPPLE_BASE_MATHS_H
#define TOPPLE_BASE_MATHS_H

#include "base/compiler.h"

#include <topple/base.h>

#include <float.h>
#include <math.h>

#define PI 3.14159265358979323846f
#define TAU (2 * PI)
/* Stands in for infinity where it may be multiplied by zero. */
#define FAR 1e18f

typedef tp_vec2 vec2;

/* The unit in which data moves between memory and lanes. */
typedef struct quad {
    float x, y, z, w;
} quad;

/* Unlike fminf and fmaxf, these treat NaN and signed zero alike on every processor. */
static inline float minf(float a, float b) {
    return a < b ? a : b;
}
static inline float maxf(float a, float b) {
    return a > b ? a : b;
}
static inline float clampf(float value, float least, float most) {
    return minf(maxf(value, least), most);
}
static inline float square(float value) {
    return value * value;
}
static inline float inverse_or_zero(float value) {
    return value > 0 ? 1 / value : 0;
}
static inline uint32_t min_u32(uint32_t a, uint32_t b) {
    return a < b ? a : b;
}
static inline uint32_t max_u32(uint32_t a, uint32_t b) {
    return a > b ? a : b;
}
static inline uint32_t divide_up(uint32_t count, uint32_t size) {
    return (count + size - 1) / size;
}

/* Without the instruction, which plain x86-64 lacks, the builtin is a call. */
static inline uint32_t count_bits(uint32_t bits) {
    bits -= bits >> 1 & 0x55555555;
    bits = (bits & 0x33333333) + (bits >> 2 & 0x33333333);
    return ((bits + (bits >> 4)) & 0x0f0f0f0f) * 0x01010101 >> 24;
}

static inline vec2 add(vec2 a, vec2 b) {
    return (vec2){a.x + b.x, a.y + b.y};
}
static inline vec2 sub(vec2 a, vec2 b) {
    return (vec2){a.x - b.x, a.y - b.y};
}
static inline vec2 mul(vec2 a, float factor) {
    return (vec2){a.x * factor, a.y * factor};
}
static inline vec2 negate(vec2 a) {
    return (vec2){-a.x, -a.y};
}
static inline vec2 add_scaled(vec2 a, vec2 b, float factor) {
    return add(a, mul(b, factor));
}
static inline vec2 left_of(vec2 a) {
    return (vec2){-a.y, a.x};
}
static inline float dot(vec2 a, vec2 b) {
    return a.x * b.x + a.y * b.y;
}
static inline float cross(vec2 a, vec2 b) {
    return a.x * b.y - a.y * b.x;
}
static inline float length(vec2 a) {
    return sqrtf(dot(a, a));
}
static inline bool is_zero(vec2 a) {
    return a.x == 0 && a.y == 0;
}
static inline bool same_vector(vec2 a, vec2 b) {
    return a.x == b.x && a.y == b.y;
}

/* Exact for an axis, and safe from overflow and underflow. Zero gives `fallback`. */
static inline vec2 unit_or(vec2 a, vec2 fallback) {
    double size = sqrt((double)a.x * a.x + (double)a.y * a.y);
    return size > 0 ? (vec2){(float)(a.x / size), (float)(a.y / size)} : fallback;
}

#define NO_ROTATION ((tp_rotation){1, 0})

tp_rotation tpi_rotation_of(float angle);
float tpi_angle_of(tp_rotation rotation);
/* The angle that differs from `angle` by whole turns and is nearest to `near`. */
float tpi_unwind(float angle, float near);

static inline vec2 rotate(tp_rotation by, vec2 a) {
    return (vec2){by.cos * a.x - by.sin * a.y, by.sin * a.x + by.cos * a.y};
}

static inline vec2 unrotate(tp_rotation by, vec2 a) {
    return (vec2){by.cos * a.x + by.sin * a.y, by.cos * a.y - by.sin * a.x};
}

static inline tp_rotation add_rotations(tp_rotation a, tp_rotation b) {
    return (tp_rotation){a.cos * b.cos - a.sin * b.sin, a.sin * b.cos + a.cos * b.sin};
}

static inline tp_rotation rotation_between(tp_rotation from, tp_rotation to) {
    return add_rotations((tp_rotation){from.cos, -from.sin}, to);
}

static inline vec2 to_world(tp_pose pose, vec2 local) {
    return add(pose.position, rotate(pose.rotation, local));
}
static inline vec2 to_local(tp_pose pose, vec2 point) {
    return unrotate(pose.rotation, sub(point, pose.position));
}

static inline bool same_pose(tp_pose a, tp_pose b) {
    return same_vector(a.position, b.position) && a.rotation.cos == b.rotation.cos && a.rotation.sin == b.rotation.sin;
}

/* Overlaps nothing, and adds nothing to a union. */
#define NO_BOUNDS ((tp_bounds){{FLT_MAX, FLT_MAX}, {-FLT_MAX, -FLT_MAX}})

static inline bool same_bounds(tp_bounds a, tp_bounds b) {
    return (a.min.x == b.min.x) & (a.min.y == b.min.y) & (a.max.x == b.max.x) & (a.max.y == b.max.y);
}

static inline bool is_finite_pose(tp_pose pose) {
    return isfinite(pose.position.x) && isfinite(pose.position.y) && isfinite(pose.rotation.cos + pose.rotation.sin);
}

static inline bool bounds_overlap(tp_bounds a, tp_bounds b) {
    return (a.min.x <= b.max.x) & (a.min.y <= b.max.y) & (b.min.x <= a.max.x) & (b.min.y <= a.max.y);
}

static inline tp_bounds bounds_union(tp_bounds a, tp_bounds b) {
    return (tp_bounds){{minf(a.min.x, b.min.x), minf(a.min.y, b.min.y)},
                       {maxf(a.max.x, b.max.x), maxf(a.max.y, b.max.y)}};
}

static inline tp_bounds bounds_grown(tp_bounds a, float by) {
    return (tp_bounds){{a.min.x - by, a.min.y - by}, {a.max.x + by, a.max.y + by}};
}

/* Its largest coordinate, which is what rounding errors grow with. */
static inline float bounds_magnitude(tp_bounds a) {
    return maxf(maxf(-a.min.x, -a.min.y), maxf(a.max.x, a.max.y));
}

static inline tp_bounds bounds_swept(tp_bounds a, vec2 motion) {
    return bounds_union(a, (tp_bounds){add(a.min, motion), add(a.max, motion)});
}

/* How far `inner` could move in any direction and stay within `outer`; negative when it is not within. */
static inline float margin_within(tp_bounds outer, tp_bounds inner) {
    return minf(minf(inner.min.x - outer.min.x, inner.min.y - outer.min.y),
                minf(outer.max.x - inner.max.x, outer.max.y - inner.max.y));
}

#endif
