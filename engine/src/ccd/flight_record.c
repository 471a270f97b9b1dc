/* Writes what the flights met into pairs, so that it is reported like any other contact or overlap. */
#include "ccd/flight.h"

static const uint32_t NO_ROW = UINT32_MAX;

static void find_rows(void *context, task part) {
    step_context *step = context;
    const pair_list *pairs = &step->world->pairs;
    bool only_static = !step->ccd->flights.searches_movers && step->world->sensor_count == 0;
    for (uint32_t i = part.first; i < part.end; i++) {
        const pair_link *link = &pairs->links[i];
        if ((!only_static || (link->flags & (PAIR_STATIC | PAIR_SPENT))) &&
            (flight_of(&step->ccd->flights, link->body_a) != NULL ||
             flight_of(&step->ccd->flights, link->body_b) != NULL)) {
            uint32_t place =
                tpi_keys_find(&step->ccd->keys, pair_key(pairs->sources[i].piece_a, pairs->sources[i].piece_b));
            if (place < step->ccd->keys.sorted.count) {
                step->ccd->rows.items[place] = i;
            }
        }
    }
}

/* The boxes of a pair made here need not have overlapped, so one of its pieces is refreshed. */
static uint32_t add_pair(tp_world *world, uint64_t key) {
    uint32_t row = world->pairs.count++;
    tpi_pair_begin(world, row, key_high(key), key_low(key) >> 1);
    bool a_is_active = is_active(set_of_body(world, world->pairs.links[row].body_a));
    tpi_piece_refresh(world, a_is_active ? key_high(key) : key_low(key) >> 1);
    return row;
}

/* Leaves the row of each key's pair in `rows`. */
static tp_status find_or_add_pairs(step_context *step) {
    tp_world *world = step->world;
    TP_TRY(array_resize(&world->memory, &step->ccd->rows, step->ccd->keys.sorted.count));
    TP_TRY(tpi_pairs_reserve(world, step->ccd->keys.sorted.count));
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
    manifold now = collide_pieces(world, source->piece_a, source->piece_b);
    link->flags = (link->flags & ~(uint32_t)PAIR_PARTED) | PAIR_MET | PAIR_STRUCK |
                  (now.separation > world->settings.slop ? PAIR_PARTED : PAIR_NEAR);
}

static void record_noted_impacts(step_context *step, const worker_impacts *found) {
    for (uint32_t i = 0; i < found->list.count; i++) {
        const impact *each = &found->list.items[i];
        uint32_t row = step->ccd->rows.items[tpi_keys_find(&step->ccd->keys, pair_key(each->piece_a, each->piece_b))];
        if (step->world->pairs.links[row].flags & PAIR_SOLID) { /* in a damaged save it may disagree with its shapes */
            record_impact(step->world, row, each);
        }
    }
}

/* Each impact, and each sensor that was crossed, has noted its key. One worker holds all of a pair's impacts. */
tp_status tpi_record_impacts(step_context *step) {
    TP_TRY(tpi_keys_collect(&step->world->memory, &step->ccd->keys));
    if (step->ccd->keys.sorted.count == 0) {
        return TP_OK;
    }
    TP_TRY(find_or_add_pairs(step));
    for (uint32_t worker = 0; worker < step->world->workers; worker++) {
        record_noted_impacts(step, &step->ccd->impacts[worker]);
    }
    for (uint32_t i = 0; i < step->ccd->rows.count; i++) {
        step->world->pairs.links[step->ccd->rows.items[i]].flags |= PAIR_MET;
    }
    return TP_OK;
}
