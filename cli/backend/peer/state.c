// Hashes and snapshots.
#include "backend/peer/parts.h"

static uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t count) {
    for (size_t i = 0; i < count; i++) hash = (hash ^ ((const uint8_t *)bytes)[i]) * 0x100000001b3; // FNV-1a
    return hash;
}

uint64_t peer_hash(backend_world *world) {
    peer_world *self = PEER(world);
    if (self->engine->hash) return self->engine->hash(self);
    uint64_t hash = 0xcbf29ce484222325;
    const body_list *live = peer_live_bodies(self);
    for (size_t i = 0; i < live->count; i++) {
        tp_body_def now = peer_get_body(world, live->items[i]);
        float state[] = {now.position.x, now.position.y, now.angle, now.velocity.x,
                         now.velocity.y, now.spin,       now.asleep};
        hash = hash_bytes(hash, state, sizeof state);
    }
    return hash;
}

// Returns the bytes copied.
static size_t copy_ledger(peer_ledger *to, const peer_ledger *from) {
    ARRAY_ASSIGN(&to->bodies, &from->bodies);
    ARRAY_ASSIGN(&to->shapes, &from->shapes);
    ARRAY_ASSIGN(&to->pieces, &from->pieces);
    ARRAY_ASSIGN(&to->joints, &from->joints);
    ARRAY_ASSIGN(&to->live_bodies, &from->live_bodies);
    ARRAY_ASSIGN(&to->live_joints, &from->live_joints);
    ARRAY_ASSIGN(&to->breakable, &from->breakable);
    ARRAY_ASSIGN(&to->events, &from->events);
    to->settings = from->settings;
    to->has_stepped = from->has_stepped;
    return ARRAY_BYTES(&to->bodies) + ARRAY_BYTES(&to->shapes) + ARRAY_BYTES(&to->pieces) + ARRAY_BYTES(&to->joints) +
           ARRAY_BYTES(&to->live_bodies) + ARRAY_BYTES(&to->live_joints) + ARRAY_BYTES(&to->breakable) +
           ARRAY_BYTES(&to->events);
}

void peer_free_ledger(peer_ledger *ledger) {
    ARRAY_FREE(&ledger->bodies);
    ARRAY_FREE(&ledger->shapes);
    ARRAY_FREE(&ledger->pieces);
    ARRAY_FREE(&ledger->joints);
    ARRAY_FREE(&ledger->live_bodies);
    ARRAY_FREE(&ledger->live_joints);
    ARRAY_FREE(&ledger->breakable);
    ARRAY_FREE(&ledger->events);
}

typedef struct peer_snapshot {
    backend_snapshot base;
    peer_ledger ledger;
    text_buffer image; // the engine's own
} peer_snapshot;

static void release_snapshot(backend_snapshot *snapshot) {
    peer_snapshot *copy = (peer_snapshot *)snapshot;
    peer_free_ledger(&copy->ledger);
    text_free(&copy->image);
    free(copy);
}

tp_status peer_take_snapshot(backend_world *world, backend_snapshot **snapshot) {
    peer_world *self = peer_enter(world);
    peer_snapshot *copy = *snapshot ? (peer_snapshot *)*snapshot : memory_zeroed(1, sizeof *copy);
    self->engine->write_image(self, &copy->image);
    copy->base.release = release_snapshot;
    copy->base.bytes = copy->image.length + copy_ledger(&copy->ledger, &self->ledger);
    *snapshot = &copy->base;
    return peer_leave(self, TP_OK);
}

tp_status peer_restore_snapshot(backend_world *world, const backend_snapshot *snapshot) {
    peer_world *self = peer_enter(world);
    const peer_snapshot *copy = (const peer_snapshot *)snapshot;
    if (!self->engine->read_image(self, &copy->image))
        return peer_leave(self, backend_fail(TP_ERROR_CORRUPT, "%s refused its own snapshot", world->engine->name));
    copy_ledger(&self->ledger, &copy->ledger);
    self->coming.count = self->moves.count = 0;
    return peer_leave(self, TP_OK);
}
