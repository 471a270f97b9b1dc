/* How far each awake body would move in one step if it met nothing, and whether its boxes still cover that. */
#include "collide/scratch.h"

INLINE wide4 forecast_of(const step_context *step, const lane_indices *members, wide_int flags) {
    const body_table *bodies = &step->world->bodies;
    const tuning *tuned = &step->tuning;
    float dt = step->dt;
    float lead = (dt + tuned->h) / 2; /* each substep accelerates, and then moves */
    wide_traits traits = traits_of(bodies, members);
    wide_inertia inertia = inertias_of(bodies, members);
    wide4 velocity = damped(gather(bodies->velocities, members), traits, inertia, step->damping_dt);
    wide4 gain = acceleration_of(step->world, as_wide_force(gather(bodies->loads, members)), inertia, flags);
    wide4 mean =
        capped((wide4){velocity.x + gain.x * lead, velocity.y + gain.y * lead, velocity.z + gain.z * lead, ZERO},
               tuned->max_speed, most_spins(tuned, traits.max_extent, flags));
    wide4 ahead = {mean.x * dt, mean.y * dt, mean.z * dt, traits.max_extent};
    return pick4(is_in_range(ahead), ahead, (wide4){ZERO, ZERO, ZERO, traits.max_extent});
}

/* Speculative contacts cannot follow a body through more than its own width, or round a bend of that depth. A jointed
 * one keeps them anyway, since they are far cheaper than stepping its island again. */
INLINE wide_int with_fast_flag(const tp_world *world, wide_int flags, wide4 ahead, wide min_extent) {
    wide_mask fast = wide_length(xy_of(ahead)) + ahead.z * ahead.z * ahead.w > 2 * min_extent + world->measures.margin;
    int32_t flying = world->settings.continuous ? BODY_FAST : 0;
    return (flags & ~BODY_FAST) |
           pick_int(fast & wide_not(has_bits(flags, BODY_JOINTED)), splat_int(flying), splat_int(0));
}

static void forecast(void *context, task part) {
    step_context *step = context;
    body_table *bodies = &step->world->bodies;
    for (uint32_t first = part.first; first < part.end; first += LANES) {
        lane_indices members;
        uint32_t used = batch_of_list(step->world->awake.items, first, part.end, &members);
        wide_status status = statuses_of(bodies, &members);
        wide4 before = gather(bodies->forecasts, &members);
        wide4 ahead = forecast_of(step, &members, bits_of(status.flags));
        wide_int flags =
            with_fast_flag(step->world, bits_of(status.flags), ahead, traits_of(bodies, &members).min_extent);
        wide_displacement change = as_wide_displacement(ahead);
        change.x -= before.x, change.y -= before.y, change.angle -= before.z;
        wide bounds_margin = status.bounds_margin - travel_of(change);
        bounds_margin = pick(flags != bits_of(status.flags), splat(MARGIN_USED_UP), bounds_margin);
        scatter(bodies->forecasts, &members, ahead);
        scatter(bodies->statuses, &members,
                (wide4){from_bits(flags), bounds_margin, status.colours, status.first_piece});
        FOR_EACH_SET_LANE (lane, mask_bits(bounds_margin < 0) & used) {
            tpi_cover_body(step, members.at[lane]);
        }
    }
}

const forecast_kernels FOR_THESE_LANES(forecast_kernels) = {forecast};
