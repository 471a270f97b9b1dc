// Events and queries.
#include "backend/native/native.h"

#include "geometry/plane.h"

static body_index body_in(const native_world *self, const tp_party *party) {
    return native_body_number(self, party->body, party->body_tag);
}

static backend_event *add_event(native_world *self, event_kind kind, const tp_party *a, const tp_party *b) {
    ARRAY_PUSH(&self->base.events, (backend_event){.kind = kind, .a = body_in(self, a), .b = body_in(self, b)});
    return &ARRAY_LAST(&self->base.events);
}

static void add_contact(native_world *self, event_kind kind, const tp_contact *contact) {
    backend_event *event = add_event(self, kind, &contact->a, &contact->b);
    event->impulse = contact->impulse;
    event->point = contact->point;
    event->normal = contact->normal;
}

static void add_break(native_world *self, const tp_joint_break *broken) {
    ARRAY_PUSH(&self->base.events, (backend_event){.kind = EVENT_JOINT_BREAK,
                                                   .a = backend_body_of(&self->base, broken->a),
                                                   .b = backend_body_of(&self->base, broken->b),
                                                   .joint = native_joint_number(self, broken->joint, broken->tag)});
}

static void add_shape_break(native_world *self, const tp_shape_break *blow) {
    add_contact(self, EVENT_SHAPE_BREAK,
                &(tp_contact){blow->broken, blow->by, blow->point, tp_mul(blow->normal, -1), .impulse = blow->impulse});
}

void native_list_events(backend_world *world) {
    native_world *self = NATIVE(world);
    tp_events all = {0};
    tp_world_get_events(self->world, &all);
    for (uint32_t i = 0; i < all.contact_begin_count; i++)
        add_contact(self, EVENT_CONTACT_BEGIN, &all.contact_begins[i]);
    for (uint32_t i = 0; i < all.contact_end_count; i++)
        add_event(self, EVENT_CONTACT_END, &all.contact_ends[i].a, &all.contact_ends[i].b);
    for (uint32_t i = 0; i < all.sensor_begin_count; i++)
        add_event(self, EVENT_SENSOR_BEGIN, &all.sensor_begins[i].sensor, &all.sensor_begins[i].visitor);
    for (uint32_t i = 0; i < all.sensor_end_count; i++)
        add_event(self, EVENT_SENSOR_END, &all.sensor_ends[i].sensor, &all.sensor_ends[i].visitor);
    for (uint32_t i = 0; i < all.joint_break_count; i++) add_break(self, &all.joint_breaks[i]);
    for (uint32_t i = 0; i < all.contact_hit_count; i++) add_contact(self, EVENT_CONTACT_HIT, &all.contact_hits[i]);
    for (uint32_t i = 0; i < all.shape_break_count; i++) add_shape_break(self, &all.shape_breaks[i]);
}

static tp_query_filter library_filter(query_filter filter) {
    tp_query_filter own = tp_query_filter_default();
    own.mask = filter.mask;
    own.sensors = filter.sensors;
    return own;
}

tp_status native_cast(backend_world *world, const tp_geometry_def *geometry, float angle, tp_vec2 from, tp_vec2 to,
                      query_filter filter, query_hit *out) {
    native_world *self = NATIVE(world);
    tp_query_filter own = library_filter(filter);
    tp_vec2 motion = tp_sub(to, from);
    tp_hit hit = {0};
    tp_status status = geometry
                           ? tp_world_cast_shape(self->world, geometry, (tp_pose){from, tp_rotation_from_angle(angle)},
                                                 motion, &own, &hit)
                           : tp_world_cast_ray(self->world, &(tp_ray){from, motion, tp_length(motion)}, &own, &hit);
    if (hit.hit) *out = (query_hit){body_in(self, &hit.target), hit.point, hit.normal, hit.distance};
    return native_checked(status);
}

tp_status native_overlap(backend_world *world, const tp_geometry_def *geometry, tp_vec2 position, float angle,
                         query_filter filter) {
    native_world *self = NATIVE(world);
    tp_query_filter own = library_filter(filter);
    tp_pose pose = {position, tp_rotation_from_angle(angle)};
    uint32_t count = 0;
    do {
        ARRAY_RESERVE(&self->overlapped, count);
        tp_status status = tp_world_overlap_shape(self->world, geometry, pose, &own, self->overlapped.items,
                                                  (uint32_t)self->overlapped.capacity, &count);
        if (status != TP_OK) return native_checked(status);
    } while (count > self->overlapped.capacity);
    for (uint32_t i = 0; i < count; i++) ARRAY_PUSH(&world->found, body_in(self, &self->overlapped.items[i]));
    return TP_OK;
}
