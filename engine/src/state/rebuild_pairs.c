/* Live and dormant pairs, and the colours that they put on their bodies. */
#include "base/sort.h"
#include "state/rebuild.h"

static tp_status rebuild_link(const tp_world *world, pair_link *link, const pair_source *source, key_array *seen) {
    const piece_table *pieces = &world->pieces;
    TP_REQUIRE(source->piece_a < source->piece_b && is_readable_row(&pieces->table, source->piece_a) &&
                   is_readable_row(&pieces->table, source->piece_b),
               "it cannot be of pieces %u and %u", source->piece_a, source->piece_b);
    link->body_a = pieces->records[source->piece_a].body;
    link->body_b = pieces->records[source->piece_b].body;
    TP_REQUIRE(link->body_a != link->body_b, "both of its pieces are on body %u", link->body_a);
    TP_REQUIRE((link->flags & PAIR_COLOUR) < COLOUR_COUNT &&
                   ((link->flags & PAIR_SOLVED) || !(link->flags & (PAIR_COLOUR | PAIR_COLOURS_A | PAIR_COLOURS_B))),
               "flags cannot be 0x%x", link->flags);
    array_push(seen, join_key(source->piece_a, source->piece_b));
    return TP_OK;
}

/* Two pairs of one colour on one moving body would be solved at the same time. A body whose type has changed since
 * the pair was coloured has been refreshed, which gives the pair a new colour before it is solved. */
static tp_status mark_colour(tp_world *world, const pair_link *link, uint32_t piece_index, bool marked) {
    uint32_t body_index = world->pieces.records[piece_index].body;
    uint32_t *colours = &world->bodies.statuses[body_index].colours;
    uint32_t colour = link->flags & PAIR_COLOUR;
    bool needs_mark = (link->flags & PAIR_SOLVED) && colour != SPILL_COLOUR && !world->pieces.listed[piece_index] &&
                      body_home(world, body_index) == HOME_AWAKE;
    TP_REQUIRE(marked ? !(*colours >> colour & 1) : !needs_mark, "its colour %u is wrong for body %u", colour,
               body_index);
    *colours |= (uint32_t)marked << colour;
    return TP_OK;
}

static tp_status rebuild_live_pair(tp_world *world, uint32_t index, key_array *seen) {
    pair_link *link = &world->pairs.links[index];
    const pair_source *source = &world->pairs.sources[index];
    TP_TRY(rebuild_link(world, link, source, seen));
    TP_TRY(mark_colour(world, link, source->piece_a, link->flags & PAIR_COLOURS_A));
    return mark_colour(world, link, source->piece_b, link->flags & PAIR_COLOURS_B);
}

static tp_status rebuild_dormant_pair(tp_world *world, uint32_t index, key_array *seen) {
    dormant_pair *of = &world->dormant.records[index];
    TP_TRY(rebuild_link(world, &of->link, &of->source, seen));
    TP_REQUIRE(!(of->link.flags & PAIR_SOLVED), "flags cannot be 0x%x", of->link.flags);
    for (uint32_t side = 0; side < 2; side++) {
        uint32_t *first = &world->bodies.records[side == 0 ? of->link.body_a : of->link.body_b].first_dormant;
        list_append((list){&world->dormant.table, (list_node *)world->dormant.nodes, 2, first}, 2 * index + side);
    }
    return TP_OK;
}

tp_status rebuild_pairs(tp_world *world) {
    key_array seen = {0}; /* it goes with the bare world */
    TP_TRY(
        array_reserve(&world->memory, &seen, 2 * ((size_t)world->pairs.count + world->dormant.table.head.alive) + 1));
    for (uint32_t index = 0; index < world->pairs.count; index++) {
        TRY_ROW("pair", index, rebuild_live_pair(world, index, &seen));
    }
    FOR_EACH_ROW (index, &world->dormant) {
        TRY_ROW("dormant pair", index, rebuild_dormant_pair(world, index, &seen));
    }
    sort_keys(seen.items, seen.items + seen.count, seen.count, ALL_BITS);
    for (uint32_t i = 1; i < seen.count; i++) {
        TP_REQUIRE(seen.items[i] != seen.items[i - 1], "pieces %u and %u have two pairs", key_high(seen.items[i]),
                   key_low(seen.items[i]));
    }
    return TP_OK;
}
