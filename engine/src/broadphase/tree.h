/* A bounding volume hierarchy.
 *
 * A tree is built once, in linear time, and afterwards can only lose items or be refitted. A forest makes a changing
 * set of them. */
#ifndef TOPPLE_BROADPHASE_TREE_H
#define TOPPLE_BROADPHASE_TREE_H

#include "base/base.h"

enum { TREE_FAN = 4, TREE_MOST_DEPTH = 96 };
#define TREE_LEAF 0x80000000u

typedef four_floats tree_lanes; /* one for each branch */

/* An unused branch has NO_BOUNDS and child 0. */
typedef struct tree_node {
    tree_lanes min_x, min_y, max_x, max_y;
    uint32_t children[TREE_FAN]; /* a node, or TREE_LEAF with an item */
} tree_node;

typedef struct tree {
    ARRAY(tree_node) nodes; /* the root is first */
    uint32_t items, lost;
    float span; /* the sum of its nodes' widths and heights when it was built, which searches cost in proportion to */
} tree;

/* `keys` holds an item in the low half of each of `count` keys, and has room for twice as many. It is scrambled. On
 * failure the tree is as it was. */
tp_status tpi_tree_build(memory *from, tree *into, const tp_bounds *boxes, uint64_t *keys, uint32_t count);

/* Takes every item's present box, and returns the span that the tree has now. */
float tpi_tree_refit(tree *of, const tp_bounds *boxes);

static inline tp_bounds branch_bounds(const tree_node *node, uint32_t branch) {
    return (tp_bounds){{node->min_x[branch], node->min_y[branch]}, {node->max_x[branch], node->max_y[branch]}};
}

static inline tp_bounds node_bounds(const tree_node *node) {
    return bounds_union(bounds_union(branch_bounds(node, 0), branch_bounds(node, 1)),
                        bounds_union(branch_bounds(node, 2), branch_bounds(node, 3)));
}

static inline void set_branch(tree_node *node, uint32_t branch, uint32_t child, tp_bounds bounds) {
    node->min_x[branch] = bounds.min.x;
    node->min_y[branch] = bounds.min.y;
    node->max_x[branch] = bounds.max.x;
    node->max_y[branch] = bounds.max.y;
    node->children[branch] = child;
}

/* Returns false to end the search. */
typedef bool item_visitor(void *context, uint32_t item);

/* Visits each item whose box overlaps `box`, in no set order, and tells whether it got to the end. */
bool tpi_tree_visit(const tree *in, tp_bounds box, item_visitor *visit, void *context);

#endif
