/* The phases of a step, and the loop that runs them. */
#include "step/workspace.h"

#include "batch/batch.h"
#include "ccd/ccd.h"
#include "character/character.h"
#include "collide/collide.h"
#include "event/event.h"
#include "island/island.h"
#include "solver/solver.h"

typedef struct phase {
    timer timer;
    tp_status (*run)(step_context *step);
} phase;

/* These run again for as long as they wake sleepers. */
static const phase DETECTION[] = {
    {TIME_EDITS, tpi_apply_edits},
    {TIME_BOUNDS, tpi_forecast_bounds},
    {TIME_PAIRS, tpi_update_pairs},
    {TIME_CONTACTS, tpi_update_contacts},
};

/* Up to here, a step that runs out of memory ends with nothing moved. */
static const phase MOTION[] = {
    {TIME_SCHEDULE, tpi_update_schedule},
    {TIME_SOLVE, tpi_solve_groups},
};

/* Each of these runs even if another has failed. Bounds and pairs are brought up to date here, for sensors and for
 * queries, which leaves the next step nothing to do for them unless the world is edited. */
static const phase AFTERMATH[] = {
    {TIME_SOLVE, tpi_quarantine_bodies},  {TIME_CONTINUOUS, tpi_sweep_fast_bodies},
    {TIME_CONTACTS, tpi_follow_contacts}, {TIME_CONTINUOUS, tpi_record_impacts},
    {TIME_EDITS, tpi_finish_rides},       {TIME_EVENTS, tpi_break_joints},
    {TIME_EVENTS, tpi_report_moves},      {TIME_EDITS, tpi_apply_edits},
    {TIME_BOUNDS, tpi_forecast_bounds},   {TIME_PAIRS, tpi_update_pairs},
    {TIME_EVENTS, tpi_report_pairs},      {TIME_SLEEP, tpi_sleep_islands},
    {TIME_PAIRS, tpi_tidy_pairs},
};

static tp_status run_phases(workspace *ws, const phase *phases, size_t count) {
    for (size_t i = 0; i < count; i++) {
        TP_TRY(tpi_profile_phase(ws, phases[i].timer, phases[i].run));
    }
    return TP_OK;
}

static tp_status run_step(workspace *ws) {
    TP_TRY(tpi_profile_phase(ws, TIME_EDITS, tpi_plan_rides));
    do {
        ws->step.woke = false;
        TP_TRY(run_phases(ws, DETECTION, COUNT_OF(DETECTION)));
    } while (ws->step.woke);
    TP_TRY(run_phases(ws, MOTION, COUNT_OF(MOTION)));
    ws->step.world->steps++;
    tp_status worst = TP_OK;
    for (size_t i = 0; i < COUNT_OF(AFTERMATH); i++) {
        tp_status status = run_phases(ws, &AFTERMATH[i], 1);
        worst = status != TP_OK ? status : worst;
    }
    return worst;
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
    const float shortest_step = 1e-9f; /* the solver squares rates, which must stay finite */
    step_call call = {.ws = world->workspace};
    tpi_profile_begin(call.ws);
    tpi_events_clear(&world->events);
    call.status = tpi_profile_phase(call.ws, TIME_EDITS, apply_batch);
    call.ws->step.dt = dt >= shortest_step ? dt : 0;
    call.ws->step.tuning = tpi_tuning_for(&world->settings, maxf(dt, shortest_step));
    call.ws->step.moved = false;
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
