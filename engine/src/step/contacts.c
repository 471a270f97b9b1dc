/* Computes contacts, gives the near pairs to the solver, and wakes the sleepers that are about to be touched. */
#include "step/workspace.h"

#include "world/sleep.h"

static bool is_astir(const tp_world *world, uint32_t body) {
    return body_home(world, body) == HOME_AWAKE || !is_motionless(world->bodies.forecasts[body]);
}

static bool disturbs_sleeper(const tp_world *world, uint32_t index) {
    const pair_link *link = &world->pairs.links[index];
    const contact *of = &world->pairs.contacts[index];
    quad a = world->bodies.forecasts[link->body_a];
    quad b = world->bodies.forecasts[link->body_b];
    float opening = dot(of->normal, (vec2){b.x - a.x, b.y - a.y});
    float least_gap = FAR;
    for (int i = 0; i < 2; i++) {
        least_gap = minf(least_gap, of->gaps[i] + minf(opening + b.z * of->arms_b[i] - a.z * of->arms_a[i], 0));
    }
    return least_gap <= world->settings.slop && (is_astir(world, link->body_a) || is_astir(world, link->body_b));
}

static void wake_sleeper(workspace *ws, uint32_t body) {
    if (body_home(ws->world, body) == HOME_ASLEEP) {
        wake_island(ws->world, body);
        ws->woke = true;
    }
}

static void admit_pair(workspace *ws, uint32_t index) {
    tp_world *world = ws->world;
    const pair_link *link = &world->pairs.links[index];
    if (link->flags & PAIR_SOLVED) {
        pair_uncolour(world, index);
    } else if (!(link->flags & PAIR_SLEEPER)) {
        pair_colour(world, index);
    } else if (disturbs_sleeper(world, index)) {
        wake_sleeper(ws, link->body_a);
        wake_sleeper(ws, link->body_b);
    }
}

tp_status update_contacts(workspace *ws) {
    tp_world *world = ws->world;
    indexes_prepare(world, IN_STATIC); /* for seams */
    TP_TRY(spread_drops(world));
    TP_TRY(marks_prepare(&world->memory, &ws->marks, world->pairs.count));
    for_each(ws, world->pairs.count, PAIRS_PER_TASK, manifold_kernels_for(world->simd)->over_pairs);
    TP_TRY(list_marks(&world->memory, &ws->marks, &ws->rows));
    for (uint32_t i = 0; i < ws->rows.count; i++) {
        admit_pair(ws, ws->rows.items[i]);
    }
    return TP_OK;
}

tp_status follow_contacts(workspace *ws) {
    for_each(ws, ws->world->pairs.count, PAIRS_PER_TASK, follow_kernels_for(ws->world->simd)->over_pairs);
    return TP_OK;
}
