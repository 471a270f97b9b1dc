/* The step keeps no islands between steps, and sleepers none at all, so they are found here anew. */
#include "debug/debug.h"
#include "step/step.h"
#include "world/world.h"

static bool is_simulated(const tp_world *world, uint32_t index) {
    return set_of_body(world, index) == SET_AWAKE || set_of_body(world, index) == SET_ASLEEP;
}

int32_t tpi_awake_reason_of(const tp_world *world, uint32_t index) {
    float still = world->bodies.velocities[index].sleep_time;
    if (set_of_body(world, index) != SET_AWAKE) {
        return TP_AWAKE_NONE;
    }
    if (!tpi_may_sleep(world, index)) {
        return TP_AWAKE_FORBIDDEN;
    }
    return still >= world->settings.sleep_time ? TP_AWAKE_NONE : still > 0 ? TP_AWAKE_SETTLING : TP_AWAKE_MOVING;
}

static uint32_t root_of(uint32_t *parents, uint32_t index) {
    while (parents[index] != index) {
        index = parents[index] = parents[parents[index]];
    }
    return index;
}

static void unite(tp_world *world, uint32_t a, uint32_t b) {
    uint32_t *parents = world->debug->parents.items;
    if (is_simulated(world, a) && set_of_body(world, a) == set_of_body(world, b)) {
        uint32_t root = root_of(parents, a);
        parents[root_of(parents, b)] = root;
    }
}

static bool binds(const pair_link *link) {
    return link->flags & (PAIR_TOUCHING | PAIR_SOLVED);
}

static void unite_pair(tp_world *world, const pair_link *link, const contact *met) {
    (void)met;
    world->debug->pair_counts.items[link->body_a]++;
    world->debug->pair_counts.items[link->body_b]++;
    if (binds(link)) {
        unite(world, link->body_a, link->body_b);
    }
}

/* Null if neither body is in one. */
static tp_debug_island *island_between(tp_world *world, uint32_t a, uint32_t b) {
    const int32_t *numbers = world->debug->island_numbers.items;
    int32_t number = numbers[a] >= 0 ? numbers[a] : numbers[b];
    return number >= 0 ? &world->debug->islands.items[number] : NULL;
}

static void count_contact(tp_world *world, const pair_link *link, const contact *met) {
    (void)met;
    tp_debug_island *island = island_between(world, link->body_a, link->body_b);
    if (island != NULL && binds(link)) {
        island->contacts++;
    }
}

static bool is_more_restless(const tp_world *world, uint32_t index, uint32_t other) {
    body_velocity own = world->bodies.velocities[index];
    body_velocity others = world->bodies.velocities[other];
    if (tpi_may_sleep(world, index) != tpi_may_sleep(world, other)) {
        return !tpi_may_sleep(world, index);
    }
    return own.sleep_time != others.sleep_time ? own.sleep_time < others.sleep_time
                                               : length(velocity_of(world, index)) > length(velocity_of(world, other));
}

static void join_island(tp_world *world, uint32_t index) {
    debug_arrays *all = world->debug;
    int32_t *number = &all->island_numbers.items[root_of(all->parents.items, index)];
    bool asleep = set_of_body(world, index) == SET_ASLEEP;
    if (*number < 0) {
        *number = (int32_t)all->islands.count;
        array_push(&all->islands, (tp_debug_island){NO_BOUNDS, .asleep = asleep});
    }
    all->island_numbers.items[index] = *number;
    tp_debug_island *island = &all->islands.items[*number];
    vec2 center = center_of(world, index);
    island->bodies++;
    if (!asleep && island->solve == TP_SOLVE_SOFT) {
        tpi_step_report_solve(world, index, island);
    }
    island->bounds = bounds_union(island->bounds, (tp_bounds){center, center});
    FOR_EACH_PIECE (each, world, index) {
        island->bounds =
            bounds_union(island->bounds, hull_bounds(hull_of_piece(world, each), world->bodies.poses[index]));
    }
    if (!asleep && (island->bodies == 1 || is_more_restless(world, index, find_body(world, island->restless)))) {
        island->restless = body_handle(world, index);
    }
}

static tp_status reset_scratch(tp_world *world) {
    debug_arrays *all = world->debug;
    uint32_t rows = world->bodies.table.head.used;
    TP_TRY(array_resize(&world->memory, &all->parents, rows));
    TP_TRY(array_resize(&world->memory, &all->pair_counts, rows));
    TP_TRY(array_resize(&world->memory, &all->island_numbers, rows));
    uint32_t simulated = 0;
    for (uint32_t i = 0; i < rows; i++) {
        all->parents.items[i] = i;
        all->pair_counts.items[i] = 0;
        all->island_numbers.items[i] = -1;
        simulated += is_simulated(world, i);
    }
    return array_reserve(&world->memory, &all->islands, simulated);
}

tp_status tpi_debug_find_islands(tp_world *world) {
    TP_TRY(reset_scratch(world));
    tpi_debug_visit_pairs(world, unite_pair);
    FOR_EACH_ROW (each, &world->joints) {
        if (world->joints.records[each].type != TP_JOINT_FILTER) {
            unite(world, world->joints.cores[each].body_a, world->joints.cores[each].body_b);
        }
    }
    FOR_EACH_ROW (each, &world->bodies) {
        if (is_simulated(world, each)) {
            join_island(world, each);
        }
    }
    tpi_debug_visit_pairs(world, count_contact);
    FOR_EACH_ROW (each, &world->joints) {
        const joint_core *core = &world->joints.cores[each];
        tp_debug_island *island = island_between(world, core->body_a, core->body_b);
        if (island != NULL && !((flags_of(world, core->body_a) | flags_of(world, core->body_b)) & BODY_DISABLED)) {
            island->joints++;
        }
    }
    return TP_OK;
}
