/* Items are sorted along a Z curve, and each run of them is split where its codes first differ. */
#include "broadphase/tree.h"

#include "base/base.h"

typedef struct builder {
    tree *tree;
    const tp_bounds *boxes;
    uint64_t *keys, *spare;
} builder;

typedef struct run {
    uint32_t first, count;
} run;

static uint32_t spread_bits(uint32_t bits) {
    bits = (bits | bits << 8) & 0x00ff00ff;
    bits = (bits | bits << 4) & 0x0f0f0f0f;
    bits = (bits | bits << 2) & 0x33333333;
    return (bits | bits << 1) & 0x55555555;
}

static vec2 center_of(const builder *with, uint64_t key) {
    tp_bounds box = with->boxes[key_low(key)];
    return add(mul(box.min, 0.5f), mul(box.max, 0.5f));
}

static void sort_along_curve(const builder *with, run items) {
    const float cells = 4095;
    uint64_t *keys = with->keys + items.first;
    tp_bounds all = NO_BOUNDS;
    for (uint32_t i = 0; i < items.count; i++) {
        vec2 center = center_of(with, keys[i]);
        all = bounds_union(all, (tp_bounds){center, center});
    }
    float scale = cells * inverse_or_zero(maxf(all.max.x - all.min.x, all.max.y - all.min.y));
    for (uint32_t i = 0; i < items.count; i++) {
        vec2 cell = mul(sub(center_of(with, keys[i]), all.min), scale);
        uint32_t code =
            spread_bits((uint32_t)clampf(cell.x, 0, cells)) * 2 + spread_bits((uint32_t)clampf(cell.y, 0, cells));
        keys[i] = join_key(code, key_low(keys[i]));
    }
    tpi_sort_keys(keys, with->spare, items.count, HIGH_BITS);
}

/* How many of the run go to its first part. */
static uint32_t split_point(const builder *with, run items, uint32_t depth) {
    const uint64_t *keys = with->keys + items.first;
    uint32_t last = items.count - 1;
    if (depth >= TREE_MOST_DEPTH - 32) { /* halving from here on keeps within the depth */
        return items.count / 2;
    }
    if (key_high(keys[0]) == key_high(keys[last])) { /* a cluster within one cell gets a finer curve of its own */
        sort_along_curve(with, items);
    }
    uint32_t differing = key_high(keys[0] ^ keys[last]);
    if (differing == 0) {
        return items.count / 2;
    }
    uint32_t shift = 32 + highest_bit(differing);
    return lower_bound(keys, items.count, keys[last] >> shift << shift);
}

/* Splits the largest part until there is one for each branch. */
static uint32_t split_run(const builder *with, run items, uint32_t depth, run parts[TREE_FAN]) {
    if (items.count <= TREE_FAN) {
        for (uint32_t i = 0; i < items.count; i++) {
            parts[i] = (run){items.first + i, 1};
        }
        return items.count;
    }
    parts[0] = items;
    for (uint32_t count = 1; count < TREE_FAN; count++) {
        run *largest = parts;
        for (uint32_t i = 1; i < count; i++) {
            largest = parts[i].count > largest->count ? &parts[i] : largest;
        }
        if (largest->count <= TREE_FAN) { /* it fits one node as it is */
            return count;
        }
        uint32_t split = split_point(with, *largest, depth);
        parts[count] = (run){largest->first + split, largest->count - split};
        largest->count = split;
    }
    return TREE_FAN;
}

static float span_of(tp_bounds bounds) {
    return maxf((bounds.max.x - bounds.min.x) + (bounds.max.y - bounds.min.y), 0);
}

static tp_bounds build_node(const builder *with, run items, uint32_t depth) {
    tree_node *node = &with->tree->nodes.items[with->tree->nodes.count++];
    run parts[TREE_FAN];
    uint32_t count = split_run(with, items, depth, parts);
    tp_bounds all = NO_BOUNDS;
    for (uint32_t i = 0; i < TREE_FAN; i++) {
        uint32_t child = 0;
        tp_bounds bounds = NO_BOUNDS;
        if (i < count && parts[i].count == 1) {
            child = TREE_LEAF | key_low(with->keys[parts[i].first]);
            bounds = with->boxes[child & ~TREE_LEAF];
        } else if (i < count) {
            child = with->tree->nodes.count;
            bounds = build_node(with, parts[i], depth + 1);
        }
        set_branch(node, i, child, bounds);
        all = bounds_union(all, bounds);
    }
    with->tree->span += span_of(all);
    return all;
}

tp_status tpi_tree_build(memory *from, tree *into, const tp_bounds *boxes, uint64_t *keys, uint32_t count) {
    /* At worst, five items take three nodes and four such runs share a fourth: under three nodes to four items. */
    TP_TRY(array_reserve(from, &into->nodes, count * (size_t)3 / 4 + 2));
    into->nodes.count = into->lost = 0;
    into->items = count;
    into->span = 0;
    if (count > 0) {
        builder with = {into, boxes, keys, keys + count};
        sort_along_curve(&with, (run){0, count});
        build_node(&with, (run){0, count}, 0);
    }
    return TP_OK;
}

/* Children come after their parents, so going backwards finds them done. */
float tpi_tree_refit(tree *of, const tp_bounds *boxes) {
    float span = 0;
    for (uint32_t index = of->nodes.count; index-- > 0;) {
        tree_node *node = &of->nodes.items[index];
        for (uint32_t i = 0; i < TREE_FAN; i++) {
            uint32_t child = node->children[i];
            if (child != 0) {
                set_branch(node, i, child,
                           child & TREE_LEAF ? boxes[child & ~TREE_LEAF] : node_bounds(&of->nodes.items[child]));
            }
        }
        span += span_of(node_bounds(node));
    }
    return span;
}

bool tpi_tree_visit(const tree *in, tp_bounds box, item_visitor *visit, void *context) {
    uint32_t stack[TREE_FAN * TREE_MOST_DEPTH];
    uint32_t waiting = in->nodes.count > 0;
    stack[0] = 0;
    while (waiting > 0) {
        const tree_node *node = &in->nodes.items[stack[--waiting]];
        uint32_t hits = four_mask_bits((node->min_x <= box.max.x) & (node->min_y <= box.max.y) &
                                       (node->max_x >= box.min.x) & (node->max_y >= box.min.y));
        for (; hits != 0; hits &= hits - 1) {
            uint32_t child = node->children[lowest_bit(hits)];
            if (child & TREE_LEAF) {
                if (!visit(context, child & ~TREE_LEAF)) {
                    return false;
                }
            } else if (child != 0) { /* an endless box overlaps even an unused branch */
                stack[waiting++] = child;
            }
        }
    }
    return true;
}
