/* Finds the boxes that have begun to overlap, when many have moved. The plane is cut into level strips, each box joins
 * every strip that it reaches, and each strip is sorted and swept along x as one task.
 *
 * A pair is new exactly when its boxes overlap now and did not before, so nothing is looked up. */
#ifndef TOPPLE_BROADPHASE_STRIPS_H
#define TOPPLE_BROADPHASE_STRIPS_H

#include "base/base.h"
#include "task/task.h"

typedef struct strip_search {
    const index_array *items;
    const tp_bounds *boxes, *old_boxes; /* by item */
    /* Called once for each new pair, from any worker. */
    void (*found)(void *context, uint32_t worker, uint32_t a, uint32_t b);
    void *context;
    tp_simd simd;
} strip_search;

/* Strips beyond `count` wrap round, so that clusters far apart cost no more than near ones. */
typedef struct strip_grid {
    vec2 origin, per_cell;
    uint32_t count;
} strip_grid;

typedef struct strip_survey {
    tp_bounds all;
    vec2 total_size;
    uint32_t entries;
} strip_survey;

/* Scratch, kept between searches. */
typedef struct strips {
    strip_grid grid;
    tp_bounds bounds;
    ARRAY(strip_survey) surveys;
    index_array entry_items, entry_strips;
    partition by_strip;
    byte_array sweep_space;
} strips;

tp_status tpi_strips_find_pairs(memory *from, pool *workers, strips *scratch, const strip_search *search);

static inline uint32_t grid_cell(float offset, float per_cell) {
    return (uint32_t)clampf(offset * per_cell, 0, 1 << 24);
}
static inline uint32_t grid_row(const strip_grid *grid, float y) {
    return grid_cell(y - grid->origin.y, grid->per_cell.y);
}
static inline uint32_t grid_column(const strip_grid *grid, float x) {
    return grid_cell(x - grid->origin.x, grid->per_cell.x);
}

/* One strip's items, sorted by the column of their left edge. Both arrays have room for MOST_LANES more. */
typedef struct sorted_strip {
    uint64_t *keys;     /* the column, then the item */
    float *coordinates; /* scratch for eight a box */
    uint32_t count, strip, worker;
} sorted_strip;

typedef struct strip_kernels {
    void (*sweep)(const strip_search *search, const strip_grid *grid, sorted_strip sorted);
} strip_kernels;

DECLARE_KERNELS(strip_kernels, strip_kernels)

#endif
