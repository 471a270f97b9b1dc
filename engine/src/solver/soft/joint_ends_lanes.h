/* The part that plain hinges and general joints share in the soft passes. */
#ifndef TOPPLE_SOLVER_SOFT_JOINT_ENDS_LANES_H
#define TOPPLE_SOLVER_SOFT_JOINT_ENDS_LANES_H

#include "solver/anchor_lanes.h"
#include "solver/soft/row_lanes.h"

/* In m/s. No joint closes faster, however far an edit has opened it. */
#define MOST_CLOSING_SPEED 40.0f

/* Finds the bodies and measures the anchors as the step begins. Returns a's rotation. */
INLINE wide2 read_anchors(const solver *with, const lane_indices *joints, uint32_t count, row_ends *ends, anchors *at,
                          wide impulses[AXIS_COUNT]) {
    UNROLLED
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const joint_core *joint = &with->joints[joints->at[lane]];
        set_ends(ends, lane, with, joint->body_a, joint->body_b);
    }
    finish_ends(ends, with, count);
    kept_forces kept = as_kept_forces(gather_member(with->joints, forces, joints));
    impulses[AXIS_ALONG] = kept.along * with->tuning.h;
    impulses[AXIS_ACROSS] = kept.across * with->tuning.h;
    impulses[AXIS_TURN] = kept.turn * with->tuning.h;
    return measure_anchors(with, joints, false, at);
}

INLINE wide closing_speed(const tuning *tuned, wide speed) {
    return wide_clamp(speed, splat(-MOST_CLOSING_SPEED * tuned->meter), splat(MOST_CLOSING_SPEED * tuned->meter));
}

INLINE anchors anchors_after(const anchors *first, both deltas, wide2 turn_a) {
    wide2 arm_a = wide_rotate(turn_a, first->arm_a);
    wide2 arm_b = wide_rotate(wide_rotation_of(deltas.b.z), first->arm_b);
    wide2 swing = wide_sub(wide_sub(arm_b, first->arm_b), wide_sub(arm_a, first->arm_a));
    wide2 shift = wide_sub(xy_of(deltas.b), xy_of(deltas.a));
    return (anchors){arm_a, arm_b, wide_add(first->apart, wide_add(shift, swing)),
                     first->angle + (deltas.b.z - deltas.a.z)};
}

INLINE void write_anchors(const solver *with, const lane_indices *joints, uint32_t count,
                          const wide impulses[AXIS_COUNT], wide angle) {
    wide4 forces = forces_to_keep(
        &with->tuning, (lane_places){MEMBER_BASE(with->joints, forces), joints->at, sizeof(joint_core)}, impulses);
    forces = (wide4){forces.x + 0, forces.y + 0, forces.z + 0, angle};
    scatter_some(first_lanes(count), with->joints, forces, joints, forces);
}

#endif
