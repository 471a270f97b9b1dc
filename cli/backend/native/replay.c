#include "backend/replay.h"

#include "backend/native/native.h"

tp_status backend_begin_replay(backend_world *world, const tp_recording *recording) {
    if (!native_owns(world)) return backend_refuse(world, CAP_SAVES);
    native_world *self = NATIVE(world);
    self->foreign = true;
    self->recording = recording;
    return native_checked(tp_replay_create(recording, &self->replay));
}

tp_status backend_open_replay(const tp_recording *recording, backend_world **out) {
    tp_status status = backend_open(backend_at(0), &(backend_options){.settings = tp_settings_default(1)}, out);
    return status == TP_OK ? backend_begin_replay(*out, recording) : status;
}

void backend_move_replay(backend_world *world, backend_world *fresh) {
    native_world *from = NATIVE(world), *to = NATIVE(fresh);
    to->recording = from->recording;
    to->replay = from->replay;
    from->replay = NULL;
    ARRAY_ASSIGN(&to->bodies, &from->bodies);
    ARRAY_ASSIGN(&to->joints, &from->joints);
    native_index_handles(to);
}

static tp_call peek(backend_world *world, void (*visit)(void *, const tp_argument *), void *context) {
    tp_call call;
    if (tp_replay_peek(NATIVE(world)->replay, visit, context, &call) != TP_OK) memory_exhausted();
    return call;
}

tp_call backend_next_call(backend_world *world) {
    return peek(world, NULL, NULL);
}

static void keep_argument(void *context, const tp_argument *argument) {
    replay_call *call = context;
    tp_argument copy = *argument;
    copy.name = arena_string(&call->pool, argument->name, strlen(argument->name));
    copy.values = arena_copy(&call->pool, argument->values, argument->value_count, argument->value_size);
    ARRAY_PUSH(&call->arguments, copy);
}

void backend_read_call(backend_world *world, replay_call *out) {
    out->arguments.count = 0;
    arena_reset(&out->pool);
    out->call = peek(world, keep_argument, out);
}

void replay_call_free(replay_call *call) {
    ARRAY_FREE(&call->arguments);
    arena_free(&call->pool);
}

uint32_t backend_owner_of(const backend_world *world, const tp_argument *argument, uint32_t index) {
    const native_world *self = READ_NATIVE(world);
    uint64_t bits = ((const uint64_t *)argument->values)[index];
    tp_body body = {argument->kind == TP_VALUE_BODY ? bits : 0};
    if (argument->kind == TP_VALUE_JOINT && tp_joint_is_alive(self->world, (tp_joint){bits}))
        return native_joint_number(self, (tp_joint){bits}, 0);
    if (argument->kind == TP_VALUE_SHAPE && bits) tp_shape_get_body(self->world, (tp_shape){bits}, &body);
    return backend_body_of(world, body);
}

typedef struct edit_finder {
    const backend_world *world;
    replay_effects *effects;
} edit_finder;

static void note_edited(void *context, const tp_argument *argument) {
    const edit_finder *finder = context;
    bool names_bodies = argument->kind == TP_VALUE_BODY || argument->kind == TP_VALUE_SHAPE;
    for (uint32_t i = 0; names_bodies && i < argument->value_count; i++) {
        body_index body = backend_owner_of(finder->world, argument, i);
        if (body != NO_BODY) ARRAY_PUSH(&finder->effects->edited, body);
    }
}

// The calls that games make every frame. Any other is taken to edit the bodies that it names.
static bool only_steers(const char *name) {
    static const char *const starts[] = {"tp_body_apply_",   "tp_body_move", "tp_body_set_velocity",
                                         "tp_body_set_spin", "tp_joint_",    "tp_bulk_"};
    for (size_t i = 0; i < COUNT_OF(starts); i++)
        if (string_starts_with(name, starts[i])) return true;
    return false;
}

// A load keeps the numbers of what is alive on both sides of it, and must not bring the dead back under theirs.
static void forget_the_dead(native_world *self) {
    for (size_t i = 0; i < self->bodies.count; i++)
        if (!tp_body_is_alive(self->world, self->bodies.items[i])) self->bodies.items[i] = (tp_body){0};
    for (size_t i = 0; i < self->joints.count; i++)
        if (!tp_joint_is_alive(self->world, self->joints.items[i])) self->joints.items[i] = (tp_joint){0};
    native_index_handles(self);
}

static void number_the_new(native_world *self, const tp_replay_result *result) {
    for (uint32_t i = 0; i < result->body_count; i++)
        if (integer_map_add(&self->body_numbers, result->bodies[i].bits, (uint32_t)self->bodies.count))
            ARRAY_PUSH(&self->bodies, result->bodies[i]);
    for (uint32_t i = 0; i < result->joint_count; i++)
        if (integer_map_add(&self->joint_numbers, result->joints[i].bits, (uint32_t)self->joints.count))
            ARRAY_PUSH(&self->joints, result->joints[i]);
    self->base.body_limit = (uint32_t)self->bodies.count;
    self->base.joint_limit = (uint32_t)self->joints.count;
}

tp_status backend_replay_call(backend_world *world, replay_effects *effects) {
    native_world *self = NATIVE(world);
    tp_call call = backend_next_call(world);
    if (!call.name) return TP_OK;
    if (effects && !only_steers(call.name)) peek(world, note_edited, &(edit_finder){world, effects});
    if (call.is_load) forget_the_dead(self);
    tp_replay_result result;
    start_clock(world);
    tp_status status = native_timed(world, tp_replay_call(self->replay, self->world, &result));
    if (status != TP_OK) return status;
    if (call.is_load) forget_the_dead(self);
    self->listing->body = (tp_body){0};
    number_the_new(self, &result);
    if (effects) {
        effects->differs |= result.differs;
        effects->loaded |= call.is_load;
    }
    return TP_OK;
}

tp_status backend_replay_to_step(backend_world *world, replay_effects *effects) {
    tp_status status = TP_OK;
    for (tp_call next; status == TP_OK && (next = backend_next_call(world)).name && !next.is_step;)
        status = backend_replay_call(world, effects);
    return status;
}
