#include "query/bulk.h"

#include <string.h>

enum { POSE_FLOATS = 4, VELOCITY_FLOATS = 3 };

static tp_status check_members(const bulk_order *order) {
    for (uint32_t place = 0; order->lost > 0 && !order->skips_lost; place++) {
        if (order->members.items[place].body == NONE) {
            return tpi_fail(TP_ERROR_STALE, "the body at place %u of the bulk order was destroyed: set the order anew",
                            place);
        }
    }
    return TP_OK;
}

static tp_status check_rows(const bulk_order *order, const float *rows, size_t length, size_t floats) {
    TP_REQUIRE(length == order->members.count * floats, "length must be %zu, for %u bodies of %zu floats, got %zu",
               order->members.count * floats, order->members.count, floats, length);
    TP_REQUIRE(rows != NULL || length == 0, "rows must not be null");
    return check_members(order);
}

/* Fills each row from the start of its body's quad. */
static inline tp_status gather_rows(const bulk_order *order, const void *quads, float *rows, size_t length,
                                    size_t floats) {
    TP_TRY(check_rows(order, rows, length, floats));
    const order_member *members = order->members.items;
    for (size_t place = 0, count = order->members.count; place < count; place++) {
        if (members[place].body != NONE) {
            memcpy(rows + place * floats, (const quad *)quads + members[place].body, floats * sizeof(float));
        }
    }
    return TP_OK;
}

tp_status tpi_bulk_read_poses(const tp_world *world, float *rows, size_t length) {
    return gather_rows(&world->order, world->bodies.poses, rows, length, POSE_FLOATS);
}

tp_status tpi_bulk_read_velocities(const tp_world *world, float *rows, size_t length) {
    return gather_rows(&world->order, world->bodies.velocities, rows, length, VELOCITY_FLOATS);
}

/* What did not change comes back to the bit. A body turns less than half a turn a step, so the chord is never short
 * enough to lose its direction; only move_to can reach a whole half turn. */
static tp_pose blend_poses(tp_pose from, tp_pose to, float blend) {
    vec2 start = {from.rotation.cos, from.rotation.sin};
    vec2 turn = sub((vec2){to.rotation.cos, to.rotation.sin}, start);
    vec2 chord = add_scaled(start, turn, blend);
    float size = length(chord);
    return (tp_pose){add_scaled(from.position, sub(to.position, from.position), blend),
                     is_zero(turn) || size < 1e-6f ? to.rotation : (tp_rotation){chord.x / size, chord.y / size}};
}

tp_status tpi_bulk_read_blended_poses(const tp_world *world, float blend, float *rows, size_t length) {
    const body_table *bodies = &world->bodies;
    TP_REQUIRE(blend >= 0 && blend <= 1, "blend must be from 0 to 1, got %g", blend);
    if (blend == 0 || blend == 1) {
        return gather_rows(&world->order, blend == 0 ? bodies->last_poses : bodies->poses, rows, length, POSE_FLOATS);
    }
    TP_TRY(check_rows(&world->order, rows, length, POSE_FLOATS));
    for (size_t place = 0; place < world->order.members.count; place++) {
        uint32_t index = world->order.members.items[place].body;
        if (index != NONE) {
            tp_pose pose = blend_poses(bodies->last_poses[index], bodies->poses[index], blend);
            memcpy(rows + place * POSE_FLOATS, &pose, sizeof pose);
        }
    }
    return TP_OK;
}

typedef struct moved_rows {
    uint32_t *places;
    float *rows;
    uint32_t capacity, count;
} moved_rows;

static void list_moved(const tp_world *world, uint32_t index, moved_rows *moved) {
    FOR_EACH_PLACE (place, world, index) {
        if (moved->count < moved->capacity) {
            moved->places[moved->count] = place;
            memcpy(moved->rows + (size_t)moved->count * POSE_FLOATS, &world->bodies.poses[index], sizeof(tp_pose));
        }
        moved->count++;
    }
}

static bool holds(const index_array *sorted, uint32_t index) {
    uint32_t first = 0;
    for (uint32_t end = sorted->count; first < end;) {
        uint32_t middle = (first + end) / 2;
        if (sorted->items[middle] < index) {
            first = middle + 1;
        } else {
            end = middle;
        }
    }
    return first < sorted->count && sorted->items[first] == index;
}

static bool was_teleported(const tp_world *world, uint32_t index) {
    return is_pending(world, index, PENDING_TELEPORT) || holds(&world->teleports.earlier, index);
}

/* A body may be in several of the four lists, and is taken from the last one that holds it. */
static void list_all_moved(const tp_world *world, moved_rows *moved) {
    const index_array *placed = &world->outcome.placed;
    const teleport_lists *lists = &world->teleports;
    for (uint32_t i = 0; i < world->events.moves.count; i++) {
        uint32_t index = find_body(world, world->events.moves.items[i].body);
        if (!holds(placed, index) && !was_teleported(world, index)) {
            list_moved(world, index, moved);
        }
    }
    for (uint32_t i = 0; i < placed->count; i++) {
        if (!was_teleported(world, placed->items[i])) {
            list_moved(world, placed->items[i], moved);
        }
    }
    for (uint32_t i = 0; i < lists->earlier.count; i++) {
        if (!is_pending(world, lists->earlier.items[i], PENDING_TELEPORT)) {
            list_moved(world, lists->earlier.items[i], moved);
        }
    }
    for (uint32_t i = 0; i < lists->recent.count; i++) {
        list_moved(world, lists->recent.items[i], moved);
    }
}

tp_status tpi_bulk_read_moved(const tp_world *world, uint32_t *places, float *rows, uint32_t capacity,
                              uint32_t *count) {
    TP_TRY(tpi_check_buffer(places, capacity, count));
    TP_TRY(tpi_check_buffer(rows, capacity, count));
    TP_TRY(check_members(&world->order));
    moved_rows moved = {places, rows, capacity, 0};
    list_all_moved(world, &moved);
    *count = moved.count;
    return TP_OK;
}
