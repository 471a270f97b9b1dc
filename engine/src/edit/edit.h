/* edit/ owns the checked edits, which the API and the batch share. Each does what the public call of the same name
 * does: it checks all, then reserves all, and only then changes the world.
 *
 * It writes the settings, the bulk order, all that a def declares, and bodies' poses, velocities, loads and targets. */
#ifndef TOPPLE_EDIT_EDIT_H
#define TOPPLE_EDIT_EDIT_H

#include "def/def.h"

/* settings.c */
tp_status tpi_check_layer_matrix(const uint64_t rows[LAYER_COUNT]);
tp_status tpi_check_world_def(const tp_world_def *def);
tp_status tpi_world_set_settings(tp_world *world, const tp_settings *settings, tp_edit_flags flags);
tp_status tpi_world_set_layer_matrix(tp_world *world, const uint64_t rows[LAYER_COUNT], tp_edit_flags flags);

/* geometry.c */
tp_status tpi_geometry_create(tp_world *world, const tp_geometry_def *def, tp_geometry *out);
tp_status tpi_geometry_destroy(tp_world *world, tp_geometry handle);

/* body.c */
tp_status tpi_body_create(tp_world *world, const tp_body_def *def, tp_body *out);
tp_status tpi_body_destroy(tp_world *world, tp_body handle);
tp_status tpi_body_redeclare(tp_world *world, tp_body handle, const tp_body_def *def, tp_edit_flags flags);
tp_status tpi_body_set_type(tp_world *world, tp_body handle, tp_body_type type, tp_edit_flags flags);
tp_status tpi_body_set_mass(tp_world *world, tp_body handle, float mass, tp_edit_flags flags);
tp_status tpi_body_set_scale(tp_world *world, tp_body handle, vec2 scale, tp_edit_flags flags);
tp_status tpi_body_set_enabled(tp_world *world, tp_body handle, bool enabled);

/* motion.c */
tp_status tpi_body_set_pose(tp_world *world, tp_body handle, vec2 position, float angle, tp_edit_flags flags);
/* The teleport itself, for a pose that was checked, after tpi_teleports_reserve. */
void tpi_body_teleport(tp_world *world, uint32_t index, tp_pose pose, tp_edit_flags flags);
tp_status tpi_body_set_velocity(tp_world *world, tp_body handle, vec2 velocity);
tp_status tpi_body_set_spin(tp_world *world, tp_body handle, float spin);
tp_status tpi_body_set_damping(tp_world *world, tp_body handle, float linear, float angular);
tp_status tpi_body_set_gravity_scale(tp_world *world, tp_body handle, float scale);
tp_status tpi_body_move_to(tp_world *world, tp_body handle, vec2 position, float angle);
tp_status tpi_body_set_awake(tp_world *world, tp_body handle, bool awake);
tp_status tpi_body_wake_around(tp_world *world, tp_body handle);
tp_status tpi_body_clear_forces(tp_world *world, tp_body handle);
/* A null `point` means the centre of mass. */
tp_status tpi_body_apply_impulse(tp_world *world, tp_body handle, vec2 impulse, const vec2 *point, float angular);
tp_status tpi_body_apply_force(tp_world *world, tp_body handle, vec2 force, const vec2 *point, float torque);
/* Forgets what a character stood on, and what it was dropping through. */
void tpi_body_leave_ground(tp_world *world, uint32_t index);
/* What a character's moves have left for the step, and the steps for its next move. */
void tpi_body_forget_moves(tp_world *world, uint32_t index);
/* A force at the centre of mass of a body that is awake, which does not keep it awake. */
void tpi_body_add_load(tp_world *world, uint32_t index, vec2 force, float torque);

/* shape.c */
tp_status tpi_shape_create(tp_world *world, tp_body owner, const tp_shape_def *def, tp_shape *out);
tp_status tpi_shape_destroy(tp_world *world, tp_shape handle);
tp_status tpi_shape_replace(tp_world *world, tp_shape handle, const tp_shape_def *def, tp_edit_flags flags);
tp_status tpi_shape_set_geometry(tp_world *world, tp_shape handle, tp_geometry to, tp_edit_flags flags);
tp_status tpi_shape_set_filter(tp_world *world, tp_shape handle, const tp_filter *filter, tp_edit_flags flags);
tp_status tpi_shape_set_material(tp_world *world, tp_shape handle, const tp_material *material);
tp_status tpi_shape_set_field(tp_world *world, tp_shape handle, const tp_field *given, tp_edit_flags flags);
tp_status tpi_body_set_one_way(tp_world *world, tp_body handle, bool one_way, vec2 normal);

/* cells.c */
tp_status tpi_shape_set_cells(tp_world *world, tp_shape handle, const tp_cell_edit *edits, uint32_t count,
                              tp_edit_flags flags);

/* joint.c */
tp_status tpi_joint_create(tp_world *world, const tp_joint_def *def, tp_joint *out);
tp_status tpi_joint_destroy(tp_world *world, tp_joint handle);
/* Removes a joint and wakes its bodies. */
void tpi_joint_sever(tp_world *world, uint32_t index);
tp_status tpi_joint_redeclare(tp_world *world, tp_joint handle, const tp_joint_def *def, tp_edit_flags flags);
tp_status tpi_joint_set_target(tp_world *world, tp_joint handle, vec2 target);

/* joint_drives.c */
tp_status tpi_joint_set_motor(tp_world *world, tp_joint handle, float speed, float max_force);
tp_status tpi_bulk_set_motors(tp_world *world, const tp_joint *joints, uint32_t count, const float *rows,
                              size_t length);
tp_status tpi_joint_get_length(const tp_world *world, tp_joint handle, float *out);
tp_status tpi_joint_set_length(tp_world *world, tp_joint handle, float length);

/* contact.c */
tp_status tpi_contact_disable(tp_world *world, tp_shape a, tp_shape b);
tp_status tpi_contact_set_material(tp_world *world, tp_shape a, tp_shape b, const tp_material *material,
                                   tp_material_fields fields);
tp_status tpi_contact_reset(tp_world *world, tp_shape a, tp_shape b);

/* explosion.c, origin.c and island.c */
tp_status tpi_world_explode(tp_world *world, const tp_explosion *def);
tp_status tpi_world_shift_origin(tp_world *world, vec2 origin);
tp_status tpi_body_sleep_island(tp_world *world, tp_body handle);

/* name.c */
tp_status tpi_body_set_name(tp_world *world, tp_body handle, const char *name);
tp_status tpi_joint_set_name(tp_world *world, tp_joint handle, const char *name);

/* order.c */
tp_status tpi_bulk_set_order(tp_world *world, const tp_body *bodies, uint32_t count);

static inline tp_status check_edit_flags(tp_edit_flags flags) {
    return tpi_check_range("flags", flags, TP_EDIT_DEFAULT, TP_EDIT_NO_WAKE);
}

static inline bool may_wake(tp_edit_flags flags) {
    return !(flags & TP_EDIT_NO_WAKE);
}

#endif
