/* Runs of quads, for data whose length varies. A run is named by its index, so a heap can be copied as plain bytes. */
#ifndef TOPPLE_BASE_HEAP_H
#define TOPPLE_BASE_HEAP_H

#include "base/maths.h"
#include "base/table.h"

enum { HEAP_CLASSES = 32, HEAP_PAGE_QUADS = 256 };

typedef struct heap {
    ARRAY(quad) quads;                 /* run 0 is a lone point at the origin, and means none */
    index_array page_stamps;           /* as a table's */
    uint32_t clock;                    /* likewise */
    uint32_t first_free[HEAP_CLASSES]; /* of runs of 2^class quads; each begins with the index of the next */
} heap;

/* The room that a run of `count` quads takes. */
uint32_t tpi_heap_footprint(uint32_t count);

tp_status tpi_heap_init(memory *from, heap *runs);
/* After this, runs whose footprints add up to `more` cannot fail. The quads may move. */
tp_status tpi_heap_reserve(memory *from, heap *runs, size_t more);
/* A run that begins with these bytes, unless they are null, and is otherwise zero. Whoever changes it touches it. */
uint32_t tpi_heap_insert(heap *runs, const void *bytes, size_t size);
void tpi_heap_release(heap *runs, uint32_t run, size_t size);
/* Stamps `count` quads, which is at least 1. */
void tpi_heap_touch(heap *runs, uint32_t first, uint32_t count);

static inline uint32_t quads_for(size_t bytes) {
    return (uint32_t)((bytes + sizeof(quad) - 1) / sizeof(quad));
}

#endif
