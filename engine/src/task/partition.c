#include "task/partition.h"

#include "base/base.h"

#include <string.h>

enum { LINE = CACHE_LINE / sizeof(uint32_t) };

typedef struct partition_job {
    partition *into;
    const uint32_t *buckets;
    uint32_t stride; /* between two tasks' tallies, the first of which counts what is left out */
} partition_job;

static void tally(void *context, task part) {
    const partition_job *job = context;
    uint32_t *tallies = job->into->tallies.items + (size_t)part.index * job->stride;
    memset(tallies, 0, job->stride * sizeof *tallies);
    for (uint32_t i = part.first; i < part.end; i++) {
        tallies[job->buckets[i] + 1]++;
    }
}

/* Turns each tally into the place where that task's items of that bucket begin. */
static void add_up(const partition_job *job, uint32_t tasks, uint32_t bucket_count) {
    partition *into = job->into;
    uint32_t total = 0;
    for (uint32_t bucket = 0; bucket < bucket_count; bucket++) {
        into->starts.items[bucket] = total;
        for (size_t i = 0; i < tasks; i++) {
            uint32_t *counted = &into->tallies.items[i * job->stride + bucket + 1];
            uint32_t size = *counted;
            *counted = total;
            total += size;
        }
    }
    into->starts.items[bucket_count] = total;
    for (size_t i = 0; i < tasks; i++) {
        into->tallies.items[i * job->stride] = total + (uint32_t)i * LINE;
    }
}

/* What is left out is written past the end, which is cheaper than a branch that cannot be predicted. */
static void place(void *context, task part) {
    const partition_job *job = context;
    uint32_t *places = job->into->tallies.items + (size_t)part.index * job->stride;
    uint32_t *order = job->into->order.items;
    for (uint32_t i = part.first; i < part.end; i++) {
        uint32_t bucket = job->buckets[i] + 1;
        uint32_t at = places[bucket];
        places[bucket] = at + (bucket != 0);
        order[at] = i;
    }
}

tp_status tpi_partition_items(memory *from, pool *workers, partition *into, const index_array *buckets,
                              uint32_t bucket_count) {
    enum { LEAST_GRAIN = 2048, MOST_TASKS = 16 };
    uint32_t grain = max_u32(max_u32(LEAST_GRAIN, 2 * bucket_count), divide_up(buckets->count, MOST_TASKS));
    uint32_t tasks = divide_up(buckets->count, grain);
    partition_job job = {into, buckets->items, divide_up(bucket_count + 1, LINE) * LINE};
    into->order.count = into->starts.count = 0;
    TP_TRY(array_reserve(from, &into->tallies, (size_t)tasks * job.stride));
    TP_TRY(array_resize(from, &into->starts, bucket_count + 1));
    tpi_pool_for(workers, buckets->count, grain, tally, &job);
    add_up(&job, tasks, bucket_count);
    uint32_t kept = into->starts.items[bucket_count];
    TP_TRY(array_reserve_anew(from, &into->order, (size_t)kept + (tasks + 1) * LINE));
    into->order.count = kept;
    tpi_pool_for(workers, buckets->count, grain, place, &job);
    return TP_OK;
}
