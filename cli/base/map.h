// Hashing, a map from strings to pointers, and one between integers.
#ifndef TOPPLE_BASE_MAP_H
#define TOPPLE_BASE_MAP_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Each folds more into `hash`, and gives the same on every machine. Scenarios' random() rests on them, so they are
// fixed.
uint64_t hash_integer(uint64_t hash, uint64_t value);
uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t count);
uint64_t hash_string(uint64_t hash, const char *string);

// Empty when zeroed. It borrows its keys.
typedef struct string_map {
    struct string_map_slot *slots;
    size_t count, capacity;
} string_map;

void *map_find(const string_map *map, const char *key, size_t length); // NULL if absent
void map_put(string_map *map, const char *key, void *value);           // replaces an earlier value
void map_free(string_map *map);

// Empty when zeroed.
typedef struct integer_map {
    struct integer_map_slot *slots;
    size_t count, capacity;
} integer_map;

uint64_t integer_map_find(const integer_map *map, uint64_t key); // UINT64_MAX if absent
// False, and it does nothing, if the key is 0 or has a value already.
bool integer_map_add(integer_map *map, uint64_t key, uint64_t value);
void integer_map_free(integer_map *map); // and leaves it empty

#endif
