#include "backend/peer/parts.h"

#include <pthread.h>

enum { LAYERS = 64 };

static pthread_mutex_t engine_lock = PTHREAD_MUTEX_INITIALIZER;
static meter *current_meter;

meter *peer_meter(void) {
    return current_meter;
}

peer_world *peer_enter(backend_world *world) {
    peer_world *self = PEER(world);
    pthread_mutex_lock(&engine_lock);
    current_meter = world->memory;
    if (self->engine->enter) self->engine->enter(self);
    return self;
}

tp_status peer_leave(peer_world *self, tp_status status) {
    pthread_mutex_unlock(&engine_lock);
    if (status != TP_OK || meter_allows(self->base.memory, 0)) return status;
    return backend_fail(TP_ERROR_MEMORY, "%s is past the memory limit", self->base.engine->name);
}

static size_t world_size(const backend *engine) {
    return engine->peer->world_size;
}

static tp_status open_world(backend_world *world, const backend_options *options) {
    peer_world *self = PEER(world);
    self->engine = world->engine->peer;
    self->needs = options->needs;
    self->ledger.settings = options->settings;
    if (options->layer_matrix)
        self->layer_matrix = arena_copy(&self->storage, options->layer_matrix, LAYERS, sizeof(uint64_t));
    peer_enter(world);
    tp_status status = self->engine->open(self, options->threads);
    if (status == TP_OK) self->engine->configure(self, NULL);
    return peer_leave(self, status);
}

static void close_world(backend_world *world) {
    peer_world *self = peer_enter(world);
    self->engine->close(self);
    pthread_mutex_unlock(&engine_lock);
    peer_free_ledger(&self->ledger);
    ARRAY_FREE(&self->coming);
    ARRAY_FREE(&self->moves);
    arena_free(&self->storage);
}

static tp_status step(backend_world *world, float dt) {
    peer_world *self = peer_enter(world);
    peer_begin_kinematic_moves(self, dt);
    TIMED(self, step, dt);
    peer_end_kinematic_moves(self);
    if (self->engine->collect_events) self->engine->collect_events(self);
    peer_break_joints(self);
    if (self->needs & CAN(CAP_JOINT_ANGLES)) peer_count_turns(self);
    ARRAY_ASSIGN(&self->ledger.events, &self->coming);
    self->coming.count = 0;
    self->ledger.has_stepped = true;
    return peer_leave(self, TP_OK);
}

static tp_settings get_settings(const backend_world *world) {
    return LEDGER(world)->settings;
}

static tp_status set_settings(backend_world *world, const tp_settings *settings, tp_edit_flags flags) {
    (void)flags;
    peer_world *self = peer_enter(world);
    tp_settings old = self->ledger.settings;
    self->ledger.settings = *settings;
    TIMED(self, configure, &old);
    return peer_leave(self, TP_OK);
}

static tp_status explode(backend_world *world, const tp_explosion *blast) {
    if (!PEER(world)->engine->explode) return backend_refuse(world, CAP_EXPLOSIONS);
    peer_world *self = peer_enter(world);
    TIMED(self, explode, blast);
    return peer_leave(self, TP_OK);
}

static tp_status override_contact(backend_world *world, body_index a, body_index b, const contact_change *change) {
    if (!PEER(world)->engine->override_contact) return backend_refuse(world, CAP_CONTACT_OVERRIDES);
    peer_world *self = peer_enter(world);
    TIMED(self, override_contact, a, b, change);
    return peer_leave(self, TP_OK);
}

static void list_events(backend_world *world) {
    const event_array *events = &LEDGER(world)->events;
    for (event_kind kind = 0; kind < EVENT_KIND_COUNT; kind++)
        for (size_t i = 0; i < events->count; i++)
            if (events->items[i].kind == kind) ARRAY_PUSH(&world->events, events->items[i]);
}

static size_t counters(backend_world *world, work_counter out[MAX_WORK_COUNTERS]) {
    peer_world *self = PEER(world);
    return self->engine->counters ? self->engine->counters(self, out) : 0;
}

static tp_profile profile(backend_world *world) {
    peer_world *self = PEER(world);
    return self->engine->profile ? self->engine->profile(self) : (tp_profile){0};
}

const backend_calls peer_calls = {
    .world_size = world_size,
    .open = open_world,
    .close = close_world,
    .step = step,
    .get_settings = get_settings,
    .set_settings = set_settings,
    .add_body = peer_add_body,
    .remove_body = peer_remove_body,
    .has_body = peer_has_body,
    .body_state = peer_body_state,
    .get_body = peer_get_body,
    .set_body = peer_set_body,
    .act = peer_act,
    .explode = explode,
    .override_contact = override_contact,
    .shape_count = peer_shape_count,
    .get_shape = peer_get_shape,
    .get_geometry = peer_get_geometry,
    .set_shape = peer_set_shape,
    .set_cells = peer_set_cells,
    .add_joint = peer_add_joint,
    .remove_joint = peer_remove_joint,
    .has_joint = peer_has_joint,
    .joint_state = peer_joint_state,
    .joint_bodies = peer_joint_bodies,
    .get_joint = peer_get_joint,
    .set_joint = peer_set_joint,
    .cast = peer_cast,
    .overlap = peer_overlap,
    .hash = peer_hash,
    .take_snapshot = peer_take_snapshot,
    .restore_snapshot = peer_restore_snapshot,
    .list_events = list_events,
    .counters = counters,
    .profile = profile,
};
