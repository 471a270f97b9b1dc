/* Puts the live joints in the order of their creation, colours them, and judges what each linkage asks of the solve. */
#include "island/schedule.h"

#include <string.h>

typedef struct linkage {
    uint32_t bodies, joints, anchors;
    bool has_free_joint; /* some joint is not muscled */
    bool is_uneven;      /* some joint holds a body many times as heavy as its other */
    bool is_coupled;     /* it has a gear, a pulley or a locked axis */
} linkage;

static tp_status sort_by_age(step_context *step) {
    tp_world *world = step->world;
    schedule *plan = step->schedule;
    uint32_t count = world->live_joints.count;
    TP_TRY(array_reserve_anew(&world->memory, &step->space, 2 * (size_t)count * sizeof(uint64_t)));
    uint64_t *keys = (void *)step->space.items;
    for (uint32_t i = 0; i < count; i++) {
        keys[i] = join_key(world->joints.records[world->live_joints.items[i]].serial, world->live_joints.items[i]);
    }
    tpi_sort_keys(keys, keys + count, count, HIGH_BITS);
    for (uint32_t i = 0; i < count; i++) {
        plan->live_joints.items[i].row = key_low(keys[i]);
    }
    return TP_OK;
}

static void add_joint(const tp_world *world, linkage *whole, uint32_t row) {
    const float uneven = 8;
    const joint_core *core = &world->joints.cores[row];
    float a = world->bodies.inertias[core->body_a].inverse_mass;
    float b = world->bodies.inertias[core->body_b].inverse_mass;
    whole->joints++;
    whole->anchors += minf(a, b) == 0;
    whole->is_coupled |=
        is_coupling(world, row) || ((flags_of(world, core->body_a) | flags_of(world, core->body_b)) & BODY_LOCKS);
    whole->is_uneven |= minf(a, b) > 0 && maxf(a, b) > uneven * minf(a, b);
    whole->has_free_joint = whole->has_free_joint || world->joints.records[row].type != TP_JOINT_HINGE ||
                            !is_muscled(settings_of_joint(world, row));
}

static void find_linkages(step_context *step, linkage *by_root) {
    const tp_world *world = step->world;
    const schedule *plan = step->schedule;
    memset(by_root, 0, world->awake.count * sizeof *by_root);
    body_edge *edges = (void *)step->space.items;
    for (uint32_t i = 0; i < plan->live_joints.count; i++) {
        edges[i] = tpi_edge_of_joint(step, plan->live_joints.items[i].row);
    }
    tpi_find_components(plan->roots.items, world->awake.count, edges, plan->live_joints.count);
    for (uint32_t i = 0; i < world->awake.count; i++) {
        by_root[plan->roots.items[i]].bodies++;
    }
    for (uint32_t i = 0; i < plan->live_joints.count; i++) {
        uint32_t row = plan->live_joints.items[i].row;
        add_joint(world, &by_root[plan->roots.items[tpi_edge_of_joint(step, row).a]], row);
    }
}

/* The soft passes solve a lone joint exactly, so it never needs more. */
static joint_need need_of(const linkage *of) {
    enum { LONG_LINKAGE = 16 };
    uint32_t loops = of->joints - of->anchors + 1 - of->bodies;
    if (loops > 0 && tpi_estimate_work(of->bodies, loops) > (float)tpi_work_budget(of->bodies)) {
        return SOFT_SERVES;
    }
    bool stretches = of->anchors > 0 || of->is_uneven || of->joints >= LONG_LINKAGE;
    return of->is_coupled || (stretches && of->joints > 1) ? NEEDS_NEWTON
           : stretches || of->has_free_joint               ? WANTS_NEWTON
                                                           : SOFT_SERVES;
}

/* `colours` has a bit for each that a body's joints have taken. */
static uint8_t colour_joint(const tp_world *world, uint32_t *colours, uint32_t row, body_edge ends) {
    if (is_coupling(world, row)) {
        return COUPLING_BUCKET;
    }
    uint32_t colour = lowest_bit(~(colours[ends.a] | colours[ends.b]) | 1u << SPILL_COLOUR);
    colours[ends.a] |= 1u << colour;
    colours[ends.b] |= 1u << colour;
    row_kind kind = world->joints.records[row].extra == NONE ? PIN_ROWS : JOINT_ROWS;
    return (uint8_t)(kind * COLOUR_COUNT + colour);
}

tp_status tpi_survey_linkages(step_context *step) {
    tp_world *world = step->world;
    schedule *plan = step->schedule;
    byte_array *space = &step->workers[0].space;
    TP_TRY(array_resize(&world->memory, &plan->live_joints, world->live_joints.count));
    if (world->live_joints.count == 0) {
        return TP_OK;
    }
    TP_TRY(array_reserve_anew(&world->memory, &plan->solve.linkage_anchors, world->joints.table.head.used));
    TP_TRY(sort_by_age(step));
    TP_TRY(array_reserve_anew(&world->memory, space, world->awake.count * (sizeof(linkage) + sizeof(uint32_t))));
    TP_TRY(tpi_prepare_graph(step, world->live_joints.count));
    linkage *by_root = (void *)space->items;
    uint32_t *colours = (uint32_t *)(void *)(by_root + world->awake.count);
    memset(colours, 0, world->awake.count * sizeof *colours);
    find_linkages(step, by_root);
    FOR_EACH_IN_ARRAY (live_joint, each, &plan->live_joints) {
        body_edge ends = tpi_edge_of_joint(step, each->row);
        const linkage *whole = &by_root[plan->roots.items[ends.a]];
        plan->solve.linkage_anchors.items[each->row] = (uint8_t)min_u32(max_u32(whole->anchors, whole->is_coupled), 2);
        each->need = (uint8_t)need_of(whole);
        each->bucket = colour_joint(world, colours, each->row, ends);
    }
    return TP_OK;
}
