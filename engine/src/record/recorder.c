/* Gathers calls into chunks, and hands each to the sink or keeps it. A chunk follows the one before, unless a snapshot
 * was restored in between: it then follows the one after which that was taken, and a reader leaves out the rest. */
#include "record/encode.h"
#include "record/record.h"

#include <stdio.h>

/* A state from which the kept chunks can be replayed. */
typedef struct keyframe {
    tp_snapshot *state;
    recording_place place;
    uint32_t start; /* of the chunks that follow it, in the bytes */
} keyframe;

typedef struct recorder {
    memory memory;
    encoder out;
    uint32_t ended;        /* the bytes of whole chunks; any after them are of the chunk in hand */
    uint64_t chunk_count;  /* that have ever ended */
    recording_place place; /* of the chunk that the next one follows */
    tp_sink sink;          /* zero while it keeps chunks */
    double kept_seconds;
    keyframe older, newer; /* every chunk after one descends from it */
    bool has_newer;
    tp_status status; /* of the failure that ended it */
    char cause[ERROR_CAPACITY];
} recorder;

static bool is_keeping(const recorder *self) {
    return self->sink.write == NULL;
}

static tp_status pour(tp_sink sink, const uint8_t *bytes, size_t size) {
    return size == 0 || sink.write(sink.context, bytes, size)
               ? TP_OK
               : tpi_fail(TP_ERROR_SINK, "the sink refused %zu bytes of the recording", size);
}

/* The game goes on, and learns of a failure when it asks. */
static void note_outcome(recorder *self, tp_status status) {
    if (status != TP_OK) {
        self->status = status;
        snprintf(self->cause, sizeof self->cause, "%s", tpi_last_error());
    }
}

static tp_status report_outcome(const recorder *self) {
    return self->status == TP_OK ? TP_OK : tpi_fail(self->status, "the recording ended early: %s", self->cause);
}

static tp_status open_chunk(recorder *self) {
    return self->out.bytes.count == self->ended ? tpi_begin_chunk(&self->out) : TP_OK;
}

static tp_status end_chunk(recorder *self, chunk_kind kind) {
    tpi_end_chunk(&self->out, self->ended, kind, (uint32_t)(self->chunk_count - self->place.chunk));
    self->place.chunk = ++self->chunk_count;
    if (!is_keeping(self)) {
        TP_TRY(pour(self->sink, self->out.bytes.items, self->out.bytes.count));
        self->out.bytes.count = 0;
    }
    self->ended = self->out.bytes.count;
    return TP_OK;
}

/* After this, the last chunk leads to the world as it stands. */
static tp_status catch_up(recorder *self) {
    if (self->out.bytes.count == self->ended && self->place.chunk == self->chunk_count) {
        return TP_OK;
    }
    TP_TRY(open_chunk(self));
    return end_chunk(self, CHUNK_CALLS);
}

static tp_status take_keyframe(recorder *self, tp_world *world, keyframe *into) {
    TP_TRY(into->state == NULL ? tpi_snapshot_create(self->memory.hooks, &into->state) : TP_OK);
    TP_TRY(tpi_snapshot_take(into->state, world));
    *into = (keyframe){into->state, self->place, self->ended};
    return TP_OK;
}

/* At the end of a step: once the newer keyframe is old enough, all that came before it can go. */
static tp_status slide_window(recorder *self, tp_world *world) {
    if (self->place.seconds - (self->has_newer ? self->newer : self->older).place.seconds < self->kept_seconds) {
        return TP_OK;
    }
    if (self->has_newer) {
        keyframe spent = self->older;
        self->out.bytes.count = self->ended -= self->newer.start;
        memmove(self->out.bytes.items, self->out.bytes.items + self->newer.start, self->ended);
        self->older = self->newer;
        self->newer = spent;
    }
    self->has_newer = true;
    return take_keyframe(self, world, &self->newer);
}

static tp_status add_state(recorder *self, const tp_world *world) {
    self->out.bytes.count = self->ended; /* the calls in hand no longer matter */
    self->out.world_id = world->id;
    TP_TRY(open_chunk(self));
    TP_TRY(tpi_encode_save(&self->out, world));
    return end_chunk(self, CHUNK_SAVE);
}

static tp_status finish_step(recorder *self, tp_world *world, const struct arguments_tp_world_step *step) {
    self->place.seconds += (double)step->dt;
    TP_TRY(end_chunk(self, CHUNK_CALLS));
    return is_keeping(self) ? slide_window(self, world) : TP_OK;
}

static tp_status call_unrecorded(tp_world *world, layout_number call, const void *arguments) {
    recorder *self = world->recorder;
    world->recorder = NULL;
    tp_status status = tpi_layout(call)->call(arguments);
    world->recorder = self;
    return status;
}

/* The arguments are written first, since they may point into what the call changes. */
tp_status tpi_record_call(tp_world *world, layout_number call, const void *arguments) {
    recorder *self = world->recorder;
    if (self->status != TP_OK) {
        return call_unrecorded(world, call, arguments);
    }
    uint32_t start = self->out.bytes.count;
    creation_counts before = count_creations(world);
    tp_status written = open_chunk(self);
    note_outcome(self, written == TP_OK ? tpi_encode_arguments(&self->out, call, arguments) : written);
    tp_status status = call_unrecorded(world, call, arguments);
    if (self->status != TP_OK) {
        return status;
    }
    if (status == TP_OK) {
        written = tpi_encode_outcome(&self->out, call, world, before);
        bool stepped = written == TP_OK && call == LAYOUT_tp_world_step;
        note_outcome(self, stepped ? finish_step(self, world, arguments) : written);
    } else if (status == TP_ERROR_MEMORY) { /* a step may have done a part of its work */
        tpi_record_state(world);
    } else {
        self->out.bytes.count = start;
    }
    return status;
}

void tpi_record_state(tp_world *world) {
    recorder *self = world->recorder;
    note_outcome(self, self->status == TP_OK ? add_state(self, world) : TP_OK);
}

void tpi_record_take(tp_world *world, tp_snapshot *snapshot) {
    recorder *self = world->recorder;
    if (self->status == TP_OK && self->out.bytes.count > self->ended) {
        note_outcome(self, end_chunk(self, CHUNK_CALLS));
    }
    tpi_snapshot_mark(snapshot, self->place);
}

void tpi_record_restore(tp_world *world, const tp_snapshot *snapshot) {
    recorder *self = world->recorder;
    recording_place then = tpi_snapshot_place(snapshot);
    if (then.recording != self->place.recording || then.chunk < self->older.place.chunk) {
        tpi_record_state(world);
        return;
    }
    self->out.bytes.count = self->ended;
    self->out.world_id = world->id;
    self->place = then;
    self->has_newer &= then.chunk >= self->newer.place.chunk;
}

static tp_status create_recorder(tp_world *world) {
    TP_REQUIRE(world->recorder == NULL, "the world is being recorded already");
    recorder *self = tpi_memory_create_owner(world->memory.hooks, sizeof *self);
    if (self == NULL) {
        return TP_ERROR_MEMORY;
    }
    self->out.memory = &self->memory;
    self->out.world_id = world->id;
    self->place.recording = tpi_next_serial_number();
    tpi_checksum_prepare(&self->out.checksums);
    world->recorder = self;
    return TP_OK;
}

void tpi_world_drop_recording(tp_world *world) {
    recorder *self = world->recorder;
    if (self != NULL) {
        tp_snapshot_destroy(self->older.state);
        tp_snapshot_destroy(self->newer.state);
        tpi_memory_destroy_owner(&self->memory);
        world->recorder = NULL;
    }
}

static tp_status drop_if_failed(tp_world *world, tp_status status) {
    if (status != TP_OK) {
        tpi_world_drop_recording(world);
    }
    return status;
}

/* Writes all that comes before the calls, from the end of the bytes, which it leaves as they were. */
static tp_status pour_start(encoder *out, const tp_world *world, tp_sink sink) {
    uint32_t start = out->bytes.count;
    tp_status status = tpi_encode_start(out);
    uint32_t save = out->bytes.count;
    status = status == TP_OK ? tpi_begin_chunk(out) : status;
    status = status == TP_OK ? tpi_encode_save(out, world) : status;
    if (status == TP_OK) {
        tpi_end_chunk(out, save, CHUNK_SAVE, 0);
        status = pour(sink, out->bytes.items + start, out->bytes.count - start);
    }
    out->bytes.count = start;
    return status;
}

tp_status tpi_world_record(tp_world *world, tp_sink sink) {
    TP_TRY(create_recorder(world));
    recorder *self = world->recorder;
    self->sink = sink;
    tp_status status = pour_start(&self->out, world, sink);
    array_release(&self->memory, &self->out.bytes);
    return drop_if_failed(world, status);
}

tp_status tpi_world_record_last(tp_world *world, float seconds) {
    TP_TRY(create_recorder(world));
    recorder *self = world->recorder;
    self->kept_seconds = (double)seconds;
    /* The first take copies everything, so the newer has it now, and not in the middle of the game. */
    tp_status status = take_keyframe(self, world, &self->older);
    return drop_if_failed(world, status == TP_OK ? take_keyframe(self, world, &self->newer) : status);
}

tp_status tpi_world_write_recording(tp_world *world, tp_sink sink) {
    recorder *self = world->recorder;
    TP_REQUIRE(self != NULL && is_keeping(self), "the world keeps no recording: call tp_world_record_last first");
    TP_TRY(report_outcome(self));
    TP_TRY(catch_up(self));
    TP_TRY(pour_start(&self->out, tpi_snapshot_world(self->older.state), sink));
    return pour(sink, self->out.bytes.items, self->ended);
}

tp_status tpi_world_stop_recording(tp_world *world) {
    recorder *self = world->recorder;
    if (self == NULL) {
        return TP_OK;
    }
    tp_status status = self->status == TP_OK && !is_keeping(self) ? catch_up(self) : report_outcome(self);
    tpi_world_drop_recording(world);
    return status;
}
