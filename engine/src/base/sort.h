#ifndef TOPPLE_BASE_SORT_H
#define TOPPLE_BASE_SORT_H

#include "base/memory.h"

/* Sorts by the bits that `mask` selects, keeping the order of equal keys. `spare` has room for `count` keys. */
void tpi_sort_keys(uint64_t *keys, uint64_t *spare, uint32_t count, uint64_t mask);

/* As tpi_sort_keys, with the room past the array's end as the spare. */
tp_status tpi_sort_array(memory *from, key_array *keys, uint64_t mask);

/* Slower, but needs no spare room. */
void tpi_sort_indices(uint32_t *indices, uint32_t count);

/* A binary heap with the least key on top. Pushing needs reserved room. */
void tpi_key_heap_push(key_array *heap, uint64_t key);
uint64_t tpi_key_heap_pop(key_array *heap);

/* The first place in sorted keys whose key is not below `key`. */
static inline uint32_t lower_bound(const uint64_t *keys, uint32_t count, uint64_t key) {
    uint32_t first = 0;
    while (count > 0) {
        uint32_t half = count / 2;
        first += keys[first + half] < key ? count - half : 0;
        count = half;
    }
    return first;
}

static inline uint64_t join_key(uint32_t high, uint32_t low) {
    return (uint64_t)high << 32 | low;
}
static inline uint32_t key_high(uint64_t key) {
    return (uint32_t)(key >> 32);
}
static inline uint32_t key_low(uint64_t key) {
    return (uint32_t)key;
}

#define ALL_BITS UINT64_MAX
#define HIGH_BITS (UINT64_MAX << 32)

#endif
