/* When a piece is split, what rests on it must go on touching: a sleeper would otherwise get an end with no cause, and
 * a stack would lose the forces that hold it up. */
#include "world/world.h"

static uint32_t swap_bits(uint32_t flags, uint32_t one, uint32_t other) {
    return (flags & ~(one | other)) | (flags & one ? other : 0) | (flags & other ? one : 0);
}

/* Arms and slides are products with the normal, so they change sign with it. */
static contact flipped_contact(const contact *of) {
    contact flipped = *of;
    flipped.normal = negate(of->normal);
    flipped.slide_a = -of->slide_b;
    flipped.slide_b = -of->slide_a;
    for (int i = 0; i < 2; i++) {
        flipped.arms_a[i] = -of->arms_b[i];
        flipped.arms_b[i] = -of->arms_a[i];
    }
    return flipped;
}

static void flip_pair(pair_list *pairs, uint32_t row) {
    pair_link link = pairs->links[row];
    pair_source source = pairs->sources[row];
    uint32_t flags = swap_bits(link.flags, PAIR_A_SENSES, PAIR_B_SENSES);
    pairs->links[row].flags = swap_bits(swap_bits(flags, PAIR_A_HOLDS, PAIR_B_HOLDS), PAIR_COLOURS_A, PAIR_COLOURS_B);
    pairs->links[row].body_a = link.body_b;
    pairs->links[row].body_b = link.body_a;
    pairs->sources[row].piece_a = source.piece_b;
    pairs->sources[row].piece_b = source.piece_a;
    pairs->contacts[row] = flipped_contact(&pairs->contacts[row]);
}

/* The one that lies against most of the visitor, or NONE. */
static uint32_t choose_heir(const tp_world *world, uint32_t visitor, const uint32_t *heirs, uint32_t count) {
    uint32_t best = NONE;
    float most = -1;
    for (uint32_t i = 0; i < count && table_is_alive(&world->pieces.table, visitor); i++) {
        manifold met = collide_pieces(world, heirs[i], visitor);
        float width = length(sub(met.points[1], met.points[0]));
        if (met.separation <= world->settings.slop && width > most) {
            best = heirs[i];
            most = width;
        }
    }
    return best;
}

static void hand_over(tp_world *world, uint32_t row, uint32_t piece_index, const uint32_t *heirs, uint32_t count) {
    pair_source *source = &world->pairs.sources[row];
    bool is_a = source->piece_a == piece_index;
    uint32_t heir = choose_heir(world, is_a ? source->piece_b : source->piece_a, heirs, count);
    if (heir != NONE) {
        *(is_a ? &source->piece_a : &source->piece_b) = heir;
        if (world->pieces.serials[source->piece_a] > world->pieces.serials[source->piece_b]) {
            flip_pair(&world->pairs, row);
        }
    }
}

tp_status tpi_pairs_reserve_handover(tp_world *world, uint32_t body_index) {
    size_t dormant = 0;
    FOR_EACH_DORMANT_NODE (node, world, body_index) {
        dormant++;
    }
    return tpi_pairs_reserve(world, dormant);
}

enum { INHERITED = PAIR_BEGUN | PAIR_PASSING | PAIR_DROPPING };

static void mark_paired(mark_array *marks, uint32_t piece_index) {
    if (piece_index < marks->count * MARKS_PER_WORD) {
        marks->items[piece_index / MARKS_PER_WORD] |= (uint16_t)(1u << piece_index % MARKS_PER_WORD);
    }
}

static bool is_heritable(const tp_world *world, uint32_t row) {
    uint32_t flags = world->pairs.links[row].flags;
    return (flags & PAIR_LEVEL) && (flags & INHERITED);
}

static void mark_pieces_of(tp_world *world, uint32_t row) {
    mark_paired(&world->pair_index.paired, world->pairs.sources[row].piece_a);
    mark_paired(&world->pair_index.paired, world->pairs.sources[row].piece_b);
}

/* Once the passes over all pairs since the last step have cost as much as marking would, the heritable pairs are listed
 * and their pieces marked. Then a marked piece needs only that list, and any other nothing. Short of memory, the passes
 * go on. */
static bool has_listed_heritable(tp_world *world) {
    pair_index *index = &world->pair_index;
    if (index->paired.count == 0 && index->handed_over > world->pieces.table.capacity / 64 &&
        array_reserve(&world->memory, &index->heritable, world->pairs.count) == TP_OK &&
        marks_prepare_clear(&world->memory, &index->paired, world->pieces.table.capacity) == TP_OK) {
        index->heritable.count = 0;
        for (uint32_t row = 0; row < world->pairs.count; row++) {
            if (is_heritable(world, row)) {
                array_push(&index->heritable, row);
                mark_pieces_of(world, row);
            }
        }
    }
    return index->paired.count > 0;
}

void tpi_pairs_hand_over(tp_world *world, uint32_t piece_index, const uint32_t *heirs, uint32_t count) {
    uint32_t body = world->pieces.records[piece_index].body;
    if (world->bodies.records[body].first_dormant != NONE) {
        tpi_pair_index_expire(world);
        (void)tpi_pairs_wake(world, body); /* as the next step would */
    }
    pair_index *index = &world->pair_index;
    bool is_listed = has_listed_heritable(world);
    if (piece_index < index->paired.count * MARKS_PER_WORD && !is_marked(&index->paired, piece_index)) {
        return;
    }
    uint32_t rows = is_listed ? index->heritable.count : world->pairs.count;
    index->handed_over += rows;
    for (uint32_t i = 0; i < rows; i++) {
        uint32_t row = is_listed ? index->heritable.items[i] : i;
        const pair_source *source = &world->pairs.sources[row];
        if ((source->piece_a == piece_index || source->piece_b == piece_index) && is_heritable(world, row)) {
            hand_over(world, row, piece_index, heirs, count);
            mark_pieces_of(world, row);
        }
    }
}
