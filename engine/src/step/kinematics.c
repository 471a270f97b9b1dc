/* Kinematic bodies move as they are told. Every group reads their slots, so they move after all groups. */
#include "step/workspace.h"

bool kinematic_is_moving(const tp_world *world, uint32_t body) {
    quad velocity = world->bodies.velocities[body];
    if (flags_of(world, body) & BODY_TARGETED) {
        return !same_pose(extra_of(world, body)->target, world->bodies.poses[body]);
    }
    return velocity.x != 0 || velocity.y != 0 || velocity.z != 0;
}

static quad capped_velocity(const workspace *ws, uint32_t body) {
    quad given = ws->world->bodies.velocities[body];
    vec2 velocity = {given.x, given.y};
    float most = ws->tuning.max_speed;
    velocity = length(velocity) > most ? mul(unit_or(velocity, velocity), most) : velocity;
    return (quad){velocity.x, velocity.y, clampf(given.z, -ws->tuning.max_spin, ws->tuning.max_spin), 0};
}

static quad move_by_velocity(const workspace *ws, uint32_t body) {
    float reach = ws->world->bodies.drags[body].z;
    quad velocity = capped_velocity(ws, body);
    quad move = {velocity.x * ws->dt, velocity.y * ws->dt, velocity.z * ws->dt, reach};
    vec2 end = add(ws->world->bodies.poses[body].position, (vec2){move.x, move.y});
    return fabsf(end.x) + fabsf(end.y) < FAR ? move : (quad){.w = reach};
}

static quad planned_move(const workspace *ws, uint32_t body) {
    const tp_world *world = ws->world;
    float reach = world->bodies.drags[body].z;
    if (ws->dt > 0 && (flags_of(world, body) & BODY_TARGETED)) {
        tp_pose from = world->bodies.poses[body];
        tp_pose to = extra_of(world, body)->target;
        vec2 shift = sub(to.position, from.position);
        return (quad){shift.x, shift.y, angle_of(rotation_between(from.rotation, to.rotation)), reach};
    }
    return move_by_velocity(ws, body);
}

void forecast_kinematic(workspace *ws, uint32_t body) {
    body_table *bodies = &ws->world->bodies;
    quad before = bodies->forecasts[body];
    quad ahead = bodies->forecasts[body] = planned_move(ws, body);
    bodies->statuses[body].slack -= travel((quad){ahead.x - before.x, ahead.y - before.y, ahead.z - before.z, ahead.w});
    if (bodies->statuses[body].slack < 0) {
        cover_body(ws, body);
    }
}

void load_kinematics(workspace *ws) {
    const tp_world *world = ws->world;
    const solver *with = &ws->slots.view;
    for (uint32_t i = 0; i < world->kinematic.count; i++) {
        uint32_t body = world->kinematic.items[i];
        uint32_t slot = with->slots[body];
        quad ahead = world->bodies.forecasts[body];
        with->velocities[slot] = with->free_velocities[slot] =
            (quad){ahead.x / ws->dt, ahead.y / ws->dt, ahead.z / ws->dt, 0};
        with->deltas[slot] = with->accelerations[slot] = with->masses[slot] = (quad){0};
    }
}

static tp_pose pose_after(tp_pose start, quad move) {
    tp_pose pose = motion_pose(&(motion){start, {0, 0}, {move.x, move.y}, move.z}, 1);
    if (move.z != 0) {
        vec2 unit = unit_or((vec2){pose.rotation.cos, pose.rotation.sin}, (vec2){1, 0});
        pose.rotation = (tp_rotation){unit.x, unit.y};
    }
    return pose;
}

tp_pose kinematic_coast(const workspace *ws, uint32_t body, tp_pose start) {
    return pose_after(start, move_by_velocity(ws, body));
}

static void apply_caps(workspace *ws, uint32_t body) {
    quad *kept = &ws->world->bodies.velocities[body];
    quad velocity = capped_velocity(ws, body);
    tally(ws, 0, TP_COUNTER_SPEED_CLAMPS, velocity.x != kept->x || velocity.y != kept->y);
    tally(ws, 0, TP_COUNTER_SPIN_CLAMPS, velocity.z != kept->z);
    *kept = velocity;
}

static void move_kinematic(workspace *ws, uint32_t body) {
    body_table *bodies = &ws->world->bodies;
    body_status *status = &bodies->statuses[body];
    tp_pose start = bodies->last_poses[body] = bodies->poses[body];
    quad move = bodies->forecasts[body];
    bodies->poses[body] = status->flags & BODY_TARGETED ? extra_of(ws->world, body)->target : pose_after(start, move);
    vec2 shift = sub(bodies->poses[body].position, start.position);
    bodies->moves[body] = (quad){shift.x, shift.y, move.z, move.w};
    status->slack -= travel(bodies->moves[body]);
    status->flags &= ~(uint32_t)BODY_TARGETED;
    apply_caps(ws, body);
}

void move_kinematics(workspace *ws) {
    for (uint32_t i = 0; i < ws->world->kinematic.count; i++) {
        move_kinematic(ws, ws->world->kinematic.items[i]);
    }
}
