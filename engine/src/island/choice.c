/* Chooses each island's solve, from that island alone. It weighs the depth to which the soft passes would let it sink
 * against what a factor of it would cost. docs/solver.md gives the reasons for the constants. */
#include "island/schedule.h"

enum { TREE_WORK = 3 /* for each body */ };

/* Nested dissection of a flat graph takes about the power 3/2 of its loops. */
float tpi_estimate_work(uint32_t bodies, uint32_t loops) {
    return TREE_WORK * (float)bodies + 1.7f * (float)loops * sqrtf((float)loops);
}

uint32_t tpi_work_budget(uint32_t bodies) {
    return 16000 + 2 * TREE_WORK * bodies;
}

static float sink_per_load_under(const step_context *step, float gravity) {
    return TYPICAL_MOBILITY * gravity * step->tuning.sink_per_pressure / step->tuning.meter;
}

float tpi_sink_per_load(const step_context *step) {
    return sink_per_load_under(step, length(step->world->settings.gravity));
}

static uint32_t count_loops(const island *of) {
    uint32_t edges = of->inner_joints + (of->contact_ends - of->ground_contacts) / 2;
    edges = min_u32(edges, max_u32(3 * of->body_count, 7) - 6); /* as in any flat graph: two bodies have one block */
    return edges - min_u32(edges, of->body_count - 1);
}

/* How many times a tree's work its factor would take. */
static float relative_cost(const island *of) {
    return tpi_estimate_work(of->body_count, count_loops(of)) / (TREE_WORK * (float)of->body_count);
}

/* Like masses sink evenly, which hardly shows, so a pile of them must be the deeper the dearer it is. A heavy body
 * crushes light ones, so for that the cost counts only so far. */
static uint8_t reason_for_newton(const island *of, float cost, float sink_per_load) {
    const float joint_worth = 5, sunk_worth = 1.6f, most_ratio_cost = 2.5f, least_ratio = LEAST_RATIO;
    const float ragdoll_cost = 16; /* their limits and brakes take many iterations */
    float dilution =
        maxf((float)of->body_count / (16 * (float)max_u32(of->joint_count, 1)), 1); /* as of a drum by its load */
    if (of->joint_need == NEEDS_NEWTON || (of->joint_need == WANTS_NEWTON && cost * dilution < joint_worth)) {
        return TP_SOLVE_FOR_JOINTS;
    }
    if (of->ratio > least_ratio * minf(cost, most_ratio_cost)) {
        return TP_SOLVE_FOR_MASS_RATIO;
    }
    cost *= of->joint_count > 0 && of->joint_need == SOFT_SERVES ? ragdoll_cost : 1;
    if (of->foot_mass > 0 && (float)(of->mass / of->foot_mass - 1) * sink_per_load > VISIBLE_SINK * cost) {
        return TP_SOLVE_FOR_HEIGHT;
    }
    return of->is_sunk && cost < sunk_worth ? TP_SOLVE_FOR_LOAD : TP_SOLVE_FOR_NOTHING;
}

void tpi_reduce_extent(island *of) {
    of->extent = of->joint_need == NEEDS_NEWTON ? of->extent + 1 : NO_PART;
}

/* The soft passes solve one contact exactly, unless a body has a locked axis, or a wall that turns keeps
 * sinking it. */
static bool is_trivial(const island *of) {
    return of->joint_count == 0 && !of->is_stirred && of->contact_ends + of->ground_contacts <= (of->has_locks ? 0 : 2);
}

static uint32_t heap_size(const island *of) {
    uint32_t loose = of->body_count - min_u32(of->inner_joints, of->body_count);
    return min_u32(count_loops(of), 2 * loose) + loose / 32;
}

/* A heap of this size takes the soft passes. The more alike its masses, the better those serve. */
static uint32_t least_heap_size(const island *of) {
    return of->reason == TP_SOLVE_FOR_JOINTS ? 40 : (uint32_t)clampf(of->ratio / 4, 4, 40);
}

/* An island can become a heap only at twice the least size, or it would go back and forth as it shifts. */
static void choose_extent(island *of, float cost) {
    uint32_t size = heap_size(of), least = least_heap_size(of);
    bool is_even = of->reason == TP_SOLVE_FOR_HEIGHT || of->reason == TP_SOLVE_FOR_LOAD;
    bool fits = cost * TREE_WORK * (float)of->body_count <= (float)tpi_work_budget(of->body_count);
    of->busy_solves = size < 2 * least ? 0 : is_even ? 2 : 3;
    of->extent = WHOLE_ISLAND;
    if (!fits || (of->is_heap && size >= least)) {
        tpi_reduce_extent(of);
    }
}

static void choose_solve(const step_context *step, island *of, float sink_per_load) {
    schedule *plan = step->schedule;
    of->extent = NO_PART;
    if (is_trivial(of)) {
        plan->solve.watched_flags |= of->ground_contacts > 0 && step->world->kinematic.count > 0 ? PAIR_SUNK : 0;
        return;
    }
    of->joint_need = of->has_locks ? NEEDS_NEWTON : of->joint_need;
    float cost = relative_cost(of);
    of->reason = reason_for_newton(of, cost, sink_per_load);
    if (of->reason != TP_SOLVE_FOR_NOTHING) {
        choose_extent(of, cost);
    }
    bool sinking_matters = of->reason == TP_SOLVE_FOR_LOAD || (of->reason == TP_SOLVE_FOR_NOTHING && cost < 2);
    plan->solve.watched_flags |= PAIR_PRESSES | (sinking_matters ? PAIR_SUNK : 0);
}

/* An island goes by the strongest gravity among the world's and those that fields give its bodies. */
void tpi_choose_solves(step_context *step) {
    schedule *plan = step->schedule;
    plan->sink_per_load = tpi_sink_per_load(step);
    plan->solve.watched_flags = 0;
    for (uint32_t i = 1; i < plan->islands.count; i++) {
        choose_solve(step, &plan->islands.items[i], plan->sink_per_load);
    }
    for (uint32_t i = 0; i < step->gravities.keys.count; i++) {
        uint64_t key = step->gravities.keys.items[i];
        island *whole = island_of_body(step, key_high(key));
        if (whole->reason == TP_SOLVE_FOR_NOTHING) {
            choose_solve(step, whole, sink_per_load_under(step, strength_in_key(key)));
        }
    }
}

island_view tpi_island_of(const step_context *step, uint32_t body) {
    const index_array *seated = &step->plan->bodies;
    uint32_t slot = step->world->bodies.slots[body];
    if (!step->moved || type_of(step->world, body) != TP_DYNAMIC || slot == STILL_SLOT || slot >= seated->count ||
        seated->items[slot] != body) {
        return (island_view){0};
    }
    const island *whole = island_of_body(step, body);
    return (island_view){seated->items + whole->first_slot, whole->body_count, whole->extent == WHOLE_ISLAND,
                         whole->contact_ends - whole->ground_contacts >= 2 * whole->body_count};
}

void tpi_report_solve(const step_context *step, uint32_t body, tp_debug_island *into) {
    if (tpi_island_of(step, body).count > 0) {
        const island *whole = island_of_body(step, body);
        into->solve = whole->extent == NO_PART        ? TP_SOLVE_SOFT
                      : whole->extent == WHOLE_ISLAND ? TP_SOLVE_NEWTON
                                                      : TP_SOLVE_SPLIT;
        into->solve_reason = whole->reason;
    }
}
