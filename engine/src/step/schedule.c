/* Packs islands into groups, gives bodies their slots, and sorts each group's constraints. */
#include "step/workspace.h"

/* A group is closed once it has this many bodies. Rigs take far longer per body, unless they fill a fleet. */
enum { GROUP_BODIES = 512, RIG_GROUP_BODIES = 64 };

/* Slots begin with the still one and the workers' dumps. Kinematic bodies follow, and then the groups. */
static uint32_t first_kinematic_slot(const tp_world *world) {
    return dump_slot(world->workers);
}

static uint32_t whole_batches(uint32_t slots) {
    return divide_up(slots, MOST_LANES) * MOST_LANES;
}

static tp_status open_group(workspace *ws, uint32_t *slot, uint32_t first_rig) {
    *slot = whole_batches(*slot);
    return array_append(&ws->world->memory, &ws->schedule.groups, (group){*slot, .first_rig = first_rig});
}

static group *join_last_group(schedule *plan, island *member, uint32_t *slot) {
    member->group = plan->groups.count - 1;
    member->first_slot = *slot += member->body_count; /* it counts down as the bodies are seated */
    plan->groups.items[member->group].body_count += member->body_count;
    return &plan->groups.items[member->group];
}

static bool has_rig(const island *of) {
    return of->stacked || of->rig_joints > 0;
}

/* By size, which brings the rigs that may be alike together. */
static tp_status list_rigs(workspace *ws) {
    schedule *plan = &ws->schedule;
    key_array *keys = &ws->keys;
    keys->count = 0;
    for (uint32_t i = 1; i < plan->islands.count; i++) {
        if (has_rig(&plan->islands.items[i])) {
            TP_TRY(array_append(&ws->world->memory, keys, join_key(plan->islands.items[i].body_count, i)));
        }
    }
    TP_TRY(array_reserve_more(&ws->world->memory, keys, keys->count + 1));
    TP_TRY(array_resize(&ws->world->memory, &plan->rig_islands, keys->count));
    sort_keys(keys->items, keys->items + keys->count, keys->count, HIGH_BITS);
    for (uint32_t i = 0; i < keys->count; i++) {
        plan->rig_islands.items[i] = key_low(keys->items[i]);
    }
    return TP_OK;
}

static tp_status pack_rigs(workspace *ws, uint32_t *slot) {
    schedule *plan = &ws->schedule;
    group *open = NULL;
    for (uint32_t i = 0, last_size = 0; i < plan->rig_islands.count; i++) {
        island *each = &plan->islands.items[plan->rig_islands.items[i]];
        if (open == NULL || open->rig_count == MOST_GROUP_RIGS ||
            (open->body_count >= RIG_GROUP_BODIES &&
             (each->body_count != last_size || open->rig_count >= MOST_LANES))) {
            TP_TRY(open_group(ws, slot, i));
        }
        open = join_last_group(plan, each, slot);
        open->rig_count++;
        each->rig = i + 1;
        last_size = each->body_count;
    }
    return TP_OK;
}

static tp_status pack_other_islands(workspace *ws, uint32_t *slot) {
    schedule *plan = &ws->schedule;
    group *open = NULL;
    for (island *each = plan->islands.items + 1; each < plan->islands.items + plan->islands.count; each++) {
        if (!has_rig(each)) {
            TP_TRY(open == NULL || open->body_count >= GROUP_BODIES ? open_group(ws, slot, 0) : TP_OK);
            open = join_last_group(plan, each, slot);
        }
    }
    return TP_OK;
}

static tp_status seat_bodies(workspace *ws) {
    tp_world *world = ws->world;
    schedule *plan = &ws->schedule;
    uint32_t slots = first_kinematic_slot(world) + world->kinematic.count;
    plan->groups.count = plan->bodies.count = 0;
    TP_TRY(list_rigs(ws));
    TP_TRY(pack_rigs(ws, &slots));
    TP_TRY(pack_other_islands(ws, &slots));
    TP_TRY(array_resize(&world->memory, &plan->bodies, whole_batches(slots)));
    for (uint32_t i = 0; i < world->kinematic.count; i++) {
        world->bodies.slots[world->kinematic.items[i]] = first_kinematic_slot(world) + i;
    }
    for (uint32_t i = world->awake.count; i-- > 0;) {
        uint32_t body = world->awake.items[i];
        plan->bodies.items[world->bodies.slots[body] = --island_of_body(ws, body)->first_slot] = body;
    }
    return TP_OK;
}

/* Each group has a bucket for each way or colour, and after those each rig has one. */
static void bucket_joints(void *context, task part) {
    workspace *ws = context;
    schedule *plan = &ws->schedule;
    for (uint32_t i = part.first; i < part.end; i++) {
        const island *whole = island_of_joint(ws, i);
        uint32_t way = plan->joint_ways.items[i];
        ws->rows.items[i] = whole->stacked || way == IN_A_RIG ? plan->groups.count * JOINT_WAYS + whole->rig - 1
                                                              : whole->group * JOINT_WAYS + way;
    }
}

static void name_joints(void *context, task part) {
    workspace *ws = context;
    uint32_t *order = ws->schedule.joints.order.items;
    for (uint32_t i = part.first; i < part.end; i++) {
        order[i] = ws->world->live_joints.items[order[i]];
    }
}

static uint32_t colour_bucket(const workspace *ws, uint32_t pair) {
    const pair_link *link = &ws->world->pairs.links[pair];
    return island_of_body(ws, dynamic_end(ws->world, link))->group * COLOUR_COUNT + (link->flags & PAIR_COLOUR);
}

static void bucket_contacts(void *context, task part) {
    workspace *ws = context;
    schedule *plan = &ws->schedule;
    for (uint32_t i = part.first; i < part.end; i++) {
        ws->rows.items[i] = NO_BUCKET;
    }
    FOR_EACH_MARKED (i, &ws->marks, part.first, part.end) {
        const island *whole = island_of_body(ws, dynamic_end(ws->world, &ws->world->pairs.links[i]));
        ws->rows.items[i] = whole->stacked ? plan->groups.count * COLOUR_COUNT + whole->rig - 1 : colour_bucket(ws, i);
    }
}

static tp_status find_buckets(workspace *ws, uint32_t count, task_function *bucket) {
    ws->rows.count = 0;
    TP_TRY(array_resize(&ws->world->memory, &ws->rows, count));
    for_each(ws, count, 2 * PAIRS_PER_TASK, bucket);
    return TP_OK;
}

static tp_status sort_into(workspace *ws, partition *into, uint32_t buckets_per_group) {
    return partition_items(&ws->world->memory, ws->world->pool, into, &ws->rows,
                           ws->schedule.groups.count * buckets_per_group + ws->schedule.rig_islands.count);
}

static tp_status rebuild_schedule(workspace *ws) {
    tp_world *world = ws->world;
    schedule *plan = &ws->schedule;
    TP_TRY(find_islands(ws));
    TP_TRY(choose_stacks(ws));
    TP_TRY(seat_bodies(ws));
    TP_TRY(find_buckets(ws, world->live_joints.count, bucket_joints));
    TP_TRY(sort_into(ws, &plan->joints, JOINT_WAYS));
    for_each(ws, world->live_joints.count, 4 * PAIRS_PER_TASK, name_joints);
    TP_TRY(find_buckets(ws, world->pairs.count, bucket_contacts));
    for (uint32_t i = 0; i < plan->spared.count; i++) {
        ws->rows.items[plan->spared.items[i]] = colour_bucket(ws, plan->spared.items[i]);
    }
    TP_TRY(sort_into(ws, &plan->contacts, COLOUR_COUNT));
    return lay_out_spans(ws);
}

tp_status update_schedule(workspace *ws) {
    chores *due = &ws->world->chores;
    if (flag_is_up(&due->joints)) {
        flag_raise(&due->schedule);
        TP_TRY(choose_joint_ways(ws));
        flag_lower(&due->joints);
    }
    if (flag_is_up(&due->schedule) || ws->schedule.is_fleeting) {
        flag_raise(&due->schedule); /* in case it fails */
        TP_TRY(rebuild_schedule(ws));
        flag_lower(&due->schedule);
    }
    tally(ws, 0, TP_COUNTER_ISLANDS, ws->schedule.islands.count - 1);
    tally(ws, 0, TP_COUNTER_JOINTS, ws->schedule.joints.order.count);
    tally(ws, 0, TP_COUNTER_CONTACTS, ws->schedule.contacts.order.count);
    return TP_OK;
}
