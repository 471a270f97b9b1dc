/* Joints. One def serves every type, and a type ignores the fields that it has no use for. */
#ifndef TOPPLE_JOINT_H
#define TOPPLE_JOINT_H

#include "base.h"

TP_BEGIN_C

typedef int32_t tp_joint_type;
enum {
    TP_JOINT_WELD = 0,     /* keeps the relative pose of its creation; `spring` softens it */
    TP_JOINT_HINGE = 1,    /* `limits`, `motor` and `spring` act on its angle */
    TP_JOINT_SLIDER = 2,   /* `limits`, `motor` and `spring` act along `axis` */
    TP_JOINT_GROOVE = 3,   /* keeps b's anchor on `groove`, and leaves b free to turn */
    TP_JOINT_DISTANCE = 4, /* keeps its anchors `length` apart; `spring` softens it */
    TP_JOINT_ROPE = 5,     /* keeps them at most `length` apart; `spring` makes it elastic */
    TP_JOINT_SPRING = 6,   /* a distance joint that requires `spring` */
    TP_JOINT_WHEEL = 7,    /* `limits` and `spring` act along `axis`, and `motor` turns b */
    TP_JOINT_TARGET = 8,   /* `spring` drags b's anchor to `target` with at most `max_force`; a is ignored */
    TP_JOINT_TYPE_COUNT = 9,
};

typedef struct tp_limits {
    float lower, upper; /* from the pose at creation; an angle counts through whole turns */
    bool enabled;
    uint8_t reserved[7];
} tp_limits;

typedef struct tp_motor {
    float speed;
    float max_force; /* a torque where the motor turns */
    bool enabled;
    uint8_t reserved[7];
} tp_motor;

/* Give `hertz` and `damping_ratio`, which are for the mass that the joint feels, or leave `hertz` 0 and give
 * `stiffness` and `damping`. */
typedef struct tp_spring {
    float hertz, damping_ratio;
    float stiffness, damping;
    float target; /* the angle or translation at rest; the types that have a `length` rest at that */
    bool enabled;
    uint8_t reserved[11];
} tp_spring;

typedef struct tp_joint_def {
    uint64_t tag;
    tp_body a; /* null: the world */
    tp_body b;
    tp_joint_type type;
    tp_vec2 anchor_a, anchor_b;      /* each in its own body's frame, which the body's scale does not stretch */
    tp_vec2 anchor;                  /* with `use_anchor`, one world point that sets both */
    tp_vec2 axis;                    /* in a's frame; (1, 0), or (0, 1) for a wheel */
    tp_vec2 groove[2];               /* in a's frame */
    tp_vec2 target;                  /* in the world */
    float length;                    /* -1; a negative length means the present distance */
    float max_force;                 /* FLT_MAX */
    float break_force, break_torque; /* 0: it never breaks */
    tp_limits limits;
    tp_motor motor;
    tp_spring spring; /* off, but 5 hertz at a ratio of 0.7 for a target */
    bool use_anchor;
    bool collide; /* a and b still collide with each other */
    uint8_t reserved[50];
} tp_joint_def;

TP_API tp_joint_def tp_joint_def_default(tp_joint_type type);

/* `out` may be null. */
TP_API tp_status tp_joint_create(tp_world *world, const tp_joint_def *def, tp_joint *out);
TP_API tp_status tp_joint_destroy(tp_world *world, tp_joint joint);
TP_API bool tp_joint_is_alive(const tp_world *world, tp_joint joint);

typedef struct tp_joint_state {
    tp_vec2 anchor_a, anchor_b; /* in the world */
    tp_vec2 force;              /* on b in the last step that solved it; motor, limit and spring included */
    float torque;               /* likewise, about b's anchor */
    float angle;                /* of b against a since creation, through whole turns */
    float translation;          /* along the axis since creation; along a groove from its first point */
    float length;               /* between the anchors */
    uint8_t reserved[24];
} tp_joint_state;

TP_API tp_status tp_joint_get_state(const tp_world *world, tp_joint joint, tp_joint_state *out);
/* The anchors come back in their bodies' frames, and `length` as it was resolved. */
TP_API tp_status tp_joint_get_def(const tp_world *world, tp_joint joint, tp_joint_def *out);

/* Edits any fields in place, apart from `type`, `a` and `b`, which must be the joint's own. */
TP_API tp_status tp_joint_redeclare(tp_world *world, tp_joint joint, const tp_joint_def *def, tp_edit_flags flags);
/* Enables the motor, too. */
TP_API tp_status tp_joint_set_motor(tp_world *world, tp_joint joint, float speed, float max_force);
TP_API tp_status tp_joint_set_target(tp_world *world, tp_joint joint, tp_vec2 target);

TP_API tp_status tp_body_list_joints(const tp_world *world, tp_body body, tp_joint *joints, uint32_t capacity,
                                     uint32_t *count); /* in creation order */

TP_END_C

#endif
