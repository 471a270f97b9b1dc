/* Keeps each moving piece's box around the piece and the motion that is forecast for it. */
#include "step/workspace.h"

/* A flyer's impacts are found by sweeping, so its box looks only as far ahead as speculation is still of use. */
static vec2 covered_shift(const tp_world *world, uint32_t body) {
    quad forecast = world->bodies.forecasts[body];
    vec2 shift = {forecast.x, forecast.y};
    if (!(flags_of(world, body) & BODY_FLYING)) {
        return shift;
    }
    if (flags_of(world, body) & BODY_BULLET) {
        return (vec2){0, 0};
    }
    float most = maxf(world->settings.units_per_meter, 4 * world->bodies.drags[body].w);
    return mul(shift, minf(most / length(shift), 1));
}

/* Returns the piece's slack. Spare room saves the broad phase work, and too much of it makes pairs. So a piece that
 * would cross it within two steps, at its `pace`, gets none. */
static float cover_piece(tp_world *world, uint32_t index, tp_bounds needed, float pace) {
    tp_bounds *box = &world->pieces.boxes[index];
    float spare = minf(0.05f * world->settings.units_per_meter, world->pieces.hulls[index].leeway);
    float slack = bounds_slack(*box, needed);
    if (slack >= 0 && bounds_slack(bounds_grown(needed, 4 * spare), *box) >= 0) {
        return slack;
    }
    *box = bounds_grown(needed, 2 * pace < spare ? spare : 0);
    flag_raise(&world->chores.boxes);
    return bounds_slack(*box, needed);
}

void cover_body(workspace *ws, uint32_t body) {
    tp_world *world = ws->world;
    quad forecast = world->bodies.forecasts[body];
    vec2 shift = covered_shift(world, body);
    float growth = world->measures.margin / 2 + minf(fabsf(forecast.z), 2) * forecast.w;
    float pace = maxf(fabsf(forecast.x), fabsf(forecast.y));
    float slack = FAR;
    FOR_EACH_PIECE (each, world, body) {
        tp_bounds tight = hull_bounds(hull_of_piece(world, each), world->bodies.poses[body]);
        slack = minf(slack, cover_piece(world, each, bounds_grown(bounds_swept(tight, shift), growth), pace));
    }
    world->bodies.statuses[body].slack = slack;
}

static void forecast_kinematics(void *context, task part) {
    workspace *ws = context;
    for (uint32_t i = part.first; i < part.end; i++) {
        forecast_kinematic(ws, ws->world->kinematic.items[i]);
    }
}

tp_status forecast_bounds(workspace *ws) {
    tp_world *world = ws->world;
    for_each(ws, world->awake.count, BODIES_PER_TASK, forecast_kernels_for(world->simd)->forecast);
    for_each(ws, world->kinematic.count, BODIES_PER_TASK, forecast_kinematics);
    if (flag_is_up(&world->chores.boxes)) {
        indexes_note_moved_boxes(world);
    }
    return TP_OK;
}
