// Chipmunk has no allocator hook, so the build renames its library's calls of calloc, realloc and free to these.
#include "backend/peer/peer.h"

#include <malloc.h>

void *chipmunk_calloc(size_t count, size_t size);
void *chipmunk_realloc(void *block, size_t size);
void chipmunk_free(void *block);

static void *counted(void *block) {
    meter_add(peer_meter(), malloc_usable_size(block));
    return block;
}

void *chipmunk_calloc(size_t count, size_t size) {
    return counted(memory_zeroed(count, size));
}

void *chipmunk_realloc(void *block, size_t size) {
    meter_subtract(peer_meter(), malloc_usable_size(block));
    return counted(memory_resize(block, size, 1));
}

void chipmunk_free(void *block) {
    meter_release(peer_meter(), block, malloc_usable_size(block));
}
