#include "api/api.h"

tp_status tp_world_get_events(const tp_world *world, tp_events *out) {
    ENTER(world);
    REQUIRE_GIVEN(out);
    *out = tpi_events_view(&world->events);
    return TP_OK;
}

tp_status tp_world_drain_events(tp_world *world, tp_events *out) {
    TP_TRY(tp_world_get_events(world, out));
    world->events.drained = true;
    return TP_OK;
}

tp_status tp_body_list_contacts(const tp_world *world, tp_body body, tp_contact *contacts, uint32_t capacity,
                                uint32_t *count) {
    ENTER(world);
    RESOLVE(body, index, world, body)
    return tpi_body_list_contacts(world, index, contacts, capacity, count);
}

tp_status tp_body_list_contact_points(const tp_world *world, tp_body body, tp_contact_point *points, uint32_t capacity,
                                      uint32_t *count) {
    ENTER_LISTING(world, points, capacity, count);
    RESOLVE(body, index, world, body)
    return tpi_body_list_contact_points(world, index, points, capacity, count);
}

tp_status tp_sensor_list_visitors(const tp_world *world, tp_shape sensor, tp_party *visitors, uint32_t capacity,
                                  uint32_t *count) {
    ENTER(world);
    RESOLVE(shape, index, world, sensor)
    return tpi_sensor_list_visitors(world, index, visitors, capacity, count);
}
