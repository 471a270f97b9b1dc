/* A stack may lie across many flush pieces of the level, or stand against a wall, and the direct solve takes hardly any
 * redundancy. So it is spared the walls, and all of a floor but its two ends; the iterative passes solve those. */
#include "island/schedule.h"

/* A contact with what cannot move, as its dynamic body feels it. The arms are the least and greatest of its points'. */
typedef struct support {
    vec2 normal;
    float low_arm, high_arm;
    float gap;
} support;

/* A key is a body and its pair. */
static support support_of(const tp_world *world, uint64_t key) {
    const contact *of = &world->pairs.contacts[key_low(key)];
    bool is_b = world->pairs.links[key_low(key)].body_b == key_high(key);
    float first = is_b ? of->arms_b[0] : -of->arms_a[0];
    float last = is_b ? of->arms_b[1] : -of->arms_a[1];
    last = of->gaps[1] < FAR / 2 ? last : first;
    return (support){is_b ? of->normal : negate(of->normal), minf(first, last), maxf(first, last),
                     minf(of->gaps[0], of->gaps[1])};
}

static bool is_wall(const tp_world *world, uint64_t key) {
    const float steep = 0.2f; /* a cosine */
    return fabsf(dot(support_of(world, key).normal, world->measures.up)) < steep;
}

static bool is_flanked(const tp_world *world, const uint64_t *keys, uint32_t count, uint32_t which) {
    const float parallel = 0.9999f; /* a cosine */
    support own = support_of(world, keys[which]);
    bool below = false, above = false;
    for (uint32_t i = 0; i < count; i++) {
        support other = support_of(world, keys[i]);
        if (dot(other.normal, own.normal) > parallel && other.gap < own.gap + world->settings.slop / 2) {
            below |= other.low_arm < own.low_arm || (other.low_arm == own.low_arm && i < which);
            above |= other.high_arm > own.high_arm || (other.high_arm == own.high_arm && i < which);
        }
    }
    return below && above;
}

/* The keys are all of one body's, and `spared` has room. */
static void spare_some(step_context *step, const uint64_t *keys, uint32_t count) {
    uint32_t body = key_high(keys[0]);
    uint32_t contacts = count_bits(step->world->bodies.statuses[body].colours);
    contact_census *census = &island_of_body(step, body)->all;
    for (uint32_t i = 0; i < count; i++) {
        if (is_wall(step->world, keys[i]) || is_flanked(step->world, keys, count, i)) {
            array_push(&step->schedule->spared, key_low(keys[i]));
            census->ends--;
            census->couplings -= --contacts;
        }
    }
}

static tp_status list_supports(step_context *step) {
    tp_world *world = step->world;
    key_array *keys = &step->schedule->keys;
    keys->count = 0;
    FOR_EACH_MARKED (i, &step->schedule->marks, 0, world->pairs.count) {
        const pair_link *link = &world->pairs.links[i];
        uint32_t marks = link->flags & (PAIR_COLOURS_A | PAIR_COLOURS_B);
        if ((marks == PAIR_COLOURS_A || marks == PAIR_COLOURS_B) &&
            island_of_body(step, dynamic_end(world, link))->oversupported) {
            TP_TRY(array_append(&world->memory, keys, join_key(dynamic_end(world, link), i)));
        }
    }
    TP_TRY(array_reserve_more(&world->memory, keys, keys->count + 1));
    tpi_sort_keys(keys->items, keys->items + keys->count, keys->count, HIGH_BITS);
    return TP_OK;
}

tp_status tpi_spare_supports(step_context *step) {
    const key_array *keys = &step->schedule->keys;
    TP_TRY(list_supports(step));
    TP_TRY(array_reserve(&step->world->memory, &step->schedule->spared, keys->count));
    for (uint32_t first = 0, end = 0; first < keys->count; first = end) {
        while (end < keys->count && key_high(keys->items[end]) == key_high(keys->items[first])) {
            end++;
        }
        spare_some(step, keys->items + first, end - first);
    }
    return TP_OK;
}
