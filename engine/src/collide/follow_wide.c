/* Moves each contact's gaps with its bodies, spends its budget, and notes the pairs that have met or parted. */
#include "collide/pair_lanes.h"

static void note_approach(step_context *step, uint32_t index) {
    pair_list *pairs = &step->world->pairs;
    const contact *of = &pairs->contacts[index];
    body_velocity a = starting_velocity(step, pairs->links[index].body_a);
    body_velocity b = starting_velocity(step, pairs->links[index].body_b);
    int point = of->gaps[1] < of->gaps[0];
    float closing =
        dot(of->normal, (vec2){a.x - b.x, a.y - b.y}) + a.spin * of->arms_a[point] - b.spin * of->arms_b[point];
    pairs->sources[index].approach_speed = maxf(closing, 0);
}

INLINE wide_plane followed_plane(tp_world *world, wide_link *link, const lane_indices *pairs, uint32_t used,
                                 wide_plane plane) {
    both moves = {gather(world->bodies.moves, &link->a), gather(world->bodies.moves, &link->b)};
    wide4 arms = gather_pairs(world->pairs.contacts, arms_a, pairs, used);
    wide2 normal = normal_of(plane);
    plane.first_gap +=
        pick(has_bits(link->flags, PAIR_NEAR), rate_along(moves, normal, arms.x, arms.z), -most_closing(moves, normal));
    plane.second_gap += rate_along(moves, normal, arms.y, arms.w);
    link->budget -= relative_travel(moves);
    return plane;
}

INLINE void follow_batch(step_context *step, const lane_indices *pairs, uint32_t used) {
    tp_world *world = step->world;
    wide_link link;
    unpack_links(&link, gather_pairs(world->pairs.links, body_a, pairs, used));
    wide_plane plane = as_wide_plane(gather_pairs(world->pairs.contacts, normal, pairs, used));
    wide old_gap = least_gap(plane);
    if (step->moved) {
        plane = followed_plane(world, &link, pairs, used, plane);
        scatter_pairs(world->pairs.contacts, normal, pairs, used, from_wide_plane(plane));
    }
    wide gap = least_gap(plane);
    wide_mask touching = has_bits(link.flags, PAIR_TOUCHING);
    wide_mask met = has_bits(link.flags, PAIR_SOLVED) & wide_not(touching);
    if (any_lane(met)) {
        wide impulse = step->moved ? gather_pairs(world->pairs.contacts, forces, pairs, used).w : ZERO;
        met &= (impulse > 0) | (wide_min(old_gap, gap) <= 0);
    }
    wide_mask apart = wide_not(has_bits(link.flags, PAIR_NEAR)) | (gap > world->settings.slop);
    link.flags |= flag_if(met, PAIR_MET) | flag_if((touching | met) & apart, PAIR_PARTED);
    scatter_pairs(world->pairs.links, body_a, pairs, used, packed_links(&link));
    FOR_EACH_SET_LANE (lane, mask_bits(met) & used) {
        note_approach(step, pairs->at[0] + lane);
    }
}

static void follow(void *context, task part) {
    FOR_EACH_PAIR_BATCH(part, follow_batch, context);
}

const pair_kernels FOR_THESE_LANES(follow_kernels) = {follow};
