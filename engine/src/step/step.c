/* The phases of a step, and the loop that runs them. */
#include "step/slices.h"

#include "batch/batch.h"
#include "ccd/ccd.h"
#include "character/character.h"
#include "collide/collide.h"
#include "event/event.h"
#include "field/field.h"
#include "island/island.h"
#include "solver/solver.h"

/* Which slices of a long step run a phase. One that runs once sees the whole step's `dt`. */
typedef enum slices { EVERY_SLICE, FIRST_SLICE, LAST_SLICE, FIRST_OF_SEVERAL, LAST_OF_SEVERAL } slices;

typedef struct phase {
    timer timer;
    tp_status (*run)(step_context *step);
    slices when;
} phase;

static tp_status expire_overrides(step_context *step) {
    tpi_overrides_expire(step->world, step->moved);
    return TP_OK;
}

static const phase PLANNING[] = {
    {TIME_EDITS, tpi_remember_poses, FIRST_OF_SEVERAL},
    {TIME_EDITS, tpi_press_weights, FIRST_SLICE},
    {TIME_EDITS, tpi_plan_courses},
};

/* These run again for as long as they wake sleepers. */
static const phase DETECTION[] = {
    {TIME_EDITS, tpi_apply_edits},        {TIME_BOUNDS, tpi_forecast_bounds},
    {TIME_PAIRS, tpi_update_pairs},       {TIME_CONTACTS, tpi_find_local_gravities},
    {TIME_CONTACTS, tpi_update_contacts},
};

/* Up to here, a step that runs out of memory ends with nothing moved. */
static const phase MOTION[] = {
    {TIME_SCHEDULE, tpi_update_schedule},
    {TIME_CHARACTERS, tpi_bound_character_contacts},
    {TIME_SOLVE, tpi_gather_fields},
    {TIME_SOLVE, tpi_solve_groups},
};

/* Each of these runs even if another has failed. Bounds and pairs are brought up to date here, for sensors and for
 * queries, which leaves the next step nothing to do for them unless the world is edited. */
static const phase AFTERMATH[] = {
    {TIME_SOLVE, tpi_quarantine_bodies},
    {TIME_CONTINUOUS, tpi_sweep_fast_bodies},
    {TIME_CHARACTERS, tpi_finish_courses},
    {TIME_CONTACTS, tpi_follow_contacts},
    {TIME_CONTINUOUS, tpi_record_impacts},
    {TIME_CHARACTERS, tpi_take_blows},
    {TIME_EDITS, tpi_recall_poses, LAST_OF_SEVERAL},
    {TIME_CHARACTERS, tpi_count_strides, LAST_SLICE},
    {TIME_EVENTS, tpi_stir_fields},
    {TIME_EVENTS, tpi_report_hits},
    {TIME_EVENTS, tpi_break_shapes},
    {TIME_EVENTS, tpi_wind_joints},
    {TIME_EVENTS, tpi_break_joints},
    {TIME_EVENTS, expire_overrides},
    {TIME_EVENTS, tpi_report_moves, LAST_SLICE},
    {TIME_BOUNDS, tpi_apply_edits},
    {TIME_BOUNDS, tpi_forecast_bounds},
    {TIME_PAIRS, tpi_update_pairs},
    {TIME_EVENTS, tpi_report_pairs},
    {TIME_SLEEP, tpi_sleep_islands, LAST_SLICE},
    {TIME_PAIRS, tpi_tidy_pairs},
};

/* Reading the clock for every phase would be a tenth of a small world's step. */
static tp_status run_timed(workspace *ws, const phase *which) {
    timer wanted = which->timer;
    if (wanted == TIME_CHARACTERS) {
        wanted = ws->step.world->kinematic.count > 0 ? TIME_EDITS : ws->profile.open;
    }
    if (wanted != ws->profile.open) {
        tpi_profile_switch(ws, wanted);
    }
    return which->run(&ws->step);
}

static tp_status run_phase(workspace *ws, const phase *which) {
    step_context *step = &ws->step;
    if (which->when == EVERY_SLICE) {
        return run_timed(ws, which);
    }
    bool is_due =
        which->when == FIRST_SLICE || which->when == FIRST_OF_SEVERAL ? step->slice == 0 : is_last_slice(step);
    if (!is_due || (which->when >= FIRST_OF_SEVERAL && step->slice_count == 1)) {
        return TP_OK;
    }
    float slice = step->dt;
    step->dt *= (float)step->slice_count;
    tp_status status = run_timed(ws, which);
    step->dt = slice;
    return status;
}

static tp_status run_phases(workspace *ws, const phase *phases, size_t count) {
    for (size_t i = 0; i < count; i++) {
        TP_TRY(run_phase(ws, &phases[i]));
    }
    return TP_OK;
}

static tp_status run_slice(workspace *ws) {
    step_context *step = &ws->step;
    step->moved = step->woke = false;
    flag_lower(&step->has_notable_pairs);
    TP_TRY(run_phases(ws, PLANNING, COUNT_OF(PLANNING)));
    do {
        step->redetects = step->woke;
        step->woke = false;
        TP_TRY(run_phases(ws, DETECTION, COUNT_OF(DETECTION)));
    } while (step->woke);
    TP_TRY(run_phases(ws, MOTION, COUNT_OF(MOTION)));
    step->world->steps += step->slice == 0;
    tp_status worst = TP_OK;
    for (size_t i = 0; i < COUNT_OF(AFTERMATH); i++) {
        tp_status status = run_phase(ws, &AFTERMATH[i]);
        worst = status != TP_OK ? status : worst;
    }
    return worst;
}

static tp_status run_step(workspace *ws) {
    step_context *step = &ws->step;
    TP_TRY(run_slice(ws));
    while (!is_last_slice(step)) {
        step->slice++;
        step->damping_dt = 0;
        TP_TRY(run_slice(ws));
    }
    return TP_OK;
}

typedef struct step_call {
    workspace *ws;
    tp_status status;
} step_call;

static void lead(void *context) {
    step_call *call = context;
    call->status = run_step(call->ws);
}

/* Waking a thread costs about as much as stepping this many bodies, pairs and joints. */
static bool is_worth_sharing(const tp_world *world) {
    enum { LEAST_WORK = 2000 };
    return world->awake.count + world->pairs.count + world->live_joints.count + world->refreshed.count >= LEAST_WORK;
}

static tp_status apply_batch(step_context *step) {
    tp_status status = tpi_batch_apply(step->world);
    tpi_teleports_age(step->world);
    tpi_world_settle_masses(step->world);
    tpi_pair_index_expire(step->world);
    return status;
}

tp_status tpi_world_step(tp_world *world, float dt) {
    step_call call = {.ws = world->workspace};
    tpi_profile_begin(call.ws);
    tpi_events_clear(&world->events);
    call.status = apply_batch(&call.ws->step);
    tpi_cut_into_slices(&call.ws->step, dt);
    if (call.status == TP_OK) {
        tpi_pool_lead(world->pool, is_worth_sharing(world), lead, &call);
    }
    tpi_profile_end(call.ws);
    return call.status == TP_OK ? TP_OK
                                : tpi_fail(call.status, "out of memory, so some of the step's work was put off");
}

static void lead_preparation(void *context) {
    step_call *call = context;
    tpi_world_settle_masses(call->ws->step.world);
    tpi_pair_index_expire(call->ws->step.world);
    call->status = tpi_apply_edits(&call->ws->step);
    call->status = call->status == TP_OK ? tpi_update_pairs(&call->ws->step) : call->status;
    tpi_indexes_prepare(call->ws->step.world, IN_STATIC | IN_ASLEEP);
}

tp_status tpi_world_prepare(tp_world *world) {
    step_call call = {.ws = world->workspace};
    call.ws->step.moved = false;
    tpi_pool_lead(world->pool, is_worth_sharing(world), lead_preparation, &call);
    return call.status;
}

tp_status tpi_step_create_workspace(tp_world *world) {
    TP_TRY(tpi_memory_zeroed(&world->memory, &world->workspace, sizeof(workspace)));
    step_context *step = &world->workspace->step;
    step->world = world;
    TP_TRY(tpi_memory_zeroed(&world->memory, &step->workers, world->workers * sizeof *step->workers));
    TP_TRY(tpi_collide_create(step));
    TP_TRY(tpi_island_create(step));
    TP_TRY(tpi_ccd_create(step));
    TP_TRY(tpi_event_create(step));
    tpi_world_mark_all_dirty(world);
    tpi_profile_begin(world->workspace);
    tpi_profile_end(world->workspace);
    return TP_OK;
}
