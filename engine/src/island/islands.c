/* Finds the islands of awake bodies, and counts what each holds. */
#include "island/schedule.h"

static void reset_some_sets(void *context, task part) {
    step_context *step = context;
    schedule *plan = step->schedule;
    for (uint32_t i = part.first; i < part.end; i++) {
        uint32_t body = step->world->awake.items[i];
        set_attach(plan->sets.items, body, body);
        plan->islands_of.items[body] = 0;
        flag_lower(&plan->loaded.items[body]);
    }
}

tp_status tpi_reset_sets(step_context *step) {
    tp_world *world = step->world;
    uint32_t rows = world->bodies.table.head.used;
    TP_TRY(array_reserve(&world->memory, &step->schedule->sets, rows));
    TP_TRY(array_reserve(&world->memory, &step->schedule->islands_of, rows));
    TP_TRY(array_reserve(&world->memory, &step->schedule->loaded, rows));
    for_each(step, world->awake.count, 4 * BODIES_PER_TASK, reset_some_sets);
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
    step_context *step = context;
    const tp_world *world = step->world;
    tpi_mark_solved_pairs(world, &step->schedule->marks, part);
    FOR_EACH_MARKED (i, &step->schedule->marks, part.first, part.end) {
        const pair_link *link = &world->pairs.links[i];
        if (joins_two(world, link)) {
            sets_merge(step->schedule->sets.items, link->body_a, link->body_b);
        }
        if (link->flags & PAIR_HEAVY) {
            flag_raise(&step->schedule->loaded.items[dynamic_end(world, link)]);
        }
    }
}

static void merge_by_joints(void *context, task part) {
    step_context *step = context;
    const tp_world *world = step->world;
    for (uint32_t i = part.first; i < part.end; i++) {
        const joint_core *core = &world->joints.cores[world->live_joints.items[i]];
        if (type_of(world, core->body_a) == TP_DYNAMIC && type_of(world, core->body_b) == TP_DYNAMIC) {
            sets_merge(step->schedule->sets.items, core->body_a, core->body_b);
        }
    }
}

/* What an awake body brings to its island. */
typedef struct member {
    uint32_t root;
    uint8_t contacts, inner_contacts;
    bool heavy;
} member;

static member *members_of(const step_context *step) {
    return (void *)step->workers[0].space.items;
}

/* Contacts with what cannot move take colours from the top, and the rest from the bottom. */
static void survey_members(void *context, task part) {
    enum { INNER_COLOURS = 0x3f };
    step_context *step = context;
    for (uint32_t i = part.first; i < part.end; i++) {
        uint32_t body = step->world->awake.items[i];
        uint32_t colours = step->world->bodies.statuses[body].colours;
        members_of(step)[i] =
            (member){set_root(step->schedule->sets.items, body), (uint8_t)count_bits(colours),
                     (uint8_t)count_bits(colours & INNER_COLOURS), flag_is_up(&step->schedule->loaded.items[body])};
    }
}

static void count_contacts(contact_census *census, uint32_t contacts) {
    census->ends += contacts;
    census->couplings += contacts * (contacts - 1) / 2;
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
        member each = members_of(step)[i];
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

tp_status tpi_find_islands(step_context *step) {
    TP_TRY(tpi_reset_sets(step));
    TP_TRY(marks_prepare(&step->world->memory, &step->schedule->marks, step->world->pairs.count));
    for_each(step, step->world->live_joints.count, 2 * PAIRS_PER_TASK, merge_by_joints);
    for_each(step, step->world->pairs.count, 2 * PAIRS_PER_TASK, merge_by_contacts);
    return number_islands(step);
}
