/* Moves each contact's gaps with its bodies, spends its budget, and notes the pairs that have met or parted. */
#include "step/pair_lanes.h"

static void note_approach(workspace *ws, uint32_t index) {
    pair_list *pairs = &ws->world->pairs;
    const contact *of = &pairs->contacts[index];
    quad a = starting_velocity(ws, pairs->links[index].body_a);
    quad b = starting_velocity(ws, pairs->links[index].body_b);
    int point = of->gaps[1] < of->gaps[0];
    float closing = dot(of->normal, (vec2){a.x - b.x, a.y - b.y}) + a.z * of->arms_a[point] - b.z * of->arms_b[point];
    pairs->sources[index].approach_speed = maxf(closing, 0);
}

INLINE wide4 followed_plane(tp_world *world, wide_link *link, const lane_indices *pairs, wide4 plane) {
    both moves = {gather(world->bodies.moves, &link->a), gather(world->bodies.moves, &link->b)};
    wide4 arms = gather_member(world->pairs.contacts, arms_a, pairs);
    wide2 normal = xy_of(plane);
    plane.z +=
        pick(has_bits(link->flags, PAIR_NEAR), rate_along(moves, normal, arms.x, arms.z), -most_closing(moves, normal));
    plane.w += rate_along(moves, normal, arms.y, arms.w);
    link->budget -= relative_travel(moves);
    return plane;
}

static void follow(void *context, task part) {
    workspace *ws = context;
    tp_world *world = ws->world;
    for (uint32_t first = part.first; first < part.end; first += LANES) {
        lane_indices pairs;
        wide_link link;
        uint32_t used = batch_of_range(first, part.end, &pairs);
        load_links(&link, world, &pairs);
        wide4 plane = gather_member(world->pairs.contacts, normal, &pairs);
        wide first_gap = wide_min(plane.z, plane.w);
        if (ws->moved) {
            plane = followed_plane(world, &link, &pairs, plane);
            scatter(world->pairs.contacts, &pairs, plane);
        }
        wide gap = wide_min(plane.z, plane.w);
        wide_mask touching = has_bits(link.flags, PAIR_TOUCHING);
        wide_mask met = has_bits(link.flags, PAIR_SOLVED) & wide_not(touching);
        if (any_lane(met)) {
            wide impulse = ws->moved ? gather_member(world->pairs.contacts, forces, &pairs).w : ZERO;
            met &= (impulse > 0) | (wide_min(first_gap, gap) <= 0);
        }
        wide_mask apart = wide_not(has_bits(link.flags, PAIR_NEAR)) | (gap > world->settings.slop);
        link.flags |= flag_if(met, PAIR_MET) | flag_if((touching | met) & apart, PAIR_PARTED);
        store_links(&link, world, &pairs, first_lanes(LANES));
        FOR_EACH_SET_LANE (lane, mask_bits(met) & used) {
            note_approach(ws, first + lane);
        }
    }
}

const pair_kernels FOR_THESE_LANES(follow_kernels) = {follow};
