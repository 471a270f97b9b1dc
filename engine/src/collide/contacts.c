/* Computes contacts, gives the near pairs to the solver, and wakes the sleepers that are about to be touched. */
#include "collide/scratch.h"

#include "world/world.h"

static bool is_astir(const tp_world *world, uint32_t body) {
    return set_of_body(world, body) == SET_AWAKE || !is_motionless(world->bodies.forecasts[body]);
}

static bool disturbs_sleeper(const tp_world *world, uint32_t index) {
    const pair_link *link = &world->pairs.links[index];
    const contact *of = &world->pairs.contacts[index];
    displacement a = world->bodies.forecasts[link->body_a];
    displacement b = world->bodies.forecasts[link->body_b];
    float opening = dot(of->normal, (vec2){b.x - a.x, b.y - a.y});
    float least_gap = FAR;
    for (int i = 0; i < 2; i++) {
        least_gap = minf(least_gap, of->gaps[i] + minf(opening + b.angle * of->arms_b[i] - a.angle * of->arms_a[i], 0));
    }
    return least_gap <= world->settings.slop && (is_astir(world, link->body_a) || is_astir(world, link->body_b));
}

static void wake_sleeper(step_context *step, uint32_t body) {
    if (set_of_body(step->world, body) == SET_ASLEEP) {
        tpi_wake_island(step->world, body);
        step->woke = true;
    }
}

/* Leaves only the pairs that are to join the solve in the list. Colours are freed before any is taken. */
static void sift_changed_pairs(step_context *step, index_array *rows) {
    tp_world *world = step->world;
    uint32_t count = rows->count;
    rows->count = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t index = rows->items[i];
        const pair_link *link = &world->pairs.links[index];
        if (link->flags & PAIR_SOLVED) {
            tpi_pair_uncolour(world, index);
        } else if (!(link->flags & PAIR_SLEEPER)) {
            array_push(rows, index);
        } else if (disturbs_sleeper(world, index)) {
            wake_sleeper(step, link->body_a);
            wake_sleeper(step, link->body_b);
        }
    }
}

static tp_status admit_pairs(step_context *step, index_array *rows) {
    tp_world *world = step->world;
    sift_changed_pairs(step, rows);
    byte_array *space = &step->workers[0].space;
    TP_TRY(array_reserve_anew(&world->memory, space, (2 * (size_t)rows->count + 1) * sizeof(uint64_t)));
    tpi_sort_pairs_by_age(world, rows->items, rows->count, (void *)space->items);
    for (uint32_t i = 0; i < rows->count; i++) {
        uint32_t *flags = &world->pairs.links[rows->items[i]].flags;
        *flags = (*flags & ~PAIR_PRESSES) | (tpi_pair_presses(step, rows->items[i]) ? PAIR_PRESSES : 0);
        const float *gaps = world->pairs.contacts[rows->items[i]].gaps;
        *flags |= minf(gaps[0], gaps[1]) < -world->settings.slop ? PAIR_SUNK : 0;
        tpi_pair_colour(world, rows->items[i]);
    }
    return TP_OK;
}

tp_status tpi_update_contacts(step_context *step) {
    tp_world *world = step->world;
    tpi_indexes_prepare(world, IN_STATIC); /* for seams */
    TP_TRY(tpi_spread_drops(world));
    TP_TRY(marks_prepare(&world->memory, &step->collide->marks, world->pairs.count));
    for_each(step, world->pairs.count, PAIRS_PER_TASK, manifold_kernels_for(world->simd)->over_pairs);
    TP_TRY(list_marks(&world->memory, &step->collide->marks, &step->collide->rows));
    return admit_pairs(step, &step->collide->rows);
}

tp_status tpi_follow_contacts(step_context *step) {
    for_each(step, step->world->pairs.count, PAIRS_PER_TASK, follow_kernels_for(step->world->simd)->over_pairs);
    return TP_OK;
}
