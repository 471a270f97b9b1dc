/* Runs every group from its bodies' old poses to their new ones. Groups are tasks, except that one which would keep
 * the other workers waiting is shared between all of them. */
#include "solver/slots.h"

#include <string.h>

static bool is_shared(const step_context *step, const group *of) {
    enum { LEAST_SHARED = 8000 };
    uint32_t width = max_u32(tpi_pool_width(step->world->pool), 2);
    uint64_t all = step->plan->constraint_count;
    return of->constraint_count >= LEAST_SHARED && 2 * (uint64_t)of->constraint_count * width > all;
}

static tp_status reserve_spaces(step_context *step) {
    size_t for_lead = 0;
    size_t for_helpers = 0;
    for (uint32_t i = 0; i < step->plan->groups.count; i++) {
        const group *each = &step->plan->groups.items[i];
        for_lead = each->space_bytes > for_lead ? each->space_bytes : for_lead;
        for_helpers = each->space_bytes > for_helpers && !is_shared(step, each) ? each->space_bytes : for_helpers;
    }
    for (uint32_t worker = 0; worker < tpi_pool_width(step->world->pool); worker++) {
        TP_TRY(array_reserve_anew(&step->world->memory, &step->workers[worker].space,
                                  worker == 0 ? for_lead : for_helpers));
    }
    return TP_OK;
}

static tp_status prepare_result(step_context *step) {
    memory *from = &step->world->memory;
    solve_result *solved = &step->solved;
    uint32_t slots = step->plan->bodies.count;
    solved->bodies = &step->plan->bodies;
    TP_TRY(array_reserve_anew(from, &solved->start_velocities, slots));
    TP_TRY(array_reserve_anew(from, &solved->accelerations, slots));
    TP_TRY(array_reserve_anew(from, &solved->depths, slots));
    TP_TRY(array_reserve_anew(from, &solved->escaping, slots));
    TP_TRY(marks_prepare_clear(from, &solved->to_sweep, slots));
    TP_TRY(marks_prepare_clear(from, &solved->doubtful, slots));
    TP_TRY(marks_prepare_clear(from, &solved->non_finite, slots));
    solved->start_velocities.items[STILL_SLOT] = (body_velocity){0};
    solved->accelerations.items[STILL_SLOT] = (quad){0};
    return TP_OK;
}

solver tpi_solver_for(step_context *step) {
    tp_world *world = step->world;
    return (solver){
        .step = step,
        .tuning = step->tuning,
        .elapsed = (float)step->slice * step->dt,
        .poses = world->bodies.poses,
        .inertias = world->bodies.inertias,
        .slots = world->bodies.slots,
        .carries = world->bodies.carries,
        .links = world->pairs.links,
        .sources = world->pairs.sources,
        .contacts = world->pairs.contacts,
        .joints = world->joints.cores,
        .linkage_anchors = step->plan->linkage_anchors.items,
        .joint_springs = world->joints.springs,
        .stamp = (int32_t)(uint32_t)world->steps,
        .watched_flags = step->plan->watched_flags,
    };
}

static tp_status prepare_solver(step_context *step, solver *out) {
    enum { QUADS_PER_SLOT = 4 };
    tp_world *world = step->world;
    size_t slots = step->plan->bodies.count;
    TP_TRY(array_reserve_anew(&world->memory, &step->space, slots * (QUADS_PER_SLOT * sizeof(quad) + sizeof(float))));
    quad *quads = (void *)step->space.items;
    for (size_t i = 0; i < QUADS_PER_SLOT; i++) {
        quads[i * slots + STILL_SLOT] = (quad){0};
    }
    *out = tpi_solver_for(step);
    out->bodies = step->plan->bodies.items;
    out->velocities = quads;
    out->free_velocities = quads + slots;
    out->deltas = quads + 2 * slots;
    out->inverse_masses = quads + 3 * slots;
    out->loads = (void *)(quads + QUADS_PER_SLOT * slots);
    out->accelerations = step->solved.accelerations.items;
    return TP_OK;
}

typedef struct slot_pass {
    solver *solver;
    task_function *kernel;
    uint32_t first_slot;
} slot_pass;

static void run_on_slots(void *context, task part) {
    const slot_pass *pass = context;
    pass->kernel(pass->solver, (task){0, pass->first_slot + part.first, pass->first_slot + part.end, part.worker});
}

static void over_slots(solver *with, const group_work *work, task_function *kernel) {
    slot_pass pass = {with, kernel, work->group->first_slot};
    if (work->sharers != NULL) {
        tpi_pool_for(work->sharers, work->group->body_count, BODIES_PER_TASK, run_on_slots, &pass);
    } else {
        run_on_slots(&pass, (task){0, 0, work->group->body_count, work->worker});
    }
}

static void run_group(solver *with, const group *which, uint32_t worker, pool *sharers) {
    step_context *step = with->step;
    const slot_kernels *kernels = slot_kernels_for(step->world->simd);
    step_worker *own = &step->workers[worker];
    group_work work = {with,    which, step->plan->ranges.items, step->plan->systems.items, (char *)own->space.items,
                       sharers, worker};
    over_slots(with, &work, kernels->load);
    tpi_solve_group(&work);
    over_slots(with, &work, kernels->unload);
}

static void run_unshared_groups(void *context, task part) {
    solver *with = context;
    const step_context *step = with->step;
    for (uint32_t i = part.first; i < part.end; i++) {
        if (!is_shared(step, &step->plan->groups.items[i])) {
            run_group(with, &step->plan->groups.items[i], part.worker, NULL);
        }
    }
}

/* With one worker too, a large group's passes go through the pool, which counts their time as parallel. */
tp_status tpi_solve_groups(step_context *step) {
    tp_world *world = step->world;
    flag_lower(&step->solved.any_sleepy);
    if (step->dt == 0) {
        return TP_OK;
    }
    TP_TRY(reserve_spaces(step));
    solver with;
    TP_TRY(prepare_result(step));
    TP_TRY(prepare_solver(step, &with));
    tpi_load_kinematics(&with);
    for (uint32_t i = 0; i < step->plan->groups.count; i++) {
        if (is_shared(step, &step->plan->groups.items[i])) {
            run_group(&with, &step->plan->groups.items[i], 0, world->pool);
        }
    }
    tpi_pool_for(world->pool, step->plan->groups.count, 1, run_unshared_groups, &with);
    tpi_move_kinematics(step);
    step->moved = true;
    return TP_OK;
}
