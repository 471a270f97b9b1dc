// Many small allocations that never move and are released together.
#ifndef TOPPLE_BASE_ARENA_H
#define TOPPLE_BASE_ARENA_H

#include <stddef.h>

// Empty when zeroed.
typedef struct arena {
    struct arena_block *newest;
    size_t used, capacity; // bytes of the newest block
} arena;

// Zeroed, and aligned for pointers, doubles and 64-bit integers.
void *arena_allocate(arena *pool, size_t count, size_t size);
void *arena_copy(arena *pool, const void *source, size_t count, size_t size);
char *arena_string(arena *pool, const char *chars, size_t length);
void arena_reset(arena *pool); // releases every allocation, and keeps a block for the next ones
void arena_free(arena *pool);

#endif
