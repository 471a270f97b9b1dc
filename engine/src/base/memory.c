#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

#if defined(_WIN32) /* its C library has no aligned_alloc */
#include <malloc.h>
#define aligned_alloc(alignment, bytes) _aligned_malloc(bytes, alignment)
#define free_aligned _aligned_free
#else
#define free_aligned free
#endif

/* Takes up the cache line before the bytes that it describes. */
typedef struct block {
    _Alignas(CACHE_LINE) struct block *previous;
    struct block *next;
    size_t bytes;
} block;

static void *allocate_from_libc(void *context, size_t bytes, size_t alignment) {
    (void)context;
    return aligned_alloc(alignment, bytes);
}

static void release_to_libc(void *context, void *pointer, size_t bytes) {
    (void)context, (void)bytes;
    free_aligned(pointer);
}

static void *allocate_block(memory *from, size_t bytes) {
    size_t whole = sizeof(block) + (bytes + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    block *made = whole > bytes ? from->hooks.allocate(from->hooks.context, whole, CACHE_LINE) : NULL;
    if (made == NULL) {
        return NULL;
    }
    *made = (block){.next = from->blocks, .bytes = whole};
    if (from->blocks != NULL) {
        from->blocks->previous = made;
    }
    from->blocks = made;
    from->bytes += whole;
    from->peak_bytes = from->bytes > from->peak_bytes ? from->bytes : from->peak_bytes;
    from->allocations++;
    return made + 1;
}

static void release_block(memory *from, void *contents) {
    if (contents == NULL) {
        return;
    }
    block *gone = (block *)contents - 1;
    *(gone->previous != NULL ? &gone->previous->next : &from->blocks) = gone->next;
    if (gone->next != NULL) {
        gone->next->previous = gone->previous;
    }
    from->bytes -= gone->bytes;
    from->hooks.release(from->hooks.context, gone, gone->bytes);
}

static void lock(memory *from) {
    while (atomic_exchange_explicit(&from->busy, true, memory_order_acquire)) {
    }
}

static void unlock(memory *from) {
    atomic_store_explicit(&from->busy, false, memory_order_release);
}

static tp_status refuse(size_t bytes) {
    return tpi_fail(TP_ERROR_MEMORY, "out of memory: %zu bytes were refused", bytes);
}

void *tpi_memory_create_owner(tp_allocator hooks, size_t bytes) {
    memory first = {.hooks =
                        hooks.allocate != NULL ? hooks : (tp_allocator){allocate_from_libc, release_to_libc, NULL}};
    void *owner = allocate_block(&first, bytes);
    if (owner == NULL) {
        refuse(bytes);
        return NULL;
    }
    memset(owner, 0, bytes);
    memcpy(owner, &first, sizeof first);
    return owner;
}

void tpi_memory_destroy_owner(memory *owner) {
    memory last = {.hooks = owner->hooks, .blocks = owner->blocks, .bytes = owner->bytes};
    while (last.blocks != NULL) {
        release_block(&last, last.blocks + 1);
    }
}

tp_status tpi_memory_grow(memory *from, void *pointer, size_t bytes, size_t kept) {
    void *old;
    memcpy(&old, pointer, sizeof old);
    if (old != NULL && ((block *)old - 1)->bytes - sizeof(block) >= bytes) {
        return TP_OK;
    }
    lock(from);
    void *grown = allocate_block(from, bytes);
    if (grown != NULL) {
        if (old != NULL) {
            memcpy(grown, old, kept);
        }
        release_block(from, old);
        memcpy(pointer, &grown, sizeof grown);
    }
    unlock(from);
    return grown != NULL ? TP_OK : refuse(bytes);
}

tp_status tpi_memory_zeroed(memory *from, void *pointer, size_t bytes) {
    void *made = NULL;
    TP_TRY(tpi_memory_grow(from, &made, bytes, 0));
    memset(made, 0, bytes);
    memcpy(pointer, &made, sizeof made);
    return TP_OK;
}

void tpi_memory_release(memory *from, void *pointer) {
    void *old;
    void *none = NULL;
    memcpy(&old, pointer, sizeof old);
    memcpy(pointer, &none, sizeof none);
    lock(from);
    release_block(from, old);
    unlock(from);
}

tp_status tpi_array_grow(memory *from, void *items, uint32_t *capacity, size_t size, size_t needed, size_t kept) {
    if (needed > INT32_MAX) {
        return refuse(needed * size);
    }
    uint32_t grown = grown_capacity((uint32_t)needed);
    if (grown > SIZE_MAX / size) { /* where addresses have 32 bits */
        return refuse(SIZE_MAX);
    }
    TP_TRY(tpi_memory_grow(from, items, grown * size, kept * size));
    *capacity = grown;
    return TP_OK;
}
