#include "backend/native/native.h"

tp_status native_checked(tp_status status) {
    return status == TP_OK ? TP_OK : backend_fail(status, "%s", tp_last_error());
}

tp_status native_timed(backend_world *world, tp_status status) {
    stop_clock(world);
    return native_checked(status);
}

static void *allocate(void *memory, size_t bytes, size_t alignment) {
    return meter_allows(memory, bytes) ? meter_allocate(memory, bytes, alignment) : NULL;
}

static void release(void *memory, void *block, size_t bytes) {
    meter_release(memory, block, bytes);
}

static size_t world_size(const backend *engine) {
    (void)engine;
    return sizeof(native_world);
}

static tp_status open_world(backend_world *world, const backend_options *options) {
    native_world *self = NATIVE(world);
    self->listing = memory_zeroed(1, sizeof *self->listing);
    tp_world_def def = tp_world_def_default();
    def.settings = options->settings;
    def.allocator = (tp_allocator){allocate, release, world->memory};
    def.workers = options->threads;
    def.simd = options->simd;
    def.id = 1; // so that the same run always saves the same bytes
    tp_status status = tp_world_create(&def, &self->world);
    if (status == TP_OK && options->layer_matrix)
        status = tp_world_set_layer_matrix(self->world, options->layer_matrix, TP_EDIT_DEFAULT);
    if (status == TP_OK) status = tp_world_set_profile_detail(self->world, options->detailed_profile);
    return native_checked(status);
}

static void close_world(backend_world *world) {
    native_world *self = NATIVE(world);
    if (self->world) tp_world_destroy(self->world);
    ARRAY_FREE(&self->bodies);
    ARRAY_FREE(&self->joints);
    integer_map_free(&self->body_numbers);
    integer_map_free(&self->joint_numbers);
    tp_replay_destroy(self->replay);
    ARRAY_FREE(&self->overlapped);
    ARRAY_FREE(&self->listing->shapes);
    free(self->listing);
}

static tp_status finish_loading(backend_world *world) {
    start_clock(world);
    return native_timed(world, tp_world_prepare(NATIVE(world)->world));
}

static tp_status step(backend_world *world, float dt) {
    NATIVE(world)->listing->body = (tp_body){0}; // a shape may break
    start_clock(world);
    return native_timed(world, tp_world_step(NATIVE(world)->world, dt));
}

static tp_settings get_settings(const backend_world *world) {
    tp_settings settings = {0};
    tp_world_get_settings(READ_NATIVE(world)->world, &settings);
    return settings;
}

static tp_status set_settings(backend_world *world, const tp_settings *settings, tp_edit_flags flags) {
    start_clock(world);
    return native_timed(world, tp_world_set_settings(NATIVE(world)->world, settings, flags));
}

static size_t counters(backend_world *world, work_counter out[MAX_WORK_COUNTERS]) {
    tp_counter count = 0;
    for (; count < MAX_WORK_COUNTERS && tp_counter_name(count); count++)
        out[count] = (work_counter){tp_counter_name(count), tp_world_counter(NATIVE(world)->world, count)};
    return (size_t)count;
}

static tp_profile profile(backend_world *world) {
    tp_profile last = {0};
    tp_world_get_profile(NATIVE(world)->world, &last);
    return last;
}

bool native_owns(const backend_world *world) {
    return world->engine->calls->step == step;
}

tp_world *backend_topple_world(backend_world *world) {
    return native_owns(world) ? NATIVE(world)->world : NULL;
}

tp_status backend_debug_geometry(backend_world *world, uint32_t what, tp_debug_geometry *out) {
    *out = (tp_debug_geometry){0};
    tp_world *own = backend_topple_world(world);
    return own ? native_checked(tp_world_get_debug_geometry(own, what, out)) : TP_OK;
}

static const backend_calls calls = {
    .world_size = world_size,
    .open = open_world,
    .close = close_world,
    .finish_loading = finish_loading,
    .step = step,
    .get_settings = get_settings,
    .set_settings = set_settings,
    .add_body = native_add_body,
    .remove_body = native_remove_body,
    .has_body = native_has_body,
    .body_state = native_body_state,
    .get_body = native_get_body,
    .set_body = native_set_body,
    .act = native_act,
    .explode = native_explode,
    .shift_origin = native_shift_origin,
    .override_contact = native_override_contact,
    .shape_count = native_shape_count,
    .get_shape = native_get_shape,
    .get_geometry = native_get_geometry,
    .set_shape = native_set_shape,
    .set_cells = native_set_cells,
    .add_joint = native_add_joint,
    .remove_joint = native_remove_joint,
    .has_joint = native_has_joint,
    .joint_state = native_joint_state,
    .joint_bodies = native_joint_bodies,
    .get_joint = native_get_joint,
    .set_joint = native_set_joint,
    .list_events = native_list_events,
    .cast = native_cast,
    .overlap = native_overlap,
    .hash = native_hash,
    .take_snapshot = native_take_snapshot,
    .restore_snapshot = native_restore_snapshot,
    .counters = counters,
    .profile = profile,
};

const backend topple_backend = {
    .name = "topple", .version = tp_version, .capabilities = EVERY_CAPABILITY, .max_threads = 64, .calls = &calls};
