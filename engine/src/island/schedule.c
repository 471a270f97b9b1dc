/* Packs islands into groups, gives bodies their slots, and sorts each group's constraints. */
#include "island/schedule.h"

/* A group is closed once it has this many bodies. Rigs take far longer per body, unless they fill a fleet. */
enum { GROUP_BODIES = 512, RIG_GROUP_BODIES = 64 };

/* Slots begin with the still one and the workers' dumps. Kinematic bodies follow, and then the groups. */
static uint32_t first_kinematic_slot(const tp_world *world) {
    return dump_slot(world->workers);
}

static uint32_t whole_batches(uint32_t slots) {
    return divide_up(slots, MOST_LANES) * MOST_LANES;
}

static tp_status open_group(step_context *step, uint32_t *slot, uint32_t first_rig) {
    *slot = whole_batches(*slot);
    return array_append(&step->world->memory, &step->schedule->solve.groups, (group){*slot, .first_rig = first_rig});
}

static group *join_last_group(schedule *plan, island *member, uint32_t *slot) {
    member->group = plan->solve.groups.count - 1;
    member->first_slot = *slot += member->body_count; /* it counts down as the bodies are seated */
    plan->solve.groups.items[member->group].body_count += member->body_count;
    return &plan->solve.groups.items[member->group];
}

static bool has_rig(const island *of) {
    return of->stacked || of->rig_joints > 0;
}

/* By size, which brings the rigs that may be alike together. */
static tp_status list_rigs(step_context *step) {
    schedule *plan = step->schedule;
    key_array *keys = &step->schedule->keys;
    keys->count = 0;
    for (uint32_t i = 1; i < plan->islands.count; i++) {
        if (has_rig(&plan->islands.items[i])) {
            TP_TRY(array_append(&step->world->memory, keys, join_key(plan->islands.items[i].body_count, i)));
        }
    }
    TP_TRY(array_reserve_more(&step->world->memory, keys, keys->count + 1));
    TP_TRY(array_resize(&step->world->memory, &plan->rig_islands, keys->count));
    tpi_sort_keys(keys->items, keys->items + keys->count, keys->count, HIGH_BITS);
    for (uint32_t i = 0; i < keys->count; i++) {
        plan->rig_islands.items[i] = key_low(keys->items[i]);
    }
    return TP_OK;
}

static tp_status pack_rigs(step_context *step, uint32_t *slot) {
    schedule *plan = step->schedule;
    group *open = NULL;
    for (uint32_t i = 0, last_size = 0; i < plan->rig_islands.count; i++) {
        island *each = &plan->islands.items[plan->rig_islands.items[i]];
        if (open == NULL || open->rig_count == MOST_GROUP_RIGS ||
            (open->body_count >= RIG_GROUP_BODIES &&
             (each->body_count != last_size || open->rig_count >= MOST_LANES))) {
            TP_TRY(open_group(step, slot, i));
        }
        open = join_last_group(plan, each, slot);
        open->rig_count++;
        each->rig = i + 1;
        last_size = each->body_count;
    }
    return TP_OK;
}

static tp_status pack_other_islands(step_context *step, uint32_t *slot) {
    schedule *plan = step->schedule;
    group *open = NULL;
    for (island *each = plan->islands.items + 1; each < plan->islands.items + plan->islands.count; each++) {
        if (!has_rig(each)) {
            TP_TRY(open == NULL || open->body_count >= GROUP_BODIES ? open_group(step, slot, 0) : TP_OK);
            open = join_last_group(plan, each, slot);
        }
    }
    return TP_OK;
}

static tp_status seat_bodies(step_context *step) {
    tp_world *world = step->world;
    schedule *plan = step->schedule;
    uint32_t slots = first_kinematic_slot(world) + world->kinematic.count;
    plan->solve.groups.count = plan->solve.bodies.count = 0;
    TP_TRY(list_rigs(step));
    TP_TRY(pack_rigs(step, &slots));
    TP_TRY(pack_other_islands(step, &slots));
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

/* Each group has a bucket for each way or colour, and after those each rig has one. */
static void bucket_joints(void *context, task part) {
    step_context *step = context;
    schedule *plan = step->schedule;
    for (uint32_t i = part.first; i < part.end; i++) {
        const island *whole = island_of_joint(step, i);
        uint32_t way = plan->joint_ways.items[i];
        step->schedule->rows.items[i] = whole->stacked || way == IN_A_RIG
                                            ? plan->solve.groups.count * JOINT_WAYS + whole->rig - 1
                                            : whole->group * JOINT_WAYS + way;
    }
}

static void name_joints(void *context, task part) {
    step_context *step = context;
    uint32_t *order = step->schedule->joints.order.items;
    for (uint32_t i = part.first; i < part.end; i++) {
        order[i] = step->world->live_joints.items[order[i]];
    }
}

static uint32_t colour_bucket(const step_context *step, uint32_t pair) {
    const pair_link *link = &step->world->pairs.links[pair];
    return island_of_body(step, dynamic_end(step->world, link))->group * COLOUR_COUNT + (link->flags & PAIR_COLOUR);
}

static void bucket_contacts(void *context, task part) {
    step_context *step = context;
    schedule *plan = step->schedule;
    for (uint32_t i = part.first; i < part.end; i++) {
        step->schedule->rows.items[i] = NO_BUCKET;
    }
    FOR_EACH_MARKED (i, &step->schedule->marks, part.first, part.end) {
        const island *whole = island_of_body(step, dynamic_end(step->world, &step->world->pairs.links[i]));
        step->schedule->rows.items[i] =
            whole->stacked ? plan->solve.groups.count * COLOUR_COUNT + whole->rig - 1 : colour_bucket(step, i);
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
                                   step->schedule->rig_islands.count);
}

static tp_status rebuild_schedule(step_context *step) {
    tp_world *world = step->world;
    schedule *plan = step->schedule;
    TP_TRY(tpi_find_islands(step));
    TP_TRY(tpi_choose_stacks(step));
    TP_TRY(seat_bodies(step));
    TP_TRY(find_buckets(step, world->live_joints.count, bucket_joints));
    TP_TRY(sort_into(step, &plan->joints, JOINT_WAYS));
    for_each(step, world->live_joints.count, 4 * PAIRS_PER_TASK, name_joints);
    TP_TRY(find_buckets(step, world->pairs.count, bucket_contacts));
    for (uint32_t i = 0; i < plan->spared.count; i++) {
        step->schedule->rows.items[plan->spared.items[i]] = colour_bucket(step, plan->spared.items[i]);
    }
    TP_TRY(sort_into(step, &plan->contacts, COLOUR_COUNT));
    plan->solve.constraint_count = plan->joints.order.count + plan->contacts.order.count;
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
        TP_TRY(tpi_choose_joint_ways(step));
        flag_lower(&due->joints);
    }
    if (flag_is_up(&due->schedule) || step->schedule->is_fleeting) {
        flag_raise(&due->schedule); /* in case it fails */
        TP_TRY(rebuild_schedule(step));
        flag_lower(&due->schedule);
    }
    tally(step, 0, TP_COUNTER_ISLANDS, step->schedule->islands.count - 1);
    tally(step, 0, TP_COUNTER_JOINTS, step->schedule->joints.order.count);
    tally(step, 0, TP_COUNTER_CONTACTS, step->schedule->contacts.order.count);
    return TP_OK;
}
