/* The one description of the state. A test fails until it covers every byte of the state part of tp_world, and of each
 * record. A field that a save lacks is loaded as zero. */
#include "state/description.h"

static const field head_fields[] = {
    FIELD(table_head, used, REBUILT),    FIELD(table_head, alive, REBUILT),      FIELD(table_head, free, REBUILT),
    FIELD(table_head, retired, REBUILT), FIELD(table_head, oldest, WORD),        FIELD(table_head, newest, REBUILT),
    FIELD(table_head, first_free, WORD), FIELD(table_head, first_retired, WORD), {0},
};

static const field table_row_fields[] = {
    FIELD(table_row, generation, WORD),
    FIELD(table_row, older, REBUILT),
    FIELD(table_row, newer, WORD),
    FIELD(table_row, stamp, IGNORED),
    {0},
};

/* The text is saved wherever it lies, as a geometry's data is. */
static const field name_fields[] = {FIELD(object_name, text, IGNORED), {0}};

static const field override_fields[] = {
    FIELD(contact_override, key, LONG),
    FIELD(contact_override, fields, WORD),
    FIELD(contact_override, friction, FLOAT),
    FIELD(contact_override, restitution, FLOAT),
    FIELD(contact_override, surface_speed, FLOAT),
    FIELD(contact_override, rolling_resistance, FLOAT),
    FIELD(contact_override, disabled, FLAG),
    FIELD(contact_override, has_met, FLAG),
    FIELD(contact_override, padding, IGNORED),
    {0},
};

static const field dent_fields[] = {
    FIELD(dent, key, LONG), FIELD(dent, impulse, ANY_FLOAT), FIELD(dent, padding, IGNORED), {0}};

#define DECLARE_EVENT_FIELDS(array, count, type, fields) extern const field fields[];
EVENT_KINDS(DECLARE_EVENT_FIELDS) /* NOLINT(readability-redundant-declaration): kinds may share a struct */

#define HEAD(member) NAMED_RECORD(#member, tp_world, member.table.head, head_fields)

const field tpi_world_fields[] = {
    INNER(tp_world, settings, tpi_settings_fields),
    FIELD(tp_world, layer_matrix, LONG),
    FIELD(tp_world, steps, LONG),
    UNHASHED_FIELD(tp_world, id, WORD),
    FIELD(tp_world, sensor_count, REBUILT),
    FIELD(tp_world, breakable_count, REBUILT),
    FIELD(tp_world, next_serial, WORD),
    FIELD(tp_world, usual_dt, FLOAT),
    UNHASHED_FIELD(tp_world, last_dt, FLOAT),
    FIELD(tp_world, features, REBUILT),
    FIELD(tp_world, heap, IGNORED), /* geometries' data, pieces' hulls and names; copy.c copies it by pages */
    HEAD(geometries),
    HEAD(bodies),
    HEAD(body_extras),
    HEAD(shapes),
    HEAD(shape_extras),
    HEAD(pieces),
    HEAD(joints),
    HEAD(joint_extras),
    HEAD(dormant),
    FIELD(tp_world, order.lost, REBUILT),
    FIELD(tp_world, order.stamp, IGNORED),
    UNHASHED_FIELD(tp_world, order.skips_lost, FLAG),
    FIELD(tp_world, order.padding, IGNORED),
    UNHASHED_FIELD(tp_world, queue.refusal, BYTE),
    FIELD(tp_world, outcome.failure_count, WORD),
    FIELD(tp_world, outcome.first_failure, WORD),
    UNHASHED_FIELD(tp_world, outcome.first_error, BYTE),
    UNHASHED_FIELD(tp_world, events.drained, FLAG),
    FIELD(tp_world, events.padding, IGNORED),
    {0},
};

#define CELLS(pointer) offsetof(tp_world, pointer), sizeof *((tp_world *)0)->pointer
#define VALUES(name, pointer, kind)                                                                                    \
    { name, CELLS(pointer), kind, NULL, false }
#define RECORDS(pointer, fields)                                                                                       \
    { "", CELLS(pointer), RECORD, fields, false }
#define RECORDS_WITH_DEF(pointer, fields, def_fields)                                                                  \
    { "", CELLS(pointer), RECORD, fields, .def = (def_fields) }
#define COLUMNS(...)                                                                                                   \
    (const field[]) {                                                                                                  \
        __VA_ARGS__, {                                                                                                 \
            0                                                                                                          \
        }                                                                                                              \
    }

#define TABLE(member, ...)                                                                                             \
#member, COLUMNS(RECORDS(member.table.rows, table_row_fields), __VA_ARGS__), MEMBER(tp_world, member), true,       \
        offsetof(tp_world, member.table.head.used), offsetof(tp_world, member.table.capacity)
#define LIST(member, ...)                                                                                              \
#member, COLUMNS(__VA_ARGS__), MEMBER(tp_world, member), false, offsetof(tp_world, member.count),                  \
        offsetof(tp_world, member.capacity)
#define LIST_OF_VALUES(member, kind) LIST(member, VALUES("", member.items, kind))
#define LIST_OF_RECORDS(member, fields) LIST(member, RECORDS(member.items, fields))
#define LIST_OF_ROWS(member, owner) LIST_OF_VALUES(member, WORD), .room = offsetof(tp_world, owner.table.head.used)
#define EVENT_SECTION(array, count, type, fields) {LIST_OF_RECORDS(events.array, fields)},

/* clang-format off */
const section tpi_world_sections[] = {
    {TABLE(geometries, RECORDS(geometries.records, tpi_geometry_fields))},
    {TABLE(bodies,
           RECORDS_WITH_DEF(bodies.records, tpi_body_fields, tpi_body_def_fields),
           RECORDS(bodies.statuses, tpi_body_status_fields),
           VALUES("tag", bodies.tags, LONG),
           VALUES("pose", bodies.poses, FLOAT),
           VALUES("last_pose", bodies.last_poses, FLOAT),
           VALUES("velocity", bodies.velocities, ANY_FLOAT),
           VALUES("inertia", bodies.inertias, ANY_FLOAT),
           VALUES("load", bodies.loads, ANY_FLOAT),
           VALUES("drag", bodies.traits, ANY_FLOAT),
           VALUES("forecast", bodies.forecasts, ANY_FLOAT),
           VALUES("move", bodies.moves, ANY_FLOAT),
           VALUES("carry", bodies.carries, ANY_FLOAT),
           RECORDS(bodies.names, name_fields),
           VALUES("slot", bodies.slots, IGNORED),
           VALUES("pending", bodies.pending, IGNORED))},
    {TABLE(body_extras, RECORDS_WITH_DEF(body_extras.records, tpi_body_extra_fields, tpi_body_def_fields))},
    {TABLE(shapes,
           RECORDS_WITH_DEF(shapes.records, tpi_shape_fields, tpi_shape_def_fields),
           VALUES("node", shapes.nodes, REBUILT))},
    {TABLE(shape_extras, RECORDS_WITH_DEF(shape_extras.records, (const field[]){{0}}, tpi_shape_def_fields))},
    {TABLE(pieces,
           RECORDS(pieces.records, tpi_piece_fields),
           RECORDS(pieces.hulls, tpi_piece_hull_fields),
           RECORDS(pieces.sources, tpi_piece_source_fields),
           VALUES("node", pieces.nodes, REBUILT),
           VALUES("box", pieces.boxes, ANY_FLOAT),
           VALUES("old_box", pieces.old_boxes, ANY_FLOAT),
           VALUES("serial", pieces.serials, WORD),
           VALUES("listed", pieces.listed, REBUILT))},
    {TABLE(joints,
           RECORDS_WITH_DEF(joints.records, tpi_joint_fields, tpi_joint_def_fields),
           RECORDS_WITH_DEF(joints.cores, tpi_joint_core_fields, tpi_joint_def_fields),
           RECORDS(joints.springs, tpi_joint_spring_fields),
           RECORDS(joints.names, name_fields),
           VALUES("nodes", joints.nodes, REBUILT))},
    {TABLE(joint_extras, RECORDS_WITH_DEF(joint_extras.records, tpi_joint_extra_fields, tpi_joint_def_fields))},
    {TABLE(dormant,
           RECORDS(dormant.records, tpi_dormant_fields),
           VALUES("nodes", dormant.nodes, REBUILT))},
    {LIST(pairs,
          RECORDS(pairs.links, tpi_pair_link_fields),
          RECORDS(pairs.sources, tpi_pair_source_fields),
          RECORDS(pairs.contacts, tpi_contact_fields)), .reserve = tpi_pairs_reserve},
    {LIST_OF_RECORDS(overrides, override_fields)},
    {LIST_OF_RECORDS(dents, dent_fields)},
    {LIST_OF_VALUES(blows, LONG)},
    {LIST_OF_ROWS(awake, bodies)},
    {LIST_OF_ROWS(kinematic, bodies)},
    {LIST_OF_ROWS(movers, pieces)},
    {LIST_OF_ROWS(refreshed, pieces)},
    {LIST_OF_ROWS(live_joints, joints)},
    {LIST_OF_RECORDS(order.members, tpi_order_member_fields), .stamp = offsetof(tp_world, order.stamp)},
    {LIST_OF_VALUES(teleports.recent, WORD), .unhashed = true},
    {LIST_OF_VALUES(teleports.earlier, WORD), .unhashed = true},
    {LIST_OF_RECORDS(queue.commands, tpi_command_fields)},
    {LIST_OF_RECORDS(queue.bodies, tpi_body_def_fields)},
    {LIST_OF_RECORDS(queue.shapes, tpi_queued_shape_fields)},
    {LIST_OF_RECORDS(queue.joints, tpi_joint_def_fields)},
    {LIST_OF_RECORDS(queue.filters, tpi_query_filter_fields)},
    {LIST_OF_VALUES(queue.points, FLOAT)},
    {LIST_OF_VALUES(queue.cells, BYTE)},
    {LIST_OF_RECORDS(outcome.results, tpi_command_result_fields)},
    {LIST_OF_RECORDS(outcome.moves, tpi_move_result_fields)},
    {LIST_OF_VALUES(outcome.placed, WORD)},
    EVENT_KINDS(EVENT_SECTION)
    {0},
};
/* clang-format on */
