#include "law/proxy.h"

#include "backend/calls.h"
#include "geometry/plane.h"

typedef struct added_body {
    body_index body;
    tp_body_def def;
    const tp_shape_def *shapes; // the scenario's
    uint32_t shape_count;
} added_body;

typedef struct added_joint {
    joint_index joint;
    tp_joint_def def;
    body_index a, b;
} added_joint;

// An action that lasts through a step, and so must be given again for each slice.
typedef struct lasting_action {
    body_index body;
    body_action action;
} lasting_action;

typedef struct proxy_world {
    backend_world base;
    backend_world *inner;
    const proxy *owner;
    const variation *varied;
    const similarity *forth; // NULL if nothing is mapped
    similarity back;
    backend_options options;
    bool recording; // what is added, to add it again in reverse
    ARRAY(added_body) bodies;
    ARRAY(added_joint) joints;
    ARRAY(lasting_action) lasting;
    ARRAY(backend_event) events; // of all the slices of the last step
    uint32_t steps;
} proxy_world;

#define SELF(world) ((proxy_world *)(world))
#define READ(world) ((const proxy_world *)(world))

static void tell_edit(const proxy_world *self, body_index body) {
    const proxy_hooks *hooks = &self->varied->hooks;
    if (hooks->edited) hooks->edited(hooks->context, body);
}

// ---- Bodies

static tp_status add_body(backend_world *world, body_index body, const tp_body_def *def, const tp_shape_def *shapes,
                          uint32_t shape_count) {
    proxy_world *self = SELF(world);
    tell_edit(self, body);
    if (self->recording) ARRAY_PUSH(&self->bodies, (added_body){body, *def, shapes, shape_count});
    if (!self->forth) return backend_add_body(self->inner, body, def, shapes, shape_count);
    tp_body_def mapped = map_body(self->forth, *def);
    tp_shape_def *mapped_shapes = memory_zeroed(shape_count, sizeof *shapes);
    for (uint32_t i = 0; i < shape_count; i++) mapped_shapes[i] = map_shape(self->forth, shapes[i]);
    tp_status status = backend_add_body(self->inner, body, &mapped, mapped_shapes, shape_count);
    free(mapped_shapes);
    return status;
}

static void remove_body(backend_world *world, body_index body) {
    tell_edit(SELF(world), body);
    backend_remove_body(SELF(world)->inner, body);
}

static bool has_body(const backend_world *world, body_index body) {
    return backend_has_body(READ(world)->inner, body);
}

static void body_state(const backend_world *world, body_index body, tp_body_state *out) {
    backend_body_state(READ(world)->inner, body, out);
    if (READ(world)->forth) map_body_state(&READ(world)->back, out);
}

static tp_body_def get_body(const backend_world *world, body_index body) {
    tp_body_def def = backend_get_body(READ(world)->inner, body);
    return READ(world)->forth ? map_body(&READ(world)->back, def) : def;
}

// Mapping there and back rounds, which would turn any edit into a teleport.
static tp_status set_body(backend_world *world, body_index body, const tp_body_def *def, tp_edit_flags flags) {
    proxy_world *self = SELF(world);
    tell_edit(self, body);
    if (!self->forth) return backend_set_body(self->inner, body, def, flags);
    tp_body_def old = backend_get_body(self->inner, body), shown = map_body(&self->back, old);
    tp_body_def mapped = map_body(self->forth, *def);
    if (plane_equal(def->position, shown.position)) mapped.position = old.position;
    if (plane_equal(def->velocity, shown.velocity)) mapped.velocity = old.velocity;
    if (def->angle == shown.angle) mapped.angle = old.angle;
    return backend_set_body(self->inner, body, &mapped, flags);
}

static bool lasts(action_kind kind) {
    return kind == ACTION_FORCE || kind == ACTION_FORCE_AT || kind == ACTION_TORQUE || kind == ACTION_MOVE_TO;
}

static tp_status act(backend_world *world, body_index body, const body_action *action) {
    proxy_world *self = SELF(world);
    const proxy_hooks *hooks = &self->varied->hooks;
    if (hooks->acted) hooks->acted(hooks->context, body, action);
    body_action mapped = self->forth ? map_action(self->forth, *action) : *action;
    if (self->varied->steps != STEPS_AS_GIVEN && lasts(action->kind)) {
        ARRAY_PUSH(&self->lasting, (lasting_action){body, mapped});
        return TP_OK;
    }
    tp_status status = backend_act(self->inner, body, &mapped);
    if (self->forth && action->result) map_move_result(&self->back, action->result);
    return status;
}

static uint32_t shape_count(const backend_world *world, body_index body) {
    return backend_shape_count(READ(world)->inner, body);
}

static tp_shape_def get_shape(const backend_world *world, body_index body, uint32_t shape) {
    tp_shape_def def = backend_get_shape(READ(world)->inner, body, shape);
    return READ(world)->forth ? map_shape(&READ(world)->back, def) : def;
}

static tp_geometry_def get_geometry(const backend_world *world, body_index body, uint32_t shape) {
    return backend_get_geometry(READ(world)->inner, body, shape);
}

static tp_status set_shape(backend_world *world, body_index body, uint32_t shape, const tp_shape_def *def,
                           tp_edit_flags flags) {
    proxy_world *self = SELF(world);
    tell_edit(self, body);
    tp_shape_def mapped = self->forth ? map_shape(self->forth, *def) : *def;
    return backend_set_shape(self->inner, body, shape, &mapped, flags);
}

static tp_status set_cells(backend_world *world, body_index body, uint32_t shape, const tp_cell_edit *edits,
                           uint32_t count, tp_edit_flags flags) {
    tell_edit(SELF(world), body);
    return backend_set_cells(SELF(world)->inner, body, shape, edits, count, flags);
}

static void tell_edit_of_all(const proxy_world *self) {
    for (body_index i = 0; i < self->base.body_limit; i++) tell_edit(self, i);
}

static tp_status explode(backend_world *world, const tp_explosion *blast) {
    proxy_world *self = SELF(world);
    tell_edit_of_all(self);
    tp_explosion mapped = self->forth ? map_explosion(self->forth, *blast) : *blast;
    return backend_explode(self->inner, &mapped);
}

// The inner world shifts by as much, so the map between the two stays as it is.
static tp_status shift_origin(backend_world *world, tp_vec2 origin) {
    proxy_world *self = SELF(world);
    tell_edit_of_all(self);
    return backend_shift_origin(self->inner, self->forth ? map_vector(self->forth, origin) : origin);
}

static tp_status override_contact(backend_world *world, body_index a, body_index b, const contact_change *change) {
    proxy_world *self = SELF(world);
    const proxy_hooks *hooks = &self->varied->hooks;
    if (hooks->overrode) hooks->overrode(hooks->context, a, b);
    contact_change mapped = *change;
    if (self->forth) mapped.material = map_material(self->forth, change->material);
    return backend_override_contact(self->inner, a, b, &mapped);
}

// ---- Joints

static tp_joint_def map_whole_joint(const proxy_world *self, const similarity *map, tp_joint_def def, bool to_world) {
    if (def.type == TP_JOINT_GEAR)
        def.ratio =
            map_gear_ratio(map, def.ratio, backend_get_joint(self->inner, (joint_index)def.couples[0].bits).type,
                           backend_get_joint(self->inner, (joint_index)def.couples[1].bits).type);
    return map_joint(map, def, to_world);
}

static tp_status add_joint(backend_world *world, joint_index joint, const tp_joint_def *def, body_index a,
                           body_index b) {
    proxy_world *self = SELF(world);
    tell_edit(self, NO_BODY);
    if (self->recording) ARRAY_PUSH(&self->joints, (added_joint){joint, *def, a, b});
    tp_joint_def mapped = self->forth ? map_whole_joint(self, self->forth, *def, a == NO_BODY) : *def;
    return backend_add_joint(self->inner, joint, &mapped, a, b);
}

static void remove_joint(backend_world *world, joint_index joint) {
    tell_edit(SELF(world), NO_BODY);
    backend_remove_joint(SELF(world)->inner, joint);
}

static bool has_joint(const backend_world *world, joint_index joint) {
    return backend_has_joint(READ(world)->inner, joint);
}

static void joint_state(const backend_world *world, joint_index joint, tp_joint_state *out) {
    backend_joint_state(READ(world)->inner, joint, out);
    if (READ(world)->forth) map_joint_state(&READ(world)->back, out);
}

static void joint_bodies(const backend_world *world, joint_index joint, body_index *a, body_index *b) {
    backend_joint_bodies(READ(world)->inner, joint, a, b);
}

static bool holds_to_world(const backend_world *world, joint_index joint) {
    body_index a, b;
    joint_bodies(world, joint, &a, &b);
    return a == NO_BODY;
}

static tp_joint_def get_joint(const backend_world *world, joint_index joint) {
    tp_joint_def def = backend_get_joint(READ(world)->inner, joint);
    return READ(world)->forth ? map_whole_joint(READ(world), &READ(world)->back, def, holds_to_world(world, joint))
                              : def;
}

static tp_status set_joint(backend_world *world, joint_index joint, const tp_joint_def *def, tp_edit_flags flags) {
    proxy_world *self = SELF(world);
    tell_edit(self, NO_BODY);
    tp_joint_def mapped = self->forth ? map_whole_joint(self, self->forth, *def, holds_to_world(world, joint)) : *def;
    return backend_set_joint(self->inner, joint, &mapped, flags);
}

// ---- The world

static size_t world_size(const backend *engine) {
    (void)engine;
    return sizeof(proxy_world);
}

static tp_status open_inner(proxy_world *self) {
    const proxy_hooks *hooks = &self->varied->hooks;
    tp_status status = backend_open(self->owner->inner, &self->options, &self->inner);
    if (status == TP_OK && hooks->opened) hooks->opened(hooks->context, self->inner);
    return status;
}

static tp_status open_world(backend_world *world, const backend_options *options) {
    proxy_world *self = SELF(world);
    self->owner = (const proxy *)world->engine;
    self->varied = &self->owner->varied;
    self->forth = self->varied->map;
    self->recording = self->varied->reversed;
    self->options = *options;
    if (self->forth) {
        self->back = similarity_inverse(self->forth);
        self->options.settings = map_settings(self->forth, options->settings);
    }
    return open_inner(self);
}

static void close_world(backend_world *world) {
    proxy_world *self = SELF(world);
    backend_close(self->inner);
    ARRAY_FREE(&self->bodies);
    ARRAY_FREE(&self->joints);
    ARRAY_FREE(&self->lasting);
    ARRAY_FREE(&self->events);
}

static tp_status rebuild_in_reverse(proxy_world *self) {
    self->recording = false;
    backend_close(self->inner);
    tp_status status = open_inner(self);
    for (size_t i = self->bodies.count; i-- && status == TP_OK;) {
        const added_body *next = &self->bodies.items[i];
        status = add_body(&self->base, next->body, &next->def, next->shapes, next->shape_count);
    }
    for (int gears = 0; gears < 2; gears++) // they still follow the joints that they couple
        for (size_t i = self->joints.count; i-- && status == TP_OK;) {
            const added_joint *next = &self->joints.items[i];
            if ((next->def.type == TP_JOINT_GEAR) == gears)
                status = add_joint(&self->base, next->joint, &next->def, next->a, next->b);
        }
    return status;
}

static tp_status finish_loading(backend_world *world) {
    tp_status status = SELF(world)->recording ? rebuild_in_reverse(SELF(world)) : TP_OK;
    return status == TP_OK ? backend_finish_loading(SELF(world)->inner) : status;
}

static tp_settings get_settings(const backend_world *world) {
    tp_settings settings = backend_get_settings(READ(world)->inner);
    return READ(world)->forth ? map_settings(&READ(world)->back, settings) : settings;
}

static tp_status set_settings(backend_world *world, const tp_settings *settings, tp_edit_flags flags) {
    proxy_world *self = SELF(world);
    tell_edit(self, NO_BODY);
    tp_settings mapped = self->forth ? map_settings(self->forth, *settings) : *settings;
    return backend_set_settings(self->inner, &mapped, flags);
}

// ---- Steps

// `share` is the slice's part of what is left of the step.
static tp_status repeat_action(backend_world *inner, lasting_action next, float share) {
    if (!backend_has_body(inner, next.body)) return TP_OK;
    if (next.action.kind == ACTION_MOVE_TO) {
        tp_body_state now;
        backend_body_state(inner, next.body, &now);
        next.action.point = plane_mix(now.pose.position, next.action.point, share);
        next.action.scalar = now.angle + share * (float)plane_wrap_angle(next.action.scalar - now.angle);
    }
    return backend_act(inner, next.body, &next.action);
}

static bool is_shown(const proxy_world *self, body_index body) {
    return body == NO_BODY || body < self->base.body_limit;
}

static tp_status take_slice(proxy_world *self, float *left, float share) {
    const proxy_hooks *hooks = &self->varied->hooks;
    float dt = *left * share;
    *left -= dt;
    tp_status status = TP_OK;
    for (size_t i = 0; i < self->lasting.count && status == TP_OK; i++)
        status = repeat_action(self->inner, self->lasting.items[i], share);
    if (status == TP_OK) status = backend_step(self->inner, dt);
    if (status != TP_OK) return status;
    if (hooks->after_step) hooks->after_step(hooks->context, self->inner, dt);
    size_t count;
    const backend_event *events = backend_events(self->inner, &count);
    for (size_t i = 0; i < count; i++)
        if (is_shown(self, events[i].a) && is_shown(self, events[i].b)) ARRAY_PUSH(&self->events, events[i]);
    return TP_OK;
}

static tp_status step(backend_world *world, float dt) {
    // A game that catches up with its clock takes a step and then the remainder, which may be tiny.
    static const float first_shares[] = {0.994f, 0.5f, 0.994f, 0.1f, 0.006f, 0.7f, 0.97f};
    proxy_world *self = SELF(world);
    const variation *varied = self->varied;
    if (varied->hooks.before_step) varied->hooks.before_step(varied->hooks.context, self->inner, dt);
    self->events.count = 0;
    tp_status status = TP_OK;
    if (varied->steps == STEPS_UNEVEN)
        status = take_slice(self, &dt, first_shares[self->steps++ % COUNT_OF(first_shares)]);
    for (int slices = varied->steps == STEPS_FINE ? FINE_SLICES : 1; slices && status == TP_OK; slices--)
        status = take_slice(self, &dt, 1 / (float)slices);
    self->lasting.count = 0;
    return status;
}

static void list_events(backend_world *world) {
    const proxy_world *self = SELF(world);
    for (event_kind kind = 0; kind < EVENT_KIND_COUNT; kind++)
        for (size_t i = 0; i < self->events.count; i++) {
            backend_event event = self->events.items[i];
            if (event.kind != kind) continue;
            if (self->forth) {
                event.impulse *= self->back.scale;
                event.point = map_point(&self->back, event.point);
                event.normal = map_direction(&self->back, event.normal);
            }
            ARRAY_PUSH(&world->events, event);
        }
}

// ---- Queries and measurements

static tp_status cast(backend_world *world, const tp_geometry_def *geometry, float angle, tp_vec2 from, tp_vec2 to,
                      query_filter filter, query_hit *out) {
    proxy_world *self = SELF(world);
    const similarity *forth = self->forth;
    if (!forth) return backend_cast(self->inner, geometry, angle, from, to, filter, out);
    tp_vec2 points[TP_MAX_POLYGON_POINTS];
    tp_geometry_def mapped = geometry ? map_geometry(forth, *geometry, points) : (tp_geometry_def){0};
    tp_status status = backend_cast(self->inner, geometry ? &mapped : NULL, map_angle(forth, angle),
                                    map_point(forth, from), map_point(forth, to), filter, out);
    out->point = map_point(&self->back, out->point);
    out->normal = map_direction(&self->back, out->normal);
    out->distance *= self->back.scale;
    return status;
}

static tp_status overlap(backend_world *world, const tp_geometry_def *geometry, tp_vec2 position, float angle,
                         query_filter filter) {
    proxy_world *self = SELF(world);
    similarity forth = self->forth ? *self->forth : similarity_of(false, 1, 0, (tp_vec2){0});
    tp_vec2 points[TP_MAX_POLYGON_POINTS];
    tp_geometry_def mapped = map_geometry(&forth, *geometry, points);
    const body_index *bodies;
    size_t count;
    tp_status status = backend_overlap(self->inner, &mapped, map_point(&forth, position), map_angle(&forth, angle),
                                       filter, &bodies, &count);
    for (size_t i = 0; i < count; i++)
        if (is_shown(self, bodies[i])) ARRAY_PUSH(&world->found, bodies[i]);
    return status;
}

static uint64_t hash(backend_world *world) {
    return backend_hash(SELF(world)->inner);
}

static size_t counters(backend_world *world, work_counter out[MAX_WORK_COUNTERS]) {
    return backend_counters(SELF(world)->inner, out);
}

static tp_profile profile(backend_world *world) {
    return backend_profile(SELF(world)->inner);
}

static const backend_calls proxy_calls = {
    .world_size = world_size,
    .open = open_world,
    .close = close_world,
    .finish_loading = finish_loading,
    .step = step,
    .get_settings = get_settings,
    .set_settings = set_settings,
    .add_body = add_body,
    .remove_body = remove_body,
    .has_body = has_body,
    .body_state = body_state,
    .get_body = get_body,
    .set_body = set_body,
    .act = act,
    .explode = explode,
    .shift_origin = shift_origin,
    .override_contact = override_contact,
    .shape_count = shape_count,
    .get_shape = get_shape,
    .get_geometry = get_geometry,
    .set_shape = set_shape,
    .set_cells = set_cells,
    .add_joint = add_joint,
    .remove_joint = remove_joint,
    .has_joint = has_joint,
    .joint_state = joint_state,
    .joint_bodies = joint_bodies,
    .get_joint = get_joint,
    .set_joint = set_joint,
    .list_events = list_events,
    .cast = cast,
    .overlap = overlap,
    .hash = hash,
    .counters = counters,
    .profile = profile,
};

proxy proxy_for(const backend *inner, variation varied) {
    proxy made = {*inner, inner, varied};
    made.engine.capabilities &= ~(CAN(CAP_SNAPSHOTS) | CAN(CAP_SAVES) | CAN(CAP_DEBUG_GEOMETRY));
    made.engine.calls = &proxy_calls;
    made.engine.peer = NULL;
    return made;
}
