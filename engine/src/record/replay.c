/* Makes a recording's calls again. */
#include "record/decode.h"
#include "record/record.h"

typedef struct replay_place {
    uint32_t chunk, offset;
    uint64_t creations; /* how many handles the calls so far have recorded as new */
} replay_place;

struct tp_replay {
    memory memory;
    const tp_recording *recording;
    replay_place place;
    handle_aliases aliases;
    decoded_call call;
    uint32_t call_end; /* unless 0, `call` is the next one, and this is the offset after it */
    key_array created[HANDLE_KIND_COUNT];
};

tp_status tpi_replay_create(const tp_recording *recording, tp_replay **out) {
    tp_replay *made = tpi_memory_create_owner(recording->memory.hooks, sizeof *made);
    if (made == NULL) {
        return TP_ERROR_MEMORY;
    }
    made->recording = recording;
    *out = made;
    return TP_OK;
}

void tpi_replay_destroy(tp_replay *replay) {
    tpi_memory_destroy_owner(&replay->memory);
}

tp_status tpi_replay_copy(tp_replay *replay, const tp_replay *other) {
    TP_REQUIRE(replay->recording == other->recording, "the replays are of different recordings");
    for (handle_kind kind = 0; kind < HANDLE_KIND_COUNT; kind++) {
        TP_TRY(array_reserve(&replay->memory, &replay->aliases.of[kind], other->aliases.of[kind].count));
    }
    for (handle_kind kind = 0; kind < HANDLE_KIND_COUNT; kind++) {
        replay->aliases.of[kind].count = other->aliases.of[kind].count;
        for (uint32_t i = 0; i < other->aliases.of[kind].count; i++) {
            replay->aliases.of[kind].items[i] = other->aliases.of[kind].items[i];
        }
    }
    replay->aliases.world_id = other->aliases.world_id;
    replay->place = other->place;
    replay->call_end = 0;
    return TP_OK;
}

/* Finds the next call's chunk, which is null at the end, and decodes the call unless it is a save. */
static tp_status look_ahead(tp_replay *self, const chunk **out) {
    const tp_recording *recording = self->recording;
    for (*out = NULL; self->place.chunk < recording->history.count; self->place.chunk++, self->place.offset = 0) {
        const chunk *each = &recording->history.items[self->place.chunk];
        if (each->kind == CHUNK_SAVE || self->place.offset < each->size) {
            *out = each;
            break;
        }
    }
    if (*out == NULL || (*out)->kind == CHUNK_SAVE || self->call_end != 0) {
        return TP_OK;
    }
    byte_run bytes = {(*out)->contents + self->place.offset, (*out)->contents + (*out)->size};
    TP_TRY(tpi_decode_call(&self->memory, &recording->layouts, &self->aliases, &bytes, &self->call));
    self->call_end = (uint32_t)(bytes.at - (*out)->contents);
    return TP_OK;
}

tp_status tpi_replay_peek(tp_replay *replay, void (*visit)(void *context, const tp_argument *argument), void *context,
                          tp_call *out) {
    const chunk *next;
    TP_TRY(look_ahead(replay, &next));
    if (next == NULL || next->kind == CHUNK_SAVE) {
        *out = (tp_call){next != NULL ? "tp_world_load" : NULL, .is_load = next != NULL};
        return TP_OK;
    }
    *out = (tp_call){replay->call.layout->name, replay->call.hash, dt_of(&replay->call), is_step(&replay->call)};
    if (visit != NULL) {
        tpi_visit_arguments(&replay->call, visit, context);
    }
    return TP_OK;
}

static tp_status load_save(tp_replay *self, tp_world *world, const chunk *save) {
    TP_TRY(tpi_blame(tp_world_load(world, save->contents, save->size), "the recording's save"));
    self->place.chunk++;
    self->aliases.world_id = world->id;
    for (handle_kind kind = 0; kind < HANDLE_KIND_COUNT; kind++) {
        self->aliases.of[kind].count = 0;
        TP_TRY(tpi_list_newest(world, kind, UINT32_MAX, &self->memory, &self->created[kind]));
    }
    return TP_OK;
}

/* `rows` is the most that the recorded world can have had, so that a forged index claims no memory. */
static tp_status add_alias(tp_replay *self, handle_kind kind, stored_handle recorded, uint64_t live, uint64_t rows) {
    TYPE_OF(&self->aliases.of[0]) aliases = &self->aliases.of[kind];
    uint32_t index = recorded.row / 2;
    if (unstore_handle(recorded, self->aliases.world_id) == live || index > rows) {
        return TP_OK;
    }
    TP_TRY(array_reserve(&self->memory, aliases, index + 1));
    while (aliases->count <= index) {
        array_push(aliases, (handle_alias){0});
    }
    aliases->items[index] = (handle_alias){live, recorded.reuse};
    return TP_OK;
}

/* Pairs what the call has created with what it created when it was recorded. */
static tp_status match_created(tp_replay *self, const tp_world *world, creation_counts before) {
    creation_counts after = count_creations(world);
    for (handle_kind kind = 0; kind < HANDLE_KIND_COUNT; kind++) {
        key_array *live = &self->created[kind];
        uint32_t recorded = self->call.created[kind].count;
        self->place.creations += recorded;
        TP_TRY(tpi_list_newest(world, kind, after.of[kind] - before.of[kind], &self->memory, live));
        for (uint32_t i = 0; i < min_u32(live->count, recorded); i++) {
            TP_TRY(add_alias(self, kind, self->call.created[kind].items[i], live->items[i],
                             tpi_table_of(world, kind)->head.used + self->place.creations));
        }
    }
    return TP_OK;
}

static tp_status make_call(tp_replay *self, tp_world *world, tp_replay_result *out) {
    creation_counts before = count_creations(world);
    memcpy(self->call.arguments, &world, sizeof(tp_world *)); /* the first of every call's */
    tp_status status = self->call.layout->call(self->call.arguments);
    self->place.offset = self->call_end;
    self->call_end = 0;
    if (status == TP_ERROR_MEMORY) {
        return status;
    }
    out->stepped = is_step(&self->call);
    out->differs = self->recording->info.simulation == TP_SIMULATION_VERSION &&
                   (status != TP_OK || (out->stepped && tpi_hash_motion(world) != self->call.hash));
    return match_created(self, world, before);
}

tp_status tpi_replay_call(tp_replay *replay, tp_world *world, tp_replay_result *out) {
    const chunk *next;
    *out = (tp_replay_result){0};
    TP_TRY(look_ahead(replay, &next));
    if (next == NULL) {
        return TP_OK;
    }
    TP_TRY(next->kind == CHUNK_SAVE ? load_save(replay, world, next) : make_call(replay, world, out));
    out->bodies = (const tp_body *)replay->created[HANDLES_tp_body].items;
    out->joints = (const tp_joint *)replay->created[HANDLES_tp_joint].items;
    out->body_count = replay->created[HANDLES_tp_body].count;
    out->joint_count = replay->created[HANDLES_tp_joint].count;
    return TP_OK;
}

tp_status tpi_replay_step(tp_replay *replay, tp_world *world, tp_replay_result *out) {
    bool differs = false;
    do {
        TP_TRY(tpi_replay_call(replay, world, out));
        out->differs = differs |= out->differs;
    } while (!out->stepped && replay->place.chunk < replay->recording->history.count);
    return TP_OK;
}
