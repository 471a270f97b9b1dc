/* Characters ride what they stand on. A ride is planned as a move_to, so the solver and sensors see it as they would
 * any kinematic motion. Where a dynamic body ends is not known until the solve, so its riders are put right after it.
 */
#include "step/workspace.h"

#include "edit/edit.h"

enum { TALLEST_PILE = 8 }; /* of characters on characters */

static tp_pose guessed_pose(const workspace *ws, uint32_t body) {
    const tp_world *world = ws->world;
    quad velocity = world->bodies.velocities[body];
    bool is_still = velocity.w > 0; /* a rider that moved with it would keep it from sleeping */
    motion path = {world->bodies.poses[body], local_center_of(world, body), {velocity.x, velocity.y}, velocity.z};
    return is_still ? path.start : motion_pose(&path, ws->dt);
}

static tp_pose planned_pose(workspace *ws, uint32_t body, uint32_t pile) {
    tp_world *world = ws->world;
    tp_pose start = world->bodies.poses[body];
    if (body_home(world, body) != HOME_KINEMATIC) {
        return body_home(world, body) == HOME_AWAKE ? guessed_pose(ws, body) : start;
    }
    uint32_t ground = pile < TALLEST_PILE ? ridden_piece(world, body) : NONE;
    if (ground == NONE) {
        return flags_of(world, body) & BODY_TARGETED ? extra_of(world, body)->target : kinematic_coast(ws, body, start);
    }
    uint32_t under = world->pieces.records[ground].body;
    ride taken = {body,
                  ground,
                  start,
                  world->bodies.poses[under],
                  planned_pose(ws, under, pile + 1),
                  ws->dt,
                  .is_guess = type_of(world, under) == TP_DYNAMIC};
    return kinematic_coast(ws, body, (tp_pose){ride_end(world, &taken), start.rotation});
}

tp_status plan_rides(workspace *ws) {
    tp_world *world = ws->world;
    for (uint32_t i = 0; ws->dt > 0 && i < world->kinematic.count; i++) {
        uint32_t body = world->kinematic.items[i];
        if (!(flags_of(world, body) & BODY_GROUNDED) || ridden_piece(world, body) == NONE) {
            continue;
        }
        tp_pose end = planned_pose(ws, body, 0);
        if (is_finite_pose(end) && !same_pose(end, kinematic_coast(ws, body, world->bodies.poses[body]))) {
            edit_extra(world, body)->target = end;
            edit_status(world, body)->flags |= BODY_TARGETED;
        }
    }
    return TP_OK;
}

static void finish_ride(workspace *ws, uint32_t body, uint32_t ground) {
    tp_world *world = ws->world;
    body_table *bodies = &world->bodies;
    uint32_t under = world->pieces.records[ground].body;
    ride taken = {body, ground, bodies->last_poses[body], bodies->last_poses[under], bodies->poses[under], ws->dt};
    body_place(world, body, kinematic_coast(ws, body, (tp_pose){ride_end(world, &taken), taken.start.rotation}));
    bodies->last_poses[body] = taken.start;
    if (bodies->velocities[under].w == 0) {
        vec2 shift = sub(bodies->poses[body].position, taken.start.position);
        bodies->moves[body].x = shift.x;
        bodies->moves[body].y = shift.y;
    }
}

tp_status finish_rides(workspace *ws) {
    const tp_world *world = ws->world;
    for (uint32_t i = 0; ws->moved && i < world->kinematic.count; i++) {
        uint32_t body = world->kinematic.items[i];
        uint32_t ground = flags_of(world, body) & BODY_GROUNDED ? ridden_piece(world, body) : NONE;
        if (ground != NONE && body_home(world, world->pieces.records[ground].body) == HOME_AWAKE) {
            finish_ride(ws, body, ground);
        }
    }
    return TP_OK;
}
