#include "world/pressing.h"

bool tpi_pair_presses(const step_context *step, uint32_t index) {
    const tp_world *world = step->world;
    const pair_link *link = &world->pairs.links[index];
    float inverse_a = world->bodies.inertias[link->body_a].inverse_mass;
    float inverse_b = world->bodies.inertias[link->body_b].inverse_mass;
    float least = minf(inverse_a, inverse_b), most = maxf(inverse_a, inverse_b);
    vec2 to_lighter = mul(world->pairs.contacts[index].normal, inverse_a < inverse_b ? 1 : -1);
    float fall = dot(world->settings.gravity, to_lighter);
    if (least == 0) {
        return fall < 0 &&
               4 * fall * fall > dot(world->settings.gravity, world->settings.gravity); /* within 60 degrees of level */
    }
    if (most <= LEAST_RATIO * least) {
        return false;
    }
    /* The weight of the heavier sinks it by F K / w^2, and its momentum by about a quarter of an undamped swing. */
    float ratio = most / least;
    float speed = dot(velocity_of(world, inverse_a < inverse_b ? link->body_a : link->body_b), to_lighter);
    float sink = step->tuning.sink_per_pressure;
    float depth = TYPICAL_MOBILITY * ratio * maxf(fall, 0) * sink + maxf(speed, 0) * sqrtf(ratio * sink) / 4;
    return depth > VISIBLE_SINK * step->tuning.meter * (link->flags & PAIR_PRESSES ? 0.25f : 1);
}
