/* Finds the islands of awake bodies, and counts what each holds. */
#include "step/workspace.h"

static void reset_some_sets(void *context, task part) {
    workspace *ws = context;
    schedule *plan = &ws->schedule;
    for (uint32_t i = part.first; i < part.end; i++) {
        uint32_t body = ws->world->awake.items[i];
        set_attach(plan->sets.items, body, body);
        plan->islands_of.items[body] = 0;
        flag_lower(&plan->loaded.items[body]);
    }
}

tp_status reset_sets(workspace *ws) {
    tp_world *world = ws->world;
    uint32_t rows = world->bodies.table.head.used;
    TP_TRY(array_reserve(&world->memory, &ws->schedule.sets, rows));
    TP_TRY(array_reserve(&world->memory, &ws->schedule.islands_of, rows));
    TP_TRY(array_reserve(&world->memory, &ws->schedule.loaded, rows));
    for_each(ws, world->awake.count, 4 * BODIES_PER_TASK, reset_some_sets);
    return TP_OK;
}

static bool joins_two(const tp_world *world, const pair_link *link) {
    const uint32_t both_marked = PAIR_COLOURS_A | PAIR_COLOURS_B;
    if ((link->flags & PAIR_COLOUR) == SPILL_COLOUR) {
        return type_of(world, link->body_a) == TP_DYNAMIC && type_of(world, link->body_b) == TP_DYNAMIC;
    }
    return (link->flags & both_marked) == both_marked;
}

static void merge_by_contacts(void *context, task part) {
    workspace *ws = context;
    const tp_world *world = ws->world;
    sift_kernels_for(world->simd)->solved(ws, part);
    FOR_EACH_MARKED (i, &ws->marks, part.first, part.end) {
        const pair_link *link = &world->pairs.links[i];
        if (joins_two(world, link)) {
            sets_merge(ws->schedule.sets.items, link->body_a, link->body_b);
        }
        if (link->flags & PAIR_HEAVY) {
            flag_raise(&ws->schedule.loaded.items[dynamic_end(world, link)]);
        }
    }
}

static void merge_by_joints(void *context, task part) {
    workspace *ws = context;
    const tp_world *world = ws->world;
    for (uint32_t i = part.first; i < part.end; i++) {
        const joint_core *core = &world->joints.cores[world->live_joints.items[i]];
        if (type_of(world, core->body_a) == TP_DYNAMIC && type_of(world, core->body_b) == TP_DYNAMIC) {
            sets_merge(ws->schedule.sets.items, core->body_a, core->body_b);
        }
    }
}

/* What an awake body brings to its island. */
typedef struct member {
    uint32_t root;
    uint8_t contacts, inner_contacts;
    bool heavy;
} member;

static member *members_of(const workspace *ws) {
    return (void *)ws->notes[0].space.items;
}

/* Contacts with what cannot move take colours from the top, and the rest from the bottom. */
static void survey_members(void *context, task part) {
    enum { INNER_COLOURS = 0x3f };
    workspace *ws = context;
    for (uint32_t i = part.first; i < part.end; i++) {
        uint32_t body = ws->world->awake.items[i];
        uint32_t colours = ws->world->bodies.statuses[body].colours;
        members_of(ws)[i] =
            (member){set_root(ws->schedule.sets.items, body), (uint8_t)count_bits(colours),
                     (uint8_t)count_bits(colours & INNER_COLOURS), flag_is_up(&ws->schedule.loaded.items[body])};
    }
}

static void count_contacts(contact_census *census, uint32_t contacts) {
    census->ends += contacts;
    census->couplings += contacts * (contacts - 1) / 2;
}

/* Islands are numbered from 1, in the order of their first bodies in the awake list. */
static tp_status number_islands(workspace *ws) {
    tp_world *world = ws->world;
    schedule *plan = &ws->schedule;
    plan->islands.count = 0;
    TP_TRY(array_append(&world->memory, &plan->islands, (island){0}));
    TP_TRY(array_reserve_anew(&world->memory, &ws->notes[0].space, world->awake.count * sizeof(member)));
    for_each(ws, world->awake.count, 2 * BODIES_PER_TASK, survey_members);
    for (uint32_t i = 0; i < world->awake.count; i++) {
        member each = members_of(ws)[i];
        uint32_t *number = &plan->islands_of.items[each.root];
        if (*number == 0) {
            *number = plan->islands.count;
            TP_TRY(array_append(&world->memory, &plan->islands, (island){0}));
        }
        island *whole = &plan->islands.items[plan->islands_of.items[world->awake.items[i]] = *number];
        whole->body_count++;
        whole->heavy |= each.heavy;
        count_contacts(&whole->all, each.contacts);
        count_contacts(&whole->inner, each.inner_contacts);
    }
    return TP_OK;
}

tp_status find_islands(workspace *ws) {
    TP_TRY(reset_sets(ws));
    TP_TRY(marks_prepare(&ws->world->memory, &ws->marks, ws->world->pairs.count));
    for_each(ws, ws->world->live_joints.count, 2 * PAIRS_PER_TASK, merge_by_joints);
    for_each(ws, ws->world->pairs.count, 2 * PAIRS_PER_TASK, merge_by_contacts);
    return number_islands(ws);
}
