/* Joints. One def serves every type, and a type ignores the fields that it has no use for.
 *
 * The equations use these coordinates:
 *
 *     d      b's anchor less a's anchor, in the world
 *     u, n   `axis` at unit length, turning with a, and its normal
 *     x      dot(d, u), less what that was when the joint was created
 *     angle  b's angle less a's, less what that was when the joint was created, counted through whole turns
 *
 * On a coordinate q that a type leaves free:
 *
 *     limits   lower <= q <= upper
 *     motor    dq/dt = speed, as far as max_force allows
 *     spring   force = -stiffness * (q - target) - damping * dq/dt
 */
#ifndef TOPPLE_JOINT_H
#define TOPPLE_JOINT_H

#include "base.h"

TP_BEGIN_C

typedef int32_t tp_joint_type;
enum {
    /* d = 0 and angle = 0. `spring` softens both. */
    TP_JOINT_WELD = 0,
    /* d = 0. `limits`, `motor` and `spring` act on the angle. */
    TP_JOINT_HINGE = 1,
    /* dot(d, n) = 0 and angle = 0. `limits`, `motor` and `spring` act on x. */
    TP_JOINT_SLIDER = 2,
    /* With a's anchor at groove[0] and u towards groove[1]: dot(d, n) = 0, and 0 <= dot(d, u) <= the groove's length.
     * b is free to turn. */
    TP_JOINT_GROOVE = 3,
    /* |d| = length. With `spring`, that acts on |d| - length instead. */
    TP_JOINT_DISTANCE = 4,
    /* |d| <= length. With `spring`, that acts on |d| - length instead, and only pulls. */
    TP_JOINT_ROPE = 5,
    /* `spring`, which must be enabled, acts on |d| - length. */
    TP_JOINT_SPRING = 6,
    /* dot(d, n) = 0. `limits` and `spring` act on x, and `motor` on the angle. */
    TP_JOINT_WHEEL = 7,
    /* b's anchor = target, softened by `spring`, with a force of at most `max_force`. a is ignored. */
    TP_JOINT_TARGET = 8,
    TP_JOINT_TYPE_COUNT = 9,
};

typedef struct tp_limits {
    float lower, upper; /* m or rad */
    bool enabled;
    uint8_t reserved[7];
} tp_limits;

typedef struct tp_motor {
    float speed;     /* m/s or rad/s */
    float max_force; /* N, or N m where the motor turns */
    bool enabled;
    uint8_t reserved[7];
} tp_motor;

/* Give `hertz` and `damping_ratio`, or leave `hertz` 0 and give `stiffness` and `damping`. With w = 2 pi hertz, and M
 * the mass that the joint feels: stiffness = M w^2, and damping = 2 M damping_ratio w. */
typedef struct tp_spring {
    float hertz, damping_ratio;
    float stiffness, damping; /* N/m and N s/m, or N m/rad and N m s/rad */
    float target;             /* m or rad at rest; the types that have a `length` rest at that */
    bool enabled;
    uint8_t reserved[11];
} tp_spring;

typedef struct tp_joint_def {
    uint64_t tag;
    tp_body a; /* null: the world */
    tp_body b;
    tp_joint_type type;
    tp_vec2 anchor_a, anchor_b;      /* m; each in its own body's frame, which scale does not stretch */
    tp_vec2 anchor;                  /* m; with `use_anchor`, one world point that sets both */
    tp_vec2 axis;                    /* in a's frame; (1, 0), or (0, 1) for a wheel */
    tp_vec2 groove[2];               /* m; in a's frame */
    tp_vec2 target;                  /* m; in the world */
    float length;                    /* m; -1; a negative length means the present distance */
    float max_force;                 /* N; FLT_MAX */
    float break_force, break_torque; /* N and N m; 0 never breaks */
    tp_limits limits;
    tp_motor motor;
    tp_spring spring; /* off, but 5 hertz at a ratio of 0.7 for a target */
    bool use_anchor;
    bool collide; /* a and b still collide with each other */
    uint8_t reserved[50];
} tp_joint_def;

TP_API tp_joint_def tp_joint_def_default(tp_joint_type type);

/* Wakes both bodies. `out` may be null. INVALID: a and b that are one body; `limits.lower` above `limits.upper`; a
 * negative force, torque, hertz, ratio, stiffness or damping; an axis or a groove of no length, on a type that uses
 * it; a spring joint whose `spring` is off. MEMORY. */
TP_API tp_status tp_joint_create(tp_world *world, const tp_joint_def *def, tp_joint *out);
/* Wakes both bodies. It is not reported as a break. */
TP_API tp_status tp_joint_destroy(tp_world *world, tp_joint joint);
/* False for a null world, too. */
TP_API bool tp_joint_is_alive(const tp_world *world, tp_joint joint);

typedef struct tp_joint_state {
    tp_vec2 anchor_a, anchor_b; /* m; in the world */
    tp_vec2 force;              /* N on b in the last step that solved it; motor, limit and spring included */
    float torque;               /* N m; likewise, about b's anchor */
    float angle;                /* rad; of b against a since creation, through whole turns */
    float translation;          /* m; along the axis since creation; along a groove from its first point */
    float length;               /* m; between the anchors */
    uint8_t reserved[24];
} tp_joint_state;

/* The anchors, angle, translation and length follow from the poses as they are now. */
TP_API tp_status tp_joint_get_state(const tp_world *world, tp_joint joint, tp_joint_state *out);
/* The anchors come back in their bodies' frames, and `length` as it was resolved. */
TP_API tp_status tp_joint_get_def(const tp_world *world, tp_joint joint, tp_joint_def *out);

/* Edits any fields in place. INVALID: what tp_joint_create refuses; a `type`, `a` or `b` that is not the joint's
 * own. MEMORY. */
TP_API tp_status tp_joint_redeclare(tp_world *world, tp_joint joint, const tp_joint_def *def, tp_edit_flags flags);
/* Enables the motor, at a speed in m/s or rad/s and a largest force in N or N m. INVALID: a negative `max_force`.
 * MEMORY. */
TP_API tp_status tp_joint_set_motor(tp_world *world, tp_joint joint, float speed, float max_force);
/* A point of the world, in m. INVALID: a joint that is not of TP_JOINT_TARGET. MEMORY. */
TP_API tp_status tp_joint_set_target(tp_world *world, tp_joint joint, tp_vec2 target);

/* In creation order. */
TP_API tp_status tp_body_list_joints(const tp_world *world, tp_body body, tp_joint *joints, uint32_t capacity,
                                     uint32_t *count);

TP_END_C

#endif
