#include "trace/names.h"

#include "text/memory.h"

#include <string.h>

uint64_t name_hash(const char *text, const char *ignored) {
    uint64_t hash = 0xcbf29ce484222325u;
    for (; *text; text++)
        if (!*ignored || !strchr(ignored, *text)) hash = (hash ^ (unsigned char)*text) * 0x100000001b3u;
    return hash;
}

static known_name *slot_for(known_name *slots, size_t capacity, const char *text) {
    size_t at = (size_t)(name_hash(text, "") >> 16) & (capacity - 1);
    while (slots[at].text && strcmp(slots[at].text, text) != 0) at = (at + 1) & (capacity - 1);
    return &slots[at];
}

static void grow(name_set *names) {
    size_t capacity = names->capacity ? 2 * names->capacity : 64;
    known_name *slots = memory_zeroed(capacity, sizeof *slots);
    for (size_t i = 0; i < names->capacity; i++)
        if (names->slots[i].text) *slot_for(slots, capacity, names->slots[i].text) = names->slots[i];
    free(names->slots);
    names->slots = slots;
    names->capacity = capacity;
}

known_name *name_set_entry(name_set *names, const char *text) {
    if (2 * names->count >= names->capacity) grow(names);
    known_name *slot = slot_for(names->slots, names->capacity, text);
    if (!slot->text) {
        *slot = (known_name){arena_string(&names->storage, text, strlen(text)), NAME_UNUSED, NAME_UNUSED};
        names->count++;
    }
    return slot;
}

void name_set_free(name_set *names) {
    free(names->slots);
    arena_free(&names->storage);
    *names = (name_set){0};
}
