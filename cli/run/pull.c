// A pull is an impulse rather than a joint, so it leaves nothing behind in the world, and works on every engine.
#include "run/state.h"

#include "geometry/plane.h"

static const float closing_seconds = 0.08f;     // the grip is given the speed that reaches the target in this time
static const float spin_seconds = 0.25f;        // the time constant of a held body's angular damping
static const float greatest_acceleration = 600; // in m/s^2; more would squeeze the body through what stops it

void pull_log_add(pull_log *log, hand_pull added) {
    while (log->count && ARRAY_LAST(log).step >= added.step) log->count--;
    ARRAY_PUSH(log, added);
}

static int by_step(const void *step, const void *logged) {
    int32_t wanted = *(const int32_t *)step, found = ((const hand_pull *)logged)->step;
    return (wanted > found) - (wanted < found);
}

// The impulse at `arm` from the centre of mass that changes that point's velocity by `change`.
static tp_vec2 impulse_for(const tp_body_state *body, tp_vec2 arm, tp_vec2 change) {
    tp_vec2 lever = tp_left_of(arm);
    float turning = tp_dot(lever, change) / (body->inertia / body->mass + tp_dot(arm, arm));
    return tp_mul(plane_along(change, lever, isfinite(turning) ? -turning : 0), body->mass);
}

tp_status pull_body(run *self, body_index held, tp_vec2 own_grip, tp_vec2 target) {
    tp_body_state body;
    backend_body_state(self->world, held, &body);
    if (body.type != TP_DYNAMIC || !body.enabled) return TP_OK;
    float dt = (float)self->progress.dt;
    tp_vec2 grip = tp_to_world(body.pose, own_grip), arm = tp_sub(grip, body.center);
    tp_vec2 wanted = tp_mul(tp_sub(target, grip), 1 / fmaxf(closing_seconds, 2 * dt));
    tp_vec2 change = tp_sub(wanted, plane_along(body.velocity, tp_left_of(arm), body.spin));
    float most = greatest_acceleration * backend_get_settings(self->world).units_per_meter * dt;
    if (tp_length(change) > most) change = tp_mul(plane_unit(change), most);
    body_action tug = {.kind = ACTION_IMPULSE_AT, .vector = impulse_for(&body, arm, change), .point = grip};
    body_action brake = {.kind = ACTION_ANGULAR_IMPULSE,
                         .scalar = -body.inertia * body.spin * fminf(dt / spin_seconds, 0.5f)};
    tp_status status = isfinite(tug.vector.x + tug.vector.y) ? backend_act(self->world, held, &tug) : TP_OK;
    return status == TP_OK && isfinite(brake.scalar) ? backend_act(self->world, held, &brake) : status;
}

exit_status apply_hand(run *self, int32_t step) {
    const pull_log *log = self->options.hand ? &self->options.hand->pulls : NULL;
    const hand_pull *due =
        log && log->count ? bsearch(&step, log->items, log->count, sizeof *log->items, by_step) : NULL;
    if (!due || !backend_has_body(self->world, due->body)) return EXIT_OK;
    return check_engine(self, pull_body(self, due->body, due->grip, due->target), "pull at step %d", step);
}
