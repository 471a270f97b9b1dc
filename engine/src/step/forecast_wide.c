/* How far each awake body would move in one step if it met nothing, and whether its boxes still cover that. */
#include "step/body_lanes.h"

INLINE wide4 forecast_of(const workspace *ws, const lane_indices *members, wide_int flags) {
    const body_table *bodies = &ws->world->bodies;
    const tuning *tuned = &ws->tuning;
    float dt = ws->dt;
    float lead = (dt + tuned->h) / 2; /* each substep accelerates, and then moves */
    wide4 drag = gather(bodies->drags, members);
    wide4 inverse = gather(bodies->inertias, members);
    wide4 velocity = damped(gather(bodies->velocities, members), drag, inverse, dt);
    wide4 gain = acceleration_of(ws->world, gather(bodies->loads, members), inverse, flags);
    wide4 mean =
        capped((wide4){velocity.x + gain.x * lead, velocity.y + gain.y * lead, velocity.z + gain.z * lead, ZERO},
               tuned->max_speed, tuned->max_spin);
    wide4 ahead = {mean.x * dt, mean.y * dt, mean.z * dt, drag.z};
    return pick4(is_in_range(ahead), ahead, (wide4){ZERO, ZERO, ZERO, drag.z});
}

/* Speculative contacts cannot follow a body through more than its own width. A jointed one is left to them anyway,
 * since an impact outside the solver would tear its joints. */
INLINE wide_int with_flying(const tp_world *world, wide_int flags, wide4 ahead, wide thickness) {
    wide_mask fast = wide_length(xy_of(ahead)) > 2 * thickness + world->measures.margin;
    int32_t flying = world->settings.continuous ? BODY_FLYING : 0;
    return (flags & ~BODY_FLYING) |
           pick_int(fast & wide_not(has_bits(flags, BODY_JOINTED)), splat_int(flying), splat_int(0));
}

static void forecast(void *context, task part) {
    workspace *ws = context;
    body_table *bodies = &ws->world->bodies;
    for (uint32_t first = part.first; first < part.end; first += LANES) {
        lane_indices members;
        uint32_t used = batch_of_list(ws->world->awake.items, first, part.end, &members);
        wide4 status = gather(bodies->statuses, &members);
        wide4 before = gather(bodies->forecasts, &members);
        wide4 ahead = forecast_of(ws, &members, bits_of(status.x));
        wide_int flags = with_flying(ws->world, bits_of(status.x), ahead, gather(bodies->drags, &members).w);
        wide slack = status.y - travel_of((wide4){ahead.x - before.x, ahead.y - before.y, ahead.z - before.z, ahead.w});
        slack = pick(flags != bits_of(status.x), splat(-1), slack);
        scatter(bodies->forecasts, &members, ahead);
        scatter(bodies->statuses, &members, (wide4){from_bits(flags), slack, status.z, status.w});
        FOR_EACH_SET_LANE (lane, mask_bits(slack < 0) & used) {
            cover_body(ws, members.at[lane]);
        }
    }
}

const forecast_kernels FOR_THESE_LANES(forecast_kernels) = {forecast};
