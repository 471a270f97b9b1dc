#include "run/reading.h"

#include "run/measure.h"

#include <math.h>

static double magnitude(double x, double y) {
    return sqrt(x * x + y * y);
}

void read_body_quantities(const run *self, body_index body, body_index other, double *values) {
    tp_body_state state, base = {0};
    backend_body_state(run_world(self), body, &state);
    if (other != NO_BODY) backend_body_state(run_world(self), other, &base);
    tp_vec2 position = state.pose.position, start = run_scenario(self)->bodies.items[body].def.position;
    values[Q_X] = (double)position.x - base.pose.position.x;
    values[Q_Y] = (double)position.y - base.pose.position.y;
    values[Q_VX] = (double)state.velocity.x - base.velocity.x;
    values[Q_VY] = (double)state.velocity.y - base.velocity.y;
    values[Q_DISTANCE] = magnitude(values[Q_X], values[Q_Y]);
    values[Q_SPEED] = magnitude(state.velocity.x, state.velocity.y);
    values[Q_MOVED] = magnitude((double)position.x - start.x, (double)position.y - start.y);
    values[Q_SPIN] = state.spin;
    values[Q_ANGLE] = state.angle;
    values[Q_MASS] = state.mass;
    values[Q_INERTIA] = state.inertia;
    values[Q_ANGULAR_MOMENTUM] = angular_momentum_of(&state, &base);
    values[Q_ASLEEP] = state.asleep;
    values[Q_GROUNDED] = state.grounded;
    values[Q_CRUSHED] = state.crushed;
    values[Q_STEP_VX] = (double)state.step_velocity.x - base.step_velocity.x;
    values[Q_STEP_VY] = (double)state.step_velocity.y - base.step_velocity.y;
}

void read_joint_quantities(const run *self, joint_index joint, double *values) {
    tp_joint_state state;
    backend_joint_state(run_world(self), joint, &state);
    values[Q_ERROR] = measure_joint_error(self, joint);
    values[Q_ANGLE] = state.angle;
    values[Q_TRANSLATION] = state.translation;
    values[Q_LENGTH] = state.length;
    values[Q_FORCE] = magnitude(state.force.x, state.force.y);
    values[Q_TORQUE] = fabsf(state.torque);
    values[Q_SPIN] = state.spin;
    values[Q_SPEED] = state.speed;
    values[Q_MOTOR_FORCE] = state.motor_force;
}

void read_world_quantities(const run *self, quantity_set wanted, double *values) {
    if (wanted & QUANTITY_BIT(Q_PENETRATION)) values[Q_PENETRATION] = measure_penetration(self);
    if (!(wanted & ~(QUANTITY_BIT(Q_PENETRATION) | QUANTITY_BIT(Q_STEP) | QUANTITY_BIT(Q_TIME)))) return;
    world_totals totals = measure_totals(self);
    values[Q_ENERGY] = totals.energy;
    values[Q_KINETIC_ENERGY] = totals.kinetic_energy;
    values[Q_MOMENTUM_X] = totals.momentum_x;
    values[Q_MOMENTUM_Y] = totals.momentum_y;
    values[Q_ANGULAR_MOMENTUM] = totals.angular_momentum;
    values[Q_AWAKE] = totals.awake;
    values[Q_BODIES] = totals.bodies;
}

void read_hit_quantities(const query_hit *hit, double *values) {
    bool missed = hit->body == NO_BODY;
    values[Q_X] = missed ? NAN : hit->point.x;
    values[Q_Y] = missed ? NAN : hit->point.y;
    values[Q_DISTANCE] = missed ? NAN : hit->distance;
    values[Q_NORMAL_X] = missed ? NAN : hit->normal.x;
    values[Q_NORMAL_Y] = missed ? NAN : hit->normal.y;
}
