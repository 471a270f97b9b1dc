/* joint/ owns the joint types. A type only describes its rows, so a new one is one file, and one line in types.c. */
#ifndef TOPPLE_JOINT_JOINT_TYPE_H
#define TOPPLE_JOINT_JOINT_TYPE_H

#include "base/check.h"
#include "solver/records.h"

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
} joint_settings;

/* A joint that is being created or redeclared. */
typedef struct joint_draft {
    const tp_joint_def *def;
    tp_pose pose_a, pose_b;
    vec2 anchor_a, anchor_b; /* in the bodies' frames */
    joint_settings settings;
} joint_draft;

typedef struct joint_type {
    /* Where they differ from the common ones; may be null. */
    void (*set_defaults)(tp_joint_def *def);
    /* Refuses what only this type cannot take, and completes the draft; may be null. */
    tp_status (*complete)(joint_draft *draft);
    void (*describe)(const joint_settings *settings, joint_plan *plan);
    bool ignores_a;
} joint_type;

extern const joint_type weld_joint, hinge_joint, slider_joint, groove_joint, distance_joint, rope_joint, spring_joint,
    wheel_joint, target_joint;

/* `type` is a valid one. */
const joint_type *joint_type_of(tp_joint_type type);

/* Parts that several types are built from. */
tp_status complete_axis(joint_draft *draft);
tp_status complete_length(joint_draft *draft);
/* Lets b move only along the settings' direction, and turn. */
void describe_rail(const joint_settings *settings, joint_plan *plan);

#endif
