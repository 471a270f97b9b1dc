/* Kinematic bodies move as they are told. Every group reads their slots, so they move after all groups. */
#include "solver/slots.h"

void tpi_load_kinematics(const solver *with) {
    step_context *step = with->step;
    const tp_world *world = step->world;
    for (uint32_t i = 0; i < world->kinematic.count; i++) {
        uint32_t body = world->kinematic.items[i];
        uint32_t slot = with->slots[body];
        displacement ahead = world->bodies.forecasts[body];
        with->velocities[slot] = with->free_velocities[slot] =
            (quad){ahead.x / step->dt, ahead.y / step->dt, ahead.angle / step->dt, 0};
        step->solved.start_velocities.items[slot] =
            (body_velocity){ahead.x / step->dt, ahead.y / step->dt, ahead.angle / step->dt};
        with->deltas[slot] = with->accelerations[slot] = with->inverse_masses[slot] = (quad){0};
    }
}

static void apply_caps(step_context *step, uint32_t body) {
    body_velocity *kept = &step->world->bodies.velocities[body];
    body_velocity velocity = tpi_capped_velocity(step, body);
    tally(step, 0, TP_COUNTER_SPEED_CLAMPS, velocity.x != kept->x || velocity.y != kept->y);
    tally(step, 0, TP_COUNTER_SPIN_CLAMPS, velocity.spin != kept->spin);
    *kept = velocity;
}

static void move_kinematic(step_context *step, uint32_t body) {
    body_table *bodies = &step->world->bodies;
    body_status *status = &bodies->statuses[body];
    tp_pose start = bodies->last_poses[body] = bodies->poses[body];
    displacement move = bodies->forecasts[body];
    bool arrives = (status->flags & BODY_TARGETED) && is_last_slice(step);
    vec2 *carry = &bodies->carries[body].position;
    vec2 whole = add((vec2){move.x, move.y}, *carry);
    bodies->poses[body] = arrives ? extra_of(step->world, body)->target
                                  : tpi_pose_after(start, (displacement){whole.x, whole.y, move.angle});
    vec2 shift = sub(bodies->poses[body].position, start.position);
    bodies->moves[body] = (displacement){shift.x, shift.y, move.angle, move.max_extent};
    status->bounds_margin -= travel(bodies->moves[body]);
    *carry = arrives ? (vec2){0, 0} : sub(whole, shift);
    status->flags &= ~(uint32_t)(arrives ? BODY_TARGETED : 0);
    apply_caps(step, body);
}

void tpi_move_kinematics(step_context *step) {
    for (uint32_t i = 0; i < step->world->kinematic.count; i++) {
        move_kinematic(step, step->world->kinematic.items[i]);
    }
}
