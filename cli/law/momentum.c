// Part of Energy: bodies that nothing outside acts on keep their momentum and their angular momentum.
#include "law/check.h"

// Shares of the sum of the bodies' own amounts. Equal and opposite impulses keep momentum to rounding. Angular momentum
// gets half of the share that energy may lose, since energy goes with its square.
static const double LINEAR_SHARE = 0.01, ANGULAR_SHARE = 0.05;

typedef struct momentum_sum {
    double mass, x, y, angular;           // the last is about the centre of mass
    double linear_size, angular_size;     // sums of magnitudes
    double unseen_linear, unseen_angular; // at the speed that counts as rest, and with levers that are visibly off
} momentum_sum;

// Of this stretch of steps in which nothing outside acted.
typedef struct momentum_state {
    double x, y, linear_allowed, held; // `held` is the most that joints which break can have passed on
    double angular, angular_allowed;
} momentum_state;

static void add_angular(momentum_sum *sum, const observer *seen, const tp_body_state *state, const double center[2]) {
    double x = state->center.x - center[0], y = state->center.y - center[1];
    double vx = state->velocity.x - sum->x / sum->mass, vy = state->velocity.y - sum->y / sum->mass;
    double orbit = state->mass * (x * vy - y * vx), inertia = turning_inertia(state);
    sum->angular += orbit + inertia * state->spin;
    sum->angular_size += fabs(orbit) + inertia * fabsf(state->spin);
    sum->unseen_angular +=
        inertia * seen->settings.sleep_spin +
        state->mass * (sqrt(x * x + y * y) * seen->settings.sleep_speed + sqrt(vx * vx + vy * vy) * seen->visible);
}

static momentum_sum sum_momentum(const observer *seen, bool after) {
    momentum_sum sum = {0};
    double center[2] = {0};
    for (const seen_body *body = seen->bodies; body < seen->bodies + seen->body_count; body++) {
        const tp_body_state *state = after ? &body->after : &body->before;
        if (!is_dynamic(body)) continue;
        sum.mass += state->mass;
        sum.x += (double)state->mass * state->velocity.x;
        sum.y += (double)state->mass * state->velocity.y;
        sum.linear_size += state->mass * tp_length(state->velocity);
        center[0] += (double)state->mass * state->center.x;
        center[1] += (double)state->mass * state->center.y;
    }
    sum.unseen_linear = sum.mass * seen->settings.sleep_speed;
    center[0] /= sum.mass;
    center[1] /= sum.mass;
    for (const seen_body *body = seen->bodies; body < seen->bodies + seen->body_count; body++)
        if (is_dynamic(body)) add_angular(&sum, seen, after ? &body->after : &body->before, center);
    return sum;
}

// The most force that joints can bring in from outside.
static double outside_hold(const observer *seen) {
    double force = 0;
    for (const seen_joint *joint = seen->joints; joint < seen->joints + seen->joint_count; joint++) {
        if (joint->present && (joint->def.type == TP_JOINT_PULLEY || joint->def.type == TP_JOINT_GEAR)) return INFINITY;
        if (!joint->present ||
            (joint->a != NO_BODY && is_dynamic(&seen->bodies[joint->a]) && is_dynamic(&seen->bodies[joint->b])))
            continue;
        force += joint->def.break_force > 0 ? joint->def.break_force : INFINITY;
    }
    return force;
}

static bool is_closed(const observer *seen, bool *can_turn) {
    bool closed = !seen->grounded && !seen->driven && !seen->actions.count;
    bool has_gravity = tp_length(seen->settings.gravity) > 0;
    for (const seen_body *body = seen->bodies; body < seen->bodies + seen->body_count; body++) {
        if (!is_dynamic(body)) continue;
        closed &= body->def.linear_damping == 0 && !body->def.lock_x && !body->def.lock_y && !is_capped(seen, body) &&
                  (!has_gravity || (body->def.gravity_scale == 1 && !body->def.asleep));
        *can_turn &= body->def.angular_damping == 0 && isfinite(body->after.inertia);
    }
    return closed;
}

static void watch(void *state, const observer *seen, law_verdict *verdict) {
    momentum_state *self = state;
    double hold = outside_hold(seen);
    bool can_turn = hold == 0 && fmaxf(seen->overlap.allowed, seen->gap.allowed) < seen->visible / 2;
    if (isinf(hold) || !is_closed(seen, &can_turn)) {
        *self = (momentum_state){0};
        return;
    }
    momentum_sum before = sum_momentum(seen, false), after = sum_momentum(seen, true);
    self->x += after.x - before.x - after.mass * seen->settings.gravity.x * seen->dt;
    self->y += after.y - before.y - after.mass * seen->settings.gravity.y * seen->dt;
    self->held += hold * seen->dt;
    self->linear_allowed =
        fmax(self->linear_allowed, before.unseen_linear + LINEAR_SHARE * fmax(before.linear_size, after.linear_size));
    double drift = sqrt(self->x * self->x + self->y * self->y), allowed = self->linear_allowed + self->held;
    if (drift > allowed)
        accuse(verdict, self->held > 0 ? "break" : "momentum", seen->step,
               "momentum changes by %s, and %s is allowed%s", BRIEF(drift), BRIEF(allowed),
               self->held > 0 ? ", with all that joints can pass on before they break" : "");
    self->angular = can_turn ? self->angular + after.angular - before.angular : 0;
    self->angular_allowed =
        fmax(self->angular_allowed, fmax(before.unseen_angular, after.unseen_angular) +
                                        ANGULAR_SHARE * fmax(before.angular_size, after.angular_size));
    if (fabs(self->angular) > self->angular_allowed)
        accuse(verdict, "spin", seen->step, "angular momentum changes by %s, and %s is allowed", BRIEF(self->angular),
               BRIEF(self->angular_allowed));
}

const law_check momentum_check = {LAW_ENERGY, sizeof(momentum_state), .watch = watch};
