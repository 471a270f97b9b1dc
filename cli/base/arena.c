#include "base/arena.h"

#include "base/memory.h"

#include <stdint.h>
#include <string.h>

enum { ALIGNMENT = 8, FIRST_BLOCK = 4096, LARGEST_BLOCK = 1 << 20 };

struct arena_block {
    struct arena_block *older;
    _Alignas(ALIGNMENT) unsigned char bytes[];
};

static void add_block(arena *pool, size_t least) {
    size_t capacity = pool->capacity < LARGEST_BLOCK ? 2 * pool->capacity + FIRST_BLOCK : LARGEST_BLOCK;
    if (capacity < least) capacity = least;
    struct arena_block *block = memory_zeroed(1, sizeof *block + capacity);
    block->older = pool->newest;
    *pool = (arena){.newest = block, .capacity = capacity};
}

void *arena_allocate(arena *pool, size_t count, size_t size) {
    if (size && count > SIZE_MAX / 2 / size) memory_exhausted();
    size_t bytes = (count * size + ALIGNMENT - 1) / ALIGNMENT * ALIGNMENT;
    if (!pool->newest || bytes > pool->capacity - pool->used) add_block(pool, bytes);
    void *start = pool->newest->bytes + pool->used;
    pool->used += bytes;
    return start;
}

void *arena_copy(arena *pool, const void *source, size_t count, size_t size) {
    void *copy = arena_allocate(pool, count, size);
    return count ? memcpy(copy, source, count * size) : copy;
}

char *arena_string(arena *pool, const char *chars, size_t length) {
    char *copy = arena_allocate(pool, length + 1, 1);
    return length ? memcpy(copy, chars, length) : copy;
}

void arena_free(arena *pool) {
    while (pool->newest) {
        struct arena_block *older = pool->newest->older;
        free(pool->newest);
        pool->newest = older;
    }
    *pool = (arena){0};
}

void arena_reset(arena *pool) {
    if (!pool->newest) return;
    arena_free(&(arena){.newest = pool->newest->older});
    pool->newest->older = NULL;
    memset(pool->newest->bytes, 0, pool->used);
    pool->used = 0;
}
