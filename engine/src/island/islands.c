/* Finds the islands of awake bodies, and counts what each holds. */
#include "island/schedule.h"

#include <string.h>

static void place_bodies(void *context, task part) {
    step_context *step = context;
    schedule *plan = step->schedule;
    for (uint32_t i = part.first; i < part.end; i++) {
        uint32_t body = step->world->awake.items[i];
        plan->islands_of.items[body] = i;
        memset(&plan->surveys.items[body], 0, sizeof(body_survey));
    }
}

tp_status tpi_prepare_graph(step_context *step, uint32_t edge_count) {
    tp_world *world = step->world;
    uint32_t rows = world->bodies.table.head.used;
    TP_TRY(array_reserve(&world->memory, &step->schedule->roots, world->awake.count));
    TP_TRY(array_reserve(&world->memory, &step->schedule->islands_of, rows));
    TP_TRY(array_reserve(&world->memory, &step->schedule->surveys, rows));
    TP_TRY(array_reserve_anew(&world->memory, &step->space, edge_count * sizeof(body_edge)));
    for_each(step, world->awake.count, 4 * BODIES_PER_TASK, place_bodies);
    return TP_OK;
}

static body_edge edge_between(const step_context *step, uint32_t a, uint32_t b) {
    return (body_edge){step->schedule->islands_of.items[a], step->schedule->islands_of.items[b]};
}

body_edge tpi_edge_of_joint(const step_context *step, uint32_t row) {
    const joint_core *core = &step->world->joints.cores[row];
    bool a_moves = type_of(step->world, core->body_a) == TP_DYNAMIC;
    bool b_moves = type_of(step->world, core->body_b) == TP_DYNAMIC;
    return edge_between(step, a_moves ? core->body_a : core->body_b, b_moves ? core->body_b : core->body_a);
}

static bool joins_two(const tp_world *world, const pair_link *link) {
    const uint32_t both_marked = PAIR_COLOURS_A | PAIR_COLOURS_B;
    if ((link->flags & PAIR_COLOUR) == SPILL_COLOUR) {
        return type_of(world, link->body_a) == TP_DYNAMIC && type_of(world, link->body_b) == TP_DYNAMIC;
    }
    return (link->flags & both_marked) == both_marked;
}

static void note_ratio(body_survey *survey, float ratio) {
    unsigned bits, seen = atomic_load_explicit(&survey->ratio, memory_order_relaxed);
    memcpy(&bits, &ratio, sizeof bits);
    while (seen < bits && !atomic_compare_exchange_weak_explicit(&survey->ratio, &seen, bits, memory_order_relaxed,
                                                                 memory_order_relaxed)) {
    }
}

static void survey_contact(const tp_world *world, const pair_link *link, bool is_inner, body_survey *survey) {
    if (link->flags & PAIR_SUNK) {
        flag_raise(&survey->is_sunk);
    }
    if (!is_inner && (link->flags & (PAIR_SUNK | PAIR_STATIC | PAIR_LIMITED)) == PAIR_SUNK) {
        flag_raise(&survey->is_stirred);
    }
    if (!is_inner && (link->flags & PAIR_COLOUR) != SPILL_COLOUR) {
        atomic_fetch_add_explicit(&survey->ground_contacts, 1, memory_order_relaxed);
    }
    if (!is_inner && (link->flags & PAIR_PRESSES)) {
        flag_raise(&survey->is_foot);
    } else if (link->flags & PAIR_PRESSES) {
        float a = world->bodies.inertias[link->body_a].inverse_mass;
        float b = world->bodies.inertias[link->body_b].inverse_mass;
        note_ratio(survey, maxf(a, b) / minf(a, b));
        if (!(flags_of(world, a < b ? link->body_a : link->body_b) & BODY_JOINTED)) {
            flag_raise(&survey->is_laden);
        }
    }
}

static void list_contact_edges(void *context, task part) {
    step_context *step = context;
    const tp_world *world = step->world;
    body_edge *edges = (void *)step->space.items;
    memset(edges + part.first, 0, (part.end - part.first) * sizeof *edges);
    tpi_mark_solved_pairs(world, &step->schedule->marks, part);
    FOR_EACH_MARKED (i, &step->schedule->marks, part.first, part.end) {
        const pair_link *link = &world->pairs.links[i];
        bool is_inner = joins_two(world, link);
        if (is_inner) {
            edges[i] = edge_between(step, link->body_a, link->body_b);
        }
        if (!is_inner || (link->flags & (PAIR_SUNK | PAIR_PRESSES))) {
            survey_contact(world, link, is_inner, &step->schedule->surveys.items[dynamic_end(world, link)]);
        }
    }
}

static void list_joint_edges(void *context, task part) {
    step_context *step = context;
    body_edge *edges = (body_edge *)(void *)step->space.items + step->world->pairs.count;
    for (uint32_t i = part.first; i < part.end; i++) {
        edges[i] = tpi_edge_of_joint(step, step->world->live_joints.items[i]);
    }
}

/* What an awake body brings to its island. */
typedef struct member {
    float mass, ratio;
    uint8_t contacts, ground_contacts;
    bool is_foot : 1, is_sunk : 1, is_laden : 1, is_stirred : 1, is_locked : 1, is_heaped : 1;
} member;

static member *members_of(const step_context *step) {
    return (void *)step->workers[0].space.items;
}

/* Each of a body's contacts has a colour of its own, up to the last. */
static void survey_members(void *context, task part) {
    step_context *step = context;
    const body_table *bodies = &step->world->bodies;
    for (uint32_t i = part.first; i < part.end; i++) {
        uint32_t body = step->world->awake.items[i];
        body_survey *survey = &step->schedule->surveys.items[body];
        member made = {.mass = 1 / bodies->inertias[body].inverse_mass,
                       .contacts = (uint8_t)count_bits(bodies->statuses[body].colours),
                       .ground_contacts = atomic_load_explicit(&survey->ground_contacts, memory_order_relaxed),
                       .is_foot = flag_is_up(&survey->is_foot),
                       .is_sunk = flag_is_up(&survey->is_sunk),
                       .is_laden = flag_is_up(&survey->is_laden),
                       .is_stirred = flag_is_up(&survey->is_stirred),
                       .is_heaped = (bodies->statuses[body].flags & BODY_HEAPED) == BODY_HEAPED,
                       .is_locked = bodies->statuses[body].flags & BODY_LOCKS};
        unsigned ratio = atomic_load_explicit(&survey->ratio, memory_order_relaxed);
        memcpy(&made.ratio, &ratio, sizeof ratio);
        members_of(step)[i] = made;
    }
}

static void add_member(island *whole, member each) {
    whole->body_count++;
    whole->contact_ends += each.contacts;
    whole->ground_contacts += each.ground_contacts;
    whole->is_sunk |= each.is_sunk;
    whole->mass += each.mass;
    whole->foot_mass += each.is_foot ? each.mass : 0;
    whole->ratio = maxf(whole->ratio, each.ratio);
    whole->is_laden |= each.is_laden;
    whole->is_stirred |= each.is_stirred;
    whole->is_heap |= each.is_heaped;
    whole->has_locks |= each.is_locked;
}

static void count_joints(step_context *step) {
    const schedule *plan = step->schedule;
    FOR_EACH_IN_ARRAY (const live_joint, each, &plan->live_joints) {
        const joint_core *core = &step->world->joints.cores[each->row];
        bool a_moves = type_of(step->world, core->body_a) == TP_DYNAMIC;
        island *whole = island_of_body(step, a_moves ? core->body_a : core->body_b);
        whole->joint_count++;
        whole->couplings += each->bucket == COUPLING_BUCKET;
        whole->inner_joints += a_moves && type_of(step->world, core->body_b) == TP_DYNAMIC;
        whole->joint_need = (uint8_t)max_u32(whole->joint_need, each->need);
    }
}

/* Islands are numbered from 1, in the order of their first bodies in the awake list. */
static tp_status number_islands(step_context *step) {
    tp_world *world = step->world;
    schedule *plan = step->schedule;
    plan->islands.count = 0;
    TP_TRY(array_append(&world->memory, &plan->islands, (island){0}));
    TP_TRY(array_reserve_anew(&world->memory, &step->workers[0].space, world->awake.count * sizeof(member)));
    for_each(step, world->awake.count, 2 * BODIES_PER_TASK, survey_members);
    for (uint32_t i = 0; i < world->awake.count; i++) {
        uint32_t root = plan->roots.items[i];
        uint32_t number = root == i ? plan->islands.count : plan->islands_of.items[world->awake.items[root]];
        TP_TRY(root == i ? array_append(&world->memory, &plan->islands, (island){0}) : TP_OK);
        plan->islands_of.items[world->awake.items[i]] = number;
        add_member(&plan->islands.items[number], members_of(step)[i]);
    }
    count_joints(step);
    return TP_OK;
}

tp_status tpi_find_islands(step_context *step) {
    tp_world *world = step->world;
    uint32_t edge_count = world->pairs.count + world->live_joints.count;
    TP_TRY(tpi_prepare_graph(step, edge_count));
    TP_TRY(marks_prepare(&world->memory, &step->schedule->marks, world->pairs.count));
    for_each(step, world->pairs.count, 2 * PAIRS_PER_TASK, list_contact_edges);
    for_each(step, world->live_joints.count, 2 * PAIRS_PER_TASK, list_joint_edges);
    tpi_find_components(step->schedule->roots.items, world->awake.count, (void *)step->space.items, edge_count);
    return number_islands(step);
}

float tpi_island_mass(const step_context *step, uint32_t body) {
    return (float)island_of_body(step, body)->mass;
}

bool tpi_share_island(const step_context *step, uint32_t one, uint32_t other) {
    return island_of_body(step, one) == island_of_body(step, other);
}
