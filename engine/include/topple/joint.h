/* Joints. One def serves every type, and a type refuses the fields that it has no use for.
 *
 * The equations use these coordinates:
 *
 *     d      b's anchor less a's anchor, in the world
 *     u, n   `axis` at unit length, turning with a, and its normal
 *     x      dot(d, u), less `reference_translation`
 *     angle  b's angle less a's, less `reference_angle`, counted through whole turns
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
    /* |d| = length, unless any of these acts on |d| instead: `spring`, which rests at `length`; `limits`; or `motor`,
     * which makes a ram. With no spring, `length` follows the ram, so it holds still when its motor is turned off. */
    TP_JOINT_DISTANCE = 4,
    /* |d| <= length. With `spring`, that acts on |d| - length instead, and only pulls. `motor` is a winch: it changes
     * `length` at its speed, and slips past its force. `limits` bound both |d| and `length`. */
    TP_JOINT_ROPE = 5,
    /* `spring`, which must be enabled, acts on |d| - length. */
    TP_JOINT_SPRING = 6,
    /* dot(d, n) = 0. `limits` and `spring` act on x, and `motor` on the angle. */
    TP_JOINT_WHEEL = 7,
    /* b's anchor = target, softened by `spring`, with a force of at most `max_force`. It has no a. */
    TP_JOINT_TARGET = 8,
    /* b's anchor moves over a at `velocity`, and b turns against a at `spin`. Or, with `spring`, that pulls towards
     * d = 0 and angle = 0. The force's length is at most `max_force`, and the torque at most `max_torque`. */
    TP_JOINT_MOTOR = 9,
    /* The travel of couples[1] is `ratio` times that of couples[0], where a hinge's travel is its angle and a
     * slider's is x, from when the ratio was set. It has no a or b, and is destroyed with either of those joints. */
    TP_JOINT_GEAR = 10,
    /* A rope runs from a's anchor to groove[0], and from groove[1] to b's anchor. The first part plus `ratio` times
     * the second is at most `length`. */
    TP_JOINT_PULLEY = 11,
    /* a and b do not collide, and that is all. */
    TP_JOINT_FILTER = 12,
    TP_JOINT_TYPE_COUNT = 13,
};

typedef struct tp_limits {
    float lower, upper; /* m or rad */
    bool enabled;
    uint8_t reserved[7];
} tp_limits;

typedef struct tp_motor {
    float speed;     /* m/s or rad/s */
    float max_force; /* N, or N m where the motor turns; FLT_MAX */
    bool enabled;
    uint8_t reserved[7];
} tp_motor;

/* Give `hertz` and `damping_ratio`, or leave `hertz` 0 and give `stiffness` and `damping`. With w = 2 pi hertz, and M
 * the mass that the joint feels: stiffness = M w^2, and damping = 2 M damping_ratio w.
 *
 * On a weld or a motor joint, `angular_hertz` gives the angle a spring of its own. If the rest is then 0, a weld's
 * anchors stay rigid. */
typedef struct tp_spring {
    float hertz, damping_ratio;
    float stiffness, damping; /* N/m and N s/m, or N m/rad and N m s/rad */
    float target;             /* m or rad at rest; the types that have a `length` rest at that */
    bool enabled;
    bool rigid_angle; /* of a weld: the spring acts on d alone */
    uint8_t reserved[2];
    float angular_hertz, angular_damping_ratio;
} tp_spring;

typedef struct tp_joint_def {
    uint64_t tag;
    tp_body a; /* null: the world */
    tp_body b;
    tp_joint_type type;
    tp_vec2 anchor_a, anchor_b;      /* m; each in its own body's frame, which scale does not stretch */
    tp_vec2 anchor;                  /* m; with `use_anchor`, one world point that sets both */
    tp_vec2 axis;                    /* in a's frame; (1, 0), or (0, 1) for a wheel */
    tp_vec2 groove[2];               /* m; in a's frame, or a pulley's two ground points in the world */
    tp_vec2 target;                  /* m; in the world */
    float length;                    /* m; -1; a negative length means the present distance */
    float max_force;                 /* N; FLT_MAX */
    float break_force, break_torque; /* N and N m; it passes no more than these, and breaks; 0 never breaks */
    tp_limits limits;
    tp_motor motor;
    tp_spring spring; /* off, but 5 hertz at a ratio of 0.7 for a target */
    bool use_anchor;
    bool collide; /* a and b still collide with each other */
    /* Without these, a new joint counts from the present pose, and a redeclared one keeps its reference. */
    bool use_reference_angle, use_reference_translation;
    tp_joint couples[2];         /* a gear's hinges or sliders */
    float ratio;                 /* 1 for a gear or a pulley */
    float reference_angle;       /* rad; up to whole turns, which are chosen to put the angle nearest to its limits */
    float reference_translation; /* m */
    tp_vec2 velocity;            /* m/s; of a motor joint, in a's frame */
    float spin;                  /* rad/s; likewise */
    float max_torque;            /* N m; FLT_MAX for a motor joint */
    uint8_t reserved[4];
} tp_joint_def;

TP_API tp_joint_def tp_joint_def_default(tp_joint_type type);

/* Wakes both bodies. `out` may be null. INVALID: a and b that are one body; `limits.lower` above `limits.upper`; a
 * negative force, torque, hertz, ratio, stiffness or damping; an axis or a groove of no length, on a type that uses
 * it; a spring joint whose `spring` is off; a gear's ratio of 0, or a pulley's that is not positive; a gear that does
 * not couple two different hinges or sliders; and a setting that would be ignored: one that the type has no use for,
 * a value without its `use_` flag, or a motor joint's `velocity` or `spin` beside its spring. MEMORY. */
TP_API tp_status tp_joint_create(tp_world *world, const tp_joint_def *def, tp_joint *out);
/* Wakes both bodies, and destroys the gears that couple it. It is not reported as a break. */
TP_API tp_status tp_joint_destroy(tp_world *world, tp_joint joint);
/* False for a null world, too. */
TP_API bool tp_joint_is_alive(const tp_world *world, tp_joint joint);

/* A gear reports the anchors of the joints that it couples, and the force or torque that it puts on the second. Its
 * `angle`, or `translation` if the second is a slider, is how far that has slipped. */
typedef struct tp_joint_state {
    tp_vec2 anchor_a, anchor_b; /* m; in the world */
    tp_vec2 force;              /* N on b in the last step that solved it; motor, limit and spring included */
    float torque;               /* N m; likewise, about b's anchor */
    float angle;                /* rad; of b against a from the reference, through whole turns */
    float translation;          /* m; along the axis from the reference; along a groove from its first point */
    float length;               /* m; between the anchors; for a pulley, what its `length` bounds */
    float spin;                 /* rad/s; the rate of the angle */
    float speed;                /* m/s; the rate of the translation if it has an axis or a groove, else of the length */
    float motor_force;          /* N or N m; the part of `motor`, signed as its speed is */
    uint8_t reserved[12];
} tp_joint_state;

/* The anchors, angle, translation and length follow from the poses as they are now. */
TP_API tp_status tp_joint_get_state(const tp_world *world, tp_joint joint, tp_joint_state *out);
/* The anchors come back in their bodies' frames, and `length` and the references as they were resolved. So creating a
 * joint from its own def gives the same joint, in whatever pose its bodies then are. */
TP_API tp_status tp_joint_get_def(const tp_world *world, tp_joint joint, tp_joint_def *out);

/* Edits any fields in place. INVALID: what tp_joint_create refuses; a `type`, `a`, `b` or `couples` that is not
 * the joint's own. MEMORY. */
TP_API tp_status tp_joint_redeclare(tp_world *world, tp_joint joint, const tp_joint_def *def, tp_edit_flags flags);
/* Enables the motor, at a speed in m/s or rad/s and a largest force in N or N m. INVALID: a negative `max_force`;
 * a type that takes no `motor`. MEMORY. */
TP_API tp_status tp_joint_set_motor(tp_world *world, tp_joint joint, float speed, float max_force);
/* A point of the world, in m. INVALID: a joint that is not of TP_JOINT_TARGET. MEMORY. */
TP_API tp_status tp_joint_set_target(tp_world *world, tp_joint joint, tp_vec2 target);
/* The def's `length`, in m. INVALID: a joint that is no distance, rope, spring or pulley; a negative length. */
TP_API tp_status tp_joint_get_length(const tp_world *world, tp_joint joint, float *out);
TP_API tp_status tp_joint_set_length(tp_world *world, tp_joint joint, float length);

/* In creation order. A gear is on no body. */
TP_API tp_status tp_body_list_joints(const tp_world *world, tp_body body, tp_joint *joints, uint32_t capacity,
                                     uint32_t *count);

TP_END_C

#endif
