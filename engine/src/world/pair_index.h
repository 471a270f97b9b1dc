/* Finds the pairs in which a body touches something, or a sensor holds something.
 *
 * Live pairs are in no order, which is what the step wants, so a search scans them all. Once the scans since the last
 * step have cost as much as a sort would, the pairs are sorted and later searches use that. So a game that asks about
 * a few bodies pays for no index, and one that asks about all of them pays for no more scans. */
#ifndef TOPPLE_WORLD_PAIR_INDEX_H
#define TOPPLE_WORLD_PAIR_INDEX_H

#include "task/task.h"
#include "world/pairs.h"

/* It is not state. */
typedef struct pair_index {
    key_array keys; /* an owner, then a pair's number */
    _Atomic uint64_t scanned;
    atomic_bool ready;
    spin_lock lock;
    /* For handovers. Both are empty until they are needed. */
    index_array heritable; /* the live pairs with level geometry that have something to hand over */
    mark_array paired;     /* by piece: it may be in one of those */
    uint64_t handed_over;  /* how many pairs handovers have passed over */
} pair_index;

/* A live or a dormant pair. */
typedef struct pair_view {
    const pair_link *link;
    const pair_source *source;
    const contact *contact;
} pair_view;

/* A pair's number is its row if it is live, and the count of live pairs plus its row if it is dormant. */
pair_view tpi_pair_view(const tp_world *world, uint32_t number);

/* Both visit live pairs in the order of their rows, then dormant ones from the oldest. They may run concurrently. */
typedef void pair_visitor(void *context, uint32_t number);
void tpi_visit_touching_pairs(const tp_world *world, uint32_t body_index, pair_visitor *visit, void *context);
void tpi_visit_sensed_pairs(const tp_world *world, uint32_t sensor_shape, pair_visitor *visit, void *context);

/* Before anything that changes the pairs: a step, a restore or a clear. */
void tpi_pair_index_expire(tp_world *world);

#endif
