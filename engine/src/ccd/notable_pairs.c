/* A sweep works from geometry alone, but for the few pairs that are passing through a one-way shape, or that have a
 * bound to spend. */
#include "ccd/scratch.h"

static bool is_notable(const tp_world *world, uint32_t row) {
    return world->pairs.links[row].flags & (PAIR_PASSING | PAIR_DROPPING | PAIR_LIMITED);
}

static uint64_t key_of_row(const tp_world *world, uint32_t row) {
    return pair_key(world->pairs.sources[row].piece_a, world->pairs.sources[row].piece_b);
}

tp_status tpi_list_notable_pairs(step_context *step) {
    tp_world *world = step->world;
    key_array *keys = &step->ccd->notable_keys;
    keys->count = 0;
    for (uint32_t row = 0; flag_is_up(&step->has_notable_pairs) && row < world->pairs.count; row++) {
        TP_TRY(is_notable(world, row) ? array_append(&world->memory, keys, key_of_row(world, row)) : TP_OK);
    }
    if (keys->count == 0) {
        return TP_OK;
    }
    TP_TRY(array_reserve(&world->memory, &step->ccd->notable_rows, keys->count));
    TP_TRY(tpi_sort_array(&world->memory, keys, ALL_BITS));
    for (uint32_t row = 0; row < world->pairs.count; row++) {
        if (is_notable(world, row)) {
            step->ccd->notable_rows.items[lower_bound(keys->items, keys->count, key_of_row(world, row))] = row;
        }
    }
    return TP_OK;
}

static bool find_row(const step_context *step, uint32_t one, uint32_t other, uint32_t *row) {
    const key_array *keys = &step->ccd->notable_keys;
    uint32_t place = lower_bound(keys->items, keys->count, pair_key(one, other));
    bool found = place < keys->count && keys->items[place] == pair_key(one, other);
    *row = found ? step->ccd->notable_rows.items[place] : 0;
    return found;
}

remembered_side tpi_side_at_start(const step_context *step, uint32_t one, uint32_t other, vec2 normal) {
    const pair_list *pairs = &step->world->pairs;
    uint32_t row;
    if (!find_row(step, one, other, &row) || !(pairs->links[row].flags & (PAIR_PASSING | PAIR_DROPPING))) {
        return (remembered_side){PAIR_NEAR, normal};
    }
    normal = pairs->contacts[row].normal;
    return (remembered_side){pairs->links[row].flags & (PAIR_SIDES | PAIR_NEAR),
                             pairs->sources[row].piece_a == one ? normal : negate(normal)};
}

static float sum_impulses(const step_context *step, uint32_t one, uint32_t other) {
    const tp_world *world = step->world;
    uint32_t row;
    bool was_solved = find_row(step, one, other, &row) && (world->pairs.links[row].flags & PAIR_SOLVED) &&
                      !replay_of(step, swept_of(step, body_of_piece(world, one))) &&
                      !replay_of(step, swept_of(step, body_of_piece(world, other)));
    float sum = was_solved ? world->pairs.contacts[row].impulse : 0;
    for (uint32_t i = 0; i < step->ccd->impacts.count; i++) {
        const impact *each = &step->ccd->impacts.items[i];
        sum += pair_key(each->piece_a, each->piece_b) == pair_key(one, other) ? each->impulse : 0;
    }
    return sum;
}

float tpi_impulse_so_far(const step_context *step, uint32_t one, uint32_t other) {
    return tpi_contact_limits(step, one, other).impulse < FAR ? sum_impulses(step, one, other) : 0;
}

float tpi_impulse_left(const step_context *step, uint32_t one, uint32_t other) {
    contact_limits limits = tpi_contact_limits(step, one, other);
    if (limits.impulse >= FAR) {
        return FAR;
    }
    float whole = limits.impulse + limits.force * step->dt * (float)(step->slice + 1);
    float left = whole - sum_impulses(step, one, other);
    return left > 1e-3f * whole ? left : 0;
}
