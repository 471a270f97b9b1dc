/* When two moving hulls first come within a given distance. */
#ifndef TOPPLE_GEOMETRY_SWEEP_H
#define TOPPLE_GEOMETRY_SWEEP_H

#include "geometry/manifold.h"

/* A steady shift, and a steady turn about a point of the body. Both are per unit of time. */
typedef struct rigid_motion {
    tp_pose start;
    vec2 pivot; /* in the body's frame */
    vec2 shift;
    float turn;
} rigid_motion;

typedef struct moving_hull {
    hull hull;
    rigid_motion motion;
} moving_hull;

tp_pose tpi_motion_pose(const rigid_motion *of, float time);
/* The same motion, begun `time` later. */
rigid_motion tpi_motion_from(const rigid_motion *of, float time);
tp_bounds tpi_swept_bounds(const moving_hull *of, float duration);

typedef struct approach {
    float time;
    manifold met; /* at that time */
    tp_rotation rotations[2];
} approach;

approach tpi_approach_at(const moving_hull *a, const moving_hull *b, float time, float tolerance);

/* Advances `state` until the separation is within `tolerance` of `target`, and tells whether that happens by `end`.
 * It never steps past the target. Hulls that graze each other for too long count as meeting. */
bool tpi_advance_to_gap(const moving_hull *a, const moving_hull *b, approach *state, float target, float end,
                        float tolerance);

#endif
