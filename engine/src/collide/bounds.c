/* Keeps each moving piece's box around the piece and the motion that is forecast for it. */
#include "collide/scratch.h"

/* A fast body's impacts are found by sweeping, so its box looks only as far ahead as speculation is still of use. */
float tpi_covered_share(const tp_world *world, uint32_t body) {
    if (!(flags_of(world, body) & BODY_FAST)) {
        return 1;
    }
    displacement ahead = world->bodies.forecasts[body];
    if ((flags_of(world, body) & BODY_BULLET) || (fabsf(ahead.angle) > 1 && ahead.max_extent > 0)) {
        return 0;
    }
    float most = maxf(world->settings.units_per_meter, 4 * world->bodies.traits[body].min_extent);
    return minf(most / length((vec2){ahead.x, ahead.y}), 1);
}

/* Returns the piece's bounds margin. Spare room saves the broad phase work, and too much of it makes pairs. So a piece
 * that would cross it within two steps, at its `pace`, gets none. */
static float cover_piece(tp_world *world, uint32_t index, tp_bounds needed, float pace) {
    tp_bounds *box = &world->pieces.boxes[index];
    float spare = minf(0.05f * world->settings.units_per_meter, world->pieces.hulls[index].max_margin);
    float bounds_margin = margin_within(*box, needed);
    if (bounds_margin >= 0 && margin_within(bounds_grown(needed, 4 * spare), *box) >= 0) {
        return bounds_margin;
    }
    *box = bounds_grown(needed, 2 * pace < spare ? spare : 0);
    flag_raise(&world->dirty.boxes);
    return margin_within(*box, needed);
}

void tpi_cover_body(step_context *step, uint32_t body) {
    tp_world *world = step->world;
    displacement forecast = world->bodies.forecasts[body];
    vec2 shift = mul((vec2){forecast.x, forecast.y}, tpi_covered_share(world, body));
    float growth = world->measures.margin / 2 + minf(fabsf(forecast.angle), 2) * forecast.max_extent;
    float pace = maxf(fabsf(forecast.x), fabsf(forecast.y));
    float bounds_margin = FAR;
    FOR_EACH_PIECE (each, world, body) {
        tp_bounds tight = hull_bounds(hull_of_piece(world, each), world->bodies.poses[body]);
        bounds_margin =
            minf(bounds_margin, cover_piece(world, each, bounds_grown(bounds_swept(tight, shift), growth), pace));
    }
    world->bodies.statuses[body].bounds_margin = bounds_margin;
}

static void forecast_kinematic(step_context *step, uint32_t body) {
    body_table *bodies = &step->world->bodies;
    displacement before = bodies->forecasts[body];
    displacement ahead = bodies->forecasts[body] = tpi_planned_move(step, body);
    bodies->statuses[body].bounds_margin -=
        travel((displacement){ahead.x - before.x, ahead.y - before.y, ahead.angle - before.angle, ahead.max_extent});
    if (bodies->statuses[body].bounds_margin < 0) {
        tpi_cover_body(step, body);
    }
}

static void forecast_kinematics(void *context, task part) {
    step_context *step = context;
    for (uint32_t i = part.first; i < part.end; i++) {
        forecast_kinematic(step, step->world->kinematic.items[i]);
    }
}

/* The forecasts with which one step ends serve the next, unless something has happened in between. */
tp_status tpi_forecast_bounds(step_context *step) {
    tp_world *world = step->world;
    collide_scratch *own = step->collide;
    if (step->moved || step->redetects || flag_is_up(&world->dirty.forecasts) || world->refreshed.count > 0 ||
        own->forecast_dt != step->dt || own->forecast_damping_dt != step->damping_dt) {
        for_each(step, world->awake.count, BODIES_PER_TASK, forecast_kernels_for(world->simd)->forecast);
        own->forecast_dt = step->dt, own->forecast_damping_dt = step->damping_dt;
        flag_lower(&world->dirty.forecasts);
    }
    for_each(step, world->kinematic.count, BODIES_PER_TASK, forecast_kinematics);
    if (flag_is_up(&world->dirty.boxes)) {
        tpi_indexes_note_moved_boxes(world);
    }
    return TP_OK;
}
