/* The Jacobians of a system's joints. Arms are taken at the middles of their chords, so that h J V is exactly the
 * change in a gap, however far the bodies turn. A joint that holds therefore does no work. */
#ifndef TOPPLE_SOLVER_NEWTON_JOINT_GEOMETRY_LANES_H
#define TOPPLE_SOLVER_NEWTON_JOINT_GEOMETRY_LANES_H

#include "solver/newton/laws_lanes.h"

/* (e^(i angle) - 1) / (i angle): it takes an arm r to the f for which the tip moves by i angle f. */
INLINE wide2 chord_of(wide angle) {
    wide half = wide_clamp(0.5f * angle, splat(-1.6f), splat(1.6f));
    wide h2 = half * half;
    wide sinc = 1 + h2 * (-1.0f / 6 + h2 * (1.0f / 120 + h2 * (-1.0f / 5040 + h2 * (1.0f / 362880))));
    wide cosine = 1 + h2 * (-0.5f + h2 * (1.0f / 24 + h2 * (-1.0f / 720 + h2 * (1.0f / 40320))));
    return (wide2){sinc * cosine, sinc * sinc * half};
}

/* The frame in the middle of a substep, and how much it changes over the whole. */
typedef struct joint_sweep {
    joint_frame_lanes middle, change;
} joint_sweep;

INLINE joint_sweep no_sweep(const joint_batch *batch) {
    return (joint_sweep){.middle = batch->start};
}

/* tan(angle / 2) / (angle / 2). The mean of two tangents is shorter than the chord between them by this factor. */
INLINE wide tangent_ratio(wide angle) {
    wide h2 = wide_min(0.25f * angle * angle, splat(2));
    return (15 - h2) / (15 - 6 * h2);
}

/* For rates at an instant. With these arms, a joint that whirls steadily under the midpoint rule has none. */
INLINE joint_sweep instant_sweep(const joint_batch *batch, both velocities, float h) {
    joint_sweep made = no_sweep(batch);
    made.middle.arm_a = wide_mul(made.middle.arm_a, tangent_ratio(h * velocities.a.z));
    made.middle.arm_b = wide_mul(made.middle.arm_b, tangent_ratio(h * velocities.b.z));
    return made;
}

INLINE joint_sweep sweep_joints(const joint_batch *batch, both means, float h) {
    const joint_frame_lanes *start = &batch->start;
    wide turn_a = h * means.a.z;
    wide turn_b = h * means.b.z;
    wide2 chord_a = chord_of(turn_a);
    joint_sweep made;
    made.middle.arm_a = wide_rotate(chord_a, start->arm_a);
    made.middle.arm_b = wide_rotate(chord_of(turn_b), start->arm_b);
    made.middle.axis = wide_rotate(chord_a, start->axis);
    made.change.arm_a = wide_mul(wide_left_of(made.middle.arm_a), turn_a);
    made.change.arm_b = wide_mul(wide_left_of(made.middle.arm_b), turn_b);
    made.change.axis = wide_mul(wide_left_of(made.middle.axis), turn_a);
    made.change.apart = wide_add_scaled(wide_sub(made.change.arm_b, made.change.arm_a),
                                        wide_sub(xy_of(means.b), xy_of(means.a)), splat(h));
    made.middle.apart = wide_add_scaled(start->apart, made.change.apart, splat(0.5f));
    return made;
}

INLINE jacobian pick_jacobian(wide_mask mask, jacobian yes, jacobian no) {
    return (jacobian){pick2(mask, yes.axis, no.axis), pick(mask, yes.arm_a, no.arm_a), pick(mask, yes.arm_b, no.arm_b)};
}

INLINE jacobian add_jacobians(jacobian to, jacobian other, wide factor) {
    return (jacobian){wide_add_scaled(to.axis, other.axis, factor), to.arm_a + other.arm_a * factor,
                      to.arm_b + other.arm_b * factor};
}

/* An axis that turns with a meets a at b's anchor. A rod's is (d0 + d1) / (|d0| + |d1|). */
INLINE void aim_axes(const joint_batch *batch, const joint_sweep *sweep, jacobian axes[AXIS_COUNT]) {
    const joint_frame_lanes *middle = &sweep->middle;
    wide2 axis = pick2(batch->axis_turns, wide_add_scaled(batch->start.axis, sweep->change.axis, splat(0.5f)),
                       (wide2){splat(1), ZERO});
    if (batch->base.has_rods) {
        wide lengths = wide_length(batch->start.apart) + wide_length(wide_add(batch->start.apart, sweep->change.apart));
        axis = pick2(batch->is_rod & (lengths > FLT_MIN), wide_mul(middle->apart, 2 / lengths), axis);
    }
    wide along = pick(batch->axis_turns, wide_cross(middle->apart, middle->axis), ZERO);
    wide across = pick(batch->axis_turns, wide_dot(middle->apart, middle->axis), ZERO);
    axes[AXIS_ALONG] = (jacobian){axis, wide_cross(middle->arm_a, axis) + along, wide_cross(middle->arm_b, axis)};
    axes[AXIS_ACROSS] =
        (jacobian){wide_left_of(axis), wide_dot(middle->arm_a, axis) + across, wide_dot(middle->arm_b, axis)};
    axes[AXIS_TURN] = (jacobian){{ZERO, ZERO}, splat(1), splat(1)};
}

INLINE void aim_locks(joint_batch *batch, const jacobian axes[AXIS_COUNT]) {
    newton_row *rows = batch->rows;
    UNROLLED
    for (int i = 0; i < AXIS_COUNT; i++) {
        rows[i].j = axes[i];
    }
    if (any_lane(batch->mixes)) {
        rows[ROW_ACROSS].j = add_jacobians(axes[AXIS_ACROSS], axes[AXIS_ALONG], batch->mix[0]);
        rows[ROW_TURN].j = add_jacobians(add_jacobians(axes[AXIS_TURN], axes[AXIS_ALONG], batch->mix[1]),
                                         rows[ROW_ACROSS].j, batch->mix[2]);
    }
}

INLINE void aim_joints(joint_batch *batch, const joint_sweep *sweep) {
    newton_row *rows = batch->rows;
    if (batch->is_plain) {
        rows[ROW_ALONG].j = (jacobian){{splat(1), ZERO}, -sweep->middle.arm_a.y, -sweep->middle.arm_b.y};
        rows[ROW_ACROSS].j = (jacobian){{ZERO, splat(1)}, sweep->middle.arm_a.x, sweep->middle.arm_b.x};
        return;
    }
    jacobian axes[AXIS_COUNT];
    aim_axes(batch, sweep, axes);
    aim_locks(batch, axes);
    if (batch->base.one_sided | batch->base.driven | (batch->base.elastic >> ROW_SPRING)) {
        rows[ROW_SPRING].j = rows[ROW_LOWER].j = pick_jacobian(batch->travel_turns, axes[AXIS_TURN], axes[AXIS_ALONG]);
        rows[ROW_UPPER].j = add_jacobians((jacobian){0}, rows[ROW_LOWER].j, splat(-1));
        rows[ROW_MOTOR].j = pick_jacobian(batch->motor_turns, axes[AXIS_TURN], axes[AXIS_ALONG]);
    }
}

/* The linear impulse on b. */
INLINE wide2 pull_of(const joint_batch *batch) {
    wide2 pull = {ZERO, ZERO};
    FOR_EACH_NEWTON_ROW (row, &batch->base) {
        pull = wide_add_scaled(pull, row->j.axis, row->impulse);
    }
    return pull;
}

/* A pull resists the turning of its arms, and a taut rod resists sideways motion. That is only in the matrix, so it
 * changes how the iteration gets there, and not where. A rod's idle row ROW_ACROSS carries the second part. */
INLINE void stiffen_joints(joint_batch *batch, const joint_sweep *sweep, both means, float h) {
    newton_row *across = &batch->rows[ROW_ACROSS];
    if (batch->base.has_rods) {
        across->impulse = pick(batch->is_rod, ZERO, across->impulse);
    }
    wide2 pull = pull_of(batch);
    batch->base.stiffening_a = -h / 2 * wide_dot(sweep->middle.arm_a, pull);
    batch->base.stiffening_b = h / 2 * wide_dot(sweep->middle.arm_b, pull);
    if (batch->base.has_rods) {
        wide tension = wide_max(-wide_dot(pull, batch->rows[ROW_ALONG].j.axis), ZERO);
        across->weight = pick(batch->is_rod, h / 2 * tension * batch->base.per_length, across->weight);
        across->target = pick(batch->is_rod, rate_of(&across->j, means), across->target);
        across->least = pick(batch->is_rod, splat(-FAR), across->least);
        across->most = pick(batch->is_rod, splat(FAR), across->most);
        across->held |= batch->is_rod;
    }
}

/* Takes the frame to the end of the substep, and leaves the rows aimed at its middle. */
INLINE void move_joints(joint_batch *batch, both means, float h) {
    joint_sweep sweep = sweep_joints(batch, means, h);
    joint_frame_lanes *start = &batch->start;
    aim_joints(batch, &sweep);
    start->arm_a = wide_add(start->arm_a, sweep.change.arm_a);
    start->arm_b = wide_add(start->arm_b, sweep.change.arm_b);
    start->apart = wide_add(start->apart, sweep.change.apart);
    start->axis = wide_add(start->axis, sweep.change.axis);
    batch->angle += h * (means.b.z - means.a.z);
}

#endif
