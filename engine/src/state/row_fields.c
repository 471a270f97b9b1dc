/* The records in the columns of the world's tables and lists. */
#include "state/description.h"

/* clang-format off */
const field tpi_geometry_fields[] = {
    FIELD(geometry_record, kind, WORD),
    FIELD(geometry_record, radius, FLOAT),
    FIELD(geometry_record, size, FLOAT),
    FIELD(geometry_record, data, IGNORED), /* the run itself is hashed and saved, wherever it lies */
    FIELD(geometry_record, point_count, WORD),
    FIELD(geometry_record, columns, WORD),
    FIELD(geometry_record, rows, WORD),
    FIELD(geometry_record, users, REBUILT),
    FIELD(geometry_record, hull, IGNORED),
    FIELD(geometry_record, hull_corners, IGNORED),
    FIELD(geometry_record, loop, FLAG),
    FIELD(geometry_record, one_sided, FLAG),
    FIELD(geometry_record, named, FLAG),
    FIELD(geometry_record, was_inline, FLAG),
    {0},
};

static const field mass_fields[] = {
    FIELD(mass_data, mass, ANY_FLOAT),
    FIELD(mass_data, center, ANY_FLOAT),
    FIELD(mass_data, inertia, ANY_FLOAT),
    {0},
};

const field tpi_body_fields[] = {
    FIELD(body_record, scale, FLOAT),
    FIELD(body_record, given_mass, FLOAT),
    FIELD(body_record, given_inertia, FLOAT),
    INNER(body_record, shaped, mass_fields),
    FIELD(body_record, first_shape, REBUILT),
    FIELD(body_record, first_joint, REBUILT),
    FIELD(body_record, first_dormant, REBUILT),
    FIELD(body_record, place, REBUILT),
    FIELD(body_record, bulk_place, REBUILT),
    FIELD(body_record, extra, WORD),
    {0},
};

const field tpi_body_status_fields[] = {
    FIELD(body_status, flags, WORD),
    NAMED_FIELD("slack", body_status, bounds_margin, ANY_FLOAT),
    FIELD(body_status, colours, REBUILT),
    FIELD(body_status, first_piece, REBUILT),
    {0},
};

static const field ground_state_fields[] = {
    FIELD(ground_state, ground, LONG),
    FIELD(ground_state, dropped, LONG),
    FIELD(ground_state, mask, LONG),
    FIELD(ground_state, layer, LONG),
    FIELD(ground_state, ignored, LONG),
    {0},
};

const field tpi_body_extra_fields[] = {
    INNER(body_extra, character, tpi_character_fields),
    FIELD(body_extra, target, FLOAT),
    NAMED_RECORD("footing", body_extra, ground_state, ground_state_fields),
    {0},
};

const field tpi_shape_fields[] = {
    FIELD(shape_record, tag, LONG),
    FIELD(shape_record, layer, LONG),
    FIELD(shape_record, mask, LONG),
    FIELD(shape_record, group, WORD),
    FIELD(shape_record, body, WORD),
    FIELD(shape_record, geometry, WORD),
    FIELD(shape_record, first_piece, REBUILT),
    FIELD(shape_record, piece_count, REBUILT),
    FIELD(shape_record, offset, FLOAT),
    FIELD(shape_record, rotation, FLOAT),
    FIELD(shape_record, density, FLOAT),
    FIELD(shape_record, friction, FLOAT),
    FIELD(shape_record, restitution, FLOAT),
    FIELD(shape_record, surface_speed, FLOAT),
    FIELD(shape_record, one_way_normal, FLOAT),
    FIELD(shape_record, friction_combine, BYTE),
    FIELD(shape_record, restitution_combine, BYTE),
    FIELD(shape_record, sensor, BYTE),
    FIELD(shape_record, one_way, FLAG),
    FIELD(shape_record, sensor_events, FLAG),
    FIELD(shape_record, stay_events, FLAG),
    FIELD(shape_record, padding, IGNORED),
    {0},
};

const field tpi_piece_fields[] = {
    FIELD(piece, shape, WORD),
    FIELD(piece, body, REBUILT),
    FIELD(piece, place, REBUILT),
    FIELD(piece, sides, REBUILT),
    FIELD(piece, level, FLAG),
    FIELD(piece, shares_hull, IGNORED),
    FIELD(piece, padding, IGNORED),
    {0},
};

/* A load cuts the hulls anew from their geometries. */
const field tpi_piece_hull_fields[] = {
    FIELD(piece_hull, corners, IGNORED),
    FIELD(piece_hull, count, REBUILT),
    FIELD(piece_hull, radius, REBUILT),
    FIELD(piece_hull, max_margin, REBUILT),
    {0},
};

const field tpi_joint_fields[] = {
    FIELD(joint_record, tag, LONG),
    FIELD(joint_record, extra, WORD),
    FIELD(joint_record, place, REBUILT),
    FIELD(joint_record, type, BYTE),
    FIELD(joint_record, collide, FLAG),
    FIELD(joint_record, padding, IGNORED),
    {0},
};

const field tpi_joint_core_fields[] = {
    FIELD(joint_core, anchor_a, FLOAT),  FIELD(joint_core, anchor_b, FLOAT),
    FIELD(joint_core, reference, FLOAT), FIELD(joint_core, body_a, WORD),
    FIELD(joint_core, body_b, WORD),     FIELD(joint_core, forces, ANY_FLOAT),
    FIELD(joint_core, angle, ANY_FLOAT), {0},
};

static const field joint_settings_fields[] = {
    FIELD(joint_settings, axis, FLOAT),           FIELD(joint_settings, groove_end, FLOAT),
    FIELD(joint_settings, length, FLOAT),         FIELD(joint_settings, max_force, FLOAT),
    FIELD(joint_settings, break_force, FLOAT),    FIELD(joint_settings, break_torque, FLOAT),
    INNER(joint_settings, limits, tpi_limits_fields), INNER(joint_settings, motor, tpi_motor_fields),
    INNER(joint_settings, spring, tpi_spring_fields), FIELD(joint_settings, direction, FLOAT),
    FIELD(joint_settings, rest, FLOAT),           {0},
};

static const field joint_loads_fields[] = {
    FIELD(joint_loads, spring, ANY_FLOAT), FIELD(joint_loads, motor, ANY_FLOAT), FIELD(joint_loads, lower, ANY_FLOAT),
    FIELD(joint_loads, upper, ANY_FLOAT),  FIELD(joint_loads, force, ANY_FLOAT), FIELD(joint_loads, torque, ANY_FLOAT),
    FIELD(joint_loads, brace, ANY_FLOAT),  FIELD(joint_loads, sway, ANY_FLOAT),  {0},
};

const field tpi_joint_extra_fields[] = {
    INNER(joint_extra, settings, joint_settings_fields),
    INNER(joint_extra, loads, joint_loads_fields),
    {0},
};

const field tpi_pair_link_fields[] = {
    FIELD(pair_link, body_a, REBUILT),
    FIELD(pair_link, body_b, REBUILT),
    FIELD(pair_link, flags, WORD),
    FIELD(pair_link, budget, ANY_FLOAT),
    {0},
};

const field tpi_pair_source_fields[] = {
    FIELD(pair_source, piece_a, WORD),
    FIELD(pair_source, piece_b, WORD),
    FIELD(pair_source, restitution, ANY_FLOAT),
    FIELD(pair_source, approach_speed, ANY_FLOAT),
    {0},
};

const field tpi_contact_fields[] = {
    FIELD(contact, normal, ANY_FLOAT),   FIELD(contact, gaps, ANY_FLOAT),
    FIELD(contact, arms_a, ANY_FLOAT),   FIELD(contact, arms_b, ANY_FLOAT),
    FIELD(contact, slide_a, ANY_FLOAT),  FIELD(contact, slide_b, ANY_FLOAT),
    FIELD(contact, friction, ANY_FLOAT), FIELD(contact, surface_speed, ANY_FLOAT),
    FIELD(contact, forces, ANY_FLOAT),   FIELD(contact, friction_force, ANY_FLOAT),
    FIELD(contact, impulse, ANY_FLOAT),  {0},
};

const field tpi_dormant_fields[] = {
    NAMED_RECORD("", dormant_pair, link, tpi_pair_link_fields),
    NAMED_RECORD("", dormant_pair, source, tpi_pair_source_fields),
    NAMED_RECORD("", dormant_pair, contact, tpi_contact_fields),
    {0},
};

const field tpi_order_member_fields[] = {
    FIELD(order_member, body, WORD),
    FIELD(order_member, next, REBUILT),
    {0},
};

const field tpi_command_fields[] = {
    FIELD(queued_command, kind, WORD),
    FIELD(queued_command, flags, WORD),
    FIELD(queued_command, body, HANDLE),
    FIELD(queued_command, shape, HANDLE),
    FIELD(queued_command, joint, HANDLE),
    FIELD(queued_command, tag, LONG),
    FIELD(queued_command, place, WORD),
    FIELD(queued_command, place_a, WORD),
    FIELD(queued_command, vector, ANY_FLOAT),
    FIELD(queued_command, point, ANY_FLOAT),
    FIELD(queued_command, scalar, ANY_FLOAT),
    FIELD(queued_command, option, WORD),
    FIELD(queued_command, body_def, WORD),
    FIELD(queued_command, shape_def, WORD),
    FIELD(queued_command, joint_def, WORD),
    FIELD(queued_command, filter, WORD),
    {0},
};

const field tpi_queued_shape_fields[] = {
    NAMED_RECORD("", queued_shape, def, tpi_shape_def_fields),
    INNER(queued_shape, outline, tpi_geometry_def_fields),
    FIELD(queued_shape, first, WORD),
    FIELD(queued_shape, is_inline, FLAG),
    FIELD(queued_shape, padding, IGNORED),
    {0},
};
/* clang-format on */
