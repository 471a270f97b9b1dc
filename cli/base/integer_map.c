#include "base/map.h"

#include "base/memory.h"

typedef struct integer_map_slot {
    uint64_t key, value; // the key is 0 in a free slot
} integer_map_slot;

static integer_map_slot *slot_for(const integer_map *map, uint64_t key) {
    size_t at = (size_t)hash_integer(0, key) & (map->capacity - 1);
    while (map->slots[at].key && map->slots[at].key != key) at = (at + 1) & (map->capacity - 1);
    return &map->slots[at];
}

uint64_t integer_map_find(const integer_map *map, uint64_t key) {
    const integer_map_slot *found = map->count ? slot_for(map, key) : NULL;
    return found && found->key ? found->value : UINT64_MAX;
}

static void grow(integer_map *map) {
    integer_map old = *map;
    map->capacity = old.capacity ? 2 * old.capacity : 16;
    map->slots = memory_zeroed(map->capacity, sizeof *map->slots);
    for (size_t i = 0; i < old.capacity; i++)
        if (old.slots[i].key) *slot_for(map, old.slots[i].key) = old.slots[i];
    free(old.slots);
}

bool integer_map_add(integer_map *map, uint64_t key, uint64_t value) {
    if (4 * map->count >= 3 * map->capacity) grow(map);
    integer_map_slot *slot = slot_for(map, key);
    if (slot->key || !key) return false;
    *slot = (integer_map_slot){key, value};
    map->count++;
    return true;
}

void integer_map_free(integer_map *map) {
    free(map->slots);
    *map = (integer_map){0};
}
