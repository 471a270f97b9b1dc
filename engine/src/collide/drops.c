/* Drops through one-way shapes. A body may be running along the chain or the tiles that it drops through, so a drop
 * spreads to the pieces of that shape which it is about to reach. */
#include "collide/level.h"
#include "collide/scratch.h"

static bool is_in_contact(const tp_world *world, const pair_source *source) {
    return collide_pieces(world, source->piece_a, source->piece_b).separation <= world->settings.slop;
}

static bool asks_to_drop(const tp_world *world, uint32_t body, uint32_t floor) {
    return (flags_of(world, body) & BODY_DROPPING) && tpi_is_one_way(world, floor);
}

void tpi_begin_drop(tp_world *world, uint32_t pair) {
    pair_link *link = &world->pairs.links[pair];
    const pair_source *source = &world->pairs.sources[pair];
    bool asks =
        asks_to_drop(world, link->body_a, source->piece_b) || asks_to_drop(world, link->body_b, source->piece_a);
    if (asks && (link->flags & PAIR_SOLID) && ((link->flags & PAIR_TOUCHING) || is_in_contact(world, source))) {
        link->flags |= PAIR_DROPPING;
        flag_raise(&world->dirty.drops);
    }
}

static bool drops_past(const tp_world *world, uint32_t visitor, uint32_t next) {
    const key_array *drops = &world->drops;
    const piece *pieces = world->pieces.records;
    uint32_t body = pieces[visitor].body;
    for (uint32_t i = lower_bound(drops->items, drops->count, join_key(body, 0));
         i < drops->count && key_high(drops->items[i]) == body; i++) {
        uint32_t floor = key_low(drops->items[i]);
        displacement ahead = world->bodies.forecasts[body];
        float reach = world->measures.margin + fabsf(cross(world->measures.up, (vec2){ahead.x, ahead.y}));
        if (pieces[floor].shape == pieces[next].shape && tpi_is_one_way(world, next) &&
            collide_pieces(world, floor, next).separation < reach) {
            return true;
        }
    }
    return false;
}

bool tpi_is_dropping_past(const tp_world *world, uint32_t piece_a, uint32_t piece_b) {
    return world->drops.count > 0 && (drops_past(world, piece_a, piece_b) || drops_past(world, piece_b, piece_a));
}

static tp_status note_drop(tp_world *world, uint32_t body, uint32_t floor) {
    bool drops = type_of(world, body) == TP_DYNAMIC && tpi_is_one_way(world, floor);
    return drops ? array_append(&world->memory, &world->drops, join_key(body, floor)) : TP_OK;
}

static tp_status list_drops(tp_world *world) {
    key_array *drops = &world->drops;
    for (uint32_t i = 0; i < world->pairs.count; i++) {
        const pair_link *link = &world->pairs.links[i];
        const pair_source *source = &world->pairs.sources[i];
        if ((link->flags & PAIR_DROPPING) && is_in_contact(world, source)) {
            TP_TRY(note_drop(world, link->body_a, source->piece_b));
            TP_TRY(note_drop(world, link->body_b, source->piece_a));
        }
    }
    return tpi_sort_array(&world->memory, drops, HIGH_BITS);
}

tp_status tpi_spread_drops(tp_world *world) {
    world->drops.count = 0;
    if (!flag_is_up(&world->dirty.drops)) {
        return TP_OK;
    }
    TP_TRY(list_drops(world));
    flag_lower(&world->dirty.drops);
    for (uint32_t i = 0; i < world->pairs.count; i++) {
        uint32_t *flags = &world->pairs.links[i].flags;
        const pair_source *source = &world->pairs.sources[i];
        if ((*flags & PAIR_SOLID) && tpi_is_dropping_past(world, source->piece_a, source->piece_b)) {
            *flags |= PAIR_DROPPING | PAIR_DUE;
        }
        if (*flags & PAIR_DROPPING) {
            flag_raise(&world->dirty.drops);
        }
    }
    return TP_OK;
}
