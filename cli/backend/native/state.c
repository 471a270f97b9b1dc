// Hashes, snapshots and saves, and the numbering of what a save holds.
#include "backend/native/native.h"

// A tag above this cannot be a scenario's number, and must not size an array.
enum { HIGHEST_NUMBER = 1 << 26 };

uint64_t native_hash(backend_world *world) {
    uint64_t hash = 0;
    tp_world_hash(NATIVE(world)->world, &hash);
    return hash;
}

typedef struct native_snapshot {
    backend_snapshot base;
    tp_snapshot *state;
    tp_replay *replay;
    body_handles bodies;
    joint_handles joints;
} native_snapshot;

static void release_snapshot(backend_snapshot *snapshot) {
    native_snapshot *copy = (native_snapshot *)snapshot;
    if (copy->state) tp_snapshot_destroy(copy->state);
    tp_replay_destroy(copy->replay);
    ARRAY_FREE(&copy->bodies);
    ARRAY_FREE(&copy->joints);
    free(copy);
}

tp_status native_take_snapshot(backend_world *world, backend_snapshot **snapshot) {
    native_world *self = NATIVE(world);
    native_snapshot *copy = *snapshot ? (native_snapshot *)*snapshot : memory_zeroed(1, sizeof *copy);
    copy->base.release = release_snapshot;
    *snapshot = &copy->base;
    tp_status status = copy->state ? TP_OK : tp_snapshot_create(self->world, &copy->state);
    if (status == TP_OK) status = tp_snapshot_take(copy->state, self->world);
    if (status == TP_OK && self->replay && !copy->replay) status = tp_replay_create(self->recording, &copy->replay);
    if (status == TP_OK && self->replay) status = tp_replay_copy(copy->replay, self->replay);
    if (status != TP_OK) return native_checked(status);
    ARRAY_ASSIGN(&copy->bodies, &self->bodies);
    ARRAY_ASSIGN(&copy->joints, &self->joints);
    copy->base.bytes = tp_snapshot_bytes(copy->state) + ARRAY_BYTES(&copy->bodies) + ARRAY_BYTES(&copy->joints);
    return TP_OK;
}

tp_status native_restore_snapshot(backend_world *world, const backend_snapshot *snapshot) {
    native_world *self = NATIVE(world);
    const native_snapshot *copy = (const native_snapshot *)snapshot;
    tp_status status = tp_snapshot_restore(copy->state, self->world);
    if (status == TP_OK && self->replay) status = tp_replay_copy(self->replay, copy->replay);
    if (status != TP_OK) return native_checked(status);
    ARRAY_ASSIGN(&self->bodies, &copy->bodies);
    ARRAY_ASSIGN(&self->joints, &copy->joints);
    if (self->replay) native_index_handles(self);
    self->listing->body = (tp_body){0};
    return TP_OK;
}

tp_status backend_save(backend_world *world, void **bytes, size_t *size) {
    tp_world *own = backend_topple_world(world);
    *bytes = NULL;
    if (!own) return backend_refuse(world, CAP_SAVES);
    tp_status status = tp_world_save(own, NULL, 0, size);
    if (status != TP_OK) return native_checked(status);
    *bytes = memory_zeroed(*size, 1);
    return native_checked(tp_world_save(own, *bytes, *size, size));
}

void native_index_handles(native_world *self) {
    integer_map_free(&self->body_numbers);
    integer_map_free(&self->joint_numbers);
    self->base.body_limit = (uint32_t)self->bodies.count;
    self->base.joint_limit = (uint32_t)self->joints.count;
    for (uint32_t i = 0; self->foreign && i < self->bodies.count; i++)
        integer_map_add(&self->body_numbers, self->bodies.items[i].bits, i);
    for (uint32_t i = 0; self->foreign && i < self->joints.count; i++)
        integer_map_add(&self->joint_numbers, self->joints.items[i].bits, i);
}

body_index native_body_number(const native_world *self, tp_body body, uint64_t tag) {
    if (self->foreign) return (uint32_t)integer_map_find(&self->body_numbers, body.bits);
    return tag < HIGHEST_NUMBER ? (body_index)tag : NO_BODY;
}

joint_index native_joint_number(const native_world *self, tp_joint joint, uint64_t tag) {
    if (self->foreign) return (uint32_t)integer_map_find(&self->joint_numbers, joint.bits);
    return tag < HIGHEST_NUMBER ? (joint_index)tag : UINT32_MAX;
}

body_index backend_body_of(const backend_world *world, tp_body handle) {
    const native_world *self = READ_NATIVE(world);
    tp_body_state state;
    if (!native_owns(world) || !tp_body_is_alive(self->world, handle)) return NO_BODY;
    tp_body_get_state(self->world, handle, &state);
    return native_body_number(self, handle, state.tag);
}

static bool number_bodies(native_world *self, uint32_t count) {
    tp_body *handles = memory_zeroed(count, sizeof *handles);
    tp_world_list_bodies(self->world, handles, count, &count);
    uint32_t done = 0;
    for (; done < count; done++) {
        body_index number = self->foreign ? done : backend_body_of(&self->base, handles[done]);
        if (number == NO_BODY) break;
        ARRAY_REACH(&self->bodies, number);
        if (self->bodies.items[number].bits) break;
        self->bodies.items[number] = handles[done];
    }
    free(handles);
    return done == count;
}

static bool number_joints(native_world *self, uint32_t count) {
    tp_joint *handles = memory_zeroed(count, sizeof *handles);
    tp_world_list_joints(self->world, handles, count, &count);
    uint32_t done = 0;
    for (tp_joint_def def; done < count; done++) {
        tp_joint_get_def(self->world, handles[done], &def);
        joint_index number = self->foreign ? done : native_joint_number(self, handles[done], def.tag);
        if (number == UINT32_MAX) break;
        ARRAY_REACH(&self->joints, number);
        self->joints.items[number] = handles[done];
    }
    free(handles);
    return done == count;
}

tp_status backend_load(backend_world *world, const void *bytes, size_t size, save_origin origin) {
    if (!backend_topple_world(world)) return backend_refuse(world, CAP_SAVES);
    native_world *self = NATIVE(world);
    tp_status status = tp_world_load(self->world, bytes, size);
    if (status != TP_OK) return native_checked(status);
    self->foreign = origin == SAVED_BY_GAME;
    self->bodies.count = self->joints.count = 0;
    self->listing->body = (tp_body){0};
    tp_world_info info;
    tp_world_get_info(self->world, &info);
    bool is_numbered = number_bodies(self, info.bodies) && number_joints(self, info.joints);
    native_index_handles(self);
    return is_numbered ? TP_OK : backend_fail(TP_ERROR_INVALID, "this world was not saved by `topple run --save`");
}
