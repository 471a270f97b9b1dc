/* Destroys the shapes that a blow has given their `break_impulse`. The solves bound each contact in each slice, but one
 * blow may come through several contacts, or over two slices. What it has then passed beyond the bound is given back.
 */
#include "event/scratch.h"

#include "edit/edit.h"

/* A `side` is twice a pair's row, plus 1 if the shape that may break is its b. */
static uint32_t piece_at(const tp_world *world, uint32_t side) {
    const pair_source *source = &world->pairs.sources[side / 2];
    return side % 2 == 0 ? source->piece_a : source->piece_b;
}

static float bound_at(const tp_world *world, uint32_t side) {
    return extra_of_shape(world, world->pieces.records[piece_at(world, side)].shape)->break_impulse;
}

/* Names a blow by serials, which no other body can change: that of the shape, and that of the body which strikes it. */
static uint64_t blow_at(const tp_world *world, uint32_t side) {
    uint32_t striker = world->pieces.records[piece_at(world, side ^ 1)].body;
    return join_key(world->pieces.serials[shape_of_piece(world, piece_at(world, side))->first_piece],
                    world->pieces.serials[world->bodies.statuses[striker].first_piece]);
}

static bool is_pressed(void *context, uint32_t row) {
    const pair_list *pairs = context;
    uint32_t flags = pairs->links[row].flags;
    return (flags & PAIR_LIMITED) && has_fresh_impulse(flags) && pairs->contacts[row].impulse > 0;
}

static void mark_pressed(void *context, task part) {
    step_context *step = context;
    mark_where(&step->event->marks, part.first, part.end, is_pressed, &step->world->pairs);
}

/* Leaves the sides that may break in the low halves of `keys`, by their blows and then by age. */
static tp_status list_sides(step_context *step) {
    tp_world *world = step->world;
    event_scratch *own = step->event;
    TP_TRY(marks_prepare(&world->memory, &own->marks, world->pairs.count));
    for_each(step, world->pairs.count, 2 * PAIRS_PER_TASK, mark_pressed);
    TP_TRY(list_marks(&world->memory, &own->marks, &own->rows));
    own->keys.count = 0;
    TP_TRY(array_reserve(&world->memory, &own->keys, 4 * (size_t)own->rows.count + 1));
    uint64_t *keys = own->keys.items;
    tpi_sort_pairs_by_age(world, own->rows.items, own->rows.count, keys);
    for (uint32_t i = 0; i < 2 * own->rows.count; i++) {
        keys[own->keys.count] = 2 * own->rows.items[i / 2] + i % 2;
        own->keys.count += bound_at(world, key_low(keys[own->keys.count])) > 0;
    }
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t i = 0; i < own->keys.count; i++) {
            uint64_t blow = blow_at(world, key_low(keys[i]));
            keys[i] = join_key(pass == 0 ? key_low(blow) : key_high(blow), key_low(keys[i]));
        }
        tpi_sort_keys(keys, keys + own->keys.count, own->keys.count, HIGH_BITS);
    }
    return TP_OK;
}

/* The contacts of one blow in this slice. */
typedef struct blow {
    uint64_t key;
    const uint64_t *sides;
    uint32_t count;
    uint32_t strongest; /* side */
    float impulse;
    bool goes_on;
} blow;

static blow next_blow(const tp_world *world, const uint64_t *sides, uint32_t most) {
    const contact *contacts = world->pairs.contacts;
    blow found = {blow_at(world, key_low(sides[0])), sides, 0, key_low(sides[0])};
    for (; found.count < most && blow_at(world, key_low(sides[found.count])) == found.key; found.count++) {
        uint32_t side = key_low(sides[found.count]);
        found.impulse += contacts[side / 2].impulse;
        found.strongest = contacts[side / 2].impulse > contacts[found.strongest / 2].impulse ? side : found.strongest;
        found.goes_on |= tpi_impulse_to_come(world, side / 2) > 0.01f * bound_at(world, side);
    }
    return found;
}

static void give_back(tp_world *world, const blow *of, float share) {
    for (uint32_t i = 0; i < of->count; i++) {
        uint32_t row = key_low(of->sides[i]) / 2;
        contact *met = &world->pairs.contacts[row];
        tp_contact at = tpi_contact_report(world, &world->pairs.links[row], &world->pairs.sources[row], met);
        vec2 excess = mul(at.normal, share * at.impulse);
        (void)tpi_body_apply_impulse(world, at.a.body, excess, &at.point, 0);
        (void)tpi_body_apply_impulse(world, at.b.body, negate(excess), &at.point, 0);
        met->impulse -= share * at.impulse;
    }
}

/* A solve sums its substeps' shares, which may round to just under the bound. The events have room. */
static void break_if_due(tp_world *world, const blow *of, float earlier) {
    float bound = bound_at(world, of->strongest), passed = earlier + of->impulse;
    if (passed < 0.999f * bound) {
        return;
    }
    if (passed > 1.001f * bound) {
        give_back(world, of, minf((passed - bound) / of->impulse, 1));
    }
    uint32_t row = of->strongest / 2;
    tp_contact at =
        tpi_contact_report(world, &world->pairs.links[row], &world->pairs.sources[row], &world->pairs.contacts[row]);
    at = of->strongest % 2 == 0 ? tpi_contact_flipped(at) : at;
    array_push(&world->events.shape_breaks, (tp_shape_break){at.b, at.a, at.point, at.normal, minf(passed, bound)});
}

/* The dents of the last slice and these blows are both by rising key. The new dents go after the old, which they then
 * replace. */
static void judge_blows(tp_world *world, const key_array *sides) {
    dent *dents = world->dents.items;
    uint32_t old_count = world->dents.count, old = 0;
    for (uint32_t first = 0; first < sides->count;) {
        blow each = next_blow(world, sides->items + first, sides->count - first);
        while (old < old_count && dents[old].key < each.key) {
            old++;
        }
        break_if_due(world, &each, old < old_count && dents[old].key == each.key ? dents[old].impulse : 0);
        if (each.goes_on) {
            array_push(&world->dents, (dent){each.key, each.impulse});
        }
        first += each.count;
    }
    world->dents.count -= old_count;
    for (uint32_t i = 0; i < world->dents.count; i++) {
        dents[i] = dents[old_count + i];
    }
}

/* A shape that several blows have broken is reported once. */
static void destroy_broken(tp_world *world, uint32_t first) {
    tp_shape_break *breaks = world->events.shape_breaks.items;
    uint32_t end = world->events.shape_breaks.count;
    world->events.shape_breaks.count = first;
    for (uint32_t i = first; i < end; i++) {
        if (find_shape(world, breaks[i].broken.shape) != NONE) {
            (void)tpi_shape_destroy(world, breaks[i].broken.shape);
            array_push(&world->events.shape_breaks, breaks[i]);
        }
    }
    tpi_world_settle_masses(world);
}

tp_status tpi_break_shapes(step_context *step) {
    tp_world *world = step->world;
    if (!step->moved || (world->features.break_impulses == 0 && world->dents.count == 0)) {
        return TP_OK;
    }
    uint32_t first = world->events.shape_breaks.count;
    TP_TRY(list_sides(step));
    TP_TRY(array_reserve_more(&world->memory, &world->dents, step->event->keys.count));
    TP_TRY(array_reserve_more(&world->memory, &world->events.shape_breaks, step->event->keys.count));
    judge_blows(world, &step->event->keys);
    destroy_broken(world, first);
    return TP_OK;
}
