/* The public structs that the caller fills in, as the settings and queued commands hold them. */
#include "state/description.h"

/* clang-format off */
const field tpi_settings_fields[] = {
    FIELD(tp_settings, gravity, FLOAT),
    FIELD(tp_settings, up, FLOAT),
    FIELD(tp_settings, substeps, WORD),
    FIELD(tp_settings, iterations, WORD),
    FIELD(tp_settings, relax_iterations, WORD),
    FIELD(tp_settings, restitution_threshold, FLOAT),
    FIELD(tp_settings, push_speed, FLOAT),
    FIELD(tp_settings, max_speed, FLOAT),
    FIELD(tp_settings, max_spin, FLOAT),
    FIELD(tp_settings, sleep_speed, FLOAT),
    FIELD(tp_settings, sleep_spin, FLOAT),
    FIELD(tp_settings, sleep_time, FLOAT),
    FIELD(tp_settings, contact_hertz, FLOAT),
    FIELD(tp_settings, contact_damping, FLOAT),
    FIELD(tp_settings, slop, FLOAT),
    FIELD(tp_settings, skin, FLOAT),
    FIELD(tp_settings, units_per_meter, FLOAT),
    FIELD(tp_settings, continuous, FLAG),
    FIELD(tp_settings, sleep, FLAG),
    FIELD(tp_settings, reserved, IGNORED),
    {0},
};

const field tpi_character_fields[] = {
    FIELD(tp_character, max_slope, FLOAT), FIELD(tp_character, step_height, FLOAT), FIELD(tp_character, snap, FLOAT),
    FIELD(tp_character, pushes, FLAG),     FIELD(tp_character, reserved, IGNORED),  {0},
};

const field tpi_body_def_fields[] = {
    FIELD(tp_body_def, tag, LONG),
    FIELD(tp_body_def, type, WORD),
    FIELD(tp_body_def, position, FLOAT),
    FIELD(tp_body_def, angle, FLOAT),
    FIELD(tp_body_def, velocity, FLOAT),
    FIELD(tp_body_def, spin, FLOAT),
    FIELD(tp_body_def, scale, FLOAT),
    FIELD(tp_body_def, mass, FLOAT),
    FIELD(tp_body_def, inertia, FLOAT),
    FIELD(tp_body_def, gravity_scale, FLOAT),
    FIELD(tp_body_def, linear_damping, FLOAT),
    FIELD(tp_body_def, angular_damping, FLOAT),
    INNER(tp_body_def, character, tpi_character_fields),
    FIELD(tp_body_def, fixed_rotation, FLAG),
    FIELD(tp_body_def, bullet, FLAG),
    FIELD(tp_body_def, can_sleep, FLAG),
    FIELD(tp_body_def, asleep, FLAG),
    FIELD(tp_body_def, enabled, FLAG),
    FIELD(tp_body_def, reserved, IGNORED),
    {0},
};

/* A kind of geometry leaves unchecked the size that it has no use for. */
const field tpi_geometry_def_fields[] = {
    FIELD(tp_geometry_def, kind, WORD),        FIELD(tp_geometry_def, radius, FLOAT),
    FIELD(tp_geometry_def, size, ANY_FLOAT),   FIELD(tp_geometry_def, points, IGNORED),
    FIELD(tp_geometry_def, cells, IGNORED),    FIELD(tp_geometry_def, point_count, WORD),
    FIELD(tp_geometry_def, columns, WORD),     FIELD(tp_geometry_def, rows, WORD),
    FIELD(tp_geometry_def, loop, FLAG),        FIELD(tp_geometry_def, one_sided, FLAG),
    FIELD(tp_geometry_def, reserved, IGNORED), {0},
};

static const field filter_fields[] = {
    FIELD(tp_filter, layer, LONG),
    FIELD(tp_filter, mask, LONG),
    FIELD(tp_filter, group, WORD),
    FIELD(tp_filter, reserved, IGNORED),
    {0},
};

static const field material_fields[] = {
    FIELD(tp_material, friction, FLOAT),
    FIELD(tp_material, restitution, FLOAT),
    FIELD(tp_material, friction_combine, WORD),
    FIELD(tp_material, restitution_combine, WORD),
    FIELD(tp_material, surface_speed, FLOAT),
    FIELD(tp_material, reserved, IGNORED),
    {0},
};

const field tpi_shape_def_fields[] = {
    FIELD(tp_shape_def, geometry, HANDLE),
    FIELD(tp_shape_def, inline_geometry, IGNORED),
    FIELD(tp_shape_def, tag, LONG),
    INNER(tp_shape_def, filter, filter_fields),
    INNER(tp_shape_def, material, material_fields),
    FIELD(tp_shape_def, offset, FLOAT),
    FIELD(tp_shape_def, rotation, FLOAT),
    FIELD(tp_shape_def, density, FLOAT),
    FIELD(tp_shape_def, sensor, WORD),
    FIELD(tp_shape_def, one_way_normal, FLOAT),
    FIELD(tp_shape_def, one_way, FLAG),
    FIELD(tp_shape_def, sensor_events, FLAG),
    FIELD(tp_shape_def, stay_events, FLAG),
    FIELD(tp_shape_def, reserved, IGNORED),
    {0},
};

const field tpi_limits_fields[] = {
    FIELD(tp_limits, lower, FLOAT),
    FIELD(tp_limits, upper, FLOAT),
    FIELD(tp_limits, enabled, FLAG),
    FIELD(tp_limits, reserved, IGNORED),
    {0},
};

const field tpi_motor_fields[] = {
    FIELD(tp_motor, speed, FLOAT),
    FIELD(tp_motor, max_force, FLOAT),
    FIELD(tp_motor, enabled, FLAG),
    FIELD(tp_motor, reserved, IGNORED),
    {0},
};

const field tpi_spring_fields[] = {
    FIELD(tp_spring, hertz, FLOAT),      FIELD(tp_spring, damping_ratio, FLOAT),
    FIELD(tp_spring, stiffness, FLOAT),  FIELD(tp_spring, damping, FLOAT),
    FIELD(tp_spring, target, FLOAT),     FIELD(tp_spring, enabled, FLAG),
    FIELD(tp_spring, reserved, IGNORED), {0},
};

const field tpi_joint_def_fields[] = {
    FIELD(tp_joint_def, tag, LONG),
    FIELD(tp_joint_def, a, HANDLE),
    FIELD(tp_joint_def, b, HANDLE),
    FIELD(tp_joint_def, type, WORD),
    FIELD(tp_joint_def, anchor_a, FLOAT),
    FIELD(tp_joint_def, anchor_b, FLOAT),
    FIELD(tp_joint_def, anchor, FLOAT),
    FIELD(tp_joint_def, axis, FLOAT),
    FIELD(tp_joint_def, groove, FLOAT),
    FIELD(tp_joint_def, target, FLOAT),
    FIELD(tp_joint_def, length, FLOAT),
    FIELD(tp_joint_def, max_force, FLOAT),
    FIELD(tp_joint_def, break_force, FLOAT),
    FIELD(tp_joint_def, break_torque, FLOAT),
    INNER(tp_joint_def, limits, tpi_limits_fields),
    INNER(tp_joint_def, motor, tpi_motor_fields),
    INNER(tp_joint_def, spring, tpi_spring_fields),
    FIELD(tp_joint_def, use_anchor, FLAG),
    FIELD(tp_joint_def, collide, FLAG),
    FIELD(tp_joint_def, reserved, IGNORED),
    {0},
};

const field tpi_query_filter_fields[] = {
    FIELD(tp_query_filter, mask, LONG),
    FIELD(tp_query_filter, layer, LONG),
    FIELD(tp_query_filter, ignore, HANDLE),
    FIELD(tp_query_filter, sensors, FLAG),
    FIELD(tp_query_filter, hit_inside, FLAG),
    FIELD(tp_query_filter, reserved, IGNORED),
    {0},
};
/* clang-format on */
