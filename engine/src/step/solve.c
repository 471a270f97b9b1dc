/* Runs every group from its bodies' old poses to their new ones. Groups are tasks, except that one which would keep
 * the other workers waiting is shared between all of them. */
#include "step/workspace.h"

#include <string.h>

static bool is_shared(const workspace *ws, const group *of) {
    enum { LEAST_SHARED = 8000 };
    uint32_t width = max_u32(pool_width(ws->world->pool), 2);
    uint64_t all = (uint64_t)ws->schedule.joints.order.count + ws->schedule.contacts.order.count;
    return of->constraint_count >= LEAST_SHARED && 2 * (uint64_t)of->constraint_count * width > all;
}

static tp_status reserve_spaces(workspace *ws) {
    size_t for_lead = 0;
    size_t for_helpers = 0;
    for (uint32_t i = 0; i < ws->schedule.groups.count; i++) {
        const group *each = &ws->schedule.groups.items[i];
        for_lead = each->space_bytes > for_lead ? each->space_bytes : for_lead;
        for_helpers = each->space_bytes > for_helpers && !is_shared(ws, each) ? each->space_bytes : for_helpers;
    }
    for (uint32_t worker = 0; worker < pool_width(ws->world->pool); worker++) {
        TP_TRY(array_reserve_anew(&ws->world->memory, &ws->notes[worker].space, worker == 0 ? for_lead : for_helpers));
    }
    return TP_OK;
}

static tp_status prepare_solver(workspace *ws) {
    enum { QUADS_PER_SLOT = 5 };
    tp_world *world = ws->world;
    size_t slots = ws->schedule.bodies.count;
    TP_TRY(array_reserve_anew(&world->memory, &ws->slots.quads, QUADS_PER_SLOT * slots));
    quad *quads = ws->slots.quads.items;
    for (size_t i = 0; i < QUADS_PER_SLOT; i++) {
        quads[i * slots + STILL_SLOT] = (quad){0};
    }
    ws->slots.view = (solver){
        .tuning = ws->tuning,
        .poses = world->bodies.poses,
        .inertias = world->bodies.inertias,
        .slots = world->bodies.slots,
        .held_inertias = world->bodies.held_inertias,
        .links = world->pairs.links,
        .sources = world->pairs.sources,
        .contacts = world->pairs.contacts,
        .joints = world->joints.cores,
        .describe = joints_describe,
        .context = world,
        .heaviness_changed = ws->schedule.has_trees ? &world->chores.schedule : NULL,
        .bodies = ws->schedule.bodies.items,
        .velocities = quads,
        .free_velocities = quads + slots,
        .deltas = quads + 2 * slots,
        .accelerations = quads + 3 * slots,
        .masses = quads + 4 * slots,
    };
    return TP_OK;
}

typedef struct slot_pass {
    workspace *ws;
    task_function *kernel;
    uint32_t first_slot;
} slot_pass;

static void run_on_slots(void *context, task part) {
    const slot_pass *pass = context;
    pass->kernel(pass->ws, (task){0, pass->first_slot + part.first, pass->first_slot + part.end, part.worker});
}

static void over_slots(workspace *ws, const group_work *work, task_function *kernel) {
    slot_pass pass = {ws, kernel, work->group->first_slot};
    if (work->sharers != NULL) {
        pool_for(work->sharers, work->group->body_count, BODIES_PER_TASK, run_on_slots, &pass);
    } else {
        run_on_slots(&pass, (task){0, 0, work->group->body_count, work->worker});
    }
}

static void run_group(workspace *ws, const group *which, uint32_t worker, pool *sharers) {
    const slot_kernels *kernels = slot_kernels_for(ws->world->simd);
    worker_notes *notes = &ws->notes[worker];
    group_work work = {&ws->slots.view,
                       which,
                       ws->schedule.spans.items,
                       ws->schedule.fleets.items,
                       (char *)notes->space.items,
                       sharers,
                       worker,
                       ws->profile.detail ? &notes->direct_time : NULL};
    over_slots(ws, &work, kernels->load);
    solve_group(&work);
    over_slots(ws, &work, kernels->unload);
    for (uint32_t i = 0; which->rig_count > 0 && i < which->span_count; i++) {
        const span *rows = &work.spans[which->first_span + i];
        tally(ws, worker, TP_COUNTER_DIRECT_ROWS, rows->direct ? rows->count : 0);
    }
}

static void run_unshared_groups(void *context, task part) {
    workspace *ws = context;
    for (uint32_t i = part.first; i < part.end; i++) {
        if (!is_shared(ws, &ws->schedule.groups.items[i])) {
            run_group(ws, &ws->schedule.groups.items[i], part.worker, NULL);
        }
    }
}

/* With one worker too, a large group's passes go through the pool, which counts their time as parallel. */
tp_status solve_groups(workspace *ws) {
    tp_world *world = ws->world;
    flag_lower(&ws->drowsy);
    flag_lower(&ws->has_flyers);
    flag_lower(&ws->has_bullets);
    if (ws->dt == 0) {
        return TP_OK;
    }
    TP_TRY(reserve_spaces(ws));
    TP_TRY(prepare_solver(ws));
    TP_TRY(marks_prepare(&world->memory, &ws->marks, ws->schedule.bodies.count));
    memset(ws->marks.items, 0, ws->marks.count * sizeof *ws->marks.items);
    load_kinematics(ws);
    for (uint32_t i = 0; i < ws->schedule.groups.count; i++) {
        if (is_shared(ws, &ws->schedule.groups.items[i])) {
            run_group(ws, &ws->schedule.groups.items[i], 0, world->pool);
        }
    }
    for_each(ws, ws->schedule.groups.count, 1, run_unshared_groups);
    move_kinematics(ws);
    ws->moved = true;
    return TP_OK;
}
