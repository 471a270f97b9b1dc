// A pull is an impulse rather than a joint, so it leaves nothing behind in the world, and works on every engine.
#include "recording/pull.h"

#include "geometry/plane.h"

static const float closing_seconds = 0.08f;     // the grip is given the speed that reaches the target in this time
static const float spin_seconds = 0.25f;        // the time constant of a held body's angular damping
static const float greatest_acceleration = 600; // in m/s^2; more would squeeze the body through what stops it

void pull_log_add(pull_log *log, pull added) {
    while (log->count && ARRAY_LAST(log).step >= added.step) log->count--;
    ARRAY_PUSH(log, added);
}

static int by_step(const void *step, const void *logged) {
    int32_t wanted = *(const int32_t *)step, found = ((const pull *)logged)->step;
    return (wanted > found) - (wanted < found);
}

// The impulse at `arm` from the centre of mass that changes that point's velocity by `change`.
static tp_vec2 impulse_for(const tp_body_state *body, tp_vec2 arm, tp_vec2 change) {
    tp_vec2 lever = plane_left(arm);
    float turning = plane_dot(lever, change) / (body->inertia / body->mass + plane_dot(arm, arm));
    return plane_scale(plane_along(change, lever, isfinite(turning) ? -turning : 0), body->mass);
}

static void apply(const pull *due, backend_world *world, float dt) {
    tp_body_state body;
    backend_body_state(world, due->body, &body);
    if (body.type != TP_DYNAMIC) return;
    tp_vec2 grip = plane_place(body.pose, due->grip), arm = plane_subtract(grip, body.center);
    tp_vec2 wanted = plane_scale(plane_subtract(due->target, grip), 1 / fmaxf(closing_seconds, 2 * dt));
    tp_vec2 change = plane_subtract(wanted, plane_along(body.velocity, plane_left(arm), body.spin));
    float most = greatest_acceleration * backend_get_settings(world).units_per_meter * dt;
    if (plane_length(change) > most) change = plane_scale(plane_unit(change), most);
    body_action tug = {.kind = ACTION_IMPULSE_AT, .vector = impulse_for(&body, arm, change), .point = grip};
    body_action brake = {.kind = ACTION_ANGULAR_IMPULSE,
                         .scalar = -body.inertia * body.spin * fminf(dt / spin_seconds, 0.5f)};
    backend_act(world, due->body, &tug);
    if (isfinite(brake.scalar)) backend_act(world, due->body, &brake);
}

void pull_log_apply(const pull_log *log, run *pulled) {
    int32_t step = run_step_number(pulled) + 1;
    const pull *due = log->count ? bsearch(&step, log->items, log->count, sizeof *log->items, by_step) : NULL;
    if (due && backend_has_body(run_world(pulled), due->body))
        apply(due, run_world(pulled), (float)run_scenario(pulled)->world.dt);
}
