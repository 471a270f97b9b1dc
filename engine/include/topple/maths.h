/* Vectors, rotations and poses. These are compiled with the game, so they give the same bits everywhere only if it is
 * built with no fused multiply-add and no fast maths. In C++, vectors have the usual operators. */
#ifndef TOPPLE_MATHS_H
#define TOPPLE_MATHS_H

#include "base.h"

#include <math.h>

static inline tp_vec2 tp_vec(float x, float y) {
    tp_vec2 made = {x, y};
    return made;
}

static inline tp_vec2 tp_add(tp_vec2 a, tp_vec2 b) {
    return tp_vec(a.x + b.x, a.y + b.y);
}

static inline tp_vec2 tp_sub(tp_vec2 a, tp_vec2 b) {
    return tp_vec(a.x - b.x, a.y - b.y);
}

static inline tp_vec2 tp_mul(tp_vec2 a, float factor) {
    return tp_vec(a.x * factor, a.y * factor);
}

static inline tp_vec2 tp_negate(tp_vec2 a) {
    return tp_vec(-a.x, -a.y);
}

/* A quarter turn counter-clockwise. */
static inline tp_vec2 tp_left_of(tp_vec2 a) {
    return tp_vec(-a.y, a.x);
}

static inline float tp_dot(tp_vec2 a, tp_vec2 b) {
    return a.x * b.x + a.y * b.y;
}

/* Positive when b is counter-clockwise of a. */
static inline float tp_cross(tp_vec2 a, tp_vec2 b) {
    return a.x * b.y - a.y * b.x;
}

static inline float tp_length(tp_vec2 a) {
    return sqrtf(tp_dot(a, a));
}

static inline float tp_distance(tp_vec2 a, tp_vec2 b) {
    return tp_length(tp_sub(b, a));
}

/* Zero stays zero. */
static inline tp_vec2 tp_normalize(tp_vec2 a) {
    float size = tp_length(a);
    return size > 0 ? tp_vec(a.x / size, a.y / size) : tp_vec(0, 0);
}

/* Exactly a at 0, and b at 1. */
static inline tp_vec2 tp_lerp(tp_vec2 a, tp_vec2 b, float share) {
    return tp_add(tp_mul(a, 1 - share), tp_mul(b, share));
}

static inline tp_vec2 tp_rotate(tp_rotation by, tp_vec2 a) {
    return tp_vec(by.cos * a.x - by.sin * a.y, by.sin * a.x + by.cos * a.y);
}

static inline tp_vec2 tp_unrotate(tp_rotation by, tp_vec2 a) {
    return tp_vec(by.cos * a.x + by.sin * a.y, by.cos * a.y - by.sin * a.x);
}

/* The rotation by the sum of their angles. */
static inline tp_rotation tp_add_rotations(tp_rotation a, tp_rotation b) {
    tp_rotation sum = {a.cos * b.cos - a.sin * b.sin, a.sin * b.cos + a.cos * b.sin};
    return sum;
}

/* From a position in m and an angle in rad. */
static inline tp_pose tp_pose_at(tp_vec2 position, float angle) {
    tp_pose made = {position, tp_rotation_from_angle(angle)};
    return made;
}

/* A point of the frame that has this pose, in the world; and the reverse. */
static inline tp_vec2 tp_to_world(tp_pose frame, tp_vec2 local) {
    return tp_add(frame.position, tp_rotate(frame.rotation, local));
}

static inline tp_vec2 tp_to_local(tp_pose frame, tp_vec2 point) {
    return tp_unrotate(frame.rotation, tp_sub(point, frame.position));
}

/* The same for a whole pose. */
static inline tp_pose tp_pose_to_world(tp_pose frame, tp_pose local) {
    tp_pose made = {tp_to_world(frame, local.position), tp_add_rotations(frame.rotation, local.rotation)};
    return made;
}

static inline tp_pose tp_pose_to_local(tp_pose frame, tp_pose pose) {
    tp_rotation back = {frame.rotation.cos, -frame.rotation.sin};
    tp_pose made = {tp_to_local(frame, pose.position), tp_add_rotations(back, pose.rotation)};
    return made;
}

/* Sharing only an edge counts. */
static inline bool tp_bounds_overlap(tp_bounds a, tp_bounds b) {
    return a.min.x <= b.max.x && a.min.y <= b.max.y && b.min.x <= a.max.x && b.min.y <= a.max.y;
}

#ifdef __cplusplus
/* clang-format off */
extern "C++" {
static inline tp_vec2 operator+(tp_vec2 a, tp_vec2 b) { return tp_add(a, b); }
static inline tp_vec2 operator-(tp_vec2 a, tp_vec2 b) { return tp_sub(a, b); }
static inline tp_vec2 operator-(tp_vec2 a) { return tp_negate(a); }
static inline tp_vec2 operator*(tp_vec2 a, float factor) { return tp_mul(a, factor); }
static inline tp_vec2 operator*(float factor, tp_vec2 a) { return tp_mul(a, factor); }
static inline tp_vec2 operator/(tp_vec2 a, float divisor) { return tp_vec(a.x / divisor, a.y / divisor); }
static inline tp_vec2 &operator+=(tp_vec2 &a, tp_vec2 b) { return a = a + b; }
static inline tp_vec2 &operator-=(tp_vec2 &a, tp_vec2 b) { return a = a - b; }
static inline tp_vec2 &operator*=(tp_vec2 &a, float factor) { return a = a * factor; }
static inline tp_vec2 &operator/=(tp_vec2 &a, float divisor) { return a = a / divisor; }
static inline bool operator==(tp_vec2 a, tp_vec2 b) { return a.x == b.x && a.y == b.y; }
static inline bool operator!=(tp_vec2 a, tp_vec2 b) { return !(a == b); }
}
/* clang-format on */
#endif

#endif
