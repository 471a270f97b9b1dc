/* Packs islands into groups, gives bodies their slots, and sorts each group's constraints into spans. */
#include "step/workspace.h"

#include "solver/direct.h"

/* A group is closed once it has this many bodies. Rigs are solved in one lane, so they take far longer per body. */
enum { GROUP_BODIES = 512, RIG_GROUP_BODIES = 64 };

/* Slots begin with the still one and the workers' dumps. Kinematic bodies follow, and then the groups. */
static uint32_t first_kinematic_slot(const tp_world *world) {
    return dump_slot(world->workers);
}

static uint32_t whole_batches(uint32_t slots) {
    return divide_up(slots, MOST_LANES) * MOST_LANES;
}

static tp_status pack_islands(workspace *ws, bool with_rigs, uint32_t *slot) {
    schedule *plan = &ws->schedule;
    group *open = NULL;
    for (island *each = plan->islands.items + 1; each < plan->islands.items + plan->islands.count; each++) {
        if ((each->stacked || each->rig_joints > 0) != with_rigs) {
            continue;
        }
        if (open == NULL || open->body_count >= (with_rigs ? RIG_GROUP_BODIES : GROUP_BODIES)) {
            *slot = whole_batches(*slot);
            TP_TRY(array_append(&ws->world->memory, &plan->groups, (group){*slot, .first_rig = plan->rigs.count}));
            open = &plan->groups.items[plan->groups.count - 1];
        }
        if (with_rigs) {
            TP_TRY(array_append(&ws->world->memory, &plan->rigs, (rig){.joints_qualify = each->rig_joints > 0}));
            each->rig = plan->rigs.count;
            open->rig_count++;
        }
        each->group = plan->groups.count - 1;
        each->first_slot = *slot += each->body_count; /* it counts down as the bodies are seated */
        open->body_count += each->body_count;
    }
    return TP_OK;
}

static tp_status seat_bodies(workspace *ws) {
    tp_world *world = ws->world;
    schedule *plan = &ws->schedule;
    uint32_t slots = first_kinematic_slot(world) + world->kinematic.count;
    plan->groups.count = plan->rigs.count = plan->bodies.count = 0;
    TP_TRY(pack_islands(ws, true, &slots));
    TP_TRY(pack_islands(ws, false, &slots));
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
        plan->buckets.items[i] = whole->stacked || way == IN_A_RIG ? plan->groups.count * JOINT_WAYS + whole->rig - 1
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

static void bucket_contacts(void *context, task part) {
    workspace *ws = context;
    schedule *plan = &ws->schedule;
    for (uint32_t i = part.first; i < part.end; i++) {
        plan->buckets.items[i] = NO_BUCKET;
    }
    FOR_EACH_MARKED (i, &ws->marks, part.first, part.end) {
        const pair_link *link = &ws->world->pairs.links[i];
        const island *whole = island_of_body(ws, dynamic_end(ws->world, link));
        plan->buckets.items[i] = whole->stacked ? plan->groups.count * COLOUR_COUNT + whole->rig - 1
                                                : whole->group * COLOUR_COUNT + (link->flags & PAIR_COLOUR);
    }
}

static tp_status sort_into(workspace *ws, partition *into, uint32_t count, task_function *bucket, uint32_t per_group) {
    schedule *plan = &ws->schedule;
    plan->buckets.count = 0;
    TP_TRY(array_resize(&ws->world->memory, &plan->buckets, count));
    for_each(ws, count, 2 * PAIRS_PER_TASK, bucket);
    return partition_items(&ws->world->memory, ws->world->pool, into, &plan->buckets,
                           plan->groups.count * per_group + plan->rigs.count);
}

static size_t claim_space(group *of, size_t bytes) {
    size_t offset = of->space_bytes;
    of->space_bytes += (bytes + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
    return offset;
}

/* Every width gives the same bits, so a span too short to fill much of a batch takes one lane. */
static void add_span(workspace *ws, group *to, row_kind kind, uint32_t bucket, bool in_order) {
    enum { TOO_SHORT = 2 };
    const partition *sorted = kind == CONTACT_ROWS ? &ws->schedule.contacts : &ws->schedule.joints;
    uint32_t count = bucket_size(sorted, bucket);
    tp_simd simd = in_order || count <= TOO_SHORT ? TP_SIMD_SCALAR : ws->world->simd;
    const row_kernels *kernels = kind == CONTACT_ROWS ? contact_kernels_for(simd)
                                 : kind == PIN_ROWS   ? pin_kernels_for(simd)
                                                      : joint_kernels_for(simd);
    size_t offset = claim_space(to, divide_up(count, kernels->lanes) * kernels->batch_bytes);
    array_push(&ws->schedule.spans,
               (span){kernels, sorted->order.items + sorted->starts.items[bucket], count, in_order, .offset = offset});
    to->span_count++;
    to->constraint_count += count;
}

static void add_rig(workspace *ws, group *to, uint32_t index) {
    schedule *plan = &ws->schedule;
    uint32_t before = to->constraint_count;
    plan->rigs.items[index].first_span = plan->spans.count;
    add_span(ws, to, JOINT_ROWS, plan->groups.count * JOINT_WAYS + index, true);
    add_span(ws, to, CONTACT_ROWS, plan->groups.count * COLOUR_COUNT + index, true);
    plan->rigs.items[index].offset = claim_space(to, direct_bytes(to->constraint_count - before));
}

/* Contacts come after joints, so that they have the last word. */
static tp_status add_spans(workspace *ws, uint32_t index) {
    schedule *plan = &ws->schedule;
    group *to = &plan->groups.items[index];
    TP_TRY(array_reserve_more(&ws->world->memory, &plan->spans, JOINT_WAYS + COLOUR_COUNT + 2 * to->rig_count));
    to->first_span = plan->spans.count;
    for (uint32_t way = 0; way < JOINT_WAYS; way++) {
        if (bucket_size(&plan->joints, index * JOINT_WAYS + way) > 0) {
            add_span(ws, to, way / COLOUR_COUNT, index * JOINT_WAYS + way, way % COLOUR_COUNT == SPILL_COLOUR);
        }
    }
    for (uint32_t i = 0; i < to->rig_count; i++) {
        add_rig(ws, to, to->first_rig + i);
    }
    for (uint32_t colour = 0; colour < COLOUR_COUNT; colour++) {
        if (bucket_size(&plan->contacts, index * COLOUR_COUNT + colour) > 0) {
            add_span(ws, to, CONTACT_ROWS, index * COLOUR_COUNT + colour, colour == SPILL_COLOUR);
        }
    }
    return TP_OK;
}

static tp_status rebuild_schedule(workspace *ws) {
    tp_world *world = ws->world;
    schedule *plan = &ws->schedule;
    TP_TRY(find_islands(ws));
    TP_TRY(seat_bodies(ws));
    TP_TRY(sort_into(ws, &plan->joints, world->live_joints.count, bucket_joints, JOINT_WAYS));
    for_each(ws, world->live_joints.count, 4 * PAIRS_PER_TASK, name_joints);
    TP_TRY(sort_into(ws, &plan->contacts, world->pairs.count, bucket_contacts, COLOUR_COUNT));
    plan->spans.count = 0;
    for (uint32_t i = 0; i < plan->groups.count; i++) {
        TP_TRY(add_spans(ws, i));
    }
    return TP_OK;
}

tp_status update_schedule(workspace *ws) {
    chores *due = &ws->world->chores;
    if (flag_is_up(&due->joints)) {
        flag_raise(&due->schedule);
        TP_TRY(choose_joint_ways(ws));
        flag_lower(&due->joints);
    }
    if (flag_is_up(&due->schedule)) {
        TP_TRY(rebuild_schedule(ws));
        flag_lower(&due->schedule);
    }
    tally(ws, 0, TP_COUNTER_ISLANDS, ws->schedule.islands.count - 1);
    tally(ws, 0, TP_COUNTER_JOINTS, ws->schedule.joints.order.count);
    tally(ws, 0, TP_COUNTER_CONTACTS, ws->schedule.contacts.order.count);
    return TP_OK;
}
