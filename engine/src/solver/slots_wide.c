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
        wide_traits traits = traits_of(bodies, &members);
        wide4 velocity = damped(gather(bodies->velocities, &members), traits, inertia, step->damping_dt);
        store_run(with->velocities + first,
                  capped(velocity, step->tuning.max_speed, most_spins(&step->tuning, traits.max_extent, flags)));
        store_run(with->accelerations + first, acceleration_of(step->world, loads, inertia, flags));
        store_run(with->inverse_masses + first, (wide4){inertia.inverse_mass, inertia.inverse_inertia, ZERO, ZERO});
        memset(step->solved.depths.items + first, 0, LANES * sizeof(float));
        memset(step->solved.escaping.items + first, 0, LANES);
        memset(with->deltas + first, 0, LANES * sizeof(quad));
        FOR_EACH_SET_LANE (lane, is_last_slice(step) ? mask_bits(has_force(loads)) & used : 0) {
            age_force(bodies, members.at[lane]);
        }
    }
}

/* A body turns about its centre of mass. `delta` becomes what the centre really moved, after rounding, so that the
 * contacts' gaps follow the poses exactly. */
INLINE wide4 moved_pose(wide4 pose, wide2 center, wide4 *delta, wide_carry *carry) {
    wide2 rotation = wide_rotate(wide_rotation_of(delta->z), zw_of(pose));
    rotation = pick2(delta->z != 0, wide_mul(rotation, 1.5f - 0.5f * wide_dot(rotation, rotation)), zw_of(pose));
    wide2 swing = wide_sub(wide_rotate(zw_of(pose), center), wide_rotate(rotation, center));
    wide2 shift = wide_add(wide_add(xy_of(*delta), swing), (wide2){carry->x, carry->y});
    wide2 position = wide_add(xy_of(pose), shift);
    carry->x = shift.x - (position.x - pose.x);
    carry->y = shift.y - (position.y - pose.y);
    delta->x = (position.x - pose.x) - swing.x;
    delta->y = (position.y - pose.y) - swing.y;
    return (wide4){position.x, position.y, rotation.x, rotation.y};
}

static void count_clamps(step_context *step, uint32_t worker, uint32_t too_fast, uint32_t spun_too_fast) {
    tally(step, worker, TP_COUNTER_SPEED_CLAMPS, count_bits(too_fast));
    tally(step, worker, TP_COUNTER_SPIN_CLAMPS, count_bits(spun_too_fast));
}

INLINE wide4 final_velocity(step_context *step, uint32_t worker, uint32_t used, wide4 before, wide4 solved,
                            wide spin_cap) {
    const tuning *tuned = &step->tuning;
    float most_speed = 1.00001f * tuned->max_speed; /* a capped speed may round to just above the cap */
    uint32_t too_fast = mask_bits(is_longer(xy_of(before), most_speed) | is_longer(xy_of(solved), most_speed));
    uint32_t spun = mask_bits(wide_max(wide_abs(before.z), wide_abs(solved.z)) > spin_cap);
    if ((too_fast | spun) & used) {
        count_clamps(step, worker, too_fast & used, spun & used);
    }
    return capped(solved, tuned->max_speed, spin_cap);
}

/* A body rests while its fastest point is slow. Being pushed out of an overlap leaves no velocity, but is not rest
 * either. Through the second half of the wait it must also be in balance: it gains no speed, as what starts to fall
 * does, and it loses none, as a pendulum or a rocker does near the end of its swing. A swing that stays slow for
 * two whole waits is too small to see. */
INLINE wide count_rest(const step_context *step, wide so_far, wide4 velocity, wide_displacement move,
                       wide_carry *carry) {
    const tp_settings *settings = &step->world->settings;
    float slow = settings->sleep_speed, half_time = settings->sleep_time / 2;
    if (!any_lane(wide_max(wide_abs(velocity.x), wide_abs(velocity.y)) <= slow)) {
        carry->slow_time = carry->rest_speed = ZERO;
        return ZERO;
    }
    wide speed = wide_length(xy_of(velocity)) + wide_abs(velocity.z) * move.max_extent;
    wide_mask still = (speed <= slow) & (wide_abs(velocity.z) <= settings->sleep_spin) &
                      wide_not(is_longer((wide2){move.x, move.y}, 2 * slow * step->dt + 1e-4f * step->tuning.meter));
    wide gain = speed - carry->rest_speed;
    wide_mask unsteady = (gain > slow / 200) | ((gain < -slow / 20) & (carry->slow_time < 4 * half_time));
    wide time = so_far + step->dt;
    carry->slow_time = pick(still, wide_min(carry->slow_time + step->dt, splat(4 * half_time)), ZERO);
    carry->rest_speed = pick(still & (unsteady | (time < half_time)), speed, pick(still, carry->rest_speed, ZERO));
    return pick(still, pick(unsteady, wide_min(time, splat(half_time)), time), ZERO);
}

INLINE void raise_if_any(shared_flag *flag, wide_mask which, uint32_t used) {
    if (mask_bits(which) & used) {
        flag_raise(flag);
    }
}

typedef struct outcome {
    wide4 move, start_velocity, velocity;
    wide travel, min_extent;
    wide_int flags;
} outcome;

/* These only spare ccd/selection.c the bodies that it would pass over. */
INLINE void mark_for_sweeps(step_context *step, const lane_indices *members, uint32_t first, uint32_t used,
                            outcome of) {
    wide jolt = wide_abs(of.velocity.x - of.start_velocity.x) + wide_abs(of.velocity.y - of.start_velocity.y);
    wide whirl = wide_abs(of.velocity.z - of.start_velocity.z) * of.move.w;
    wide depth = wide_load(step->solved.depths.items + first);
    wide_mask fast = has_bits(of.flags, BODY_FAST);
    uint32_t far = mask_bits((wide_max(of.travel, depth) > of.min_extent / 2) | fast) & used;
    uint32_t doubtful = 0;
    if (far != 0 || any_lane((jolt + whirl) * step->dt > of.min_extent)) {
        wide4 ahead = gather(step->world->bodies.forecasts, members);
        wide way =
            wide_abs(of.move.x - ahead.x) + wide_abs(of.move.y - ahead.y) + wide_abs(of.move.z - ahead.z) * of.move.w;
        wide arc = wide_max(wide_abs(of.move.z), wide_abs(ahead.z)) * of.move.w;
        wide_mask may_outrun =
            has_bits(of.flags, BODY_BULLET) | (wide_abs(ahead.z) > 1) | is_longer(xy_of(ahead), step->tuning.meter);
        doubtful =
            mask_bits((wide_max(wide_max(2 * wide_max(way, depth), arc), jolt * step->tuning.h) > of.min_extent) |
                      (fast & may_outrun));
        doubtful &= far | (mask_bits((jolt + whirl) * step->dt > of.min_extent) & used);
    }
    write_marks(&step->solved.to_sweep, first, far | doubtful);
    write_marks(&step->solved.doubtful, first, doubtful);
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
        wide_status status = statuses_of(bodies, &members);
        wide spin_cap = most_spins(&step->tuning, traits.max_extent, bits_of(status.flags));
        wide4 velocity = final_velocity(step, part.worker, used, before, load_run(with->velocities + first), spin_cap);
        wide4 move = capped(load_run(with->deltas + first), step->tuning.max_speed * step->dt, spin_cap * step->dt);
        wide_carry carry = as_wide_carry(gather(bodies->carries, &members));
        wide4 moved = moved_pose(pose, local_centers(inertias_of(bodies, &members)), &move, &carry);
        wide_mask sound = is_in_range(moved) & is_in_range(velocity);
        move = pick4(sound, (wide4){move.x, move.y, move.z, traits.max_extent}, (wide4){ZERO, ZERO, ZERO, ZERO});
        wide sleep_time =
            count_rest(step, as_wide_velocity(before).sleep_time, velocity, as_wide_displacement(move), &carry);
        scatter_some(used, bodies->carries, position, &members, from_wide_carry(carry));
        wide travel = travel_of(as_wide_displacement(move));

        scatter(bodies->last_poses, &members, pose);
        scatter_some(used, bodies->poses, position, &members, pick4(sound, moved, pose));
        scatter_some(used, bodies->velocities, x, &members, (wide4){velocity.x, velocity.y, velocity.z, sleep_time});
        scatter_some(used, bodies->moves, x, &members, move);
        status.bounds_margin -= travel;
        scatter_some(used, bodies->statuses, flags, &members, from_wide_status(status));
        store_run(step->solved.start_velocities.items + first, before);
        mark_for_sweeps(step, &members, first, mask_bits(sound) & used,
                        (outcome){move, before, velocity, travel, traits.min_extent, bits_of(status.flags)});
        write_marks(&step->solved.non_finite, first, ~mask_bits(sound) & used);
        raise_if_any(&step->solved.any_sleepy, (sleep_time >= settings->sleep_time) & (sleep_time > 0), used);
    }
}

const slot_kernels FOR_THESE_LANES(slot_kernels) = {load, unload};
