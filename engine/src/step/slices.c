#include "step/slices.h"

/* In seconds. A step up to the first is never cut, and one past the second always is. */
#define SHORT_STEP (1.0f / 59)
#define LONG_STEP (1.0f / 29)

enum { MOST_SLICES = 64, USUAL_SUBSTEPS = 4 };

/* It rises by a tenth a step, so one stalled frame changes little; and it falls slowly, so it stays at the longer of
 * two steps that alternate. Under a steady step it is that step. */
static float next_usual(float usual, float dt) {
    float longest = minf(dt, LONG_STEP);
    if (usual == 0 || dt < usual) {
        return usual == 0 ? longest : maxf(dt, usual - dt / 20);
    }
    return minf(longest, dt > LONG_STEP ? maxf(usual, SHORT_STEP) : maxf(1.1f * usual, SHORT_STEP));
}

void tpi_cut_into_slices(step_context *step, float dt) {
    const float shortest_step = 1e-9f; /* the solver squares rates, which must stay finite */
    tp_world *world = step->world;
    float usual = dt >= shortest_step
                      ? next_usual(dt > LONG_STEP && world->usual_dt == 0 ? SHORT_STEP : world->usual_dt, dt)
                      : world->usual_dt;
    float slices = dt > usual && dt >= shortest_step ? minf(ceilf(dt / usual), MOST_SLICES) : 1;
    int32_t substeps = world->settings.substeps;
    int32_t shared = (int32_t)divide_up((uint32_t)substeps, (uint32_t)slices);
    step->slice = 0;
    step->slice_count = (uint32_t)slices;
    step->damping_dt = dt >= shortest_step ? dt : 0;
    step->dt = step->damping_dt / slices;
    substeps = substeps <= USUAL_SUBSTEPS ? substeps : shared > USUAL_SUBSTEPS ? shared : USUAL_SUBSTEPS;
    step->tuning = tpi_tuning_for(&world->settings, maxf(step->dt, shortest_step), usual, substeps);
    world->usual_dt = usual;
    world->last_dt = dt > 0 ? dt : world->last_dt;
}

static tp_status remember_some(workspace *ws, const index_array *bodies) {
    tp_world *world = ws->step.world;
    TP_TRY(array_reserve_more(&world->memory, &ws->first_poses, bodies->count));
    for (uint32_t i = 0; i < bodies->count; i++) {
        array_push(&ws->first_poses, (first_pose){bodies->items[i], world->bodies.poses[bodies->items[i]]});
    }
    return TP_OK;
}

tp_status tpi_remember_poses(step_context *step) {
    workspace *ws = step->world->workspace;
    ws->first_poses.count = 0;
    TP_TRY(remember_some(ws, &step->world->awake));
    return remember_some(ws, &step->world->kinematic);
}

tp_status tpi_recall_poses(step_context *step) {
    tp_world *world = step->world;
    const workspace *ws = world->workspace;
    for (uint32_t i = 0; i < ws->first_poses.count; i++) {
        if (is_active(set_of_body(world, ws->first_poses.items[i].body))) {
            world->bodies.last_poses[ws->first_poses.items[i].body] = ws->first_poses.items[i].pose;
        }
    }
    return TP_OK;
}
