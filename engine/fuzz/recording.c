// Opens forged recordings, with the checksums made right, and replays whatever is accepted. An input that begins as a
// recording does is a whole one. Any other is a list of changes to the layouts and calls of a sound one.
#include "playground.h"
#include "tape.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_CALLS = 300, MOST_CHANGES = 16 };

typedef struct change {
    uint16_t place;
    uint8_t byte, how;
} change;

static saved sound;

static void make_sound_recording(void) {
    tp_world *world;
    tp_snapshot *fork;
    tp_sink sink = sink_into(&sound);
    must(tp_world_create(NULL, &world));
    must(tp_snapshot_create(world, &fork));
    must(tp_world_record(world, &sink));
    build_yard(world);
    leave_work_waiting(world);
    must(tp_snapshot_take(fork, world));
    romp(world, 2, 1);
    must(tp_snapshot_restore(fork, world));
    romp(world, 3, 3);
    tp_snapshot_destroy(fork);
    tp_world_destroy(world);
}

// The save is passed over, since it has a fuzzer of its own.
static saved forge(const uint8_t *bytes, size_t size) {
    if (size >= TAPE_HEADER_BYTES && memcmp(bytes, TP_RECORDING_MAGIC, 8) == 0)
        return copy_of((saved){(uint8_t *)bytes, size});
    size_t save = chunk_end(sound, TAPE_HEADER_BYTES), save_size = chunk_end(sound, save) - save;
    saved tape = copy_of(sound);
    change each;
    for (size_t at = 0; at + sizeof each <= size && at < MOST_CHANGES * sizeof each; at += sizeof each) {
        memcpy(&each, bytes + at, sizeof each);
        size_t place = each.place % (sound.size - save_size);
        uint8_t *byte = tape.bytes + place + (place >= save ? save_size : 0);
        *byte = each.how % 2 ? each.byte : (uint8_t)(*byte ^ 1 << each.byte % 8);
    }
    return tape;
}

static void read_argument(void *context, const tp_argument *argument) {
    const uint8_t *values = argument->values;
    *(uint64_t *)context += strlen(argument->name) + values[0] + values[argument->value_count - 1];
}

static void replay(const tp_recording *recording) {
    tp_world *world;
    tp_replay *place;
    tp_replay_result result;
    tp_call call;
    uint64_t sum = 0;
    must(tp_world_create(NULL, &world));
    must(tp_replay_create(recording, &place));
    for (int i = 0; i < MOST_CALLS; i++) {
        must(tp_replay_peek(place, read_argument, &sum, &call));
        if (call.name == NULL || tp_replay_call(place, world, &result) != TP_OK) break;
    }
    tp_replay_destroy(place);
    tp_world_destroy(world);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (sound.bytes == NULL) make_sound_recording();
    saved tape = forge(bytes, size);
    reseal_tape(tape);
    tp_recording *recording;
    if (tp_recording_open(tape.bytes, tape.size, NULL, &recording) == TP_OK) {
        replay(recording);
        tp_recording_destroy(recording);
    }
    free(tape.bytes);
    return 0;
}
