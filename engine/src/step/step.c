/* The phases of a step, and the loop that runs them. */
#include "step/workspace.h"

#include "edit/edit.h"

#include <string.h>

typedef struct phase {
    timer timer;
    tp_status (*run)(workspace *ws);
} phase;

/* These run again for as long as they wake sleepers. */
static const phase DETECTION[] = {
    {TIME_EDITS, apply_edits},
    {TIME_BOUNDS, forecast_bounds},
    {TIME_PAIRS, update_pairs},
    {TIME_CONTACTS, update_contacts},
};

/* Up to here, a step that runs out of memory ends with nothing moved. */
static const phase MOTION[] = {
    {TIME_SCHEDULE, update_schedule},
    {TIME_SOLVE, solve_groups},
};

/* Each of these runs even if another has failed. Bounds and pairs are brought up to date here, for sensors and for
 * queries, which leaves the next step nothing to do for them unless the world is edited. */
static const phase AFTERMATH[] = {
    {TIME_CONTINUOUS, fly_fast_bodies}, {TIME_CONTACTS, follow_contacts}, {TIME_CONTINUOUS, record_impacts},
    {TIME_EDITS, finish_rides},         {TIME_EVENTS, break_joints},      {TIME_EVENTS, report_moves},
    {TIME_EDITS, apply_edits},          {TIME_BOUNDS, forecast_bounds},   {TIME_PAIRS, update_pairs},
    {TIME_EVENTS, report_pairs},        {TIME_SLEEP, lull_islands},       {TIME_PAIRS, tidy_pairs},
};

static tp_status run_phases(workspace *ws, const phase *phases, size_t count) {
    for (size_t i = 0; i < count; i++) {
        TP_TRY(profile_phase(ws, phases[i].timer, phases[i].run));
    }
    return TP_OK;
}

static tp_status run_step(workspace *ws) {
    TP_TRY(profile_phase(ws, TIME_EDITS, plan_rides));
    do {
        ws->woke = false;
        TP_TRY(run_phases(ws, DETECTION, COUNT_OF(DETECTION)));
    } while (ws->woke);
    TP_TRY(run_phases(ws, MOTION, COUNT_OF(MOTION)));
    ws->world->steps++;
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

static tp_status apply_batch(workspace *ws) {
    return batch_apply(ws->world);
}

tp_status world_step(tp_world *world, float dt) {
    const float shortest_step = 1e-9f; /* the solver squares rates, which must stay finite */
    step_call call = {.ws = world->workspace};
    profile_begin(call.ws);
    events_clear(&world->events);
    call.status = profile_phase(call.ws, TIME_EDITS, apply_batch);
    call.ws->dt = dt >= shortest_step ? dt : 0;
    call.ws->tuning = tuning_for(&world->settings, maxf(dt, shortest_step));
    call.ws->moved = false;
    if (call.status == TP_OK) {
        pool_lead(world->pool, is_worth_sharing(world), lead, &call);
    }
    profile_end(call.ws);
    return call.status == TP_OK ? TP_OK : fail(call.status, "out of memory, so some of the step's work was put off");
}

static void lead_preparation(void *context) {
    step_call *call = context;
    call->status = apply_edits(call->ws);
    call->status = call->status == TP_OK ? update_pairs(call->ws) : call->status;
    indexes_prepare(call->ws->world, IN_STATIC | IN_ASLEEP);
}

tp_status world_prepare(tp_world *world) {
    step_call call = {.ws = world->workspace};
    call.ws->moved = false;
    pool_lead(world->pool, is_worth_sharing(world), lead_preparation, &call);
    return call.status;
}

tp_status step_create_workspace(tp_world *world) {
    worker_notes *notes = NULL;
    TP_TRY(memory_grow(&world->memory, &notes, world->workers * sizeof *notes, 0));
    TP_TRY(memory_grow(&world->memory, &world->workspace, sizeof(workspace), 0));
    memset(notes, 0, world->workers * sizeof *notes);
    *world->workspace = (workspace){.world = world, .notes = notes};
    world_raise_all_chores(world);
    profile_begin(world->workspace);
    profile_end(world->workspace);
    return TP_OK;
}
