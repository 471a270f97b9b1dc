#include "base/base.h"
#include "broadphase/strips.h"

/* Boxes with each coordinate in an array of its own. */
typedef struct box_columns {
    float *min_x, *min_y, *max_x, *max_y;
} box_columns;

/* Fills a batch past the end, so that a sweep may read from any box onward. */
static box_columns spread_boxes(const tp_bounds *boxes, sorted_strip sorted, float *space, size_t stride) {
    box_columns columns = {space, space + stride, space + 2 * stride, space + 3 * stride};
    for (uint32_t first = 0; first < stride; first += LANES) {
        lane_indices items;
        for (uint32_t lane = 0; lane < LANES; lane++) {
            items.at[lane] = key_low(sorted.keys[min_u32(first + lane, sorted.count - 1)]);
        }
        wide4 box = gather(boxes, &items);
        memcpy(columns.min_x + first, &box.x, sizeof box.x);
        memcpy(columns.min_y + first, &box.y, sizeof box.y);
        memcpy(columns.max_x + first, &box.z, sizeof box.z);
        memcpy(columns.max_y + first, &box.w, sizeof box.w);
    }
    return columns;
}

INLINE uint32_t overlapping(box_columns boxes, uint32_t one, uint32_t others) {
    return mask_bits(
        (wide_load(boxes.min_x + others) <= boxes.max_x[one]) & (wide_load(boxes.min_y + others) <= boxes.max_y[one]) &
        (wide_load(boxes.max_x + others) >= boxes.min_x[one]) & (wide_load(boxes.max_y + others) >= boxes.min_y[one]));
}

static void sweep(const strip_search *search, const strip_grid *grid, sorted_strip sorted) {
    size_t stride = (size_t)(divide_up(sorted.count, LANES) + 1) * LANES;
    box_columns now = spread_boxes(search->boxes, sorted, sorted.coordinates, stride);
    box_columns before = spread_boxes(search->old_boxes, sorted, sorted.coordinates + 4 * stride, stride);
    sorted.keys[sorted.count] = UINT64_MAX;
    for (uint32_t i = 0; i + 1 < sorted.count; i++) {
        uint32_t last_column = grid_column(grid, now.max_x[i]);
        uint32_t next = i + 1;
        do {
            uint32_t fresh =
                overlapping(now, i, next) & ~overlapping(before, i, next) & first_lanes(sorted.count - next);
            FOR_EACH_SET_LANE (lane, fresh) {
                /* Two boxes may share several strips. The one where their overlap begins reports them. */
                uint32_t row = grid_row(grid, maxf(now.min_y[i], now.min_y[next + lane]));
                if ((row & (grid->count - 1)) == sorted.strip) {
                    search->found(search->context, sorted.worker, key_low(sorted.keys[i]),
                                  key_low(sorted.keys[next + lane]));
                }
            }
            next = min_u32(next + LANES, sorted.count);
        } while (key_high(sorted.keys[next]) <= last_column);
    }
}

const strip_kernels FOR_THESE_LANES(strip_kernels) = {sweep};
