/* Passes that only mark pairs. */
#include "collide/pair_lanes.h"

INLINE void mark_if_solved(const tp_world *world, mark_array *marks, const lane_indices *pairs, uint32_t used) {
    mark_pairs(marks, pairs, used, has_bits(flags_of_pairs(world, pairs, used), PAIR_SOLVED));
}

static void mark_solved(const tp_world *world, mark_array *marks, task part) {
    FOR_EACH_PAIR_BATCH(part, mark_if_solved, world, marks);
}

INLINE void mark_if_news(const tp_world *world, mark_array *marks, const lane_indices *pairs, uint32_t used) {
    wide_int flags = flags_of_pairs(world, pairs, used);
    wide_int unwanted = flags & PAIR_BEGUN & ~((flags & PAIR_WANTS) * (PAIR_TOUCHING / PAIR_SOLID));
    wide_mask stays = (flags & (PAIR_STAYS | PAIR_TOUCHING)) == (PAIR_STAYS | PAIR_TOUCHING);
    mark_pairs(marks, pairs, used, has_bits(flags, PAIR_NEWS | PAIR_SPENT) | (unwanted != 0) | stays);
}

static void mark_news(const tp_world *world, mark_array *marks, task part) {
    FOR_EACH_PAIR_BATCH(part, mark_if_news, world, marks);
}

INLINE void mark_if_parted(const tp_world *world, mark_array *marks, const lane_indices *pairs, uint32_t used) {
    lane_indices pieces_a;
    lane_indices pieces_b;
    wide4 source = gather_pairs(world->pairs.sources, piece_a, pairs, used);
    set_indices(&pieces_a, bits_of(source.x));
    set_indices(&pieces_b, bits_of(source.y));
    wide4 a = gather(world->pieces.boxes, &pieces_a);
    wide4 b = gather(world->pieces.boxes, &pieces_b);
    wide_mask overlap = (a.x <= b.z) & (a.y <= b.w) & (b.x <= a.z) & (b.y <= a.w);
    mark_pairs(marks, pairs, used, wide_not(overlap) | has_bits(flags_of_pairs(world, pairs, used), PAIR_SPENT));
}

static void mark_parted(const tp_world *world, mark_array *marks, task part) {
    FOR_EACH_PAIR_BATCH(part, mark_if_parted, world, marks);
}

const sift_kernels FOR_THESE_LANES(sift_kernels) = {mark_solved, mark_news, mark_parted};
