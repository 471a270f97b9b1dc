/* The order of a group's stages. The same code drives a group that one worker owns, and one that all of them share. */
#include "solver/groups.h"

#include "field/field.h"
#include "solver/soft/ballast.h"

#include <string.h>

enum { SLOTS_PER_TASK = 1024, ROWS_PER_TASK = 256, MOST_IMPACT_PASSES = 128 };

typedef float quad_lanes VECTOR_OF(sizeof(quad)) MAY_ALIAS;

typedef struct program {
    const group_work *work;
    pass_state pass;
    bool replays; /* the warm start is implicit */
    int32_t substep;
    /* What the running pass works on: */
    stage stage;
    const colour_range *colour_range;
} program;

static void run(program *on, uint32_t count, uint32_t grain, task_function *function) {
    if (on->work->sharers != NULL) {
        tpi_pool_for(on->work->sharers, count, grain, function, on);
    } else {
        function(on, (task){0, 0, count, on->work->worker});
    }
}

static quad_lanes *slots_of(const program *on, quad *by_slot) {
    return (quad_lanes *)(void *)(by_slot + on->work->group->first_slot);
}

static void apply_fields(void *context, task part) {
    const program *on = context;
    const solver *with = on->work->solver;
    for (uint32_t slot = on->work->group->first_slot + part.first; part.first++ < part.end; slot++) {
        tpi_apply_fields(with->step, with->bodies[slot], (field_moment){on->substep, 0}, &with->velocities[slot],
                         &with->deltas[slot], &with->accelerations[slot]);
    }
}

/* Over a substep, a body's velocity gains on its free velocity by exactly what the next substep would warm start with.
 * So replaying that lead saves a pass over the constraints. */
static void accelerate(void *context, task part) {
    const program *on = context;
    const solver *with = on->work->solver;
    quad_lanes *velocities = slots_of(on, with->velocities);
    quad_lanes *free_velocities = slots_of(on, with->free_velocities);
    const quad_lanes *accelerations = slots_of(on, with->accelerations);
    float h = with->tuning.h;
    bool replays = on->replays;
    bool has_ballast = on->work->group->pile_mass > 0;
    for (uint32_t i = part.first; i < part.end; i++) {
        quad_lanes velocity = velocities[i];
        float share = has_ballast ? own_share(with, on->work->group->first_slot + i) : 1;
        quad_lanes free_velocity = velocity + h * share * accelerations[i];
        free_velocity[3] = 0;
        quad_lanes owed = velocity[3] * (quad_lanes){0, 0, 1, -1};
        velocities[i] = free_velocity;
        if (replays) {
            velocities[i] += velocity - free_velocities[i] + owed;
        }
        free_velocities[i] = free_velocity;
    }
}

static void advance(void *context, task part) {
    const program *on = context;
    const solver *with = on->work->solver;
    const quad_lanes *velocities = slots_of(on, with->velocities);
    quad_lanes *deltas = slots_of(on, with->deltas);
    float h = with->tuning.h;
    for (uint32_t i = part.first; i < part.end; i++) {
        deltas[i] += h * velocities[i];
    }
}

/* Takes away what locked bodies have along their locked axes. The Newton solve gives them none. The soft passes meet
 * such a body only past the budget, and then this is one more constraint in each pass. */
static void hold_axes(const group_work *work, quad *by_slot) {
    const group *of = work->group;
    for (uint32_t slot = of->first_slot; of->has_locks && slot < of->first_slot + of->body_count; slot++) {
        uint32_t flags = flags_of(work->solver->step->world, work->solver->bodies[slot]);
        vec2 kept = unlocked_part(flags, (vec2){by_slot[slot].x, by_slot[slot].y});
        by_slot[slot].x = kept.x, by_slot[slot].y = kept.y;
    }
}

static void run_rows(void *context, task part) {
    program *on = context;
    const colour_range *rows = on->colour_range;
    char *first = on->work->space + rows->offset + part.first / rows->width * rows->kernels->batch_bytes;
    rows->kernels->stages[on->stage](&(row_run){on->work->solver, &on->pass, first, rows->items + part.first,
                                                part.end - part.first, rows->width, dump_slot(part.worker),
                                                rows->in_order});
}

static void run_stage(program *on, stage which) {
    const group *of = on->work->group;
    on->stage = which;
    for (uint32_t i = 0; i < of->range_count; i++) {
        on->colour_range = &on->work->ranges[of->first_range + i];
        if (on->colour_range->count > 0 && on->colour_range->kernels->stages[which] != NULL) {
            run(on, on->colour_range->count, on->colour_range->in_order ? on->colour_range->count : ROWS_PER_TASK,
                run_rows);
        }
    }
}

static void add_ballast(void *context, task part) {
    const group_work *work = ((const program *)context)->work;
    for (uint32_t i = part.first; i < part.end; i++) {
        tpi_add_ballast(work->solver, work->group->first_slot + i, work->group->pile_mass);
    }
}

static void weigh_pile(const group_work *work) {
    program on = {.work = work};
    memset(work->solver->loads + work->group->first_slot, 0, work->group->body_count * sizeof(float));
    run_stage(&on, WEIGH);
    run(&on, work->group->body_count, SLOTS_PER_TASK, add_ballast);
}

static void settle_impacts(program *on) {
    on->pass.elastic_only = false;
    for (int i = 0; i < MOST_IMPACT_PASSES && (i == 0 || flag_is_up(&on->pass.struck)); i++) {
        flag_lower(&on->pass.struck);
        run_stage(on, IMPACT);
        on->pass.elastic_only = true;
    }
}

static void solve_biased(program *on) {
    on->pass.remeasure = flag_is_up(&on->pass.bouncy);
    if (on->pass.remeasure) {
        settle_impacts(on);
    }
    for (int32_t i = 0; i < on->work->solver->tuning.iterations; i++) {
        run_stage(on, BIASED);
        on->pass.remeasure = false;
    }
}

static void relax(program *on) {
    int32_t passes = on->work->solver->tuning.relax_iterations;
    for (int32_t i = 0; i < passes; i++) {
        on->pass.remeasure = i == 0;
        on->pass.last = i == passes - 1;
        run_stage(on, RELAX);
    }
}

static uint64_t start_timing(const group_work *work) {
    return work->solver->step->timed ? tpi_now_nanoseconds() : 0;
}

static void stop_timing(const group_work *work, uint64_t start) {
    step_context *step = work->solver->step;
    step->workers[work->worker].direct_time += step->timed ? tpi_now_nanoseconds() - start : 0;
}

static const newton_kernels *begin_system(const group_work *work, uint32_t which) {
    const newton_system *system = &work->systems[work->group->first_system + which];
    tally(work->solver->step, work->worker, TP_COUNTER_DIRECT_ROWS, system->joint_count + system->contact_count);
    system->kernels->begin(work->solver, system, work->space + work->group->system_offset, work->worker);
    return system->kernels;
}

static void run_systems(const group_work *work) {
    uint64_t start = start_timing(work);
    for (uint32_t i = 0; i < work->group->system_count; i++) {
        const newton_kernels *kernels = begin_system(work, i);
        kernels->run_alone(work->space + work->group->system_offset);
        kernels->finish(work->space + work->group->system_offset);
    }
    stop_timing(work, start);
}

/* Does nothing unless the group has a system beside its ranges. */
static void run_beside(const group_work *work, void (*part)(void *space)) {
    if (part != NULL) {
        uint64_t start = start_timing(work);
        part(work->space + work->group->system_offset);
        stop_timing(work, start);
    }
}

static void run_soft_substeps(const group_work *work, const newton_kernels *system) {
    const tuning *tuned = &work->solver->tuning;
    const group *of = work->group;
    program on = {.work = work};
    for (int32_t substep = 0; substep < tuned->substeps; substep++) {
        on.replays = substep > 0;
        on.substep = substep;
        if (work->solver->step->has_fields) {
            run(&on, of->body_count, BODIES_PER_TASK, apply_fields);
        }
        run(&on, of->body_count, SLOTS_PER_TASK, accelerate);
        if (substep == 0) {
            run_stage(&on, PREPARE);
            run_beside(work, system->steady_slots);
        }
        hold_axes(work, work->solver->velocities);
        solve_biased(&on);
        hold_axes(work, work->solver->velocities);
        run(&on, of->body_count, SLOTS_PER_TASK, advance);
        run_beside(work, system->run_substep_beside);
        on.pass.elapsed = (float)(substep + 1) * tuned->h;
        relax(&on);
        hold_axes(work, work->solver->velocities);
        run_beside(work, system->read_slots);
    }
    run_stage(&on, STORE);
    run_beside(work, system->finish);
}

void tpi_solve_group(const group_work *work) {
    static const newton_kernels no_system = {0};
    hold_axes(work, work->solver->velocities);
    hold_axes(work, work->solver->accelerations);
    if (work->group->pile_mass > 0) {
        weigh_pile(work);
    }
    if (work->group->system_count > 0 && !work->group->is_split) {
        run_systems(work);
    } else {
        run_soft_substeps(work, work->group->is_split ? begin_system(work, 0) : &no_system);
    }
    hold_axes(work, work->solver->velocities);
    hold_axes(work, work->solver->deltas);
}
