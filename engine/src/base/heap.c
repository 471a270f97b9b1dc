#include "base/heap.h"

#include <string.h>

static uint32_t class_of(uint32_t count) {
    return count <= 1 ? 0 : highest_bit(count - 1) + 1;
}

uint32_t tpi_heap_footprint(uint32_t count) {
    return count == 0 ? 0 : 1u << class_of(count);
}

void tpi_heap_touch(heap *runs, uint32_t first, uint32_t count) {
    for (uint32_t page = first / HEAP_PAGE_QUADS; page <= (first + count - 1) / HEAP_PAGE_QUADS; page++) {
        runs->page_stamps.items[page] = runs->clock;
    }
}

tp_status tpi_heap_init(memory *from, heap *runs) {
    enum { LINE = CACHE_LINE / sizeof(quad) }; /* so that a box's four corners tend to share a cache line */
    static const quad origin[LINE] = {{0, 0, 0, 1}};
    *runs = (heap){.clock = 1};
    TP_TRY(tpi_heap_reserve(from, runs, LINE));
    tpi_heap_insert(runs, origin, sizeof origin);
    return TP_OK;
}

tp_status tpi_heap_reserve(memory *from, heap *runs, size_t more) {
    TP_TRY(array_reserve_more(from, &runs->quads, more));
    size_t pages = runs->quads.capacity / HEAP_PAGE_QUADS + 1;
    TP_TRY(array_reserve(from, &runs->page_stamps, pages));
    while (runs->page_stamps.count < pages) {
        array_push(&runs->page_stamps, 0);
    }
    return TP_OK;
}

uint32_t tpi_heap_insert(heap *runs, const void *bytes, size_t size) {
    if (size == 0) {
        return NONE;
    }
    uint32_t footprint = tpi_heap_footprint(quads_for(size));
    uint32_t *first_free = &runs->first_free[class_of(footprint)];
    uint32_t run = *first_free;
    if (run != NONE) {
        memcpy(first_free, &runs->quads.items[run], sizeof *first_free);
    } else {
        run = runs->quads.count;
        runs->quads.count += footprint;
    }
    memset(&runs->quads.items[run], 0, footprint * sizeof(quad));
    if (bytes != NULL) {
        memcpy(&runs->quads.items[run], bytes, size);
    }
    tpi_heap_touch(runs, run, footprint);
    return run;
}

void tpi_heap_release(heap *runs, uint32_t run, size_t size) {
    if (size == 0) {
        return;
    }
    uint32_t *first_free = &runs->first_free[class_of(quads_for(size))];
    memcpy(&runs->quads.items[run], first_free, sizeof *first_free);
    *first_free = run;
    tpi_heap_touch(runs, run, 1);
}
