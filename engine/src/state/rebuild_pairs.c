/* Live and dormant pairs, and the colours that they put on their bodies. */
#include "base/base.h"
#include "state/rebuild.h"

static tp_status rebuild_link(const tp_world *world, pair_link *link, const pair_source *source, key_array *seen) {
    const piece_table *pieces = &world->pieces;
    TP_REQUIRE(source->piece_a != source->piece_b && is_readable_row(&pieces->table, source->piece_a) &&
                   is_readable_row(&pieces->table, source->piece_b),
               "it cannot be of pieces %u and %u", source->piece_a, source->piece_b);
    link->body_a = pieces->records[source->piece_a].body;
    link->body_b = pieces->records[source->piece_b].body;
    TP_REQUIRE(link->body_a != link->body_b, "both of its pieces are on body %u", link->body_a);
    array_push(seen, join_key(min_u32(source->piece_a, source->piece_b), max_u32(source->piece_a, source->piece_b)));
    return TP_OK;
}

static bool has_sound_flags(uint32_t flags) {
    if (!(flags & PAIR_SOLVED)) {
        return !(flags & (PAIR_COLOUR | PAIR_COLOURS_A | PAIR_COLOURS_B)) && (flags & (PAIR_WANTS | PAIR_SPENT));
    }
    return (flags & PAIR_COLOUR) < COLOUR_COUNT && (flags & (PAIR_SOLID | PAIR_SLEEPER | PAIR_SPENT)) == PAIR_SOLID;
}

/* An edit may leave a pair at odds with its bodies, but it then refreshes a piece, and the step sets that right before
 * it relies on the pair. */
static bool is_trusted(const tp_world *world, const pair_link *link, const pair_source *source) {
    return !(link->flags & PAIR_SPENT) && !world->pieces.listed[source->piece_a] &&
           !world->pieces.listed[source->piece_b];
}

static tp_status check_trusted(const tp_world *world, const pair_link *link, const pair_source *source) {
    bool a_moves = type_of(world, link->body_a) == TP_DYNAMIC;
    bool b_moves = type_of(world, link->body_b) == TP_DYNAMIC;
    uint32_t marks = (a_moves ? PAIR_COLOURS_A : 0) | (b_moves ? PAIR_COLOURS_B : 0);
    bool is_marked = (link->flags & PAIR_SOLVED) && (link->flags & PAIR_COLOUR) != SPILL_COLOUR;
    TP_REQUIRE(bounds_overlap(world->pieces.old_boxes[source->piece_a], world->pieces.old_boxes[source->piece_b]),
               "the boxes of its pieces are apart");
    TP_REQUIRE(a_moves || b_moves || !(link->flags & PAIR_SOLID), "it is solid, but has no dynamic body");
    TP_REQUIRE((link->flags & (PAIR_COLOURS_A | PAIR_COLOURS_B)) == (is_marked ? marks : 0),
               "its colour is marked on the wrong bodies");
    return TP_OK;
}

static tp_status check_pair(const tp_world *world, const pair_link *link, const pair_source *source) {
    TP_REQUIRE(has_sound_flags(link->flags), "flags cannot be 0x%x", link->flags);
    return is_trusted(world, link, source) ? check_trusted(world, link, source) : TP_OK;
}

/* Two pairs of one colour on one body would be solved at the same time. */
static tp_status mark_colour(tp_world *world, uint32_t body_index, uint32_t colour) {
    uint32_t *colours = &world->bodies.statuses[body_index].colours;
    TP_REQUIRE(!(*colours >> colour & 1), "body %u has its colour %u twice", body_index, colour);
    *colours |= 1u << colour;
    return TP_OK;
}

static tp_status rebuild_live_pair(tp_world *world, uint32_t index, key_array *seen) {
    pair_link *link = &world->pairs.links[index];
    const pair_source *source = &world->pairs.sources[index];
    TP_TRY(rebuild_link(world, link, source, seen));
    TP_TRY(check_pair(world, link, source));
    TP_TRY(link->flags & PAIR_COLOURS_A ? mark_colour(world, link->body_a, link->flags & PAIR_COLOUR) : TP_OK);
    return link->flags & PAIR_COLOURS_B ? mark_colour(world, link->body_b, link->flags & PAIR_COLOUR) : TP_OK;
}

static tp_status rebuild_dormant_pair(tp_world *world, uint32_t index, key_array *seen) {
    dormant_pair *of = &world->dormant.records[index];
    TP_TRY(rebuild_link(world, &of->link, &of->source, seen));
    TP_TRY(check_pair(world, &of->link, &of->source));
    TP_REQUIRE(!(of->link.flags & (PAIR_SOLVED | PAIR_SPENT | PAIR_NEWS)), "flags cannot be 0x%x", of->link.flags);
    for (uint32_t side = 0; side < 2; side++) {
        uint32_t *first = &world->bodies.records[side == 0 ? of->link.body_a : of->link.body_b].first_dormant;
        list_append((list){&world->dormant.table, (list_node *)world->dormant.nodes, 2, first}, 2 * index + side);
    }
    return TP_OK;
}

tp_status tpi_rebuild_pairs(tp_world *world) {
    key_array seen = {0}; /* it goes with the bare world */
    TP_TRY(
        array_reserve(&world->memory, &seen, 2 * ((size_t)world->pairs.count + world->dormant.table.head.alive) + 1));
    for (uint32_t index = 0; index < world->pairs.count; index++) {
        TRY_ROW("pair", index, rebuild_live_pair(world, index, &seen));
    }
    FOR_EACH_ROW (index, &world->dormant) {
        TRY_ROW("dormant pair", index, rebuild_dormant_pair(world, index, &seen));
    }
    tpi_sort_keys(seen.items, seen.items + seen.count, seen.count, ALL_BITS);
    for (uint32_t i = 1; i < seen.count; i++) {
        TP_REQUIRE(seen.items[i] != seen.items[i - 1], "pieces %u and %u have two pairs", key_high(seen.items[i]),
                   key_low(seen.items[i]));
    }
    return TP_OK;
}
