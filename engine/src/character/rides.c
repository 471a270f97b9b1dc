/* Characters ride what they stand on. A ride is planned as a move_to, so the solver and sensors see it as they would
 * any kinematic motion. Where a dynamic body ends is not known until the solve, so its riders are put right after it.
 */
#include "character/controller.h"

enum { TALLEST_PILE = 8 }; /* of characters on characters */

static tp_pose guessed_pose(const step_context *step, uint32_t body) {
    const tp_world *world = step->world;
    body_velocity velocity = world->bodies.velocities[body];
    bool is_still = velocity.sleep_time > 0; /* a rider that moved with it would keep it from sleeping */
    rigid_motion path = {
        world->bodies.poses[body], local_center_of(world, body), {velocity.x, velocity.y}, velocity.spin};
    return is_still ? path.start : tpi_motion_pose(&path, step->dt);
}

static tp_pose planned_pose(step_context *step, uint32_t body, uint32_t pile) {
    tp_world *world = step->world;
    tp_pose start = world->bodies.poses[body];
    if (set_of_body(world, body) != SET_KINEMATIC) {
        return set_of_body(world, body) == SET_AWAKE ? guessed_pose(step, body) : start;
    }
    uint32_t ground = pile < TALLEST_PILE ? tpi_ridden_piece(world, body) : NONE;
    if (ground == NONE) {
        return flags_of(world, body) & BODY_TARGETED ? extra_of(world, body)->target
                                                     : tpi_kinematic_coast(step, body, start);
    }
    uint32_t under = world->pieces.records[ground].body;
    ride taken = {body,
                  ground,
                  start,
                  world->bodies.poses[under],
                  planned_pose(step, under, pile + 1),
                  step->dt,
                  .is_guess = type_of(world, under) == TP_DYNAMIC};
    return tpi_kinematic_coast(step, body, (tp_pose){tpi_ride_end(world, &taken), start.rotation});
}

tp_status tpi_plan_rides(step_context *step) {
    tp_world *world = step->world;
    for (uint32_t i = 0; step->dt > 0 && i < world->kinematic.count; i++) {
        uint32_t body = world->kinematic.items[i];
        if (!(flags_of(world, body) & BODY_GROUNDED) || tpi_ridden_piece(world, body) == NONE) {
            continue;
        }
        tp_pose end = planned_pose(step, body, 0);
        if (is_finite_pose(end) && !same_pose(end, tpi_kinematic_coast(step, body, world->bodies.poses[body]))) {
            edit_extra(world, body)->target = end;
            edit_status(world, body)->flags |= BODY_TARGETED;
        }
    }
    return TP_OK;
}

static tp_status finish_ride(step_context *step, uint32_t body, uint32_t ground) {
    tp_world *world = step->world;
    body_table *bodies = &world->bodies;
    uint32_t under = world->pieces.records[ground].body;
    ride taken = {body, ground, bodies->last_poses[body], bodies->last_poses[under], bodies->poses[under], step->dt};
    tpi_body_place(world, body,
                   tpi_kinematic_coast(step, body, (tp_pose){tpi_ride_end(world, &taken), taken.start.rotation}));
    bodies->last_poses[body] = taken.start;
    if (bodies->velocities[under].sleep_time == 0) {
        vec2 shift = sub(bodies->poses[body].position, taken.start.position);
        bodies->moves[body].x = shift.x;
        bodies->moves[body].y = shift.y;
    } else if (!same_pose(bodies->poses[body], taken.start)) { /* it makes no move event */
        TP_TRY(tpi_teleports_reserve(world, 1));
        tpi_teleports_add(world, body);
    }
    return TP_OK;
}

tp_status tpi_finish_rides(step_context *step) {
    const tp_world *world = step->world;
    for (uint32_t i = 0; step->moved && i < world->kinematic.count; i++) {
        uint32_t body = world->kinematic.items[i];
        uint32_t ground = flags_of(world, body) & BODY_GROUNDED ? tpi_ridden_piece(world, body) : NONE;
        if (ground != NONE && set_of_body(world, world->pieces.records[ground].body) == SET_AWAKE) {
            TP_TRY(finish_ride(step, body, ground));
        }
    }
    return TP_OK;
}
