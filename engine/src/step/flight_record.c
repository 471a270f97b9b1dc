/* Writes what the flights met into pairs, so that it is reported like any other contact or overlap. */
#include "step/workspace.h"

static const uint32_t NO_ROW = UINT32_MAX;

static void find_rows(void *context, task part) {
    workspace *ws = context;
    const pair_list *pairs = &ws->world->pairs;
    bool only_static = !ws->flights.searches_movers && ws->world->sensor_count == 0;
    for (uint32_t i = part.first; i < part.end; i++) {
        const pair_link *link = &pairs->links[i];
        if ((!only_static || (link->flags & (PAIR_STATIC | PAIR_SPENT))) &&
            (flight_of(&ws->flights, link->body_a) != NULL || flight_of(&ws->flights, link->body_b) != NULL)) {
            uint32_t place = find_key(ws, pair_key(pairs->sources[i].piece_a, pairs->sources[i].piece_b));
            if (place < ws->keys.count) {
                ws->rows.items[place] = i;
            }
        }
    }
}

/* The boxes of a pair made here need not have overlapped, so one of its pieces is refreshed. */
static uint32_t add_pair(tp_world *world, uint64_t key) {
    uint32_t row = world->pairs.count++;
    pair_begin(world, row, key_high(key), key_low(key) >> 1);
    bool a_is_active = is_active(body_home(world, world->pairs.links[row].body_a));
    piece_refresh(world, a_is_active ? key_high(key) : key_low(key) >> 1);
    return row;
}

/* Leaves the row of each key's pair in `rows`. */
static tp_status find_or_add_pairs(workspace *ws) {
    tp_world *world = ws->world;
    TP_TRY(array_resize(&world->memory, &ws->rows, ws->keys.count));
    TP_TRY(pairs_reserve(world, ws->keys.count));
    for (uint32_t i = 0; i < ws->keys.count; i++) {
        ws->rows.items[i] = NO_ROW;
    }
    for_each(ws, world->pairs.count, 2 * PAIRS_PER_TASK, find_rows);
    for (uint32_t i = 0; i < ws->keys.count; i++) {
        uint32_t *row = &ws->rows.items[i];
        *row = *row != NO_ROW ? *row : add_pair(world, ws->keys.items[i]);
    }
    return TP_OK;
}

/* The contact is that of the pair's first impact, and takes the impulses of all of them. */
static void record_impact(tp_world *world, uint32_t row, const impact *struck) {
    pair_link *link = &world->pairs.links[row];
    pair_source *source = &world->pairs.sources[row];
    contact *of = &world->pairs.contacts[row];
    of->impulse = (link->flags & (PAIR_SOLVED | PAIR_MET) ? of->impulse : 0) + struck->impulse;
    if ((link->flags & (PAIR_MET | PAIR_STRUCK)) == (PAIR_MET | PAIR_STRUCK)) {
        return;
    }
    vec2 normal = struck->piece_a == source->piece_a ? struck->normal : negate(struck->normal);
    vec2 arm_a = sub(struck->point, center_of(world, link->body_a));
    vec2 arm_b = sub(struck->point, center_of(world, link->body_b));
    *of = (contact){normal,
                    {0, FAR},
                    {cross(arm_a, normal), cross(arm_a, normal)},
                    {cross(arm_b, normal), cross(arm_b, normal)},
                    dot(arm_a, normal),
                    dot(arm_b, normal),
                    of->friction,
                    .impulse = of->impulse};
    source->approach_speed = struck->approach_speed;
    manifold now = meet_pieces(world, source->piece_a, source->piece_b);
    link->flags = (link->flags & ~(uint32_t)PAIR_PARTED) | PAIR_MET | PAIR_STRUCK |
                  (now.separation > world->settings.slop ? PAIR_PARTED : PAIR_NEAR);
}

static void record_noted_impacts(workspace *ws, const worker_notes *notes) {
    for (uint32_t i = 0; i < notes->impacts.count; i++) {
        const impact *each = &notes->impacts.items[i];
        uint32_t row = ws->rows.items[find_key(ws, pair_key(each->piece_a, each->piece_b))];
        if (ws->world->pairs.links[row].flags & PAIR_SOLID) { /* in a damaged save it may disagree with its shapes */
            record_impact(ws->world, row, each);
        }
    }
}

/* Each impact, and each sensor that was crossed, has noted its key. One worker holds all of a pair's impacts. */
tp_status record_impacts(workspace *ws) {
    TP_TRY(collect_keys(ws));
    if (ws->keys.count == 0) {
        return TP_OK;
    }
    TP_TRY(find_or_add_pairs(ws));
    for (uint32_t worker = 0; worker < ws->world->workers; worker++) {
        record_noted_impacts(ws, &ws->notes[worker]);
    }
    for (uint32_t i = 0; i < ws->rows.count; i++) {
        ws->world->pairs.links[ws->rows.items[i]].flags |= PAIR_MET;
    }
    return TP_OK;
}
