/* Vectors and angles in lanes. A rotation is a wide2 of its cosine and sine. */
#ifndef TOPPLE_BASE_LANES_MATHS_H
#define TOPPLE_BASE_LANES_MATHS_H

#include "base/lanes.h"

/* What to put in one lane of a mask. */
#define LANE_MASK(condition) ((condition) ? (LANES == 1 ? 1 : -1) : 0)

INLINE wide wide_abs(wide value) {
    return from_bits(bits_of(value) & INT32_MAX);
}
INLINE wide wide_clamp(wide value, wide least, wide most) {
    return wide_min(wide_max(value, least), most);
}
/* The guard keeps the reciprocal of a denormal from being infinite. */
INLINE wide wide_inverse_or_zero(wide value) {
    return pick(value > FLT_MIN, 1 / value, ZERO);
}

INLINE wide2 xy_of(wide4 a) {
    return (wide2){a.x, a.y};
}
INLINE wide2 zw_of(wide4 a) {
    return (wide2){a.z, a.w};
}
INLINE wide2 wide_add(wide2 a, wide2 b) {
    return (wide2){a.x + b.x, a.y + b.y};
}
INLINE wide2 wide_sub(wide2 a, wide2 b) {
    return (wide2){a.x - b.x, a.y - b.y};
}
INLINE wide2 wide_mul(wide2 a, wide factor) {
    return (wide2){a.x * factor, a.y * factor};
}
INLINE wide2 wide_add_scaled(wide2 a, wide2 b, wide factor) {
    return wide_add(a, wide_mul(b, factor));
}
INLINE wide2 wide_negate(wide2 a) {
    return (wide2){-a.x, -a.y};
}
INLINE wide2 wide_left_of(wide2 a) {
    return (wide2){-a.y, a.x};
}
INLINE wide wide_dot(wide2 a, wide2 b) {
    return a.x * b.x + a.y * b.y;
}
INLINE wide wide_cross(wide2 a, wide2 b) {
    return a.x * b.y - a.y * b.x;
}
INLINE wide wide_length(wide2 a) {
    return wide_sqrt(wide_dot(a, a));
}
INLINE wide2 wide_rotate(wide2 by, wide2 a) {
    return (wide2){by.x * a.x - by.y * a.y, by.y * a.x + by.x * a.y};
}
INLINE wide2 wide_unrotate(wide2 by, wide2 a) {
    return (wide2){wide_dot(by, a), wide_cross(by, a)};
}

INLINE wide2 pick2(wide_mask mask, wide2 yes, wide2 no) {
    return (wide2){pick(mask, yes.x, no.x), pick(mask, yes.y, no.y)};
}

INLINE wide4 pick4(wide_mask mask, wide4 yes, wide4 no) {
    return (wide4){pick(mask, yes.x, no.x), pick(mask, yes.y, no.y), pick(mask, yes.z, no.z), pick(mask, yes.w, no.w)};
}

INLINE wide wide_unwind(wide angle, wide near) {
    const float rounder = 12582912; /* 1.5 * 2^23: adding it leaves no bits for a fraction */
    return angle + TAU * (((near - angle) * (1 / TAU) + rounder) - rounder);
}

/* From the Taylor series of the half angle, once whole turns are taken off. An angle of 0 gives exactly (1, 0). */
INLINE wide2 wide_rotation_of(wide angle) {
    angle = wide_unwind(angle, ZERO);
    wide half = 0.5f * angle;
    wide h2 = half * half;
    wide sine = half * (1 + h2 * (-1.0f / 6 + h2 * (1.0f / 120 + h2 * (-1.0f / 5040 + h2 * (1.0f / 362880)))));
    wide cosine =
        1 + h2 * (-0.5f + h2 * (1.0f / 24 + h2 * (-1.0f / 720 + h2 * (1.0f / 40320 - h2 * (1.0f / 3628800)))));
    return (wide2){1 - 2 * sine * sine, 2 * sine * cosine};
}

/* From -pi to pi. Symmetry folds the tangent to within tan(pi / 8), where its Taylor series converges fast. */
INLINE wide wide_angle_of(wide2 direction) {
    wide across = wide_abs(direction.x);
    wide up = wide_abs(direction.y);
    wide small = wide_min(across, up);
    wide large = wide_max(wide_max(across, up), splat(FLT_MIN));
    wide_mask folded = small > 0.41421356f * large;
    wide t = pick(folded, small - large, small) / pick(folded, small + large, large);
    wide t2 = t * t;
    wide tail = 1.0f / 9 + t2 * (-1.0f / 11 + t2 * (1.0f / 13 - t2 * (1.0f / 15)));
    wide angle = t + t * t2 * (-1.0f / 3 + t2 * (1.0f / 5 + t2 * (-1.0f / 7 + t2 * tail)));
    angle = pick(folded, angle + PI / 4, angle);
    angle = pick(up > across, PI / 2 - angle, angle);
    angle = pick(direction.x < 0, PI - angle, angle);
    return pick(direction.y < 0, -angle, angle);
}

#endif
