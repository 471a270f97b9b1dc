/* Where a batch of joints holds its bodies. */
#ifndef TOPPLE_SOLVER_ANCHOR_LANES_H
#define TOPPLE_SOLVER_ANCHOR_LANES_H

#include "solver/groups.h"

/* In world axes. */
typedef struct anchors {
    wide2 arm_a, arm_b; /* from each centre of mass */
    wide2 apart;        /* from a's anchor to b's */
    wide angle;         /* of b against a, through whole turns */
} anchors;

NAMED_LANES(joint_ends, reference_cos, reference_sin, body_a, body_b)
NAMED_LANES(kept_forces, along, across, turn, angle)

/* As the step begins. `exactly` adds what rounding has kept out of the poses. Returns a's rotation. */
INLINE wide2 measure_anchors(const solver *with, const lane_indices *joints, bool exactly, anchors *at) {
    joint_ends ends = as_joint_ends(gather_member(with->joints, reference, joints));
    lane_indices body_a;
    lane_indices body_b;
    set_indices(&body_a, bits_of(ends.body_a));
    set_indices(&body_b, bits_of(ends.body_b));
    wide4 pose_a = gather(with->poses, &body_a);
    wide4 pose_b = gather(with->poses, &body_b);
    wide4 local = gather_member(with->joints, anchor_a, joints);
    at->arm_a = wide_rotate(zw_of(pose_a),
                            wide_sub(xy_of(local), local_centers(as_wide_inertia(gather(with->inertias, &body_a)))));
    at->arm_b = wide_rotate(zw_of(pose_b),
                            wide_sub(zw_of(local), local_centers(as_wide_inertia(gather(with->inertias, &body_b)))));
    /* The world's anchor may be far from the origin, so it is taken off first. */
    wide2 to_b = wide_sub(wide_sub(xy_of(pose_b), xy_of(pose_a)), wide_rotate(zw_of(pose_a), xy_of(local)));
    at->apart = wide_add(to_b, wide_rotate(zw_of(pose_b), zw_of(local)));
    if (exactly) {
        at->apart =
            wide_add(at->apart, wide_sub(xy_of(gather(with->carries, &body_b)), xy_of(gather(with->carries, &body_a))));
    }
    wide2 turned =
        wide_unrotate((wide2){ends.reference_cos, ends.reference_sin}, wide_unrotate(zw_of(pose_a), zw_of(pose_b)));
    at->angle = wide_unwind(wide_angle_of(turned), as_kept_forces(gather_member(with->joints, forces, joints)).angle);
    return zw_of(pose_a);
}

#endif
