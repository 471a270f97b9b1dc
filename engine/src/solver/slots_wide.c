/* Copies awake bodies into the solver's slots, and takes their new poses and velocities out again. */
#include "solver/slots.h"

/* A force acts through one step, can then be read until the next, and is then cleared. */
static void age_force(body_table *bodies, uint32_t body) {
    bodies->statuses[body].flags ^= BODY_FORCE_SPENT;
    if (!(bodies->statuses[body].flags & BODY_FORCE_SPENT)) {
        bodies->loads[body] = (body_load){.gravity_scale = bodies->loads[body].gravity_scale};
    }
}

static void load(void *context, task part) {
    const solver *with = context;
    step_context *step = with->step;
    body_table *bodies = &step->world->bodies;
    for (uint32_t first = part.first; first < part.end; first += LANES) {
        lane_indices members;
        uint32_t used = batch_of_list(with->bodies, first, part.end, &members);
        wide_inertia inertia = inertias_of(bodies, &members);
        wide_force loads = as_wide_force(gather(bodies->loads, &members));
        wide_int flags = bits_of(statuses_of(bodies, &members).flags);
        wide4 velocity = damped(gather(bodies->velocities, &members), traits_of(bodies, &members), inertia, step->dt);
        store_run(with->velocities + first, capped(velocity, step->tuning.max_speed, step->tuning.max_spin));
        store_run(with->accelerations + first, acceleration_of(step->world, loads, inertia, flags));
        store_run(with->inverse_masses + first,
                  (wide4){inertia.inverse_mass, inertia.inverse_inertia, ZERO, inertia.inverse_inertia});
        memset(step->solved.depths.items + first, 0, LANES * sizeof(float));
        memset(step->solved.escaping.items + first, 0, LANES);
        memset(with->deltas + first, 0, LANES * sizeof(quad));
        FOR_EACH_SET_LANE (lane, mask_bits(has_force(loads)) & used) {
            age_force(bodies, members.at[lane]);
        }
    }
}

/* A body turns about its centre of mass. `delta` becomes what the centre really moved, after rounding, so that the
 * contacts' gaps follow the poses exactly. */
INLINE wide4 moved_pose(wide4 pose, wide2 center, wide4 *delta) {
    wide2 rotation = wide_rotate(wide_rotation_of(delta->z), zw_of(pose));
    rotation = pick2(delta->z != 0, wide_mul(rotation, 1.5f - 0.5f * wide_dot(rotation, rotation)), zw_of(pose));
    wide2 swing = wide_sub(wide_rotate(zw_of(pose), center), wide_rotate(rotation, center));
    wide2 position = wide_add(xy_of(pose), wide_add(xy_of(*delta), swing));
    delta->x = (position.x - pose.x) - swing.x;
    delta->y = (position.y - pose.y) - swing.y;
    return (wide4){position.x, position.y, rotation.x, rotation.y};
}

static void count_clamps(step_context *step, uint32_t worker, uint32_t too_fast, uint32_t spun_too_fast) {
    tally(step, worker, TP_COUNTER_SPEED_CLAMPS, count_bits(too_fast));
    tally(step, worker, TP_COUNTER_SPIN_CLAMPS, count_bits(spun_too_fast));
}

INLINE wide4 final_velocity(step_context *step, uint32_t worker, uint32_t used, wide4 before, wide4 solved) {
    const tuning *tuned = &step->tuning;
    float most_speed = 1.00001f * tuned->max_speed; /* a capped speed may round to just above the cap */
    uint32_t too_fast = mask_bits(is_longer(xy_of(before), most_speed) | is_longer(xy_of(solved), most_speed));
    uint32_t spun = mask_bits(wide_max(wide_abs(before.z), wide_abs(solved.z)) > tuned->max_spin);
    if ((too_fast | spun) & used) {
        count_clamps(step, worker, too_fast & used, spun & used);
    }
    return capped(solved, tuned->max_speed, tuned->max_spin);
}

/* Being pushed out of an overlap leaves no velocity, but is not rest either. */
INLINE wide_mask is_still(const step_context *step, wide4 velocity, wide4 move) {
    const tp_settings *settings = &step->world->settings;
    return wide_not(is_longer(xy_of(velocity), settings->sleep_speed) |
                    is_longer(xy_of(move), 2 * settings->sleep_speed * step->dt)) &
           (wide_abs(velocity.z) <= settings->sleep_spin);
}

INLINE void raise_if_any(shared_flag *flag, wide_mask which, uint32_t used) {
    if (mask_bits(which) & used) {
        flag_raise(flag);
    }
}

/* A body that is out of range keeps its pose. */
static void unload(void *context, task part) {
    const solver *with = context;
    step_context *step = with->step;
    body_table *bodies = &step->world->bodies;
    const tp_settings *settings = &step->world->settings;
    for (uint32_t first = part.first; first < part.end; first += LANES) {
        lane_indices members;
        uint32_t used = batch_of_list(with->bodies, first, part.end, &members);
        wide4 before = gather(bodies->velocities, &members);
        wide_traits traits = traits_of(bodies, &members);
        wide4 pose = gather(bodies->poses, &members);
        wide4 velocity = final_velocity(step, part.worker, used, before, load_run(with->velocities + first));
        wide4 move = capped(load_run(with->deltas + first), step->tuning.max_speed * step->dt, PI);
        wide4 moved = moved_pose(pose, local_centers(inertias_of(bodies, &members)), &move);
        wide_mask sound = is_in_range(moved) & is_in_range(velocity);
        move = pick4(sound, (wide4){move.x, move.y, move.z, traits.max_extent}, (wide4){ZERO, ZERO, ZERO, ZERO});
        wide sleep_time = pick(is_still(step, velocity, move), as_wide_velocity(before).sleep_time + step->dt, ZERO);
        wide_status status = statuses_of(bodies, &members);
        wide travel = travel_of(as_wide_displacement(move));

        scatter(bodies->last_poses, &members, pose);
        scatter_some(used, bodies->poses, position, &members, pick4(sound, moved, pose));
        scatter_some(used, bodies->velocities, x, &members, (wide4){velocity.x, velocity.y, velocity.z, sleep_time});
        scatter_some(used, bodies->moves, x, &members, move);
        status.bounds_margin -= travel;
        scatter_some(used, bodies->statuses, flags, &members, from_wide_status(status));
        store_run(step->solved.start_velocities.items + first, before);
        wide depth = wide_load(step->solved.depths.items + first);
        wide_mask swept = (wide_max(travel, depth) > traits.min_extent / 2) |
                          has_bits(bits_of(status.flags), BODY_FAST | BODY_BULLET);
        raise_if_any(&step->solved.any_fast, has_bits(bits_of(status.flags), BODY_FAST), used);
        raise_if_any(&step->solved.any_bullet, has_bits(bits_of(status.flags), BODY_BULLET), used);
        write_marks(&step->solved.to_sweep, first, settings->continuous ? mask_bits(swept & sound) & used : 0);
        write_marks(&step->solved.non_finite, first, ~mask_bits(sound) & used);
        raise_if_any(&step->solved.any_sleepy, (sleep_time >= settings->sleep_time) & (sleep_time > 0), used);
    }
}

const slot_kernels FOR_THESE_LANES(slot_kernels) = {load, unload};
