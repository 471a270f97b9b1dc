/* The two bodies of a batch of rows, and how an impulse moves them. In a wide4, z is the angular part. */
#ifndef TOPPLE_CONSTRAINT_ROW_LANES_H
#define TOPPLE_CONSTRAINT_ROW_LANES_H

#include "base/base.h"

/* Spare lanes have two still ends, so they move nothing. */
typedef struct row_ends {
    lane_indices a, b; /* places */
    wide inverse_mass_a, inverse_inertia_a, inverse_mass_b, inverse_inertia_b;
} row_ends;

/* A quad from each end. */
typedef struct both {
    wide4 a, b;
} both;

/* A linear impulse on b, and an angular one on each body. Body a takes the opposite of its two. */
typedef struct push {
    wide2 linear;
    wide turn_a, turn_b;
} push;

INLINE void apply_push(both *to, const row_ends *ends, push by) {
    to->a.x -= ends->inverse_mass_a * by.linear.x;
    to->a.y -= ends->inverse_mass_a * by.linear.y;
    to->a.z -= ends->inverse_inertia_a * by.turn_a;
    to->b.x += ends->inverse_mass_b * by.linear.x;
    to->b.y += ends->inverse_mass_b * by.linear.y;
    to->b.z += ends->inverse_inertia_b * by.turn_b;
}

INLINE both pushed(both of, const row_ends *ends, push by) {
    apply_push(&of, ends, by);
    return of;
}

/* Of b against a, along a row. */
INLINE wide rate_along(both of, wide2 axis, wide arm_a, wide arm_b) {
    return wide_dot(axis, wide_sub(xy_of(of.b), xy_of(of.a))) + (of.b.z * arm_b - of.a.z * arm_a);
}

/* How a unit impulse on one row changes the speed along another, through turning alone. */
INLINE wide turn_coupling(const row_ends *ends, wide one_a, wide one_b, wide other_a, wide other_b) {
    return ends->inverse_inertia_a * one_a * other_a + ends->inverse_inertia_b * one_b * other_b;
}

#endif
