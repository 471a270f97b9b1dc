/* A changing set of boxes, kept as a few trees of very different sizes and a short list of newcomers. Inserting and
 * removing take constant time and cannot fail; tpi_forest_settle then rebuilds the smallest trees that it must.
 *
 * The boxes live in the caller's array, indexed by item. To change one, remove its item and insert it again; or refit.
 */
#ifndef TOPPLE_BROADPHASE_FOREST_H
#define TOPPLE_BROADPHASE_FOREST_H

#include "broadphase/tree.h"

enum { FOREST_TREES = 7, FOREST_FEW = 8 };

typedef struct forest {
    tree trees[FOREST_TREES];
    index_array newcomers;
    index_array places; /* by item: which tree, and which branch in it; 0 for an item that is not here */
    uint32_t count;
} forest;

/* Items below `limit` can then be inserted. */
tp_status tpi_forest_reserve(memory *from, forest *woods, uint32_t limit);
void tpi_forest_insert(forest *woods, uint32_t item);
/* Does nothing to an item that is not here. */
void tpi_forest_remove(forest *woods, uint32_t item);

/* Neither changes what a search finds, only how fast. After a failure the forest is as it was. `keys` is scratch. */
tp_status tpi_forest_settle(memory *from, forest *woods, const tp_bounds *boxes, key_array *keys);
/* Builds one tree anew, from every item's present box. */
tp_status tpi_forest_rebuild(memory *from, forest *woods, const tp_bounds *boxes, key_array *keys);
/* After any number of boxes have changed in place. It is right even after a failure, which only leaves it slower. */
tp_status tpi_forest_refit(memory *from, forest *woods, const tp_bounds *boxes, key_array *keys);

/* Whether the forest would search by this box for an item that it holds. */
bool tpi_forest_knows_box(const forest *woods, uint32_t item, tp_bounds box);

static inline bool forest_is_settled(const forest *woods) {
    return woods->newcomers.count <= FOREST_FEW;
}

/* As tpi_tree_visit. */
bool tpi_forest_visit(const forest *woods, const tp_bounds *boxes, tp_bounds box, item_visitor *visit, void *context);

#endif
