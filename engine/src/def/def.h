/* def/ owns the structs that a caller fills in. Each field is declared once, in its def's table, and its default, its
 * check, its storing, its read-back, what an edit of it changes and its place in a save all follow from that line.
 *
 * It writes only the members that the tables name, when edit/ asks it to. */
#ifndef TOPPLE_DEF_DEF_H
#define TOPPLE_DEF_DEF_H

#include "def/field.h"

/* What differs between an object and a def, and so what edit/ must do besides storing it. */
enum {
    CHANGED_EXTRA = 1 << 0,   /* the object needs a row of extras; this one follows from where a field is kept */
    CHANGED_MOTION = 1 << 1,  /* its own bodies wake */
    CHANGED_MASS = 1 << 2,    /* the body's mass is worked out again, and what it touches wakes */
    CHANGED_OUTLINE = 1 << 3, /* and before that, pieces are cut again */
    CHANGED_SUPPORT = 1 << 4, /* what a shape touches wakes, and its pairs are looked at again */
    CHANGED_PAIRS = 1 << 5,   /* its pairs are looked at again */
    CHANGED_FIELD = 1 << 6,   /* what is in a sensor wakes */
};

extern const field tpi_settings_fields[], tpi_body_def_fields[], tpi_shape_def_fields[], tpi_joint_def_fields[];

/* For each kind of object:
 *
 *     tpi_KIND_def_of     reads the def back
 *     tpi_KIND_changes    gives the CHANGED_* bits between the object and a def
 *     tpi_KIND_store      stores a checked def, and touches the rows; extras only if the object has its row of them */

/* settings.c */
tp_settings tpi_default_settings(float units_per_meter);
tp_status tpi_check_settings(const tp_settings *settings);

/* body.c */
tp_body_def tpi_default_body_def(void);
tp_status tpi_check_body_def(const tp_body_def *def);
tp_body_def tpi_body_def_of(const tp_world *world, uint32_t index);
uint32_t tpi_body_changes(const tp_world *world, uint32_t index, const tp_body_def *def);
void tpi_body_store(tp_world *world, uint32_t index, const tp_body_def *def);
/* The flags that the def would give the body. They are not stored, since changing them re-files it. */
uint32_t tpi_body_declared_flags(const tp_world *world, uint32_t index, const tp_body_def *def);

/* shape.c */
tp_shape_def tpi_default_shape_def(void);
tp_status tpi_check_shape_def(const tp_shape_def *def);
tp_shape_def tpi_shape_def_of(const tp_world *world, uint32_t index);
uint32_t tpi_shape_changes(const tp_world *world, uint32_t index, const tp_shape_def *def);
bool tpi_shape_needs_extra(const tp_shape_def *def);
void tpi_shape_store(tp_world *world, uint32_t index, const tp_shape_def *def);

/* joint.c */
tp_joint_def tpi_default_joint_def(tp_joint_type type);
tp_status tpi_check_joint_def(const tp_joint_def *def);
/* joint_uses.c: `def` is checked, and `old` is the joint's present def, or its type's default. */
tp_status tpi_check_joint_uses(const tp_joint_def *def, const tp_joint_def *old);
/* A joint from a save of format 1 may hold settings that do nothing, and that a new joint would refuse. */
void tpi_drop_idle_settings(tp_joint_def *def, const joint_settings *kept);
tp_joint_def tpi_joint_def_of(const tp_world *world, uint32_t index);
uint32_t tpi_joint_changes(const tp_world *world, uint32_t index, const tp_joint_def *def);
void tpi_joint_store(tp_world *world, uint32_t index, const tp_joint_def *def);

#endif
