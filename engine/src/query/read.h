/* Reads objects back. */
#ifndef TOPPLE_QUERY_READ_H
#define TOPPLE_QUERY_READ_H

#include "world/world.h"

tp_world_info tpi_world_info_of(const tp_world *world);
tp_body_state tpi_body_state_of(const tp_world *world, uint32_t index);
tp_joint_state tpi_joint_state_of(const tp_world *world, uint32_t index);
vec2 tpi_body_point_velocity(const tp_world *world, uint32_t index, vec2 point);
tp_bounds tpi_body_bounds(const tp_world *world, uint32_t index);
tp_bounds tpi_shape_bounds(const tp_world *world, uint32_t index);

/* Fills an array of handles from the oldest row on, as far as it goes. Returns how many rows there are. */
uint32_t tpi_list_handles(const tp_world *world, const table *rows, void *handles, uint32_t capacity);

/* Fills a caller's buffer as far as it goes, and counts the rest. */
#define LIST_ITEM(buffer, capacity, count, ...)                                                                        \
    do {                                                                                                               \
        if (*(count) < (capacity)) {                                                                                   \
            (buffer)[*(count)] = (__VA_ARGS__);                                                                        \
        }                                                                                                              \
        ++*(count);                                                                                                    \
    } while (0)

/* touching.c */
tp_status tpi_body_list_contacts(const tp_world *world, uint32_t index, tp_contact *contacts, uint32_t capacity,
                                 uint32_t *count);
tp_status tpi_body_list_contact_points(const tp_world *world, uint32_t index, tp_contact_point *points,
                                       uint32_t capacity, uint32_t *count);
tp_status tpi_sensor_list_visitors(const tp_world *world, uint32_t index, tp_party *visitors, uint32_t capacity,
                                   uint32_t *count);

#endif
