#include "base/map.h"

#include "base/memory.h"

#include <stdbool.h>
#include <string.h>

// The SplitMix64 finaliser.
uint64_t hash_integer(uint64_t hash, uint64_t value) {
    uint64_t mixed = hash ^ (value + 0x9e3779b97f4a7c15u);
    mixed = (mixed ^ mixed >> 30) * 0xbf58476d1ce4e5b9u;
    mixed = (mixed ^ mixed >> 27) * 0x94d049bb133111ebu;
    return mixed ^ mixed >> 31;
}

// FNV-1a, and then a mix, since its low bits are weak.
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t count) {
    uint64_t sum = 0xcbf29ce484222325u;
    for (size_t i = 0; i < count; i++) sum = (sum ^ ((const unsigned char *)bytes)[i]) * 0x100000001b3u;
    return hash_integer(hash, sum);
}

uint64_t hash_string(uint64_t hash, const char *string) {
    return hash_bytes(hash, string, strlen(string));
}

typedef struct string_map_slot {
    const char *key; // NULL in a free slot
    void *value;
    uint32_t hash, length;
} slot;

// The slot that holds the key of `wanted`, or the free one where it belongs.
static slot *probe(const string_map *map, const slot *wanted) {
    for (size_t at = wanted->hash;; at++) {
        slot *here = &map->slots[at & (map->capacity - 1)];
        if (!here->key) return here;
        bool alike = here->hash == wanted->hash && here->length == wanted->length;
        if (alike && memcmp(here->key, wanted->key, wanted->length) == 0) return here;
    }
}

static slot slot_for(const char *key, size_t length, void *value) {
    return (slot){key, value, (uint32_t)hash_bytes(0, key, length), (uint32_t)length};
}

static void grow(string_map *map) {
    string_map grown = {.count = map->count, .capacity = map->capacity ? 2 * map->capacity : 16};
    grown.slots = memory_zeroed(grown.capacity, sizeof *grown.slots);
    for (size_t i = 0; i < map->capacity; i++)
        if (map->slots[i].key) *probe(&grown, &map->slots[i]) = map->slots[i];
    free(map->slots);
    *map = grown;
}

void *map_find(const string_map *map, const char *key, size_t length) {
    slot wanted = slot_for(key, length, NULL);
    return map->count ? probe(map, &wanted)->value : NULL;
}

void map_put(string_map *map, const char *key, void *value) {
    if (4 * map->count >= 3 * map->capacity) grow(map);
    slot entry = slot_for(key, strlen(key), value), *place = probe(map, &entry);
    map->count += !place->key;
    *place = entry;
}

void map_free(string_map *map) {
    free(map->slots);
    *map = (string_map){0};
}
