/* A joint type only describes its rows, so a new one is one file in joints/, and one line in joints/types.c.
 *
 * Each file gives its position constraints C = 0 and their Jacobians, in the terms of topple/joint.h. There d is b's
 * anchor less a's. With ra and rb from each centre of mass to its anchor, and w the spins, the rate of d is
 *
 *     d' = vb + wb x rb - va - wa x ra */
#ifndef TOPPLE_CONSTRAINT_JOINT_TYPE_H
#define TOPPLE_CONSTRAINT_JOINT_TYPE_H

#include "base/base.h"
#include "constraint/records.h"

/* The part of a def that is not in the joint_core, and what was worked out from it. */
typedef struct joint_settings {
    vec2 axis;       /* as given */
    vec2 groove_end; /* the groove begins at a's anchor */
    float length, max_force;
    float break_force, break_torque;
    tp_limits limits;
    tp_motor motor;
    tp_spring spring;
    vec2 direction; /* the axis or the groove, at unit length */
    float rest;     /* where the translation is zero */
    vec2 ground_a;  /* a pulley's first ground point; `groove_end` is its second */
    vec2 velocity;
    float spin, max_torque, ratio;
    uint32_t couples[2]; /* a gear's joints */
    float origins[2];    /* their coordinates when its ratio was set */
    bool drives_slider;  /* the second is a slider */
    bool takes_drives;   /* false only from a save of format 1, in which a rod's `motor` and `limits` did nothing */
    uint8_t padding[2];
} joint_settings;

/* A joint that is being created or redeclared. Its type resolves the def into what the world is to keep. */
typedef struct joint_draft {
    tp_joint_def def; /* `anchor_a` and `anchor_b` are set, however the anchors were given */
    tp_pose pose_a, pose_b;
    vec2 direction; /* these two are as in joint_settings */
    float rest;
} joint_draft;

/* The fields of a def that only some types have a use for. */
enum {
    USES_A = 1 << 0,
    USES_B = 1 << 1, /* and `collide` */
    USES_ANCHORS = 1 << 2,
    USES_AXIS = 1 << 3, /* and `reference_translation` */
    USES_GROOVE = 1 << 4,
    USES_TARGET = 1 << 5,
    USES_LENGTH = 1 << 6,
    USES_MAX_FORCE = 1 << 7,
    USES_BREAK_FORCE = 1 << 8,
    USES_BREAK_TORQUE = 1 << 9,
    USES_LIMITS = 1 << 10,
    USES_MOTOR = 1 << 11,
    USES_SPRING = 1 << 12,
    USES_SPRING_TARGET = 1 << 13,
    USES_ANGULAR_SPRING = 1 << 14,
    USES_RIGID_ANGLE = 1 << 15,
    USES_REFERENCE_ANGLE = 1 << 16,
    USES_COUPLES = 1 << 17,
    USES_RATIO = 1 << 18,
    USES_VELOCITY = 1 << 19, /* and `spin` and `max_torque` */

    USES_ENDS = USES_A | USES_B | USES_ANCHORS | USES_BREAK_FORCE,
    USES_ANGLE = USES_REFERENCE_ANGLE | USES_BREAK_TORQUE,
    USES_DRIVES = USES_LIMITS | USES_MOTOR | USES_SPRING,
};

/* The functions other than `describe` may be null. */
typedef struct joint_type {
    /* Where they differ from the common ones. */
    void (*set_defaults)(tp_joint_def *def);
    /* Refuses what only this type cannot take, and completes the draft. */
    tp_status (*complete)(joint_draft *draft);
    /* Fills in the fields of a def that `complete` had moved into others. */
    void (*read_back)(tp_joint_def *def);
    void (*describe)(const joint_settings *settings, joint_plan *plan);
    const char *name;
    uint32_t uses;
} joint_type;

/* `type` is a valid one. */
const joint_type *tpi_joint_type_of(tp_joint_type type);

/* Parts that several types are built from. */
tp_status tpi_complete_axis(joint_draft *draft);
tp_status tpi_complete_length(joint_draft *draft);
/* Lets b move only along the settings' direction, and turn. */
void tpi_describe_rail(const joint_settings *settings, joint_plan *plan);
/* Acts on the distance between the anchors, with the settings' spring, motor and limits. */
void tpi_describe_rod(const joint_settings *settings, joint_plan *plan);
/* Brings a rod's `length` to the end of a step in which its motor ran. `apart` is the distance between its anchors. */
void tpi_wind_rod(joint_settings *settings, const joint_loads *loads, bool is_rope, float apart, float dt);
/* A spring on the angle alone, from the `angular_` fields if those are given. */
tp_spring tpi_angular_spring(const tp_spring *spring);

#endif
