#include "broadphase/forest.h"

#include <string.h>

/* A place is 1 + a tree's index, or NEWCOMER, above the index of a branch or of a newcomer. */
enum { PLACE_SHIFT = 28, NEWCOMER = FOREST_TREES + 1 };

static uint32_t place_in(uint32_t holder, uint32_t index) {
    return holder << PLACE_SHIFT | index;
}

static size_t tree_capacity(uint32_t level) {
    return (size_t)256 << (3 * level);
}

tp_status tpi_forest_reserve(memory *from, forest *woods, uint32_t limit) {
    uint32_t known = woods->places.count;
    if (limit > known) {
        TP_TRY(array_reserve(from, &woods->newcomers, limit));
        TP_TRY(array_resize(from, &woods->places, limit));
        memset(woods->places.items + known, 0, (limit - known) * sizeof(uint32_t));
    }
    return TP_OK;
}

void tpi_forest_insert(forest *woods, uint32_t item) {
    woods->places.items[item] = place_in(NEWCOMER, woods->newcomers.count);
    array_push(&woods->newcomers, item);
    woods->count++;
}

void tpi_forest_remove(forest *woods, uint32_t item) {
    uint32_t place = woods->places.items[item];
    uint32_t holder = place >> PLACE_SHIFT;
    uint32_t index = place - place_in(holder, 0);
    if (holder == NEWCOMER) {
        uint32_t last = woods->newcomers.items[--woods->newcomers.count];
        woods->newcomers.items[index] = last;
        woods->places.items[last] = place;
    } else if (holder != 0) {
        tree *owner = &woods->trees[holder - 1];
        set_branch(&owner->nodes.items[index / TREE_FAN], index % TREE_FAN, 0, NO_BOUNDS);
        owner->lost++;
        owner->nodes.count = --owner->items == 0 ? 0 : owner->nodes.count;
    }
    woods->count -= holder != 0;
    woods->places.items[item] = 0;
}

bool tpi_forest_knows_box(const forest *woods, uint32_t item, tp_bounds box) {
    uint32_t holder = woods->places.items[item] >> PLACE_SHIFT;
    uint32_t index = woods->places.items[item] - place_in(holder, 0);
    return holder == NEWCOMER ||
           same_bounds(box, branch_bounds(&woods->trees[holder - 1].nodes.items[index / TREE_FAN], index % TREE_FAN));
}

static void empty_trees(forest *woods, uint32_t levels) {
    for (uint32_t level = 0; level < levels; level++) {
        woods->trees[level].nodes.count = woods->trees[level].items = woods->trees[level].lost = 0;
    }
    woods->newcomers.count = 0;
}

static uint32_t child_at(const tree *in, uint32_t branch) {
    return in->nodes.items[branch / TREE_FAN].children[branch % TREE_FAN];
}

/* `keys` has room for one too many. */
static void list_items(const tree *from, key_array *keys) {
    for (uint32_t branch = 0; branch < from->nodes.count * TREE_FAN; branch++) {
        keys->items[keys->count] = child_at(from, branch) & ~TREE_LEAF;
        keys->count += child_at(from, branch) / TREE_LEAF;
    }
}

static void note_places(forest *woods, uint32_t level) {
    const tree *built = &woods->trees[level];
    for (uint32_t branch = 0; branch < built->nodes.count * TREE_FAN; branch++) {
        if (child_at(built, branch) & TREE_LEAF) {
            woods->places.items[child_at(built, branch) & ~TREE_LEAF] = place_in(level + 1, branch);
        }
    }
}

/* Puts the newcomers, and the items of the first `levels` trees, into the tree at `target`, which is one of those. */
static tp_status merge(memory *from, forest *woods, const tp_bounds *boxes, key_array *keys, uint32_t levels,
                       uint32_t target, size_t count) {
    keys->count = 0;
    TP_TRY(array_reserve(from, keys, 2 * count + 1));
    for (uint32_t i = 0; i < woods->newcomers.count; i++) {
        array_push(keys, woods->newcomers.items[i]);
    }
    for (uint32_t level = 0; level < levels; level++) {
        list_items(&woods->trees[level], keys);
    }
    TP_TRY(tpi_tree_build(from, &woods->trees[target], boxes, keys->items, keys->count));
    tree built = woods->trees[target];
    empty_trees(woods, levels);
    woods->trees[target] = built;
    note_places(woods, target);
    return TP_OK;
}

tp_status tpi_forest_rebuild(memory *from, forest *woods, const tp_bounds *boxes, key_array *keys) {
    uint32_t level = 0;
    while (woods->count > tree_capacity(level)) {
        level++;
    }
    return merge(from, woods, boxes, keys, FOREST_TREES, level, woods->count);
}

tp_status tpi_forest_refit(memory *from, forest *woods, const tp_bounds *boxes, key_array *keys) {
    const float loosest = 1.15f;
    float built = 0;
    float now = 0;
    for (tree *each = woods->trees; each < woods->trees + FOREST_TREES; each++) {
        built += each->items > 0 ? each->span : 0;
        now += tpi_tree_refit(each, boxes);
    }
    return now > loosest * built ? tpi_forest_rebuild(from, woods, boxes, keys) : TP_OK;
}

tp_status tpi_forest_settle(memory *from, forest *woods, const tp_bounds *boxes, key_array *keys) {
    for (uint32_t level = 1; level < FOREST_TREES; level++) {
        if (woods->trees[level].lost > woods->count) {
            return tpi_forest_rebuild(from, woods, boxes, keys);
        }
    }
    if (forest_is_settled(woods)) {
        return TP_OK;
    }
    uint32_t level = 0;
    size_t count = woods->newcomers.count + woods->trees[0].items;
    while (count > tree_capacity(level)) {
        count += woods->trees[++level].items;
    }
    return merge(from, woods, boxes, keys, level + 1, level, count);
}

bool tpi_forest_visit(const forest *woods, const tp_bounds *boxes, tp_bounds box, item_visitor *visit, void *context) {
    uint32_t unseen = woods->count - woods->newcomers.count;
    for (const tree *each = woods->trees; unseen > 0; unseen -= each->items, each++) {
        if (each->items > 0 && !tpi_tree_visit(each, box, visit, context)) {
            return false;
        }
    }
    const tree_lanes signs = {1, 1, -1, -1};
    const tree_lanes limits = {box.max.x, box.max.y, -box.min.x, -box.min.y};
    for (uint32_t i = 0; i < woods->newcomers.count; i++) {
        uint32_t item = woods->newcomers.items[i];
        tree_lanes sides;
        memcpy(&sides, &boxes[item], sizeof sides);
        if (four_mask_bits(sides * signs <= limits) == 15 && !visit(context, item)) {
            return false;
        }
    }
    return true;
}
