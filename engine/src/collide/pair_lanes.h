/* What the passes over pairs share. */
#ifndef TOPPLE_COLLIDE_PAIR_LANES_H
#define TOPPLE_COLLIDE_PAIR_LANES_H

#include "collide/scratch.h"

typedef struct wide_link {
    lane_indices a, b;
    wide_int flags;
    wide budget;
} wide_link;

/* A quad of each pair in a batch_of_range. A whole batch lies in a row, which is cheaper to address. */
#define pair_places(array, member, pairs, used)                                                                        \
    ((used) == first_lanes(LANES)                                                                                      \
         ? (lane_places){MEMBER_BASE((array) + (pairs)->at[0], member), NULL, sizeof *(array), true}                   \
         : (lane_places){MEMBER_BASE(array, member), (pairs)->at, sizeof *(array)})
#define gather_pairs(array, member, pairs, used) load_quads(pair_places(array, member, pairs, used))
#define scatter_pairs(array, member, pairs, used, ...) store_quads(pair_places(array, member, pairs, used), __VA_ARGS__)

/* Calls an inline `function(..., pairs, used)`, which is compiled once for whole batches and once for the last.
 * Of `pairs`, only the first index is for its own use. */
#define FOR_EACH_PAIR_BATCH(part, function, ...)                                                                       \
    for (uint32_t first = (part).first; first < (part).end; first += LANES) {                                          \
        lane_indices pairs;                                                                                            \
        if (first + LANES <= (part).end) {                                                                             \
            pairs.at[0] = first;                                                                                       \
            function(__VA_ARGS__, &pairs, first_lanes(LANES));                                                         \
        } else {                                                                                                       \
            function(__VA_ARGS__, &pairs, batch_of_range(first, (part).end, &pairs));                                  \
        }                                                                                                              \
    }

/* The first quad of a contact. */
NAMED_LANES(wide_plane, normal_x, normal_y, first_gap, second_gap)

INLINE wide2 normal_of(wide_plane plane) {
    return (wide2){plane.normal_x, plane.normal_y};
}

INLINE wide least_gap(wide_plane plane) {
    return wide_min(plane.first_gap, plane.second_gap);
}

INLINE wide_int flags_of_pairs(const tp_world *world, const lane_indices *pairs, uint32_t used) {
    return bits_of(gather_pairs(world->pairs.links, body_a, pairs, used).z);
}

INLINE void mark_pairs(mark_array *marks, const lane_indices *pairs, uint32_t used, wide_mask which) {
    write_marks(marks, pairs->at[0], mask_bits(which) & used);
}

INLINE void unpack_links(wide_link *link, wide4 stored) {
    set_indices(&link->a, bits_of(stored.x));
    set_indices(&link->b, bits_of(stored.y));
    link->flags = bits_of(stored.z);
    link->budget = stored.w;
}

INLINE wide4 packed_links(const wide_link *link) {
    return (wide4){from_bits(indices_as_lanes(&link->a)), from_bits(indices_as_lanes(&link->b)), from_bits(link->flags),
                   link->budget};
}

INLINE wide_int flag_if(wide_mask mask, int32_t flag) {
    return pick_int(mask, splat_int(flag), splat_int(0));
}

INLINE wide_mask is_solid(wide_int flags) {
    return (flags & (PAIR_SOLID | PAIR_SPENT)) == PAIR_SOLID;
}

/* The rest take a forecast or a move from each body. */
INLINE wide turning_travel(both motions) {
    wide_displacement a = as_wide_displacement(motions.a);
    wide_displacement b = as_wide_displacement(motions.b);
    return wide_abs(a.angle) * a.max_extent + wide_abs(b.angle) * b.max_extent;
}

INLINE wide relative_travel(both motions) {
    return wide_length(wide_sub(xy_of(motions.b), xy_of(motions.a))) + turning_travel(motions);
}

/* The most by which any two points can close along the normal. */
INLINE wide most_closing(both motions, wide2 normal) {
    return wide_dot(normal, wide_sub(xy_of(motions.a), xy_of(motions.b))) + turning_travel(motions);
}

#endif
