/* The one description of the state. A test fails until it covers every byte of the state part of tp_world, and of each
 * record. A field that a save lacks is loaded as zero. */
#include "state/description.h"

static const field head_fields[] = {
    FIELD(table_head, used, REBUILT),       FIELD(table_head, alive, REBUILT),
    FIELD(table_head, free, REBUILT),       FIELD(table_head, oldest, WORD),
    FIELD(table_head, newest, REBUILT),     FIELD(table_head, first_free, WORD),
    FIELD(table_head, first_retired, WORD), {0},
};

static const field table_row_fields[] = {
    FIELD(table_row, generation, WORD),
    FIELD(table_row, older, REBUILT),
    FIELD(table_row, newer, WORD),
    FIELD(table_row, stamp, IGNORED),
    {0},
};

#define HEAD(member) NAMED_RECORD(#member, tp_world, member.table.head, head_fields)

const field world_fields[] = {
    INNER(tp_world, settings, settings_fields),
    FIELD(tp_world, layer_matrix, LONG),
    FIELD(tp_world, steps, LONG),
    UNHASHED_FIELD(tp_world, id, WORD),
    FIELD(tp_world, sensor_count, REBUILT),
    FIELD(tp_world, breakable_count, REBUILT),
    FIELD(tp_world, padding, IGNORED),
    FIELD(tp_world, heap, IGNORED), /* it holds geometries' data and pieces' hulls; copy.c copies it by pages */
    HEAD(geometries),
    HEAD(bodies),
    HEAD(body_extras),
    HEAD(shapes),
    HEAD(pieces),
    HEAD(joints),
    HEAD(joint_extras),
    HEAD(dormant),
    FIELD(tp_world, order.lost, REBUILT),
    FIELD(tp_world, order.stamp, IGNORED),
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

/* clang-format off */
const section world_sections[] = {
    {TABLE(geometries, RECORDS(geometries.records, geometry_fields))},
    {TABLE(bodies,
           RECORDS(bodies.records, body_fields),
           RECORDS(bodies.statuses, body_status_fields),
           VALUES("tag", bodies.tags, LONG),
           VALUES("pose", bodies.poses, FLOAT),
           VALUES("last_pose", bodies.last_poses, FLOAT),
           VALUES("velocity", bodies.velocities, ANY_FLOAT),
           VALUES("inertia", bodies.inertias, ANY_FLOAT),
           VALUES("load", bodies.loads, ANY_FLOAT),
           VALUES("drag", bodies.drags, ANY_FLOAT),
           VALUES("forecast", bodies.forecasts, ANY_FLOAT),
           VALUES("move", bodies.moves, ANY_FLOAT),
           VALUES("held_inertia", bodies.held_inertias, ANY_FLOAT),
           VALUES("slot", bodies.slots, IGNORED))},
    {TABLE(body_extras, RECORDS(body_extras.records, body_extra_fields))},
    {TABLE(shapes,
           RECORDS(shapes.records, shape_fields),
           VALUES("node", shapes.nodes, REBUILT))},
    {TABLE(pieces,
           RECORDS(pieces.records, piece_fields),
           RECORDS(pieces.hulls, piece_hull_fields),
           VALUES("node", pieces.nodes, REBUILT),
           VALUES("box", pieces.boxes, ANY_FLOAT),
           VALUES("old_box", pieces.old_boxes, ANY_FLOAT),
           VALUES("listed", pieces.listed, REBUILT))},
    {TABLE(joints,
           RECORDS(joints.records, joint_fields),
           RECORDS(joints.cores, joint_core_fields),
           VALUES("nodes", joints.nodes, REBUILT))},
    {TABLE(joint_extras, RECORDS(joint_extras.records, joint_extra_fields))},
    {TABLE(dormant,
           RECORDS(dormant.records, dormant_fields),
           VALUES("nodes", dormant.nodes, REBUILT))},
    {LIST(pairs,
          RECORDS(pairs.links, pair_link_fields),
          RECORDS(pairs.sources, pair_source_fields),
          RECORDS(pairs.contacts, contact_fields)), .reserve = pairs_reserve},
    {LIST_OF_ROWS(awake, bodies)},
    {LIST_OF_ROWS(kinematic, bodies)},
    {LIST_OF_ROWS(movers, pieces)},
    {LIST_OF_ROWS(refreshed, pieces)},
    {LIST_OF_ROWS(live_joints, joints)},
    {LIST_OF_RECORDS(order.members, order_member_fields), .stamp = offsetof(tp_world, order.stamp)},
    {LIST_OF_RECORDS(queue.commands, command_fields)},
    {LIST_OF_RECORDS(queue.bodies, body_def_fields)},
    {LIST_OF_RECORDS(queue.shapes, queued_shape_fields)},
    {LIST_OF_RECORDS(queue.joints, joint_def_fields)},
    {LIST_OF_RECORDS(queue.filters, query_filter_fields)},
    {LIST_OF_VALUES(queue.points, FLOAT)},
    {LIST_OF_VALUES(queue.cells, BYTE)},
    {LIST_OF_RECORDS(outcome.results, command_result_fields)},
    {LIST_OF_RECORDS(outcome.moves, move_result_fields)},
    {LIST_OF_VALUES(outcome.placed, WORD)},
    {LIST_OF_RECORDS(events.contact_begins, contact_event_fields)},
    {LIST_OF_RECORDS(events.contact_stays, contact_event_fields)},
    {LIST_OF_RECORDS(events.contact_ends, contact_end_fields)},
    {LIST_OF_RECORDS(events.sensor_begins, sensor_event_fields)},
    {LIST_OF_RECORDS(events.sensor_ends, sensor_event_fields)},
    {LIST_OF_RECORDS(events.joint_breaks, joint_break_fields)},
    {LIST_OF_RECORDS(events.moves, move_event_fields)},
    {LIST_OF_RECORDS(events.sleeps, body_event_fields)},
    {LIST_OF_RECORDS(events.quarantines, body_event_fields)},
    {0},
};
/* clang-format on */
