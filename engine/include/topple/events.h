/* What a step reports. Every begin gets exactly one end, unless the world is cleared or restored first. */
#ifndef TOPPLE_EVENTS_H
#define TOPPLE_EVENTS_H

#include "base.h"

TP_BEGIN_C

/* One side of an event or a hit. In an end event the handles may be stale by now. */
typedef struct tp_party {
    tp_body body;
    tp_shape shape;
    uint64_t body_tag, shape_tag;
} tp_party;

/* Two solid shapes that touch, at least one of them on a dynamic body. Level geometry or an outline is one shape. */
typedef struct tp_contact {
    tp_party a, b;
    tp_vec2 point;           /* m, in the world */
    tp_vec2 normal;          /* unit length, from a to b */
    float approach_speed;    /* m/s, just before the step; in begin and hit events only */
    float impulse;           /* N s; along the normal, over the whole step */
    uint32_t part_a, part_b; /* of each shape, at `point`; as in a tp_hit */
} tp_contact;

typedef struct tp_contact_end {
    tp_party a, b;
} tp_contact_end;

typedef struct tp_sensor_event {
    tp_party sensor, visitor;
} tp_sensor_event;

typedef struct tp_joint_break {
    tp_joint joint; /* stale, since a broken joint is destroyed */
    tp_body a, b;
    uint64_t tag;
    float force, torque; /* N and N m; the reaction that broke it */
    uint8_t reserved[8];
} tp_joint_break;

typedef struct tp_shape_break {
    tp_party broken; /* its shape is stale, since a broken shape is destroyed; its body stays */
    tp_party by;
    tp_vec2 point;  /* m, in the world */
    tp_vec2 normal; /* unit length, from `by` to `broken` */
    float impulse;  /* N s; what the blow passed on */
    uint8_t reserved[12];
} tp_shape_break;

typedef struct tp_body_event {
    tp_body body;
    uint64_t tag;
} tp_body_event;

typedef struct tp_move_event {
    tp_body body;
    uint64_t tag;
    tp_pose pose; /* of the body's origin, in m */
} tp_move_event;

/* The arrays belong to the world, and last until it is next stepped, cleared or restored. Their order depends only
 * on the world's history. Read `begins` before `ends`: a pair that bounces within one step is in both. */
typedef struct tp_events {
    const tp_contact *contact_begins;
    const tp_contact *contact_stays;
    const tp_contact_end *contact_ends;
    const tp_sensor_event *sensor_begins;
    const tp_sensor_event *sensor_ends;
    const tp_joint_break *joint_breaks;
    const tp_move_event *moves;       /* awake dynamic bodies, and kinematic ones in motion */
    const tp_body_event *sleeps;      /* bodies that fell asleep */
    const tp_body_event *quarantines; /* bodies that were disabled because their state went non-finite */
    uint32_t contact_begin_count, contact_stay_count, contact_end_count;
    uint32_t sensor_begin_count, sensor_end_count;
    uint32_t joint_break_count, move_count, sleep_count, quarantine_count;
    uint32_t contact_hit_count;
    /* Blows faster than `hit_speed` to a shape with `hit_events`, whether or not the two touched already. There is one
     * for each two shapes and each surface that they meet on. */
    const tp_contact *contact_hits;
    const tp_shape_break *shape_breaks;
    uint32_t shape_break_count;
    uint8_t reserved[76 - 2 * sizeof(void *)];
} tp_events;

/* Those of the last step. */
TP_API tp_status tp_world_get_events(const tp_world *world, tp_events *out);
/* The same, and later reads find no events until the next step. */
TP_API tp_status tp_world_drain_events(tp_world *world, tp_events *out);

/* What touches the body, as of the last step, with one contact for each two shapes and each surface that they meet on,
 * so a floor and a wall of one grid are both there. Normals within 3 degrees are of one surface. The body is always
 * `a`. MEMORY, only when more than 256 convex pieces touch. */
TP_API tp_status tp_body_list_contacts(const tp_world *world, tp_body body, tp_contact *contacts, uint32_t capacity,
                                       uint32_t *count);

typedef struct tp_contact_point {
    uint32_t contact;       /* its place in what tp_body_list_contacts gives */
    tp_vec2 point;          /* m, in the world */
    float gap;              /* m; negative in an overlap */
    float impulse;          /* N s; along the contact's normal, over the last step */
    float friction_impulse; /* N s on b, along (-normal.y, normal.x) */
    uint8_t reserved[8];
} tp_contact_point;

/* The points of those contacts, in their order: one or two for each two convex pieces. MEMORY, likewise. */
TP_API tp_status tp_body_list_contact_points(const tp_world *world, tp_body body, tp_contact_point *points,
                                             uint32_t capacity, uint32_t *count);

/* What is in the sensor, as of the last step; nothing for a solid shape. MEMORY, only when more than 256 convex
 * pieces are inside. */
TP_API tp_status tp_sensor_list_visitors(const tp_world *world, tp_shape sensor, tp_party *visitors, uint32_t capacity,
                                         uint32_t *count);

TP_END_C

#endif
