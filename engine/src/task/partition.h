/* A parallel counting sort. It is stable, so the result does not depend on how the work was split. */
#ifndef TOPPLE_TASK_PARTITION_H
#define TOPPLE_TASK_PARTITION_H

#include "task/pool.h"

typedef struct partition {
    index_array order;  /* the items' indices, bucket by bucket */
    index_array starts; /* where each bucket begins in `order`, and then where the last one ends */
    index_array tallies;
} partition;

#define NO_BUCKET UINT32_MAX

/* Item i belongs to bucket `buckets[i]`, or is left out if that is NO_BUCKET. */
tp_status tpi_partition_items(memory *from, pool *workers, partition *into, const index_array *buckets,
                              uint32_t bucket_count);

static inline uint32_t bucket_size(const partition *of, uint32_t bucket) {
    return of->starts.items[bucket + 1] - of->starts.items[bucket];
}

#endif
