#include "query/read.h"

#include <string.h>

tp_world_info tpi_world_info_of(const tp_world *world) {
    return (tp_world_info){
        .capabilities = TP_CAN_JOINTS | TP_CAN_CONTINUOUS | TP_CAN_ONE_WAY | TP_CAN_SENSORS | TP_CAN_LEVEL_GEOMETRY |
                        TP_CAN_QUERIES | TP_CAN_CHARACTERS | TP_CAN_BATCH | TP_CAN_SAVE | TP_CAN_THREADS,
        .steps = world->steps,
        .bytes = world->memory.bytes,
        .peak_bytes = world->memory.peak_bytes,
        .id = world->id,
        .workers = world->workers,
        .simd = world->simd,
        .bodies = world->bodies.table.head.alive,
        .shapes = world->shapes.table.head.alive,
        .joints = world->joints.table.head.alive,
        .awake_bodies = world->awake.count,
        .skin = world->settings.skin,
        .up = world->measures.up,
        .last_dt = world->last_dt,
        .ordered_bodies = world->order.members.count,
    };
}

uint32_t tpi_list_handles(const tp_world *world, const table *rows, void *handles, uint32_t capacity) {
    for (uint32_t i = 0, index = rows->head.oldest; i < capacity && index != NONE;
         i++, index = rows->rows[index].newer) {
        uint64_t bits = table_handle(rows, index, world->id);
        memcpy((char *)handles + i * sizeof bits, &bits, sizeof bits);
    }
    return rows->head.alive;
}

vec2 tpi_body_point_velocity(const tp_world *world, uint32_t index, vec2 point) {
    tpi_body_settle_mass(world, index);
    return add_scaled(velocity_of(world, index), left_of(sub(point, center_of(world, index))),
                      world->bodies.velocities[index].spin);
}

/* Of up to `count` of a body's pieces, from `first` on. */
static tp_bounds bounds_of_pieces(const tp_world *world, uint32_t body, uint32_t first, uint32_t count) {
    tp_pose pose = world->bodies.poses[body];
    tp_bounds all = first != NONE ? NO_BOUNDS : (tp_bounds){pose.position, pose.position};
    for (uint32_t each = first; each != NONE && count-- > 0; each = world->pieces.nodes[each].next) {
        all = bounds_union(all, hull_bounds(hull_of_piece(world, each), pose));
    }
    return all;
}

tp_bounds tpi_body_bounds(const tp_world *world, uint32_t index) {
    return bounds_of_pieces(world, index, world->bodies.statuses[index].first_piece, UINT32_MAX);
}

tp_bounds tpi_shape_bounds(const tp_world *world, uint32_t index) {
    const shape_record *of = &world->shapes.records[index];
    return bounds_of_pieces(world, of->body, of->piece_count > 0 ? of->first_piece : NONE, of->piece_count);
}

tp_body_state tpi_body_state_of(const tp_world *world, uint32_t index) {
    const body_table *bodies = &world->bodies;
    uint32_t flags = flags_of(world, index);
    tpi_body_settle_mass(world, index);
    mass_data mass = type_of(world, index) == TP_DYNAMIC ? tpi_body_mass(world, index) : (mass_data){0};
    body_velocity last_step = tpi_step_velocity(world, index);
    return (tp_body_state){
        .tag = bodies->tags[index],
        .pose = bodies->poses[index],
        .angle = tpi_angle_of(bodies->poses[index].rotation),
        .velocity = velocity_of(world, index),
        .spin = bodies->velocities[index].spin,
        .center = center_of(world, index),
        .mass = mass.mass > 0 ? mass.mass : INFINITY,
        .inertia = mass.inertia > 0 ? mass.inertia : INFINITY,
        .type = type_of(world, index),
        .asleep = flags & BODY_ASLEEP,
        .enabled = !(flags & BODY_DISABLED),
        .grounded = flags & BODY_GROUNDED,
        .crushed = extra_of(world, index)->motion.crushed,
        .step_velocity = {last_step.x, last_step.y},
        .step_spin = last_step.spin,
    };
}
