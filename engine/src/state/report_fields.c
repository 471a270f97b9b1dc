/* The public structs that a step fills in: its events, and the results of its batch. */
#include "state/description.h"

/* clang-format off */
static const field party_fields[] = {
    FIELD(tp_party, body, HANDLE),
    FIELD(tp_party, shape, HANDLE),
    FIELD(tp_party, body_tag, LONG),
    FIELD(tp_party, shape_tag, LONG),
    {0},
};

const field tpi_contact_event_fields[] = {
    INNER(tp_contact, a, party_fields),           INNER(tp_contact, b, party_fields),
    FIELD(tp_contact, point, ANY_FLOAT),          FIELD(tp_contact, normal, ANY_FLOAT),
    FIELD(tp_contact, approach_speed, ANY_FLOAT), FIELD(tp_contact, impulse, ANY_FLOAT),
    UNHASHED_FIELD(tp_contact, part_a, WORD),     UNHASHED_FIELD(tp_contact, part_b, WORD),
    {0},
};

const field tpi_contact_end_fields[] = {
    INNER(tp_contact_end, a, party_fields),
    INNER(tp_contact_end, b, party_fields),
    {0},
};

const field tpi_sensor_event_fields[] = {
    INNER(tp_sensor_event, sensor, party_fields),
    INNER(tp_sensor_event, visitor, party_fields),
    {0},
};

const field tpi_joint_break_fields[] = {
    FIELD(tp_joint_break, joint, HANDLE),     FIELD(tp_joint_break, a, HANDLE),
    FIELD(tp_joint_break, b, HANDLE),         FIELD(tp_joint_break, tag, LONG),
    FIELD(tp_joint_break, force, ANY_FLOAT),  FIELD(tp_joint_break, torque, ANY_FLOAT),
    FIELD(tp_joint_break, reserved, IGNORED), {0},
};

const field tpi_shape_break_fields[] = {
    INNER(tp_shape_break, broken, party_fields), INNER(tp_shape_break, by, party_fields),
    FIELD(tp_shape_break, point, ANY_FLOAT),     FIELD(tp_shape_break, normal, ANY_FLOAT),
    FIELD(tp_shape_break, impulse, ANY_FLOAT),   FIELD(tp_shape_break, reserved, IGNORED),
    {0},
};

const field tpi_body_event_fields[] = {
    FIELD(tp_body_event, body, HANDLE),
    FIELD(tp_body_event, tag, LONG),
    {0},
};

const field tpi_move_event_fields[] = {
    FIELD(tp_move_event, body, HANDLE),
    FIELD(tp_move_event, tag, LONG),
    FIELD(tp_move_event, pose, ANY_FLOAT),
    {0},
};

const field tpi_command_result_fields[] = {
    FIELD(tp_command_result, body, HANDLE),
    FIELD(tp_command_result, shape, HANDLE),
    FIELD(tp_command_result, joint, HANDLE),
    FIELD(tp_command_result, status, WORD),
    FIELD(tp_command_result, move, WORD),
    FIELD(tp_command_result, reserved, IGNORED),
    {0},
};

static const field hit_fields[] = {
    INNER(tp_hit, target, party_fields), FIELD(tp_hit, point, ANY_FLOAT),
    FIELD(tp_hit, normal, ANY_FLOAT),    FIELD(tp_hit, distance, ANY_FLOAT),
    FIELD(tp_hit, fraction, ANY_FLOAT),  FIELD(tp_hit, hit, FLAG),
    FIELD(tp_hit, reserved, IGNORED),    UNHASHED_FIELD(tp_hit, part, WORD),
    {0},
};

const field tpi_move_result_fields[] = {
    FIELD(tp_move_result, moved, ANY_FLOAT),
    INNER(tp_move_result, ground, hit_fields),
    INNER(tp_move_result, wall, hit_fields),
    INNER(tp_move_result, ceiling, hit_fields),
    INNER(tp_move_result, contacts[0], hit_fields),
    INNER(tp_move_result, contacts[1], hit_fields),
    INNER(tp_move_result, contacts[2], hit_fields),
    INNER(tp_move_result, contacts[3], hit_fields),
    INNER(tp_move_result, contacts[4], hit_fields),
    INNER(tp_move_result, contacts[5], hit_fields),
    INNER(tp_move_result, contacts[6], hit_fields),
    INNER(tp_move_result, contacts[7], hit_fields),
    FIELD(tp_move_result, contact_count, WORD),
    FIELD(tp_move_result, ground_velocity, ANY_FLOAT),
    FIELD(tp_move_result, shoved, ANY_FLOAT),
    FIELD(tp_move_result, gained_velocity, ANY_FLOAT),
    FIELD(tp_move_result, crushed, FLAG),
    FIELD(tp_move_result, reserved, IGNORED),
    {0},
};
/* clang-format on */
