// Energy: it never rises past what motors and scripts put in, and where nothing takes it, it stays.
#include "law/check.h"

#include "geometry/trigonometry.h"

// Shares of the most energy of motion that the scene has held. A gain of 5% is 2.5% in speed, and covers the ripple of
// a symplectic step. A loss is harder to see.
static const double GAIN_SHARE = 0.05, LOSS_SHARE = 0.1;
enum { BOUNCE_STEPS = 3 };              // between the impact that takes energy and the rebound that gives it back
static const float JERK_RADIANS = 0.1f; // by which a body's turn in a step may differ from its turn in the last
static const float JERK_SHARE = 0.5f;   // likewise, of the change in its velocity

typedef struct energy_sum {
    double motion; // kinetic, and in springs
    double whole;  // with gravity's potential
    double hidden; // the most that the other springs can hold, whose stiffness depends on what they carry
    double mass, weight;
} energy_sum;

typedef struct energy_state {
    double last;     // the whole energy after the last step
    double supplied; // in all; the levels below are net of it
    double recent[BOUNCE_STEPS];
    double ceiling, peak_since_ceiling, unseen;
    double reserve, reserve_until; // what closing an overlap or a gap that the script made may still release
    double kept, peak_since_kept;  // at the start of this stretch of lossless steps
    tp_vec2 changes[];             // of each body's velocity, in the last step
} energy_state;

static const tp_body_state *side_of(const seen_body *body, bool after) {
    return after ? &body->after : &body->before;
}

// The square of how far a spring is from rest, along its line and about its hinge.
static tp_vec2 strain_of(const tp_joint_def *def, const tp_joint_state *state) {
    float along = 0, about = 0;
    switch (def->type) {
    case TP_JOINT_HINGE: about = state->angle - def->spring.target; break;
    case TP_JOINT_SLIDER:
    case TP_JOINT_WHEEL: along = state->translation - def->spring.target; break;
    case TP_JOINT_ROPE: along = fmaxf(0, state->length - def->length); break;
    case TP_JOINT_TARGET: along = tp_length(tp_sub(state->anchor_b, def->target)); break;
    case TP_JOINT_MOTOR:
    case TP_JOINT_WELD: along = state->length, about = state->angle; break;
    default: along = state->length - def->length; break;
    }
    return (tp_vec2){along * along, about * about};
}

static void add_spring(energy_sum *sum, const observer *seen, const seen_joint *joint, bool after) {
    const tp_joint_def *def = &joint->def;
    tp_vec2 strain = strain_of(def, after ? &joint->after : &joint->before);
    bool is_block = def->type == TP_JOINT_WELD || def->type == TP_JOINT_TARGET || def->type == TP_JOINT_MOTOR;
    float hertz = fmaxf(def->spring.hertz, def->spring.angular_hertz);
    if (def->spring.hertz == 0) {
        double held = def->spring.stiffness * ((double)strain.x + strain.y) / 2;
        *(is_block ? &sum->hidden : &sum->motion) += held;
    }
    if (hertz == 0) return;
    // A joint feels no more than its lighter body.
    const tp_body_state *b = &seen->bodies[joint->b].after,
                        *a = joint->a == NO_BODY ? b : &seen->bodies[joint->a].after;
    double omega = 2 * PI * hertz, inertia = fminf(a->inertia, b->inertia);
    sum->hidden +=
        omega * omega * (fminf(a->mass, b->mass) * strain.x + (isfinite(inertia) ? inertia : 0) * strain.y) / 2;
}

static energy_sum sum_energy(const observer *seen, bool after) {
    energy_sum sum = {0};
    tp_vec2 gravity = seen->settings.gravity;
    for (body_index i = 0; i < seen->body_count; i++) {
        const seen_body *body = &seen->bodies[i];
        if (!is_dynamic(body)) continue;
        const tp_body_state *state = side_of(body, after);
        double mass = state->mass, pull = mass * body->def.gravity_scale;
        sum.motion +=
            (mass * tp_dot(state->velocity, state->velocity) + turning_inertia(state) * state->spin * state->spin) / 2;
        sum.whole -= pull * ((double)gravity.x * state->center.x + (double)gravity.y * state->center.y);
        sum.mass += mass;
        sum.weight += fabs(pull) * tp_length(gravity);
    }
    for (joint_index i = 0; i < seen->joint_count; i++) {
        const seen_joint *joint = &seen->joints[i];
        if (joint->present && joint->def.spring.enabled) add_spring(&sum, seen, joint, after);
    }
    sum.whole += sum.motion;
    return sum;
}

// A motor pushes forward only while it is slower than it seeks, so its power is at most its force times that speed.
static double most_work(const observer *seen) {
    double power = 0;
    for (joint_index i = 0; i < seen->joint_count; i++) {
        const tp_joint_def *def = &seen->joints[i].def;
        if (!seen->joints[i].present) continue;
        if (def->motor.enabled) power += (double)def->motor.max_force * fabsf(def->motor.speed);
        power += (double)def->max_force * tp_length(def->velocity) + (double)def->max_torque * fabsf(def->spin);
    }
    for (size_t i = 0; i < seen->actions.count; i++) {
        const body_action *action = &seen->actions.items[i].action;
        const seen_body *body = &seen->bodies[seen->actions.items[i].body];
        double spin = fmaxf(fabsf(body->before.spin), fabsf(body->after.spin));
        double lever = action->kind == ACTION_FORCE_AT ? tp_length(tp_sub(action->point, body->before.center)) : 0;
        if (action->kind == ACTION_TORQUE) power += fabsf(action->scalar) * spin;
        if (action->kind == ACTION_FORCE || action->kind == ACTION_FORCE_AT)
            power += tp_length(action->vector) * (peak_speed(body) + spin * lever);
    }
    return power * seen->dt;
}

// Closing it may lift everything by as much. An overlap closes at the push speed, and a joint in one step at most.
static void keep_reserve(energy_state *self, const observer *seen, const energy_sum *sum) {
    if (seen->time > self->reserve_until) self->reserve = 0;
    double size = seen->overlap.made + seen->gap.made, speed = seen->gap.made / seen->dt;
    if (size == 0) return;
    if (seen->overlap.made > seen->visible / 2) speed += seen->settings.push_speed;
    double reserve = sum->weight * size + sum->mass * speed * speed / 2;
    self->reserve += reserve;
    self->ceiling += reserve;
    self->reserve_until = fmax(seen->overlap.until, seen->gap.until);
}

// All of the scene lifted by the least visible height, and moving at the speed that counts as rest.
static double unseen_energy(const observer *seen, const energy_sum *sum) {
    double speed = seen->settings.sleep_speed;
    return sum->weight * seen->visible + sum->mass * speed * speed / 2;
}

static body_index greatest_gainer(const observer *seen) {
    body_index found = 0;
    double most = -INFINITY;
    for (body_index i = 0; i < seen->body_count; i++) {
        const seen_body *body = &seen->bodies[i];
        double speed = point_speed(&body->after, body->outline.reach), held = body->after.mass * speed * speed;
        if (is_dynamic(body) && !(held <= most)) found = i, most = held;
    }
    return found;
}

static void judge_gain(energy_state *self, const observer *seen, const energy_sum *after, law_verdict *verdict) {
    double level = after->whole - self->supplied, highest = level;
    self->recent[seen->step % BOUNCE_STEPS] = level;
    for (int i = 0; i < BOUNCE_STEPS; i++) highest = fmax(highest, self->recent[i]);
    self->peak_since_ceiling = fmax(self->peak_since_ceiling, after->motion);
    self->unseen = after->mass > 0 ? unseen_energy(seen, after) : self->unseen; // the last body may have been frozen
    double allowed = self->unseen + GAIN_SHARE * self->peak_since_ceiling;
    if (!(level - self->ceiling <= allowed))
        accuse(verdict, "gain", seen->step,
               "energy rises by %s more than was put in, and %s is allowed; %s has the most",
               BRIEF(level - self->ceiling), BRIEF(allowed), name_of(seen, greatest_gainer(seen)));
    // What was allowed an instant ago still is, so the allowance starts afresh only from well below.
    if (highest + self->reserve < self->ceiling - GAIN_SHARE * self->peak_since_ceiling / 2) {
        self->ceiling = highest + self->reserve;
        self->peak_since_ceiling = after->motion;
    }
}

static bool is_lossless_joint(const seen_joint *joint) {
    const tp_joint_def *def = &joint->def;
    bool has_stops = def->limits.enabled || def->type == TP_JOINT_GROOVE || def->type == TP_JOINT_ROPE ||
                     def->type == TP_JOINT_PULLEY;
    bool damps =
        def->spring.enabled && (def->spring.hertz > 0 || def->spring.damping > 0 || def->type == TP_JOINT_WELD);
    return !has_stops && !damps && !def->motor.enabled && !joint->broke && def->type != TP_JOINT_TARGET &&
           def->type != TP_JOINT_MOTOR;
}

// A whip's crack, or a spring that is too stiff for the step.
static bool is_jerked(const observer *seen, const seen_body *body, tp_vec2 change, tp_vec2 last_change) {
    float unsteady = tp_length(tp_sub(change, last_change));
    return fabsf(body->after.spin - body->before.spin) * seen->dt > JERK_RADIANS ||
           (unsteady * seen->dt > seen->visible / 2 && unsteady > JERK_SHARE * tp_length(change));
}

static bool is_lossless_step(energy_state *self, const observer *seen) {
    const tp_settings *settings = &seen->settings;
    bool lossless = !seen->edited && !seen->actions.count && !seen->driven && self->reserve == 0;
    // Under gravity bodies lie on each other, and a blow to a pile has no one right answer.
    bool elastic = settings->restitution_threshold == 0 && tp_length(settings->gravity) == 0;
    for (joint_index i = 0; i < seen->joint_count; i++)
        lossless &= !seen->joints[i].present || is_lossless_joint(&seen->joints[i]);
    for (body_index i = 0; i < seen->body_count; i++) {
        const seen_body *body = &seen->bodies[i];
        elastic &= !body->present || body->outline.is_lossless;
        if (!is_dynamic(body)) continue;
        tp_vec2 change = tp_sub(body->after.velocity, body->before.velocity);
        lossless &=
            body->def.linear_damping == 0 && body->def.angular_damping == 0 && !is_capped(seen, body) &&
            (body->first_joint == NO_JOINT || seen->touching || !is_jerked(seen, body, change, self->changes[i]));
        self->changes[i] = change;
    }
    return lossless && (!seen->touching || elastic);
}

// Lossy steps are written off, so that a loss between them still adds up.
static void judge_loss(energy_state *self, const observer *seen, const energy_sum *after, law_verdict *verdict) {
    if (!is_lossless_step(self, seen)) self->kept += after->whole - self->last;
    self->peak_since_kept = fmax(self->peak_since_kept, after->motion);
    double allowed = unseen_energy(seen, after) + LOSS_SHARE * self->peak_since_kept;
    if (self->kept - after->whole > allowed && !seen->touching)
        accuse(verdict, "loss", seen->step, "energy falls by %s with nothing to take it, and %s is allowed",
               BRIEF(self->kept - after->whole), BRIEF(allowed));
}

static void judge_finite(const observer *seen, law_verdict *verdict) {
    for (body_index i = 0; i < seen->body_count; i++) {
        const seen_body *body = &seen->bodies[i];
        if (body->present && (!body->after.enabled || !isfinite(distance_between(&body->before, &body->after, 1))))
            accuse(verdict, "gain", seen->step, "the state of %s is no longer finite", name_of(seen, i));
    }
}

static void watch(void *state, const observer *seen, law_verdict *verdict) {
    energy_state *self = state;
    energy_sum before = sum_energy(seen, false), after = sum_energy(seen, true);
    double work = most_work(seen) + fmax(0, before.hidden - after.hidden), rise = fmax(0, after.whole - before.whole);
    bool is_unbounded = seen->driven || seen->forced;
    self->supplied += before.whole - self->last + (is_unbounded ? rise : work);
    self->peak_since_ceiling = fmax(self->peak_since_ceiling, before.motion);
    self->peak_since_kept = fmax(self->peak_since_kept, before.motion);
    verdict->tested |= after.mass > 0 && !is_unbounded;
    judge_finite(seen, verdict);
    keep_reserve(self, seen, &after);
    judge_gain(self, seen, &after, verdict);
    judge_loss(self, seen, &after, verdict);
    self->last = after.whole;
}

const law_check energy_check = {LAW_ENERGY, sizeof(energy_state), sizeof(tp_vec2), watch};
