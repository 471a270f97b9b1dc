// This folder owns what every part of the harness needs: memory, containers, the clock and messages.
// Allocation and growing arrays. Nothing here returns NULL: without memory the program says so and exits with status 3.
#ifndef TOPPLE_BASE_MEMORY_H
#define TOPPLE_BASE_MEMORY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

// Blocks are released with free().
void *memory_zeroed(size_t count, size_t size);
void *memory_resize(void *block, size_t count, size_t size);
void *memory_copy(const void *source, size_t count, size_t size);
bool memory_matches(const void *a, const void *b, size_t bytes); // bit for bit; either may be NULL for no bytes
char *string_copy(const char *string);
_Noreturn void memory_exhausted(void);

// A growing array, empty when zeroed: `typedef ARRAY(int) int_array;`. The macros evaluate `array` more than once.
#define ARRAY(type)                                                                                                    \
    struct {                                                                                                           \
        type *items;                                                                                                   \
        size_t count, capacity;                                                                                        \
    }

#define ARRAY_RESERVE(array, wanted)                                                                                   \
    ((array)->items = array_with_room((array)->items, &(array)->capacity, (wanted), sizeof *(array)->items))
#define ARRAY_PUSH(array, ...)                                                                                         \
    (ARRAY_RESERVE(array, (array)->count + 1), (array)->items[(array)->count] = (__VA_ARGS__), (void)(array)->count++)
#define ARRAY_LAST(array) ((array)->items[(array)->count - 1])
#define ARRAY_FREE(array) (free((array)->items), (array)->items = NULL, (void)((array)->count = (array)->capacity = 0))
#define ARRAY_SORT(array, compare)                                                                                     \
    ((array)->count > 1 ? qsort((array)->items, (array)->count, sizeof *(array)->items, compare) : (void)0)
#define ARRAY_BYTES(array) ((array)->count * sizeof *(array)->items)
#define ARRAY_ASSIGN(to, from)                                                                                         \
    (ARRAY_RESERVE(to, (from)->count), (to)->count = (from)->count,                                                    \
     (to)->count ? (void)memcpy((to)->items, (from)->items, ARRAY_BYTES(to)) : (void)0)

static inline void *array_with_room(void *items, size_t *capacity, size_t wanted, size_t size) {
    if (wanted <= *capacity) return items;
    size_t grown = *capacity + *capacity / 2 + 8;
    *capacity = wanted > grown ? wanted : grown;
    return memory_resize(items, *capacity, size);
}

#endif
