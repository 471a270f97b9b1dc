/* Every public call that changes a world, with its parameters after `world`. The call itself begins with
 * ENTER_RECORDED, and tools/check-recorded fails until it does. Recordings hold these names, so a released one stays;
 * their order is free. This file is included once for each meaning of CALL.
 *
 *     VALUE(type, name)            a number, flag, vector or handle
 *     SIZE(name)                   a size_t, which is 64 bits in a recording
 *     ONE(type, name)              const type *, which may be null; the type is in structs.h
 *     MANY(type, name, count)      an array of those, whose length is the parameter `count`
 *     EXACTLY(type, name, number)  an array of a fixed length
 *     STRING(name)                 const char *
 *     RESULT(type, name)           type *, which the call fills
 *     IGNORED(type, name)          a buffer to fill, or its capacity; a replay passes zero */
/* clang-format off */
CALL(tp_world_step, VALUE(float, dt))
CALL(tp_world_prepare)
CALL(tp_world_clear)
CALL(tp_world_set_settings, ONE(tp_settings, settings), VALUE(tp_edit_flags, flags))
CALL(tp_world_set_gravity, VALUE(tp_vec2, gravity))
CALL(tp_world_set_layer_matrix, EXACTLY(uint64_t, rows, LAYER_COUNT), VALUE(tp_edit_flags, flags))
CALL(tp_batch_queue, MANY(tp_command, commands, count), VALUE(uint32_t, count))
CALL(tp_bulk_set_order, MANY(tp_body, bodies, count), VALUE(uint32_t, count))
CALL(tp_geometry_create, ONE(tp_geometry_def, def), RESULT(tp_geometry, out))
CALL(tp_geometry_destroy, VALUE(tp_geometry, geometry))
CALL(tp_body_create, ONE(tp_body_def, def), RESULT(tp_body, out))
CALL(tp_body_destroy, VALUE(tp_body, body))
CALL(tp_body_redeclare, VALUE(tp_body, body), ONE(tp_body_def, def), VALUE(tp_edit_flags, flags))
CALL(tp_body_set_type, VALUE(tp_body, body), VALUE(tp_body_type, type), VALUE(tp_edit_flags, flags))
CALL(tp_body_set_mass, VALUE(tp_body, body), VALUE(float, mass), VALUE(tp_edit_flags, flags))
CALL(tp_body_set_scale, VALUE(tp_body, body), VALUE(tp_vec2, scale), VALUE(tp_edit_flags, flags))
CALL(tp_body_set_enabled, VALUE(tp_body, body), VALUE(bool, enabled))
CALL(tp_body_set_pose, VALUE(tp_body, body), VALUE(tp_vec2, position), VALUE(float, angle), VALUE(tp_edit_flags, flags))
CALL(tp_body_set_velocity, VALUE(tp_body, body), VALUE(tp_vec2, velocity))
CALL(tp_body_set_spin, VALUE(tp_body, body), VALUE(float, spin))
CALL(tp_body_set_one_way, VALUE(tp_body, body), VALUE(bool, one_way), VALUE(tp_vec2, normal))
CALL(tp_body_move_to, VALUE(tp_body, body), VALUE(tp_vec2, position), VALUE(float, angle))
CALL(tp_body_set_name, VALUE(tp_body, body), STRING(name))
CALL(tp_body_wake, VALUE(tp_body, body))
CALL(tp_body_sleep, VALUE(tp_body, body))
CALL(tp_body_apply_impulse, VALUE(tp_body, body), VALUE(tp_vec2, impulse))
CALL(tp_body_apply_impulse_at, VALUE(tp_body, body), VALUE(tp_vec2, impulse), VALUE(tp_vec2, point))
CALL(tp_body_apply_angular_impulse, VALUE(tp_body, body), VALUE(float, impulse))
CALL(tp_body_apply_force, VALUE(tp_body, body), VALUE(tp_vec2, force))
CALL(tp_body_apply_force_at, VALUE(tp_body, body), VALUE(tp_vec2, force), VALUE(tp_vec2, point))
CALL(tp_body_apply_torque, VALUE(tp_body, body), VALUE(float, torque))
CALL(tp_body_drop_through, VALUE(tp_body, body))
CALL(tp_body_move, VALUE(tp_body, body), VALUE(tp_vec2, motion), ONE(tp_query_filter, filter),
     RESULT(tp_move_result, out))
CALL(tp_body_move_and_collide, VALUE(tp_body, body), VALUE(tp_vec2, motion), ONE(tp_query_filter, filter),
     RESULT(tp_hit, out))
CALL(tp_shape_create, VALUE(tp_body, body), ONE(tp_shape_def, def), RESULT(tp_shape, out))
CALL(tp_shape_destroy, VALUE(tp_shape, shape))
CALL(tp_shape_replace, VALUE(tp_shape, shape), ONE(tp_shape_def, def), VALUE(tp_edit_flags, flags))
CALL(tp_shape_set_geometry, VALUE(tp_shape, shape), VALUE(tp_geometry, geometry), VALUE(tp_edit_flags, flags))
CALL(tp_shape_set_filter, VALUE(tp_shape, shape), ONE(tp_filter, filter), VALUE(tp_edit_flags, flags))
CALL(tp_shape_set_material, VALUE(tp_shape, shape), ONE(tp_material, material))
CALL(tp_shape_set_field, VALUE(tp_shape, sensor), ONE(tp_field, def), VALUE(tp_edit_flags, flags))
CALL(tp_shape_set_cells, VALUE(tp_shape, shape), MANY(tp_cell_edit, edits, count), VALUE(uint32_t, count),
     VALUE(tp_edit_flags, flags))
CALL(tp_joint_create, ONE(tp_joint_def, def), RESULT(tp_joint, out))
CALL(tp_joint_destroy, VALUE(tp_joint, joint))
CALL(tp_joint_redeclare, VALUE(tp_joint, joint), ONE(tp_joint_def, def), VALUE(tp_edit_flags, flags))
CALL(tp_joint_set_name, VALUE(tp_joint, joint), STRING(name))
CALL(tp_joint_set_motor, VALUE(tp_joint, joint), VALUE(float, speed), VALUE(float, max_force))
CALL(tp_joint_set_length, VALUE(tp_joint, joint), VALUE(float, length))
CALL(tp_bulk_set_motors, MANY(tp_joint, joints, count), VALUE(uint32_t, count), MANY(float, rows, length),
     SIZE(length))
CALL(tp_joint_set_target, VALUE(tp_joint, joint), VALUE(tp_vec2, target))
CALL(tp_world_shift_origin, VALUE(tp_vec2, origin))
CALL(tp_world_explode, ONE(tp_explosion, def))
CALL(tp_bulk_skip_destroyed, VALUE(bool, skip))
CALL(tp_body_set_damping, VALUE(tp_body, body), VALUE(float, linear), VALUE(float, angular))
CALL(tp_body_set_gravity_scale, VALUE(tp_body, body), VALUE(float, scale))
CALL(tp_body_sleep_island, VALUE(tp_body, body))
CALL(tp_body_wake_around, VALUE(tp_body, body))
CALL(tp_body_clear_forces, VALUE(tp_body, body))
CALL(tp_contact_disable, VALUE(tp_shape, a), VALUE(tp_shape, b))
CALL(tp_contact_set_material, VALUE(tp_shape, a), VALUE(tp_shape, b), ONE(tp_material, material),
     VALUE(tp_material_fields, fields))
CALL(tp_contact_reset, VALUE(tp_shape, a), VALUE(tp_shape, b))
/* clang-format on */
