/* Blocks from the caller's allocator, and growable arrays in them. Any thread may allocate. */
#ifndef TOPPLE_BASE_MEMORY_H
#define TOPPLE_BASE_MEMORY_H

#include "base/check.h"

#include <stdatomic.h>

enum { CACHE_LINE = 64 };

/* Remembers every block, so that an owner is destroyed by one call. */
typedef struct memory {
    tp_allocator hooks;
    struct block *blocks;
    _Atomic uint64_t bytes, peak_bytes; /* read while a concurrent query allocates */
    uint64_t allocations;
    atomic_bool busy;
} memory;

/* Allocates a zeroed owner of `bytes` whose first member is its `memory`. Zero hooks mean the C library's. */
void *tpi_memory_create_owner(tp_allocator hooks, size_t bytes);
/* Frees the owner and all of its blocks. */
void tpi_memory_destroy_owner(memory *owner);

/* Makes the block that `pointer` points to (null at first) hold at least `bytes`, aligned to a cache line. It keeps
 * the first `kept` bytes and leaves the rest undefined. On failure the block is as it was. */
tp_status tpi_memory_grow(memory *from, void *pointer, size_t bytes, size_t kept);
/* Makes `pointer` point to a new block of zeros. */
tp_status tpi_memory_zeroed(memory *from, void *pointer, size_t bytes);
void tpi_memory_release(memory *from, void *pointer);

/* Where addresses have 32 bits, a size that cannot be had stays one, with room to add to it, and does not wrap. */
static inline size_t capped_size(uint64_t size) {
    return size < SIZE_MAX / 2 ? (size_t)size : SIZE_MAX / 2;
}

/* Leaves little spare: large worlds are judged by their footprint. */
static inline uint32_t grown_capacity(uint32_t needed) {
    return needed + needed / 8 + 16;
}

static inline size_t whole_lines(size_t bytes) {
    return (bytes + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
}

static inline void prefetch_bytes(const void *first, size_t size) {
    for (size_t offset = 0; offset < size + CACHE_LINE - 1; offset += CACHE_LINE) {
        prefetch((const char *)first + (offset < size ? offset : size - 1));
    }
}

#define ARRAY(type)                                                                                                    \
    struct {                                                                                                           \
        type *items;                                                                                                   \
        uint32_t count, capacity;                                                                                      \
    }

typedef ARRAY(uint32_t) index_array;
typedef ARRAY(uint64_t) key_array;
typedef ARRAY(uint8_t) byte_array;

tp_status tpi_array_grow(memory *from, void *items, uint32_t *capacity, size_t size, size_t needed, size_t kept);

/* Room for `needed` items in all. */
#define array_reserve(from, array, needed)                                                                             \
    ((size_t)(needed) <= (array)->capacity                                                                             \
         ? TP_OK                                                                                                       \
         : tpi_array_grow(from, &(array)->items, &(array)->capacity, sizeof *(array)->items, needed, (array)->count))
#define array_reserve_more(from, array, more) array_reserve(from, array, (size_t)(array)->count + (more))
/* As array_reserve, but it may keep no items, so the old room and the new are never held at once. */
#define array_reserve_anew(from, array, needed)                                                                        \
    ((size_t)(needed) <= (array)->capacity ? TP_OK : (array_release(from, array), array_reserve(from, array, needed)))
/* As array_reserve_more, but an empty array never holds the old room and the new at once. */
#define array_make_room(from, array, more)                                                                             \
    ((array)->count == 0 ? array_reserve_anew(from, array, more) : array_reserve_more(from, array, more))

/* Sets the count. Items past the old count are undefined. */
#define array_resize(from, array, size)                                                                                \
    (array_reserve(from, array, size) == TP_OK ? ((array)->count = (uint32_t)(size), TP_OK) : TP_ERROR_MEMORY)
/* Needs reserved room. */
#define array_push(array, ...) ((array)->items[(array)->count++] = (__VA_ARGS__))
#define array_append(from, array, ...)                                                                                 \
    (array_reserve_more(from, array, 1) == TP_OK ? (array_push(array, __VA_ARGS__), TP_OK) : TP_ERROR_MEMORY)
/* An array that never grew has a null pointer, to which C lets nothing be added, not even 0. */
#define FOR_EACH_IN_ARRAY(type, each, array)                                                                           \
    for (type *each = (array)->items; (each) != NULL && (each) < (array)->items + (array)->count; (each)++)
#define array_release(from, array) (tpi_memory_release(from, &(array)->items), (array)->count = (array)->capacity = 0)

#endif
