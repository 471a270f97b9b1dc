#include "broadphase/strips.h"

#include "base/base.h"

enum { ITEMS_PER_TASK = 1024, ENTRIES_PER_TASK = 512 };

typedef struct strip_job {
    strips *scratch;
    const strip_search *search;
    size_t room; /* for entries, in each worker's sweep space */
} strip_job;

static tp_bounds box_at(const strip_job *job, uint32_t i) {
    return job->search->boxes[job->search->items->items[i]];
}

static void survey(void *context, task part) {
    const strip_job *job = context;
    strip_survey found = {.all = NO_BOUNDS};
    for (uint32_t i = part.first; i < part.end; i++) {
        tp_bounds box = box_at(job, i);
        found.all = bounds_union(found.all, box);
        found.total_size = add(found.total_size, sub(box.max, box.min));
    }
    job->scratch->surveys.items[part.index] = found;
}

/* A strip is four mean boxes high. However mixed the sizes, that makes at most 2.25 entries a box, and usually 1.25. */
static void choose_grid(strips *scratch, uint32_t count) {
    strip_survey total = {.all = NO_BOUNDS};
    for (uint32_t i = 0; i < scratch->surveys.count; i++) {
        total.all = bounds_union(total.all, scratch->surveys.items[i].all);
        total.total_size = add(total.total_size, scratch->surveys.items[i].total_size);
    }
    strip_grid *grid = &scratch->grid;
    grid->origin = total.all.min;
    grid->per_cell = (vec2){(float)count * inverse_or_zero(total.total_size.x / 2),
                            (float)count * inverse_or_zero(total.total_size.y * 4)};
    grid->count = 1;
    while (grid->count <= min_u32(grid_row(grid, total.all.max.y), count / 8)) {
        grid->count *= 2;
    }
    scratch->bounds = total.all;
}

static uint32_t strips_reached(const strip_grid *grid, tp_bounds box) {
    return min_u32(grid_row(grid, box.max.y) - grid_row(grid, box.min.y) + 1, grid->count);
}

static void count_entries(void *context, task part) {
    const strip_job *job = context;
    uint32_t entries = 0;
    for (uint32_t i = part.first; i < part.end; i++) {
        entries += strips_reached(&job->scratch->grid, box_at(job, i));
    }
    job->scratch->surveys.items[part.index].entries = entries;
}

static void write_entries(void *context, task part) {
    const strip_job *job = context;
    strips *scratch = job->scratch;
    strip_grid grid = scratch->grid;
    uint32_t entry = scratch->surveys.items[part.index].entries;
    for (uint32_t i = part.first; i < part.end; i++) {
        tp_bounds box = box_at(job, i);
        uint32_t row = grid_row(&grid, box.min.y);
        for (uint32_t end = row + strips_reached(&grid, box); row < end; row++, entry++) {
            scratch->entry_items.items[entry] = job->search->items->items[i];
            scratch->entry_strips.items[entry] = row & (grid.count - 1);
        }
    }
}

static tp_status fill_strips(memory *from, pool *workers, strip_job *job) {
    strips *scratch = job->scratch;
    uint32_t count = job->search->items->count;
    TP_TRY(array_resize(from, &scratch->surveys, divide_up(count, ITEMS_PER_TASK)));
    tpi_pool_for(workers, count, ITEMS_PER_TASK, survey, job);
    choose_grid(scratch, count);
    tpi_pool_for(workers, count, ITEMS_PER_TASK, count_entries, job);
    uint32_t total = 0;
    for (uint32_t i = 0; i < scratch->surveys.count; i++) {
        uint32_t entries = scratch->surveys.items[i].entries;
        scratch->surveys.items[i].entries = total;
        total += entries;
    }
    TP_TRY(array_resize(from, &scratch->entry_items, total));
    TP_TRY(array_resize(from, &scratch->entry_strips, total));
    tpi_pool_for(workers, count, ITEMS_PER_TASK, write_entries, job);
    return tpi_partition_items(from, workers, &scratch->by_strip, &scratch->entry_strips, scratch->grid.count);
}

static const size_t ENTRY_BYTES = sizeof(uint64_t) + 2 * sizeof(tp_bounds);

static void sweep_strips(void *context, task part) {
    const strip_job *job = context;
    const strips *scratch = job->scratch;
    uint64_t *keys = (void *)(scratch->sweep_space.items + part.worker * job->room * ENTRY_BYTES);
    void *spare = keys + job->room;
    for (uint32_t strip = part.first; strip < part.end; strip++) {
        const uint32_t *entries = scratch->by_strip.order.items + scratch->by_strip.starts.items[strip];
        uint32_t count = bucket_size(&scratch->by_strip, strip);
        if (count < 2) {
            continue;
        }
        for (uint32_t i = 0; i < count; i++) {
            uint32_t item = scratch->entry_items.items[entries[i]];
            keys[i] = join_key(grid_column(&scratch->grid, job->search->boxes[item].min.x), item);
        }
        tpi_sort_keys(keys, spare, count, HIGH_BITS);
        strip_kernels_for(job->search->simd)
            ->sweep(job->search, &scratch->grid, (sorted_strip){keys, spare, count, strip, part.worker});
    }
}

tp_status tpi_strips_find_pairs(memory *from, pool *workers, strips *scratch, const strip_search *search) {
    strip_job job = {scratch, search, 0};
    TP_TRY(fill_strips(from, workers, &job));
    uint32_t largest = 0;
    for (uint32_t strip = 0; strip < scratch->grid.count; strip++) {
        largest = max_u32(largest, bucket_size(&scratch->by_strip, strip));
    }
    job.room = (size_t)(divide_up(largest, MOST_LANES) + 2) * MOST_LANES;
    TP_TRY(array_reserve(from, &scratch->sweep_space, tpi_pool_width(workers) * job.room * ENTRY_BYTES));
    uint32_t grain = divide_up(scratch->grid.count, scratch->entry_items.count / ENTRIES_PER_TASK + 1);
    tpi_pool_for(workers, scratch->grid.count, grain, sweep_strips, &job);
    return TP_OK;
}
