#include "law/settle.h"

// Per second. It halves a swing in half a second, so a scene that only mechanics keeps moving soon stops.
static const float DRAG = 3;
static const double MOST_SETTLING_SECONDS = 8, FIRST_WAKING_SECONDS = 0.25, WAKING_SECONDS = 1.25;

static void calm_material(tp_material *material) {
    material->surface_speed = 0;
    material->restitution = fminf(material->restitution, 1);
}

static void stop_belts_and_flows(hearing *self, body_index body) {
    backend_world *world = self->seen.world;
    for (uint32_t i = 0; i < backend_shape_count(world, body); i++) {
        tp_shape_def shape = backend_get_shape(world, body, i);
        tp_geometry_def geometry = backend_get_geometry(world, body, i);
        tp_cell_kind *kinds = memory_copy(geometry.kinds, geometry.kind_count, sizeof *kinds);
        calm_material(&shape.material);
        shape.field.flow = (tp_vec2){0};
        for (uint32_t k = 0; k < geometry.kind_count; k++) calm_material(&kinds[k].material);
        geometry.kinds = kinds;
        if (geometry.kind_count) shape.inline_geometry = &geometry;
        hearing_require(self, backend_set_shape(world, body, i, &shape, TP_EDIT_DEFAULT));
        free(kinds);
    }
}

static void calm_body(hearing *self, body_index index) {
    const seen_body *body = &self->seen.bodies[index];
    if (body->outline.has_belt || body->outline.is_explosive || body->outline.has_field)
        stop_belts_and_flows(self, index);
    tp_body_def def = backend_get_body(self->seen.world, index);
    if (is_dynamic(body)) {
        def.linear_damping = fmaxf(def.linear_damping, DRAG);
        def.angular_damping = fmaxf(def.angular_damping, DRAG);
    } else {
        def.velocity = (tp_vec2){0};
        def.spin = 0;
    }
    hearing_require(self, backend_set_body(self->seen.world, index, &def, TP_EDIT_DEFAULT));
}

static void calm(hearing *self) {
    observer *seen = &self->seen;
    for (body_index i = 0; i < seen->body_count; i++)
        if (seen->bodies[i].present) calm_body(self, i);
    for (joint_index i = 0; i < seen->joint_count; i++) {
        if (!backend_has_joint(seen->world, i)) continue;
        tp_joint_def def = backend_get_joint(seen->world, i);
        if ((!def.motor.enabled || def.motor.speed == 0) && def.type != TP_JOINT_MOTOR) continue;
        def.motor.speed = def.spin = 0;
        def.velocity = (tp_vec2){0};
        hearing_require(self, backend_set_joint(seen->world, i, &def, TP_EDIT_DEFAULT));
    }
}

static void step_on(hearing *self) {
    observer_forget_step(&self->seen);
    if (self->status == EXIT_OK) hearing_require(self, backend_step(self->seen.world, (float)self->scene->world.dt));
    observer_read_bodies(&self->seen);
}

static void mark_places(const observer *seen, tp_body_state *places) {
    for (body_index i = 0; i < seen->body_count; i++) places[i] = seen->bodies[i].after;
}

static void follow_movement(const observer *seen, const tp_body_state *places, movement *most) {
    for (body_index i = 0; i < seen->body_count; i++) {
        const seen_body *body = &seen->bodies[i];
        float distance = is_dynamic(body) ? distance_between(&places[i], &body->after, body->outline.reach) : 0;
        if (distance > most->distance) *most = (movement){distance, i};
    }
}

// The fastest of those that are awake, or NO_BODY.
static body_index find_awake(const observer *seen) {
    body_index found = NO_BODY;
    for (body_index i = 0; i < seen->body_count; i++) {
        const seen_body *body = &seen->bodies[i];
        if (!is_dynamic(body) || body->after.asleep || !body->after.enabled) continue;
        if (found == NO_BODY || peak_speed(body) > peak_speed(&seen->bodies[found])) found = i;
    }
    return found;
}

static void come_to_rest(hearing *self, tp_body_state *places) {
    settling *result = &self->settled;
    int32_t steps_left = steps_in(self, MOST_SETTLING_SECONDS), still_steps = 0;
    mark_places(&self->seen, places);
    for (; result->awake != NO_BODY && !result->still && steps_left; steps_left--) {
        step_on(self);
        movement strayed = {0};
        follow_movement(&self->seen, places, &strayed);
        still_steps = strayed.distance < self->seen.visible / 2 ? still_steps + 1 : 0;
        if (!still_steps) mark_places(&self->seen, places);
        result->awake = find_awake(&self->seen);
        result->still = result->awake != NO_BODY && still_steps >= steps_in(self, STILL_SECONDS);
    }
}

static void keep_awake(hearing *self, tp_body_state *places) {
    observer *seen = &self->seen;
    settling *result = &self->settled;
    tp_settings settings = backend_get_settings(seen->world);
    settings.sleep = false;
    hearing_require(self, backend_set_settings(seen->world, &settings, TP_EDIT_DEFAULT));
    mark_places(seen, places);
    for (int32_t step = 1; step <= steps_in(self, WAKING_SECONDS); step++) {
        step_on(self);
        follow_movement(seen, places, &result->in_all);
        if (step == steps_in(self, FIRST_WAKING_SECONDS)) result->at_first = result->in_all;
        if (result->in_all.distance > 0)
            result->peak_speed = fmaxf(result->peak_speed, peak_speed(&seen->bodies[result->in_all.body]));
    }
}

static bool has_moving_scenery(const observer *seen) {
    for (body_index i = 0; i < seen->body_count; i++) {
        const seen_body *body = &seen->bodies[i];
        if (body->present && !is_dynamic(body) && point_speed(&body->after, 1) > 0) return true;
    }
    return false;
}

// A scene that is asleep already is woken as it is, so that drag hides nothing, and a motor shows whether it had
// stalled.
const settling *settle(hearing *self) {
    settling *result = &self->settled;
    if (result->is_known) return result;
    *result = (settling){.is_known = true, .awake = find_awake(&self->seen)};
    tp_body_state *places = memory_zeroed(self->seen.body_count, sizeof *places);
    if (result->awake != NO_BODY || has_moving_scenery(&self->seen)) calm(self);
    come_to_rest(self, places);
    result->asleep = result->awake == NO_BODY;
    result->deepest = find_deepest_overlap(&self->seen);
    if (result->asleep || result->still) keep_awake(self, places);
    free(places);
    return result;
}

movement movement_over(hearing *self, double seconds) {
    tp_body_state *places = memory_zeroed(self->seen.body_count, sizeof *places);
    mark_places(&self->seen, places);
    movement most = {0};
    for (int32_t left = steps_in(self, seconds); left; left--) {
        step_on(self);
        follow_movement(&self->seen, places, &most);
    }
    free(places);
    return most;
}

tp_status jostle(backend_world *world, body_index body, float speed, float reach, random_stream *luck) {
    tp_body_state state;
    backend_body_state(world, body, &state);
    if (state.type != TP_DYNAMIC || state.asleep || !isfinite(speed * state.mass)) return TP_OK;
    float x = (float)random_between(luck, -speed, speed), y = (float)random_between(luck, -speed, speed);
    double spin = reach > 0 ? random_between(luck, -speed, speed) / reach : 0;
    body_action push = {ACTION_IMPULSE, {x * state.mass, y * state.mass}};
    body_action twist = {ACTION_ANGULAR_IMPULSE, .scalar = (float)(spin * turning_inertia(&state))};
    tp_status status = backend_act(world, body, &push);
    return status == TP_OK ? backend_act(world, body, &twist) : status;
}
