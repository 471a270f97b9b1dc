/* Where a batch of joints holds its bodies: the part that plain hinges and general joints share. */
#ifndef TOPPLE_SOLVER_SOFT_ANCHOR_LANES_H
#define TOPPLE_SOLVER_SOFT_ANCHOR_LANES_H

#include "solver/soft/row_lanes.h"

/* In world axes. */
typedef struct anchors {
    wide2 arm_a, arm_b; /* from each centre of mass */
    wide2 apart;        /* from a's anchor to b's */
    wide angle;         /* of b against a, through whole turns */
} anchors;

/* Finds the bodies and measures the anchors as the step begins. Returns a's rotation. */
INLINE wide2 read_anchors(const solver *with, const lane_indices *joints, uint32_t count, row_ends *ends, anchors *at,
                          wide impulses[AXIS_COUNT]) {
    lane_indices body_a;
    lane_indices body_b;
    UNROLLED
    for (uint32_t lane = 0; lane < LANES; lane++) {
        const joint_core *joint = &with->joints[joints->at[lane]];
        set_ends(ends, lane, with, body_a.at[lane] = joint->body_a, body_b.at[lane] = joint->body_b);
    }
    finish_ends(ends, with, count);
    wide4 pose_a = gather(with->poses, &body_a);
    wide4 pose_b = gather(with->poses, &body_b);
    wide4 local = gather_member(with->joints, anchor_a, joints);
    at->arm_a = wide_rotate(zw_of(pose_a), wide_sub(xy_of(local), zw_of(gather(with->inertias, &body_a))));
    at->arm_b = wide_rotate(zw_of(pose_b), wide_sub(zw_of(local), zw_of(gather(with->inertias, &body_b))));
    at->apart = wide_add(wide_sub(xy_of(pose_b), xy_of(pose_a)),
                         wide_sub(wide_rotate(zw_of(pose_b), zw_of(local)), wide_rotate(zw_of(pose_a), xy_of(local))));
    wide4 kept = gather_member(with->joints, forces, joints);
    wide2 reference = xy_of(gather_member(with->joints, reference, joints));
    at->angle =
        wide_unwind(wide_angle_of(wide_unrotate(reference, wide_unrotate(zw_of(pose_a), zw_of(pose_b)))), kept.w);
    impulses[AXIS_ALONG] = kept.x * with->tuning.h;
    impulses[AXIS_ACROSS] = kept.y * with->tuning.h;
    impulses[AXIS_TURN] = kept.z * with->tuning.h;
    return zw_of(pose_a);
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
    float per_h = with->tuning.per_h;
    scatter_some(first_lanes(count), with->joints, forces, joints,
                 (wide4){impulses[0] * per_h, impulses[1] * per_h, impulses[2] * per_h, angle});
}

#endif
