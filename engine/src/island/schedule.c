/* Packs islands into groups, gives bodies their slots, and sorts each group's constraints. */
#include "island/schedule.h"

/* A group is closed once it has this many bodies. The Newton solve takes longer for each. */
enum { GROUP_BODIES = 512, NEWTON_GROUP_BODIES = 64 };

/* Slots begin with the still one and the workers' dumps. Kinematic bodies follow, and then the groups. */
static uint32_t first_kinematic_slot(const tp_world *world) {
    return dump_slot(world->workers);
}

static uint32_t whole_batches(uint32_t slots) {
    return divide_up(slots, MOST_LANES) * MOST_LANES;
}

static tp_status open_group(step_context *step, uint32_t *slot) {
    *slot = whole_batches(*slot);
    return array_append(&step->world->memory, &step->schedule->solve.groups,
                        (group){*slot, .first_system = step->schedule->solve.systems.count});
}

/* It stands on a floor, and has a heavy body on light ones. A paddle on an axle is no load. */
static bool has_ballast(const island *of) {
    bool has_load = of->ratio > 0 && (of->is_laden || of->joint_count == of->inner_joints);
    return of->reason != TP_SOLVE_FOR_NOTHING && of->extent != WHOLE_ISLAND && has_load && of->foot_mass > 0;
}

/* An island with ballast has a group to itself. */
static group *join_last_group(schedule *plan, island *member, uint32_t *slot) {
    member->group = plan->solve.groups.count - 1;
    member->first_slot = *slot += member->body_count; /* it counts down as the bodies are seated */
    plan->solve.groups.items[member->group].body_count += member->body_count;
    plan->solve.groups.items[member->group].has_locks |= member->has_locks;
    plan->solve.groups.items[member->group].pile_mass = has_ballast(member) ? (float)member->mass : 0;
    return &plan->solve.groups.items[member->group];
}

/* An island that is split between the two solves has a group to itself. */
static tp_status pack_newton_islands(step_context *step, uint32_t *slot) {
    schedule *plan = step->schedule;
    group *open = NULL;
    for (island *each = plan->islands.items + 1; each < plan->islands.items + plan->islands.count; each++) {
        if (each->extent == NO_PART) {
            continue;
        }
        bool is_whole = each->extent == WHOLE_ISLAND;
        bool fits = open != NULL && !open->is_split && is_whole && open->body_count < NEWTON_GROUP_BODIES;
        TP_TRY(fits ? TP_OK : open_group(step, slot));
        newton_system made = {.first_slot = *slot,
                              .slot_count = each->body_count,
                              .is_whole = is_whole,
                              .busy_solves = each->busy_solves,
                              .has_locks = each->has_locks,
                              .most_couplings = each->couplings};
        each->system = plan->solve.systems.count;
        TP_TRY(array_append(&step->world->memory, &plan->solve.systems, made));
        open = join_last_group(plan, each, slot);
        open->system_count++;
        open->is_split = !is_whole;
    }
    return TP_OK;
}

static tp_status pack_soft_islands(step_context *step, uint32_t *slot) {
    schedule *plan = step->schedule;
    group *open = NULL;
    for (island *each = plan->islands.items + 1; each < plan->islands.items + plan->islands.count; each++) {
        if (each->extent == NO_PART) {
            bool fits = open != NULL && open->body_count < GROUP_BODIES && open->pile_mass == 0 && !has_ballast(each);
            TP_TRY(fits ? TP_OK : open_group(step, slot));
            open = join_last_group(plan, each, slot);
        }
    }
    return TP_OK;
}

static tp_status seat_bodies(step_context *step) {
    tp_world *world = step->world;
    schedule *plan = step->schedule;
    uint32_t slots = first_kinematic_slot(world) + world->kinematic.count;
    plan->solve.groups.count = plan->solve.bodies.count = plan->solve.systems.count = 0;
    TP_TRY(pack_newton_islands(step, &slots));
    TP_TRY(pack_soft_islands(step, &slots));
    TP_TRY(array_resize(&world->memory, &plan->solve.bodies, whole_batches(slots)));
    for (uint32_t i = 0; i < world->kinematic.count; i++) {
        world->bodies.slots[world->kinematic.items[i]] = first_kinematic_slot(world) + i;
    }
    for (uint32_t i = world->awake.count; i-- > 0;) {
        uint32_t body = world->awake.items[i];
        plan->solve.bodies.items[world->bodies.slots[body] = --island_of_body(step, body)->first_slot] = body;
    }
    return TP_OK;
}

/* Each group has a bucket for each colour, and after those each system has one. */
static void bucket_joints(void *context, task part) {
    step_context *step = context;
    schedule *plan = step->schedule;
    for (uint32_t i = part.first; i < part.end; i++) {
        live_joint each = plan->live_joints.items[i];
        const island *whole = island_of_joint(step, each.row);
        bool is_taken = whole->extent == WHOLE_ISLAND || (whole->extent != NO_PART && each.need == NEEDS_NEWTON);
        plan->rows.items[i] = is_taken ? plan->solve.groups.count * JOINT_BUCKETS + whole->system
                                       : whole->group * JOINT_BUCKETS + each.bucket;
    }
}

static void name_joints(void *context, task part) {
    schedule *plan = ((step_context *)context)->schedule;
    uint32_t *order = plan->joints.order.items;
    for (uint32_t i = part.first; i < part.end; i++) {
        order[i] = plan->live_joints.items[order[i]].row;
    }
}

static bool takes_contact(const tp_world *world, const island *whole, const pair_link *link) {
    if (whole->extent != LINKAGES_AND_CONTACTS) {
        return whole->extent == WHOLE_ISLAND;
    }
    bool holds_linkage = false;
    for (int side = 0; side < 2; side++) {
        uint32_t flags = flags_of(world, side == 0 ? link->body_a : link->body_b);
        holds_linkage |= (flags & (BODY_JOINTED | BODY_LOCKS)) && (flags & BODY_TYPE) == TP_DYNAMIC;
    }
    return holds_linkage;
}

static void bucket_contacts(void *context, task part) {
    step_context *step = context;
    schedule *plan = step->schedule;
    for (uint32_t i = part.first; i < part.end; i++) {
        plan->rows.items[i] = NO_BUCKET;
    }
    FOR_EACH_MARKED (i, &plan->marks, part.first, part.end) {
        const pair_link *link = &step->world->pairs.links[i];
        const island *whole = island_of_body(step, dynamic_end(step->world, link));
        plan->rows.items[i] = takes_contact(step->world, whole, link)
                                  ? plan->solve.groups.count * COLOUR_COUNT + whole->system
                                  : whole->group * COLOUR_COUNT + (link->flags & PAIR_COLOUR);
    }
}

static tp_status find_buckets(step_context *step, uint32_t count, task_function *bucket) {
    step->schedule->rows.count = 0;
    TP_TRY(array_resize(&step->world->memory, &step->schedule->rows, count));
    for_each(step, count, 2 * PAIRS_PER_TASK, bucket);
    return TP_OK;
}

static tp_status sort_into(step_context *step, partition *into, uint32_t buckets_per_group) {
    return tpi_partition_items(&step->world->memory, step->world->pool, into, &step->schedule->rows,
                               step->schedule->solve.groups.count * buckets_per_group +
                                   step->schedule->solve.systems.count);
}

static tp_status sort_constraints(step_context *step) {
    schedule *plan = step->schedule;
    TP_TRY(find_buckets(step, plan->live_joints.count, bucket_joints));
    TP_TRY(sort_into(step, &plan->joints, JOINT_BUCKETS));
    for_each(step, plan->live_joints.count, 4 * PAIRS_PER_TASK, name_joints);
    TP_TRY(find_buckets(step, step->world->pairs.count, bucket_contacts));
    TP_TRY(sort_into(step, &plan->contacts, COLOUR_COUNT));
    plan->solve.constraint_count = plan->joints.order.count + plan->contacts.order.count;
    return TP_OK;
}

static tp_status rebuild_schedule(step_context *step) {
    TP_TRY(tpi_find_islands(step));
    tpi_choose_solves(step);
    for (bool all_fit = false; !all_fit;) {
        TP_TRY(seat_bodies(step));
        TP_TRY(sort_constraints(step));
        TP_TRY(tpi_analyse_systems(step, &all_fit));
    }
    return tpi_lay_out_ranges(step);
}

tp_status tpi_island_create(step_context *step) {
    TP_TRY(tpi_memory_zeroed(&step->world->memory, &step->schedule, sizeof *step->schedule));
    step->plan = &step->schedule->solve;
    return TP_OK;
}

tp_status tpi_update_schedule(step_context *step) {
    dirty_flags *due = &step->world->dirty;
    if (flag_is_up(&due->joints)) {
        flag_raise(&due->schedule);
        TP_TRY(tpi_survey_linkages(step));
        flag_lower(&due->joints);
    }
    if (flag_is_up(&due->schedule) || step->schedule->sink_per_load != tpi_sink_per_load(step)) {
        flag_raise(&due->schedule); /* in case it fails */
        TP_TRY(rebuild_schedule(step));
        flag_lower(&due->schedule);
    }
    tally(step, 0, TP_COUNTER_ISLANDS, step->schedule->islands.count - 1);
    tally(step, 0, TP_COUNTER_JOINTS, step->schedule->joints.order.count);
    tally(step, 0, TP_COUNTER_CONTACTS, step->schedule->contacts.order.count);
    return TP_OK;
}
