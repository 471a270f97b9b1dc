/* What the last step reported. */
#ifndef TOPPLE_WORLD_EVENTS_H
#define TOPPLE_WORLD_EVENTS_H

#include "base/base.h"
#include "constraint/constraint.h"

/* Each kind once: its array and its count in tp_events, its struct, and the table in state/report_fields.c that
 * describes the struct. The world's arrays, their clearing, the public view and their place in a save follow. */
/* clang-format off */
#define EVENT_KINDS(X) \
    X(contact_begins, contact_begin_count, tp_contact, tpi_contact_event_fields) \
    X(contact_stays, contact_stay_count, tp_contact, tpi_contact_event_fields) \
    X(contact_ends, contact_end_count, tp_contact_end, tpi_contact_end_fields) \
    X(sensor_begins, sensor_begin_count, tp_sensor_event, tpi_sensor_event_fields) \
    X(sensor_ends, sensor_end_count, tp_sensor_event, tpi_sensor_event_fields) \
    X(joint_breaks, joint_break_count, tp_joint_break, tpi_joint_break_fields) \
    X(moves, move_count, tp_move_event, tpi_move_event_fields) \
    X(sleeps, sleep_count, tp_body_event, tpi_body_event_fields) \
    X(quarantines, quarantine_count, tp_body_event, tpi_body_event_fields) \
    X(contact_hits, contact_hit_count, tp_contact, tpi_contact_event_fields) \
    X(shape_breaks, shape_break_count, tp_shape_break, tpi_shape_break_fields)
/* clang-format on */

#define EVENT_ARRAY(array, count, type, fields) ARRAY(type) array;

typedef struct events {
    EVENT_KINDS(EVENT_ARRAY)
    bool drained;
    uint8_t padding[7];
} events;

void tpi_events_clear(events *of);
tp_events tpi_events_view(const events *of);

/* These work on retired rows too. */
tp_party tpi_party_of_shape(const tp_world *world, uint32_t shape_index);
tp_party tpi_party_of_piece(const tp_world *world, uint32_t piece_index);
/* Where a near pair's point is now. */
vec2 tpi_contact_point(const tp_world *world, const pair_link *link, const contact *of, uint32_t point);
static inline uint32_t contact_point_count(const contact *of) {
    return of->gaps[1] < FAR / 2 ? 2 : 1;
}
/* It is the same whichever body is taken as a. */
tp_contact_point tpi_contact_point_report(const tp_world *world, const pair_link *link, const contact *of,
                                          uint32_t point);
/* Whether two normals between the same shapes are reported as one: they are within 3 degrees. */
static inline bool is_one_surface(vec2 normal, vec2 other) {
    return dot(normal, other) > 0.99863f;
}
/* With no approach speed. */
tp_contact tpi_contact_report(const tp_world *world, const pair_link *link, const pair_source *source,
                              const contact *of);
/* With a and b exchanged. */
tp_contact tpi_contact_flipped(tp_contact report);

#endif
