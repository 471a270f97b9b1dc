/* Pairs of pieces whose boxes overlap. The step visits the live ones, which are packed and in no useful order. A pair
 * with nothing active in it is dropped, or if it has something to remember goes dormant, where it costs nothing. */
#ifndef TOPPLE_WORLD_PAIRS_H
#define TOPPLE_WORLD_PAIRS_H

#include "base/base.h"
#include "constraint/constraint.h"
#include "geometry/geometry.h"

typedef struct pair_list {
    pair_link *links;
    pair_source *sources;
    contact *contacts;
    uint32_t count, capacity;
} pair_list;

typedef struct dormant_pair {
    pair_link link;
    pair_source source;
    contact contact;
} dormant_pair;

typedef struct dormant_table {
    table table;
    dormant_pair *records;
    list_node (*nodes)[2]; /* in each body's list */
} dormant_table;

/* What a blow that is not over has passed to a shape that may break, in the last slice. */
typedef struct dent {
    uint64_t key; /* a serial of the shape, then one of the body that strikes it */
    float impulse;
    uint32_t padding;
} dent;

/* Names two pieces, in either order. The lowest bit is left free. */
static inline uint64_t pair_key(uint32_t one, uint32_t other) {
    return join_key(min_u32(one, other), max_u32(one, other) << 1);
}

tp_status tpi_pairs_init(tp_world *world);
tp_status tpi_pairs_reserve(tp_world *world, size_t more);
/* Room for rows past the live ones, which keeps the `used` that are there. */
tp_status tpi_pairs_reserve_spare(tp_world *world, uint32_t used, size_t more);
/* Makes row `index` a new pair. Safe from any worker. */
void tpi_pair_begin(tp_world *world, uint32_t index, uint32_t one, uint32_t other);
/* Reads the filters and materials anew, for a pair that has no colour. */
void tpi_pair_refilter(tp_world *world, uint32_t index);
/* With no material and no forces. */
contact tpi_contact_from(const manifold *met, vec2 center_a, vec2 center_b);
void tpi_pair_colour(tp_world *world, uint32_t index);
void tpi_pair_uncolour(tp_world *world, uint32_t index);
/* By when their pieces were made. Whatever depends on the order of pairs uses this one, so that an island's bits depend
 * on nothing outside it. `scratch` has room for twice `count`. */
void tpi_sort_pairs_by_age(const tp_world *world, uint32_t *rows, uint32_t count, uint64_t *scratch);
/* For a pair that has no colour. The last pair takes its row. */
void tpi_pair_remove(tp_world *world, uint32_t index);

/* Copies a pair that has no colour to the dormant ones, which have room. */
void tpi_pair_park(tp_world *world, uint32_t index);
/* Makes the body's dormant pairs live again. After a failure, some may still be dormant. */
tp_status tpi_pairs_wake(tp_world *world, uint32_t body_index);

/* handover.c. Gives each pair of a piece that has begun to one of the heirs that it touches, if any. Those are new
 * pieces of the same shape, which have taken over some of what the piece covered. */
tp_status tpi_pairs_reserve_handover(tp_world *world, uint32_t body_index);
void tpi_pairs_hand_over(tp_world *world, uint32_t piece_index, const uint32_t *heirs, uint32_t count);

/* filter.c */
bool tpi_layers_may_meet(const tp_world *world, uint64_t layer_a, uint64_t layer_b);
bool tpi_filters_agree(const tp_world *world, const struct shape_record *a, const struct shape_record *b);
/* Which of PAIR_WANTS the two ask for, whatever their boxes. */
uint32_t tpi_pair_wants(const tp_world *world, uint32_t piece_a, uint32_t piece_b);
float tpi_mix_friction(const tp_material *a, const tp_material *b);
float tpi_mix_restitution(const tp_material *a, const tp_material *b);

#endif
