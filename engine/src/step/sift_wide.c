/* Passes that only mark pairs. */
#include "step/pair_lanes.h"

INLINE void mark_if_solved(workspace *ws, const lane_indices *pairs, uint32_t used) {
    mark_pairs(ws, pairs, used, has_bits(flags_of_pairs(ws->world, pairs, used), PAIR_SOLVED));
}

static void mark_solved(void *context, task part) {
    FOR_EACH_PAIR_BATCH(part, mark_if_solved, context);
}

INLINE void mark_if_news(workspace *ws, const lane_indices *pairs, uint32_t used) {
    wide_int flags = flags_of_pairs(ws->world, pairs, used);
    wide_int unwanted = flags & PAIR_BEGUN & ~((flags & PAIR_WANTS) * (PAIR_TOUCHING / PAIR_SOLID));
    wide_mask stays = (flags & (PAIR_STAYS | PAIR_TOUCHING)) == (PAIR_STAYS | PAIR_TOUCHING);
    mark_pairs(ws, pairs, used, has_bits(flags, PAIR_NEWS | PAIR_SPENT) | (unwanted != 0) | stays);
}

static void mark_news(void *context, task part) {
    FOR_EACH_PAIR_BATCH(part, mark_if_news, context);
}

INLINE void mark_if_parted(workspace *ws, const lane_indices *pairs, uint32_t used) {
    const tp_world *world = ws->world;
    lane_indices pieces_a;
    lane_indices pieces_b;
    wide4 source = gather_pairs(world->pairs.sources, piece_a, pairs, used);
    set_indices(&pieces_a, bits_of(source.x));
    set_indices(&pieces_b, bits_of(source.y));
    wide4 a = gather(world->pieces.boxes, &pieces_a);
    wide4 b = gather(world->pieces.boxes, &pieces_b);
    wide_mask overlap = (a.x <= b.z) & (a.y <= b.w) & (b.x <= a.z) & (b.y <= a.w);
    mark_pairs(ws, pairs, used, wide_not(overlap) | has_bits(flags_of_pairs(world, pairs, used), PAIR_SPENT));
}

static void mark_parted(void *context, task part) {
    FOR_EACH_PAIR_BATCH(part, mark_if_parted, context);
}

const sift_kernels FOR_THESE_LANES(sift_kernels) = {mark_solved, mark_news, mark_parted};
