// Loads forged saves, with the checksum made right, and runs whatever is accepted. An input that begins as a save does
// is a whole one. Any other is a list of changes to a sound save, which reaches the checks of indices far more often.
#include "forgery.h"
#include "playground.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_ENTRIES = 1024, STEPS = 4 };

typedef struct change {
    uint16_t entry;
    uint8_t index, how;
    uint32_t bits;
} change;

static saved sound;
static save_entry entries[MOST_ENTRIES];
static size_t entry_count;

static void make_sound_save(void) {
    tp_world *world;
    must(tp_world_create(NULL, &world));
    build_yard(world);
    romp(world, 3, 60);
    leave_work_waiting(world);
    sound = save_of(world);
    tp_world_destroy(world);
    // What a step only reports is left alone: there is much of it, and nothing follows it.
    for (save_entry each = {0}; next_entry(sound, &each);)
        if (strncmp(each.name, "events.", 7) != 0 && strncmp(each.name, "outcome.moves.contacts[", 23) != 0)
            entries[entry_count++] = each;
}

static void apply(saved save, change what) {
    save_entry entry = entries[what.entry % entry_count];
    entry.values = save.bytes + (entry.values - sound.bytes);
    size_t index = what.index % entry.count, other = what.bits % entry.count;
    uint64_t old = entry_value(entry, index);
    uint64_t values[] = {what.bits,
                         what.bits % 64,
                         old ^ 1u << what.bits % 32,
                         entry_value(entry, other),
                         entry_value(entry, other),
                         what.bits << 23}; // a float of any size
    if (what.how % 6 == 4) set_entry_value(entry, other, old);
    set_entry_value(entry, index, values[what.how % 6]);
}

static saved forge(const uint8_t *bytes, size_t size) {
    if (size >= SAVE_HEADER_BYTES + SAVE_CHECKSUM_BYTES && memcmp(bytes, TP_SAVE_MAGIC, 8) == 0)
        return copy_of((saved){(uint8_t *)bytes, size});
    saved save = copy_of(sound);
    change each;
    for (size_t at = 0; at + sizeof each <= size && at < 16 * sizeof each; at += sizeof each)
        apply(save, *(change *)memcpy(&each, bytes + at, sizeof each));
    return save;
}

static uint64_t hash_of(tp_world *world) {
    uint64_t hash;
    must(tp_world_hash(world, &hash));
    return hash;
}

// What was accepted must stay sound: its own saves must open, however it is edited and stepped.
static void exercise(tp_world *world) {
    free(account_of(world));
    romp(world, 1, STEPS);
    uint64_t hash = hash_of(world);
    saved save = save_of(world);
    must(tp_world_load(world, save.bytes, save.size));
    if (hash_of(world) != hash) abort();
    free(save.bytes);
    must(tp_world_clear(world));
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size) {
    if (sound.bytes == NULL) make_sound_save();
    saved save = forge(bytes, size);
    reseal(save);
    tp_world *world;
    must(tp_world_create(NULL, &world));
    uint64_t before = hash_of(world);
    if (tp_world_load(world, save.bytes, save.size) == TP_OK) {
        exercise(world);
    } else if (hash_of(world) != before) {
        abort();
    }
    tp_world_destroy(world);
    free(save.bytes);
    return 0;
}
