#include "broadphase/beam.h"

/* Rounding must never hide a box, or a result would depend on the shape of a tree. */
#define ROUNDING (8 * FLT_EPSILON)

/* Finite, so that no product with it is NaN. */
static float slowness_of(float speed) {
    const float slowest = 1e-30f;
    return 1 / (fabsf(speed) > slowest ? speed : slowest);
}

beam tpi_beam_from(tp_bounds start, vec2 direction, float reach) {
    tp_bounds box = bounds_grown(start, ROUNDING * bounds_magnitude(start));
    vec2 slowness = {slowness_of(direction.x), slowness_of(direction.y)};
    return (beam){{slowness.x > 0 ? box.max.x : box.min.x, slowness.y > 0 ? box.max.y : box.min.y},
                  {slowness.x > 0 ? box.min.x : box.max.x, slowness.y > 0 ? box.min.y : box.max.y},
                  slowness,
                  minf(reach, FAR)};
}

/* A bit for each branch that the beam meets, and how far it travels until then. */
static inline uint32_t meet_branches(const tree_node *node, const beam *along, tree_lanes *entries) {
    bool east = along->slowness.x > 0;
    bool north = along->slowness.y > 0;
    tree_lanes enter_x = ((east ? node->min_x : node->max_x) - along->front.x) * along->slowness.x;
    tree_lanes enter_y = ((north ? node->min_y : node->max_y) - along->front.y) * along->slowness.y;
    tree_lanes leave_x = ((east ? node->max_x : node->min_x) - along->back.x) * along->slowness.x;
    tree_lanes leave_y = ((north ? node->max_y : node->min_y) - along->back.y) * along->slowness.y;
    tree_lanes enter = four_max(four_max(enter_x, enter_y), (tree_lanes){0}) * (1 - ROUNDING);
    *entries = enter;
    return four_mask_bits((enter <= leave_x) & (enter <= leave_y) & (enter <= along->reach));
}

typedef struct pending {
    uint32_t child;
    float entry;
} pending;

/* Leaves the nearest on top. */
static inline uint32_t push_branches(const tree_node *node, const beam *along, pending *stack, uint32_t waiting) {
    tree_lanes entries;
    uint32_t first = waiting;
    for (uint32_t met = meet_branches(node, along, &entries); met != 0; met &= met - 1) {
        uint32_t branch = lowest_bit(met);
        uint32_t place = waiting++;
        for (; place > first && stack[place - 1].entry < entries[branch]; place--) {
            stack[place] = stack[place - 1];
        }
        stack[place] = (pending){node->children[branch], entries[branch]};
    }
    return waiting;
}

static void tree_cast(const tree *in, const beam *along, beam_visitor *visit, void *context) {
    pending stack[TREE_FAN * TREE_MOST_DEPTH];
    uint32_t waiting = 1;
    stack[0] = (pending){0, 0};
    while (waiting > 0) {
        pending next = stack[--waiting];
        if (next.entry > along->reach) {
            continue;
        }
        if (next.child & TREE_LEAF) {
            visit(context, next.child & ~TREE_LEAF);
        } else {
            waiting = push_branches(&in->nodes.items[next.child], along, stack, waiting);
        }
    }
}

static bool meets_box(const beam *along, tp_bounds box) {
    tree_node lone = {0};
    tree_lanes entries;
    set_branch(&lone, 0, 0, box);
    return meet_branches(&lone, along, &entries) & 1;
}

void tpi_forest_cast(const forest *woods, const tp_bounds *boxes, const beam *along, beam_visitor *visit,
                     void *context) {
    uint32_t unseen = woods->count - woods->newcomers.count;
    for (const tree *each = woods->trees; unseen > 0; unseen -= each->items, each++) {
        if (each->items > 0) {
            tree_cast(each, along, visit, context);
        }
    }
    for (uint32_t i = 0; i < woods->newcomers.count; i++) {
        if (meets_box(along, boxes[woods->newcomers.items[i]])) {
            visit(context, woods->newcomers.items[i]);
        }
    }
}
