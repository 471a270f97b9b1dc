#include "world/pressing.h"

static vec2 gravity_on(const step_context *step, uint32_t body) {
    const key_array *keys = &step->gravities.keys;
    uint32_t place = lower_bound(keys->items, keys->count, join_key(body, 0));
    bool is_listed = place < keys->count && key_high(keys->items[place]) == body;
    return is_listed ? step->gravities.vectors.items[place] : step->world->settings.gravity;
}

bool tpi_pair_presses(const step_context *step, uint32_t index) {
    const tp_world *world = step->world;
    const pair_link *link = &world->pairs.links[index];
    float inverse_a = world->bodies.inertias[link->body_a].inverse_mass;
    float inverse_b = world->bodies.inertias[link->body_b].inverse_mass;
    float least = minf(inverse_a, inverse_b), most = maxf(inverse_a, inverse_b);
    vec2 to_lighter = mul(world->pairs.contacts[index].normal, inverse_a < inverse_b ? 1 : -1);
    uint32_t heavier = inverse_a < inverse_b ? link->body_a : link->body_b;
    uint32_t lighter = inverse_a < inverse_b ? link->body_b : link->body_a;
    vec2 gravity = gravity_on(step, least == 0 ? lighter : heavier);
    float fall = dot(gravity, to_lighter);
    if (least == 0) {
        return fall < 0 && 4 * fall * fall > dot(gravity, gravity); /* within 60 degrees of level */
    }
    if (most <= LEAST_RATIO * least) {
        return false;
    }
    /* The weight of the heavier sinks it by F K / w^2, and its momentum by about a quarter of an undamped swing. */
    float ratio = most / least;
    float speed = dot(velocity_of(world, heavier), to_lighter);
    float sink = step->tuning.sink_per_pressure;
    float depth = TYPICAL_MOBILITY * ratio * maxf(fall, 0) * sink + maxf(speed, 0) * sqrtf(ratio * sink) / 4;
    return depth > VISIBLE_SINK * step->tuning.meter * (link->flags & PAIR_PRESSES ? 0.25f : 1);
}
