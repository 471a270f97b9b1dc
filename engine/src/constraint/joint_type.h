/* A joint type only describes its rows, so a new one is one file in joints/, and one line in joints/types.c. */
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

extern const joint_type tpi_weld_joint, tpi_hinge_joint, tpi_slider_joint, tpi_groove_joint, tpi_distance_joint,
    tpi_rope_joint, tpi_spring_joint, tpi_wheel_joint, tpi_target_joint;

/* `type` is a valid one. */
const joint_type *tpi_joint_type_of(tp_joint_type type);

/* Parts that several types are built from. */
tp_status tpi_complete_axis(joint_draft *draft);
tp_status tpi_complete_length(joint_draft *draft);
/* Lets b move only along the settings' direction, and turn. */
void tpi_describe_rail(const joint_settings *settings, joint_plan *plan);

#endif
