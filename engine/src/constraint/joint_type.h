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
} joint_settings;

/* A joint that is being created or redeclared. Its type resolves the def into what the world is to keep. */
typedef struct joint_draft {
    tp_joint_def def; /* `anchor_a` and `anchor_b` are set, however the anchors were given */
    tp_pose pose_a, pose_b;
    vec2 direction; /* these two are as in joint_settings */
    float rest;
} joint_draft;

/* Only `describe` is required. */
typedef struct joint_type {
    /* Where they differ from the common ones. */
    void (*set_defaults)(tp_joint_def *def);
    /* Refuses what only this type cannot take, and completes the draft. */
    tp_status (*complete)(joint_draft *draft);
    /* Fills in the fields of a def that `complete` had moved into others. */
    void (*read_back)(tp_joint_def *def);
    void (*describe)(const joint_settings *settings, joint_plan *plan);
    bool ignores_a;
} joint_type;

/* `type` is a valid one. */
const joint_type *tpi_joint_type_of(tp_joint_type type);

/* Parts that several types are built from. */
tp_status tpi_complete_axis(joint_draft *draft);
tp_status tpi_complete_length(joint_draft *draft);
/* Lets b move only along the settings' direction, and turn. */
void tpi_describe_rail(const joint_settings *settings, joint_plan *plan);
/* Keeps the anchors the settings' length apart, firmly or by their spring. */
void tpi_describe_rod(const joint_settings *settings, joint_plan *plan);

#endif
