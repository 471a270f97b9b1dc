#include "backend/calls.h"

#include <stdio.h>

static _Thread_local char last_error[512];

const char *backend_error(void) {
    return last_error;
}

tp_status backend_fail(tp_status status, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(last_error, sizeof last_error, format, values);
    va_end(values);
    return status;
}

tp_status backend_refuse(const backend_world *world, capability missing) {
    return backend_fail(TP_ERROR_UNSUPPORTED, "%s lacks %s", world->engine->name, capability_name(missing));
}

tp_status backend_open(const backend *engine, const backend_options *options, backend_world **out) {
    backend_options held = *options;
    if (held.threads == 0) held.threads = 1;
    if (held.threads > engine->max_threads) held.threads = engine->max_threads;
    backend_world *world = memory_zeroed(1, engine->calls->world_size(engine));
    *world = (backend_world){.engine = engine, .calls = engine->calls, .memory = meter_open(options->max_bytes)};
    tp_status status = world->calls->open(world, &held);
    if (status != TP_OK) backend_close(world);
    *out = status == TP_OK ? world : NULL;
    return status;
}

void backend_close(backend_world *world) {
    if (!world) return;
    world->calls->close(world);
    meter_close(world->memory);
    ARRAY_FREE(&world->events);
    ARRAY_FREE(&world->found);
    free(world);
}

const backend *backend_engine(const backend_world *world) {
    return world->engine;
}

tp_status backend_finish_loading(backend_world *world) {
    return world->calls->finish_loading ? world->calls->finish_loading(world) : TP_OK;
}

tp_status backend_step(backend_world *world, float dt) {
    return world->calls->step(world, dt);
}

tp_settings backend_get_settings(const backend_world *world) {
    return world->calls->get_settings(world);
}

tp_status backend_set_settings(backend_world *world, const tp_settings *settings, tp_edit_flags flags) {
    return world->calls->set_settings(world, settings, flags);
}

tp_status backend_add_body(backend_world *world, body_index body, const tp_body_def *def, const tp_shape_def *shapes,
                           uint32_t shape_count) {
    if (body >= world->body_limit) world->body_limit = body + 1;
    return world->calls->add_body(world, body, def, shapes, shape_count);
}

void backend_remove_body(backend_world *world, body_index body) {
    world->calls->remove_body(world, body);
}

bool backend_has_body(const backend_world *world, body_index body) {
    return body < world->body_limit && world->calls->has_body(world, body);
}

void backend_body_state(const backend_world *world, body_index body, tp_body_state *out) {
    world->calls->body_state(world, body, out);
}

tp_body_def backend_get_body(const backend_world *world, body_index body) {
    return world->calls->get_body(world, body);
}

tp_status backend_set_body(backend_world *world, body_index body, const tp_body_def *def, tp_edit_flags flags) {
    return world->calls->set_body(world, body, def, flags);
}

uint32_t backend_shape_count(const backend_world *world, body_index body) {
    return world->calls->shape_count(world, body);
}

tp_shape_def backend_get_shape(const backend_world *world, body_index body, uint32_t shape) {
    return world->calls->get_shape(world, body, shape);
}

tp_geometry_def backend_get_geometry(const backend_world *world, body_index body, uint32_t shape) {
    return world->calls->get_geometry(world, body, shape);
}

tp_status backend_set_shape(backend_world *world, body_index body, uint32_t shape, const tp_shape_def *def,
                            tp_edit_flags flags) {
    return world->calls->set_shape(world, body, shape, def, flags);
}

tp_status backend_set_cells(backend_world *world, body_index body, uint32_t shape, const tp_cell_edit *edits,
                            uint32_t count, tp_edit_flags flags) {
    return world->calls->set_cells(world, body, shape, edits, count, flags);
}

tp_status backend_act(backend_world *world, body_index body, const body_action *action) {
    return world->calls->act(world, body, action);
}

tp_status backend_explode(backend_world *world, const tp_explosion *blast) {
    return world->calls->explode(world, blast);
}

tp_status backend_shift_origin(backend_world *world, tp_vec2 origin) {
    if (!world->calls->shift_origin) return backend_refuse(world, CAP_ORIGIN_SHIFTS);
    return world->calls->shift_origin(world, origin);
}

tp_status backend_override_contact(backend_world *world, body_index a, body_index b, const contact_change *change) {
    if (!world->calls->override_contact) return backend_refuse(world, CAP_CONTACT_OVERRIDES);
    return world->calls->override_contact(world, a, b, change);
}

tp_status backend_add_joint(backend_world *world, joint_index joint, const tp_joint_def *def, body_index a,
                            body_index b) {
    if (joint >= world->joint_limit) world->joint_limit = joint + 1;
    return world->calls->add_joint(world, joint, def, a, b);
}

void backend_remove_joint(backend_world *world, joint_index joint) {
    world->calls->remove_joint(world, joint);
}

bool backend_has_joint(const backend_world *world, joint_index joint) {
    return joint < world->joint_limit && world->calls->has_joint(world, joint);
}

void backend_joint_state(const backend_world *world, joint_index joint, tp_joint_state *out) {
    world->calls->joint_state(world, joint, out);
}

void backend_joint_bodies(const backend_world *world, joint_index joint, body_index *a, body_index *b) {
    world->calls->joint_bodies(world, joint, a, b);
}

tp_joint_def backend_get_joint(const backend_world *world, joint_index joint) {
    return world->calls->get_joint(world, joint);
}

tp_status backend_set_joint(backend_world *world, joint_index joint, const tp_joint_def *def, tp_edit_flags flags) {
    return world->calls->set_joint(world, joint, def, flags);
}

const backend_event *backend_events(backend_world *world, size_t *count) {
    world->events.count = 0;
    world->calls->list_events(world);
    *count = world->events.count;
    return world->events.items;
}

tp_status backend_ray(backend_world *world, tp_vec2 from, tp_vec2 to, query_filter filter, query_hit *out) {
    return backend_cast(world, NULL, 0, from, to, filter, out);
}

tp_status backend_cast(backend_world *world, const tp_geometry_def *geometry, float angle, tp_vec2 from, tp_vec2 to,
                       query_filter filter, query_hit *out) {
    *out = (query_hit){.body = NO_BODY};
    return world->calls->cast(world, geometry, angle, from, to, filter, out);
}

int backend_compare_bodies(const void *first, const void *second) {
    body_index a = *(const body_index *)first, b = *(const body_index *)second;
    return (a > b) - (a < b);
}

tp_status backend_overlap(backend_world *world, const tp_geometry_def *geometry, tp_vec2 position, float angle,
                          query_filter filter, const body_index **bodies, size_t *count) {
    world->found.count = 0;
    tp_status status = world->calls->overlap(world, geometry, position, angle, filter);
    ARRAY_SORT(&world->found, backend_compare_bodies);
    body_index *found = world->found.items;
    *count = 0;
    for (size_t i = 0; i < world->found.count; i++)
        if (i == 0 || found[i] != found[i - 1]) found[(*count)++] = found[i];
    *bodies = found;
    return status;
}

uint64_t backend_hash(backend_world *world) {
    return world->calls->hash(world);
}

tp_status backend_take_snapshot(backend_world *world, backend_snapshot **snapshot) {
    if (backend_lacks(world->engine, CAN(CAP_SNAPSHOTS))) return backend_refuse(world, CAP_SNAPSHOTS);
    tp_status status = world->calls->take_snapshot(world, snapshot);
    if (status != TP_OK) return status;
    (*snapshot)->body_limit = world->body_limit;
    (*snapshot)->joint_limit = world->joint_limit;
    return TP_OK;
}

tp_status backend_restore_snapshot(backend_world *world, const backend_snapshot *snapshot) {
    tp_status status = world->calls->restore_snapshot(world, snapshot);
    if (status != TP_OK) return status;
    world->body_limit = snapshot->body_limit;
    world->joint_limit = snapshot->joint_limit;
    return TP_OK;
}

uint64_t backend_snapshot_bytes(const backend_snapshot *snapshot) {
    return snapshot->bytes;
}

void backend_free_snapshot(backend_snapshot *snapshot) {
    if (snapshot) snapshot->release(snapshot);
}

uint32_t backend_body_limit(const backend_world *world) {
    return world->body_limit;
}

uint32_t backend_joint_limit(const backend_world *world) {
    return world->joint_limit;
}

double backend_seconds(const backend_world *world) {
    return world->seconds;
}

uint64_t backend_peak_bytes(const backend_world *world) {
    return meter_peak(world->memory);
}

size_t backend_counters(backend_world *world, work_counter out[MAX_WORK_COUNTERS]) {
    return world->calls->counters(world, out);
}

tp_profile backend_profile(backend_world *world) {
    return world->calls->profile(world);
}
