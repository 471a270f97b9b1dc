/* The records in the columns of the world's tables and lists. A member that holds a def's field has its line in def/
 * instead. */
#include "state/description.h"

/* clang-format off */
const field tpi_geometry_fields[] = {
    FIELD(geometry_record, digest, REBUILT),
    FIELD(geometry_record, kind, WORD),
    FIELD(geometry_record, radius, FLOAT),
    FIELD(geometry_record, size, FLOAT),
    FIELD(geometry_record, weld, FLOAT),
    FIELD(geometry_record, padding, IGNORED),
    FIELD(geometry_record, data, IGNORED), /* the run itself is hashed and saved, wherever it lies */
    FIELD(geometry_record, point_count, WORD),
    FIELD(geometry_record, columns, WORD),
    FIELD(geometry_record, rows, WORD),
    UNHASHED_FIELD(geometry_record, hole_count, WORD), /* the arrays are hashed */
    UNHASHED_FIELD(geometry_record, kind_count, WORD),
    FIELD(geometry_record, parts, IGNORED),
    FIELD(geometry_record, part_count, REBUILT),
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

static const field character_motion_fields[] = {
    FIELD(character_motion, stride, FLOAT),
    FIELD(character_motion, push, FLOAT),
    FIELD(character_motion, reported_velocity, FLOAT),
    FIELD(character_motion, headway, FLOAT),
    FIELD(character_motion, shoved, FLOAT),
    FIELD(character_motion, gained_velocity, FLOAT),
    FIELD(character_motion, velocity, FLOAT),
    FIELD(character_motion, wall_velocity, FLOAT),
    FIELD(character_motion, spin, FLOAT),
    FIELD(character_motion, push_speed, FLOAT),
    FIELD(character_motion, attempt, FLOAT),
    FIELD(character_motion, borne_weight, FLOAT),
    FIELD(character_motion, course, FLOAT),
    FIELD(character_motion, push_force, FLOAT),
    FIELD(character_motion, is_pushed, FLAG),
    FIELD(character_motion, is_led, FLAG),
    FIELD(character_motion, is_due, FLAG),
    FIELD(character_motion, is_yielding, FLAG),
    FIELD(character_motion, stalled, FLAG),
    FIELD(character_motion, crushed, FLAG),
    FIELD(character_motion, padding, IGNORED),
    {0},
};

const field tpi_body_extra_fields[] = {
    FIELD(body_extra, center_padding, IGNORED),
    FIELD(body_extra, target, FLOAT),
    NAMED_RECORD("footing", body_extra, ground_state, ground_state_fields),
    NAMED_RECORD("motion", body_extra, motion, character_motion_fields),
    {0},
};

const field tpi_shape_fields[] = {
    FIELD(shape_record, body, WORD),
    FIELD(shape_record, geometry, WORD),
    FIELD(shape_record, first_piece, REBUILT),
    FIELD(shape_record, last_piece, REBUILT),
    FIELD(shape_record, piece_count, REBUILT),
    UNHASHED_FIELD(shape_record, dug, FLAG),
    FIELD(shape_record, extra, WORD),
    {0},
};

const field tpi_piece_fields[] = {
    FIELD(piece, shape, WORD),
    FIELD(piece, body, REBUILT),
    FIELD(piece, place, REBUILT),
    FIELD(piece, sides, REBUILT),
    FIELD(piece, level, FLAG),
    FIELD(piece, shares_hull, IGNORED),
    FIELD(piece, has_flat_corners, REBUILT),
    {0},
};

/* A load needs the blocks of a dug grid, which depend on its history. The boxes stand for them in the hash. */
const field tpi_piece_source_fields[] = {
    UNHASHED_FIELD(hull_source, first, WORD),
    UNHASHED_FIELD(hull_source, last, WORD),
    FIELD(hull_source, cell, REBUILT),
    FIELD(hull_source, inner_faces, REBUILT),
    FIELD(hull_source, padding, IGNORED),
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
    FIELD(joint_record, extra, WORD),
    FIELD(joint_record, place, REBUILT),
    FIELD(joint_record, serial, WORD),
    FIELD(joint_record, has_strong_motor, FLAG),
    FIELD(joint_record, padding, IGNORED),
    {0},
};

const field tpi_joint_core_fields[] = {
    FIELD(joint_core, reference, FLOAT), FIELD(joint_core, body_a, WORD),
    FIELD(joint_core, body_b, WORD),     FIELD(joint_core, forces, ANY_FLOAT),
    FIELD(joint_core, angle, ANY_FLOAT), {0},
};

const field tpi_joint_spring_fields[] = {
    NAMED_FIELD("spring_forces", joint_spring, forces, ANY_FLOAT),
    NAMED_FIELD("spring_step", joint_spring, step, WORD),
    NAMED_FIELD("spring_misfit", joint_spring, misfit, ANY_FLOAT),
    {0},
};

static const field joint_loads_fields[] = {
    FIELD(joint_loads, spring, ANY_FLOAT), FIELD(joint_loads, motor, ANY_FLOAT), FIELD(joint_loads, lower, ANY_FLOAT),
    FIELD(joint_loads, upper, ANY_FLOAT),  FIELD(joint_loads, force, ANY_FLOAT), FIELD(joint_loads, torque, ANY_FLOAT), FIELD(joint_loads, driving, ANY_FLOAT),
    {0},
};

const field tpi_joint_extra_fields[] = {
    FIELD(joint_extra, settings.groove_end, FLOAT),
    FIELD(joint_extra, settings.direction, FLOAT),
    FIELD(joint_extra, settings.rest, FLOAT),
    FIELD(joint_extra, settings.ground_a, FLOAT),
    FIELD(joint_extra, settings.couples, WORD),
    FIELD(joint_extra, settings.origins, ANY_FLOAT),
    FIELD(joint_extra, settings.drives_slider, FLAG),
    FIELD(joint_extra, settings.takes_drives, FLAG),
    FIELD(joint_extra, settings.padding, IGNORED),
    INNER(joint_extra, loads, joint_loads_fields),
    FIELD(joint_extra, travels, ANY_FLOAT),
    FIELD(joint_extra, first_gear, REBUILT),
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
    FIELD(queued_command, other, HANDLE),
    FIELD(queued_command, name, WORD),
    FIELD(queued_command, padding, IGNORED),
    {0},
};

/* A kind of geometry leaves unchecked the size that it has no use for. */
static const field geometry_def_fields[] = {
    FIELD(tp_geometry_def, kind, WORD),        FIELD(tp_geometry_def, radius, FLOAT),
    FIELD(tp_geometry_def, size, ANY_FLOAT),   FIELD(tp_geometry_def, points, IGNORED),
    FIELD(tp_geometry_def, cells, IGNORED),    FIELD(tp_geometry_def, point_count, WORD),
    FIELD(tp_geometry_def, columns, WORD),     FIELD(tp_geometry_def, rows, WORD),
    FIELD(tp_geometry_def, loop, FLAG),        FIELD(tp_geometry_def, one_sided, FLAG),
    FIELD(tp_geometry_def, unused, IGNORED),   FIELD(tp_geometry_def, holes, IGNORED),
    FIELD(tp_geometry_def, kinds, IGNORED),    FIELD(tp_geometry_def, hole_count, WORD),
    FIELD(tp_geometry_def, kind_count, WORD),  FIELD(tp_geometry_def, reserved, IGNORED),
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

const field tpi_queued_shape_fields[] = {
    NAMED_RECORD("", queued_shape, def, tpi_shape_def_fields),
    INNER(queued_shape, outline, geometry_def_fields),
    FIELD(queued_shape, first, WORD),
    FIELD(queued_shape, second, WORD),
    FIELD(queued_shape, is_inline, FLAG),
    FIELD(queued_shape, padding, IGNORED),
    {0},
};
/* clang-format on */
