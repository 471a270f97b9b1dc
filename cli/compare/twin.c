#include "compare/twin.h"

#include "base/map.h"
#include "compare/sample.h"
#include "geometry/plane.h"

// In last places of a position. Rounding that merely adds up takes a million steps to walk this far.
static const float chaotic_error = 1000;

float last_place(float value, float least) {
    float size = fmaxf(fabsf(value), least);
    return nextafterf(size, INFINITY) - size;
}

// A twin that parts at the start has its bodies created one last place away, too.
twin twin_open(const scenario *setup, const run_options *running, uint64_t seed, int32_t first_step) {
    run_options nudging = *running;
    nudging.skip_expectations = true;
    nudging.nudged = first_step <= 1;
    return (twin){trace_simulate(setup, &nudging, (live_options){.every = MOST_STEPS}), seed, first_step};
}

static float nudged(float value, float least, uint64_t coin) {
    return coin & 1 ? value + last_place(value, least) : value - last_place(value, least);
}

// Setting a velocity restarts the body's wait for sleep, so a body that is slow enough to be waiting is left alone.
static void nudge_velocity(backend_world *world, const tp_settings *settings, body_index body, uint64_t coins) {
    tp_body_state state;
    backend_body_state(world, body, &state);
    bool is_moving = tp_length(state.velocity) > settings->sleep_speed || fabsf(state.spin) > settings->sleep_spin;
    if (state.type != TP_DYNAMIC || state.asleep || !state.enabled || !is_moving) return;
    tp_body_def def = backend_get_body(world, body);
    def.velocity.x = nudged(def.velocity.x, settings->units_per_meter, coins >> 32);
    def.velocity.y = nudged(def.velocity.y, settings->units_per_meter, coins >> 40);
    if (!def.fixed_rotation) def.spin = nudged(def.spin, 1, coins >> 48);
    backend_set_body(world, body, &def, TP_EDIT_NO_WAKE);
}

bool twin_next(twin *self) {
    run *running = trace_run(self->live);
    if (running && self->live->scene.bodies.count && run_step_number(running) + 1 >= self->first_step) {
        tp_settings settings = backend_get_settings(run_world(running));
        uint64_t coins = hash_integer(self->seed, (uint64_t)run_step_number(running));
        index_list bodies = run_bodies(running);
        for (uint32_t i = 0; i < bodies.count; i++)
            nudge_velocity(run_world(running), &settings, bodies.items[i], hash_integer(coins, bodies.items[i]));
    }
    return trace_next(self->live);
}

// Above 1 if the pose is out of tolerance, and further out than rounding adds up to.
static double chaos_of(const scenario *setup, const body_motion *original, const body_motion *nudged_motion) {
    float meter = setup->world.settings.units_per_meter;
    float place = last_place(fmaxf(fabsf(original->position.x), fabsf(original->position.y)), meter);
    double worst = 0;
    for (int i = 0; i < POSE_QUANTITIES; i++) {
        float least = chaotic_error * (i == BODY_ANGLE ? place / meter : place);
        double apart = quantity_distance(i, original->quantities[i], nudged_motion->quantities[i]);
        worst = fmax(worst, apart / fmaxf(least, quantity_tolerance(setup->golden.tolerance, i)));
    }
    return worst;
}

static const char *most_chaotic_body(const scenario *setup, const trace_scene *original, const trace_scene *other) {
    const char *name = NULL;
    double worst = 1;
    for (size_t i = 0; i < original->live_bodies.count; i++) {
        body_index index = original->live_bodies.items[i];
        const scene_body *body = &original->bodies.items[index], *counterpart = &other->bodies.items[index];
        double chaos = counterpart->form ? chaos_of(setup, &body->motion, &counterpart->motion) : 0;
        if (chaos <= worst || !index_list_has(setup->golden.bodies, index)) continue;
        worst = chaos;
        name = body->name;
    }
    return name;
}

horizon twin_find_horizon(const scenario *setup, const run_options *running) {
    run_options plain = *running;
    plain.skip_expectations = true;
    trace *original = trace_simulate(setup, &plain, (live_options){.every = setup->golden.every});
    twin other = twin_open(setup, running, 0, 0);
    const char *body = NULL;
    while (!body && trace_next(original) && twin_next(&other)) {
        if (!original->scene.sampled) continue;
        trace_sample(other.live);
        body = most_chaotic_body(setup, &original->scene, &other.live->scene);
    }
    horizon found = {body ? original->scene.step : NO_STEP, body};
    trace_close(other.live);
    trace_close(original);
    return found;
}
