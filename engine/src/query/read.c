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

tp_body_def tpi_body_def_of(const tp_world *world, uint32_t index) {
    const body_table *bodies = &world->bodies;
    uint32_t flags = flags_of(world, index);
    return (tp_body_def){
        .tag = bodies->tags[index],
        .type = type_of(world, index),
        .position = bodies->poses[index].position,
        .angle = tpi_angle_of(bodies->poses[index].rotation),
        .velocity = velocity_of(world, index),
        .spin = bodies->velocities[index].spin,
        .scale = bodies->records[index].scale,
        .mass = bodies->records[index].given_mass,
        .inertia = bodies->records[index].given_inertia,
        .gravity_scale = bodies->loads[index].gravity_scale,
        .linear_damping = bodies->traits[index].linear_damping,
        .angular_damping = bodies->traits[index].angular_damping,
        .character = extra_of(world, index)->character,
        .fixed_rotation = flags & BODY_FIXED_ROTATION,
        .bullet = flags & BODY_BULLET,
        .can_sleep = !(flags & BODY_SLEEPLESS),
        .asleep = flags & BODY_ASLEEP,
        .enabled = !(flags & BODY_DISABLED),
    };
}

tp_body_state tpi_body_state_of(const tp_world *world, uint32_t index) {
    const body_table *bodies = &world->bodies;
    uint32_t flags = flags_of(world, index);
    tpi_body_settle_mass(world, index);
    mass_data mass = type_of(world, index) == TP_DYNAMIC ? tpi_body_mass(world, index) : (mass_data){0};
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
    };
}

tp_shape_def tpi_shape_def_of(const tp_world *world, uint32_t index) {
    const shape_record *of = &world->shapes.records[index];
    return (tp_shape_def){
        .geometry = geometry_handle(world, world->geometries.records[of->geometry].was_inline ? NONE : of->geometry),
        .tag = of->tag,
        .filter = {.layer = of->layer, .mask = of->mask, .group = of->group},
        .material = {of->friction, of->restitution, of->friction_combine, of->restitution_combine,
                     .surface_speed = of->surface_speed},
        .offset = of->offset,
        .rotation = of->rotation,
        .density = of->density,
        .sensor = of->sensor,
        .one_way_normal = of->one_way_normal,
        .one_way = of->one_way,
        .sensor_events = of->sensor_events,
        .stay_events = of->stay_events,
    };
}

tp_joint_def tpi_joint_def_of(const tp_world *world, uint32_t index) {
    const joint_record *of = &world->joints.records[index];
    const joint_core *core = &world->joints.cores[index];
    const joint_settings *settings = settings_of_joint(world, index);
    vec2 nowhere = {0, 0};
    return (tp_joint_def){
        .tag = of->tag,
        .a = body_handle(world, core->body_a),
        .b = body_handle(world, core->body_b),
        .type = of->type,
        .anchor_a = core->anchor_a,
        .anchor_b = core->anchor_b,
        .axis = settings->axis,
        .groove = {of->type == TP_JOINT_GROOVE ? core->anchor_a : nowhere, settings->groove_end},
        .target = of->type == TP_JOINT_TARGET ? core->anchor_a : nowhere,
        .length = settings->length,
        .max_force = settings->max_force,
        .break_force = settings->break_force,
        .break_torque = settings->break_torque,
        .limits = settings->limits,
        .motor = settings->motor,
        .spring = settings->spring,
        .collide = of->collide,
    };
}

tp_joint_state tpi_joint_state_of(const tp_world *world, uint32_t index) {
    const joint_core *core = &world->joints.cores[index];
    uint32_t extra = world->joints.records[index].extra;
    const joint_extra *rest = &world->joint_extras.records[extra];
    tp_pose a = world->bodies.poses[core->body_a];
    tp_pose b = world->bodies.poses[core->body_b];
    tp_joint_state state = {.anchor_a = to_world(a, core->anchor_a), .anchor_b = to_world(b, core->anchor_b)};
    vec2 apart = sub(state.anchor_b, state.anchor_a);
    state.force = extra != NONE ? rest->loads.force : (vec2){core->forces[AXIS_ALONG], core->forces[AXIS_ACROSS]};
    state.torque = rest->loads.torque;
    state.angle = tpi_unwind(tpi_angle_of(rotation_between(core->reference, rotation_between(a.rotation, b.rotation))),
                             core->angle);
    state.translation = dot(rotate(a.rotation, rest->settings.direction), apart) - rest->settings.rest;
    state.length = length(apart);
    return state;
}
