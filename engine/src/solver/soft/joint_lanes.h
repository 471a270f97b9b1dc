/* A batch of general joints, of any mix of types. The locked axes are solved as a block. A spring, motor or limit then
 * acts along its free axis in the direction that leaves the locked ones as they are, so a lone joint is exact. */
#ifndef TOPPLE_SOLVER_SOFT_JOINT_LANES_H
#define TOPPLE_SOLVER_SOFT_JOINT_LANES_H

#include "solver/soft/joint_ends_lanes.h"

/* One value for each joint_axis. */
typedef struct axes {
    wide on[AXIS_COUNT];
} axes;

typedef struct free_axis {
    wide_mask turns; /* it is AXIS_TURN; otherwise AXIS_ALONG */
    axes direction;  /* the impulses that go with a unit impulse on it */
    wide speeds_along, speeds_turn, mass;
} free_axis;

/* As softness, but its compliance is absolute, and not a multiple of K. */
typedef struct compliant {
    wide bias_rate, compliance;
} compliant;

typedef struct joint_row {
    row_ends ends;
    anchors first;
    wide2 first_axis;
    wide rest;
    wide share_of_a; /* where its impulse acts, from a's anchor to b's */
    wide_mask axis_turns, axis_follows_anchors;

    wide2 axis;
    wide arms_a[2], arms_b[2];
    axes position;
    axes k, per_pivot;    /* K's diagonal, and the inverted pivots of its locked part; 0 on a free axis */
    wide lower_factor[3]; /* of that part's L D L^T */

    wide_mask locked[AXIS_COUNT], springy;
    compliant lock;
    wide lock_softness, lock_cap;
    free_axis travel, driven;
    wide_mask sprung;
    compliant spring;
    wide spring_target, least_spring, most_spring;
    wide motor_speed, motor_cap, lower, upper;
    wide_mask gives, reels; /* its locks are softened; and as in joint_plan */
    wide2 velocity;
    bool any_gives, winds;
    bool has_rods, has_springs, has_motors, has_limits, has_caps, drives_travel; /* in some lane; the last in all */

    axes lock_impulse;
    wide spring_impulse, motor_impulse, lower_impulse, upper_impulse; /* the last is never positive */
    wide2 total_impulse;
    wide total_turn, total_motor;
    wide break_impulse, break_turn; /* over a usual step */
    bool can_break;
    joint_loads *loads[LANES];
} joint_row;

INLINE wide on_free_axis(const free_axis *which, const axes *values) {
    return pick(which->turns, values->on[AXIS_TURN], values->on[AXIS_ALONG]);
}

INLINE axes joint_speeds(const joint_row *row, both of) {
    return (axes){{rate_along(of, row->axis, row->arms_a[0], row->arms_b[0]),
                   rate_along(of, wide_left_of(row->axis), row->arms_a[1], row->arms_b[1]), of.b.z - of.a.z}};
}

INLINE push joint_push(const joint_row *row, axes impulse) {
    const wide *on = impulse.on;
    return (push){wide_rotate(row->axis, (wide2){on[0], on[1]}),
                  row->arms_a[0] * on[0] + row->arms_a[1] * on[1] + on[2],
                  row->arms_b[0] * on[0] + row->arms_b[1] * on[1] + on[2]};
}

INLINE axes held_joint_impulse(const joint_row *row) {
    wide travel = row->spring_impulse + row->lower_impulse + row->upper_impulse;
    axes all = row->lock_impulse;
    all.on[AXIS_ALONG] += pick(row->travel.turns, ZERO, travel) + pick(row->driven.turns, ZERO, row->motor_impulse);
    all.on[AXIS_TURN] += pick(row->travel.turns, travel, ZERO) + pick(row->driven.turns, row->motor_impulse, ZERO);
    return all;
}

INLINE void add_to_reaction(joint_row *row) {
    axes held = held_joint_impulse(row);
    row->total_impulse = wide_add(row->total_impulse, joint_push(row, held).linear);
    row->total_turn += held.on[AXIS_TURN];
    row->total_motor += row->motor_impulse;
}

INLINE void place_joint(joint_row *row, anchors at, wide2 turn_a) {
    row->axis = pick2(row->axis_turns, wide_rotate(turn_a, row->first_axis), row->first_axis);
    if (row->has_rods) {
        wide distance = wide_length(at.apart);
        row->axis =
            pick2(row->axis_follows_anchors & (distance > FLT_MIN), wide_mul(at.apart, 1 / distance), row->axis);
    }
    /* The impulse acts on both bodies at one point, so an open joint keeps angular momentum. */
    wide2 arm_a = wide_add_scaled(at.arm_a, at.apart, row->share_of_a);
    wide2 arm_b = wide_add_scaled(at.arm_b, at.apart, row->share_of_a - 1);
    row->arms_a[0] = wide_cross(arm_a, row->axis);
    row->arms_a[1] = wide_dot(arm_a, row->axis);
    row->arms_b[0] = wide_cross(arm_b, row->axis);
    row->arms_b[1] = wide_dot(arm_b, row->axis);
    row->position = (axes){{wide_dot(row->axis, at.apart) - row->rest, wide_cross(row->axis, at.apart), at.angle}};
}

INLINE void measure_joint(joint_row *row, const solver *with, float elapsed) {
    both deltas = load_deltas(with, &row->ends, load_both(with->velocities, &row->ends), elapsed);
    wide2 turn_a = wide_rotation_of(deltas.a.z);
    place_joint(row, anchors_after(&row->first, deltas, turn_a), turn_a);
}

/* A motor aims no further than its limit, so that however strong it is, the two never fight. */
INLINE wide motor_goal(const joint_row *row, const tuning *tuned, wide speed) {
    wide position = on_free_axis(&row->travel, &row->position);
    wide within = wide_clamp(speed, wide_min(row->lower - position, ZERO) * tuned->per_h,
                             wide_max(row->upper - position, ZERO) * tuned->per_h);
    return pick(row->travel.turns == row->driven.turns, within, speed);
}

/* A limit that is not yet reached may be reached by the end of the substep. `gap` is negative past it. */
INLINE wide limit_bias(wide gap, const tuning *tuned, float rate) {
    return pick(gap > 0, gap * tuned->per_h, closing_speed(tuned, gap * rate));
}

#endif
