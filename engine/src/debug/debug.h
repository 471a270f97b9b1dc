/* debug/ owns the debug geometry. It is gathered only when asked for, and nothing else reads it. It writes no
 * column. */
#ifndef TOPPLE_DEBUG_DEBUG_H
#define TOPPLE_DEBUG_DEBUG_H

#include "world/world.h"

typedef struct debug_arrays {
    ARRAY(tp_debug_shape) shapes;
    ARRAY(vec2) points;
    ARRAY(tp_debug_body) bodies;
    ARRAY(tp_debug_contact) contacts;
    ARRAY(tp_debug_joint) joints;
    ARRAY(tp_debug_island) islands;
    ARRAY(tp_debug_cell) cells;
    /* Scratch, by body. */
    index_array parents, pair_counts;
    ARRAY(int32_t) island_numbers;
} debug_arrays;

tp_status tpi_world_debug_geometry(tp_world *world, uint32_t what, tp_debug_geometry *out);

/* Live pairs come first, and then dormant ones. */
typedef void debug_pair_visitor(tp_world *world, const pair_link *link, const contact *met);
void tpi_debug_visit_pairs(tp_world *world, debug_pair_visitor *visit);

/* islands.c */
/* Fills `islands`, `island_numbers` and `pair_counts`. */
tp_status tpi_debug_find_islands(tp_world *world);
/* A TP_AWAKE_*. */
int32_t tpi_awake_reason_of(const tp_world *world, uint32_t index);

#endif
