/* What the last step reported. */
#ifndef TOPPLE_WORLD_EVENTS_H
#define TOPPLE_WORLD_EVENTS_H

#include "base/base.h"
#include "constraint/constraint.h"

typedef ARRAY(tp_contact) contact_array;
typedef ARRAY(tp_sensor_event) sensor_event_array;
typedef ARRAY(tp_body_event) body_event_array;

typedef struct events {
    contact_array contact_begins, contact_stays;
    ARRAY(tp_contact_end) contact_ends;
    sensor_event_array sensor_begins, sensor_ends;
    ARRAY(tp_joint_break) joint_breaks;
    ARRAY(tp_move_event) moves;
    body_event_array sleeps, quarantines;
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
/* With no approach speed. */
tp_contact tpi_contact_report(const tp_world *world, const pair_link *link, const pair_source *source,
                              const contact *of);

#endif
