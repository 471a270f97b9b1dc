/* What the passes over pairs share. */
#ifndef TOPPLE_STEP_PAIR_LANES_H
#define TOPPLE_STEP_PAIR_LANES_H

#include "solver/row_lanes.h"
#include "step/workspace.h"

typedef struct wide_link {
    lane_indices a, b;
    wide_int flags;
    wide budget;
} wide_link;

INLINE void load_links(wide_link *link, const tp_world *world, const lane_indices *pairs) {
    wide4 stored = gather(world->pairs.links, pairs);
    set_indices(&link->a, bits_of(stored.x));
    set_indices(&link->b, bits_of(stored.y));
    link->flags = bits_of(stored.z);
    link->budget = stored.w;
}

INLINE void store_links(const wide_link *link, tp_world *world, const lane_indices *pairs, uint32_t lanes) {
    scatter_some(lanes, world->pairs.links, body_a, pairs,
                 (wide4){from_bits(indices_as_lanes(&link->a)), from_bits(indices_as_lanes(&link->b)),
                         from_bits(link->flags), link->budget});
}

INLINE wide_int flag_if(wide_mask mask, int32_t flag) {
    return pick_int(mask, splat_int(flag), splat_int(0));
}

INLINE wide_mask is_solid(wide_int flags) {
    return (flags & (PAIR_SOLID | PAIR_SPENT)) == PAIR_SOLID;
}

/* The rest take a forecast or a move from each body. */
INLINE wide turning_travel(both motions) {
    return wide_abs(motions.a.z) * motions.a.w + wide_abs(motions.b.z) * motions.b.w;
}

INLINE wide relative_travel(both motions) {
    return wide_length(wide_sub(xy_of(motions.b), xy_of(motions.a))) + turning_travel(motions);
}

/* The most by which any two points can close along the normal. */
INLINE wide most_closing(both motions, wide2 normal) {
    return wide_dot(normal, wide_sub(xy_of(motions.a), xy_of(motions.b))) + turning_travel(motions);
}

#endif
