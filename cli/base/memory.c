#include "base/memory.h"

#include "base/status.h"
#include "base/temporary.h"

#include <stdint.h>
#include <string.h>

void memory_exhausted(void) {
    temporary_remove_all();
    _Exit((int)complain(EXIT_MACHINE, "out of memory"));
}

void *memory_zeroed(size_t count, size_t size) {
    void *block = count && size ? calloc(count, size) : calloc(1, 1);
    if (!block) memory_exhausted();
    return block;
}

void *memory_resize(void *block, size_t count, size_t size) {
    if (size && count > SIZE_MAX / size) memory_exhausted();
    void *resized = realloc(block, count && size ? count * size : 1);
    if (!resized) memory_exhausted();
    return resized;
}

void *memory_copy(const void *source, size_t count, size_t size) {
    void *copy = memory_resize(NULL, count, size);
    return count ? memcpy(copy, source, count * size) : copy;
}

char *string_copy(const char *string) {
    return memory_copy(string, strlen(string) + 1, 1);
}

bool memory_matches(const void *a, const void *b, size_t bytes) {
    return !bytes || memcmp(a, b, bytes) == 0;
}
