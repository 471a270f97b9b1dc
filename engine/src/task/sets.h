/* Disjoint sets that many tasks may merge at once. A set's root is its least member, whatever the order of merging. */
#ifndef TOPPLE_TASK_SETS_H
#define TOPPLE_TASK_SETS_H

#include "task/system.h"

/* A member's parent, which is never above the member itself. */
typedef atomic_uint set_link;

static inline uint32_t set_parent(const set_link *links, uint32_t member) {
    return atomic_load_explicit(&links[member], memory_order_relaxed);
}

static inline void set_attach(set_link *links, uint32_t member, uint32_t parent) {
    atomic_store_explicit(&links[member], parent, memory_order_relaxed);
}

static inline uint32_t set_root(set_link *links, uint32_t member) {
    for (;;) {
        uint32_t parent = set_parent(links, member);
        uint32_t grandparent = set_parent(links, parent);
        if (parent == grandparent) {
            return parent;
        }
        set_attach(links, member, grandparent);
        member = grandparent;
    }
}

static inline void sets_merge(set_link *links, uint32_t a, uint32_t b) {
    if (set_parent(links, a) == set_parent(links, b)) {
        return;
    }
    while ((a = set_root(links, a)) != (b = set_root(links, b))) {
        uint32_t low = a < b ? a : b;
        unsigned high = a < b ? b : a;
        if (atomic_compare_exchange_weak_explicit(&links[high], &high, low, memory_order_relaxed,
                                                  memory_order_relaxed)) {
            return;
        }
    }
}

#endif
