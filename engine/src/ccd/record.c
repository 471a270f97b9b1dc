/* Writes what the sweeps met into pairs, so that it is reported like any other contact or overlap. */
#include "ccd/scratch.h"

#include <string.h>

static const uint32_t NO_ROW = UINT32_MAX;

enum { IN_A_KEY = 1, REWOUND = 2 }; /* of a body */

tp_status tpi_note_impact(step_context *step, impact made) {
    TP_TRY(array_append(&step->world->memory, &step->ccd->impacts, made));
    tpi_keys_add(&step->world->memory, &step->ccd->keys, 0, pair_key(made.piece_a, made.piece_b));
    tally(step, 0, TP_COUNTER_IMPACTS, made.approach_speed > step->tuning.tiny_speed);
    return TP_OK;
}

/* What the solve did to a body that was then stepped again has been undone. */
static void forget_undone_impulse(step_context *step, uint32_t row) {
    pair_link *link = &step->world->pairs.links[row];
    if (link->flags & PAIR_SOLVED) {
        step->world->pairs.contacts[row].impulse = 0;
        const pair_source *source = &step->world->pairs.sources[row];
        bool stands = (link->flags & PAIR_TOUCHING) ||
                      collide_pieces(step->world, source->piece_a, source->piece_b).separation < 0;
        link->flags &= ~(uint32_t)(stands ? 0 : PAIR_NEWS);
    }
}

static void find_rows(void *context, task part) {
    step_context *step = context;
    const pair_list *pairs = &step->world->pairs;
    const uint8_t *involved = step->space.items;
    for (uint32_t i = part.first; i < part.end; i++) {
        const pair_link *link = &pairs->links[i];
        if (involved[link->body_a] & involved[link->body_b] & IN_A_KEY) {
            uint32_t place =
                tpi_keys_find(&step->ccd->keys, pair_key(pairs->sources[i].piece_a, pairs->sources[i].piece_b));
            if (place < step->ccd->keys.sorted.count) {
                step->ccd->rows.items[place] = i;
            }
        }
        if ((involved[link->body_a] | involved[link->body_b]) & REWOUND) {
            forget_undone_impulse(step, i);
        }
    }
}

static tp_status mark_involved_bodies(step_context *step) {
    tp_world *world = step->world;
    const ccd_scratch *own = step->ccd;
    TP_TRY(array_reserve_anew(&world->memory, &step->space, world->bodies.table.head.used));
    memset(step->space.items, 0, world->bodies.table.head.used);
    for (uint32_t i = 0; i < own->keys.sorted.count; i++) {
        step->space.items[body_of_piece(world, key_high(own->keys.sorted.items[i]))] = IN_A_KEY;
        step->space.items[body_of_piece(world, key_low(own->keys.sorted.items[i]) >> 1)] = IN_A_KEY;
    }
    for (uint32_t i = 0; own->replays.count > 0 && i < own->swept.count; i++) {
        step->space.items[own->swept.items[i].body] |= own->swept.items[i].was_rewound ? REWOUND : 0;
    }
    return TP_OK;
}

/* The boxes of a pair made here need not have overlapped, so one of its pieces is refreshed. */
static uint32_t add_pair(tp_world *world, uint64_t key) {
    uint32_t row = world->pairs.count++;
    tpi_pair_begin(world, row, key_high(key), key_low(key) >> 1);
    bool a_is_active = is_active(set_of_body(world, world->pairs.links[row].body_a));
    tpi_piece_refresh(world, a_is_active ? world->pairs.sources[row].piece_a : world->pairs.sources[row].piece_b);
    return row;
}

/* Leaves the row of each key's pair in `rows`. */
static tp_status find_or_add_pairs(step_context *step) {
    tp_world *world = step->world;
    TP_TRY(array_resize(&world->memory, &step->ccd->rows, step->ccd->keys.sorted.count));
    TP_TRY(tpi_pairs_reserve(world, step->ccd->keys.sorted.count));
    TP_TRY(mark_involved_bodies(step));
    for (uint32_t i = 0; i < step->ccd->keys.sorted.count; i++) {
        step->ccd->rows.items[i] = NO_ROW;
    }
    for_each(step, world->pairs.count, 2 * PAIRS_PER_TASK, find_rows);
    for (uint32_t i = 0; i < step->ccd->keys.sorted.count; i++) {
        uint32_t *row = &step->ccd->rows.items[i];
        *row = *row != NO_ROW ? *row : add_pair(world, step->ccd->keys.sorted.items[i]);
    }
    return TP_OK;
}

/* The contact is that of the pair's first impact, and takes the impulses of all of them. One that was touching, and was
 * not struck, keeps its forces. */
static void record_impact(tp_world *world, uint32_t row, const impact *struck) {
    pair_link *link = &world->pairs.links[row];
    pair_source *source = &world->pairs.sources[row];
    contact *of = &world->pairs.contacts[row];
    of->impulse = (link->flags & (PAIR_SOLVED | PAIR_MET) ? of->impulse : 0) + struck->impulse;
    bool rests = (link->flags & (PAIR_TOUCHING | PAIR_SOLVED | PAIR_PARTED)) == (PAIR_TOUCHING | PAIR_SOLVED) &&
                 struck->approach_speed <= world->settings.sleep_speed;
    if (rests || (link->flags & (PAIR_MET | PAIR_STRUCK)) == (PAIR_MET | PAIR_STRUCK)) {
        return;
    }
    vec2 normal = struck->piece_a == source->piece_a ? struck->normal : negate(struck->normal);
    contact made = tpi_contact_from(&(manifold){normal, {struck->point, struck->point}, {0, FAR}},
                                    center_of(world, link->body_a), center_of(world, link->body_b));
    made.friction = of->friction, made.impulse = of->impulse;
    *of = made;
    source->approach_speed = maxf(struck->approach_speed, link->flags & PAIR_MET ? source->approach_speed : 0);
    manifold now = collide_pieces(world, source->piece_a, source->piece_b);
    link->flags = (link->flags & ~(uint32_t)PAIR_PARTED) | PAIR_MET | PAIR_STRUCK |
                  (now.separation > world->settings.slop ? PAIR_PARTED : PAIR_NEAR);
}

static void record_noted_impacts(step_context *step) {
    for (uint32_t i = 0; i < step->ccd->impacts.count; i++) {
        const impact *each = &step->ccd->impacts.items[i];
        uint32_t row = step->ccd->rows.items[tpi_keys_find(&step->ccd->keys, pair_key(each->piece_a, each->piece_b))];
        if (step->world->pairs.links[row].flags & PAIR_SOLID) { /* in a damaged save it may disagree with its shapes */
            record_impact(step->world, row, each);
        }
    }
}

/* Each impact, and each sensor that was crossed, has noted its key. */
tp_status tpi_record_impacts(step_context *step) {
    TP_TRY(tpi_keys_collect(&step->world->memory, &step->ccd->keys));
    if (step->ccd->keys.sorted.count == 0 && step->ccd->replays.count == 0) {
        return TP_OK;
    }
    TP_TRY(find_or_add_pairs(step));
    record_noted_impacts(step);
    for (uint32_t i = 0; i < step->ccd->rows.count; i++) {
        step->world->pairs.links[step->ccd->rows.items[i]].flags |= PAIR_MET;
    }
    return TP_OK;
}
