/* Copies awake bodies into the solver's slots, and takes their new poses and velocities out again. */
#include "step/body_lanes.h"

/* A force acts through one step, can then be read until the next, and is then cleared. */
static void age_force(body_table *bodies, uint32_t body) {
    bodies->statuses[body].flags ^= BODY_FORCE_SPENT;
    if (!(bodies->statuses[body].flags & BODY_FORCE_SPENT)) {
        bodies->loads[body] = (quad){.w = bodies->loads[body].w};
    }
}

static void load(void *context, task part) {
    workspace *ws = context;
    body_table *bodies = &ws->world->bodies;
    const solver *with = &ws->slots.view;
    for (uint32_t first = part.first; first < part.end; first += LANES) {
        lane_indices members;
        uint32_t used = batch_of_list(with->bodies, first, part.end, &members);
        wide4 inverse = gather(bodies->inertias, &members);
        wide4 loads = gather(bodies->loads, &members);
        wide_int flags = bits_of(gather(bodies->statuses, &members).x);
        wide4 velocity = damped(gather(bodies->velocities, &members), gather(bodies->drags, &members), inverse, ws->dt);
        store_run(with->velocities + first, capped(velocity, ws->tuning.max_speed, ws->tuning.max_spin));
        store_run(with->accelerations + first, acceleration_of(ws->world, loads, inverse, flags));
        store_run(with->masses + first, (wide4){inverse.x, inverse.y, ZERO, inverse.y});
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

static void count_clamps(workspace *ws, uint32_t worker, uint32_t too_fast, uint32_t spun_too_fast) {
    tally(ws, worker, TP_COUNTER_SPEED_CLAMPS, count_bits(too_fast));
    tally(ws, worker, TP_COUNTER_SPIN_CLAMPS, count_bits(spun_too_fast));
}

INLINE wide4 final_velocity(workspace *ws, uint32_t worker, uint32_t used, wide4 before, wide4 solved) {
    const tuning *tuned = &ws->tuning;
    float most_speed = 1.00001f * tuned->max_speed; /* a capped speed may round to just above the cap */
    uint32_t too_fast = mask_bits(is_longer(xy_of(before), most_speed) | is_longer(xy_of(solved), most_speed));
    uint32_t spun = mask_bits(wide_max(wide_abs(before.z), wide_abs(solved.z)) > tuned->max_spin);
    if ((too_fast | spun) & used) {
        count_clamps(ws, worker, too_fast & used, spun & used);
    }
    return capped(solved, tuned->max_speed, tuned->max_spin);
}

/* Being pushed out of an overlap leaves no velocity, but is not rest either. */
INLINE wide_mask is_still(const workspace *ws, wide4 velocity, wide4 move) {
    const tp_settings *settings = &ws->world->settings;
    return wide_not(is_longer(xy_of(velocity), settings->sleep_speed) |
                    is_longer(xy_of(move), 2 * settings->sleep_speed * ws->dt)) &
           (wide_abs(velocity.z) <= settings->sleep_spin);
}

INLINE void raise_if_any(shared_flag *flag, wide_mask which, uint32_t used) {
    if (mask_bits(which) & used) {
        flag_raise(flag);
    }
}

/* A body that is out of range keeps its pose, and its velocity becomes NaN, for the quarantine to find. */
static void unload(void *context, task part) {
    workspace *ws = context;
    body_table *bodies = &ws->world->bodies;
    const tp_settings *settings = &ws->world->settings;
    const solver *with = &ws->slots.view;
    for (uint32_t first = part.first; first < part.end; first += LANES) {
        lane_indices members;
        uint32_t used = batch_of_list(with->bodies, first, part.end, &members);
        wide4 before = gather(bodies->velocities, &members);
        wide4 drag = gather(bodies->drags, &members);
        wide4 pose = gather(bodies->poses, &members);
        wide4 velocity = final_velocity(ws, part.worker, used, before, load_run(with->velocities + first));
        wide4 move = capped(load_run(with->deltas + first), ws->tuning.max_speed * ws->dt, PI);
        wide4 moved = moved_pose(pose, zw_of(gather(bodies->inertias, &members)), &move);
        wide_mask sound = is_in_range(moved) & is_in_range(velocity);
        move = pick4(sound, (wide4){move.x, move.y, move.z, drag.z}, (wide4){ZERO, ZERO, ZERO, ZERO});
        wide still_time = pick(is_still(ws, velocity, move), before.w + ws->dt, ZERO);
        wide4 status = gather(bodies->statuses, &members);
        wide travel = travel_of(move);

        scatter(bodies->last_poses, &members, pose);
        scatter_some(used, bodies->poses, position, &members, pick4(sound, moved, pose));
        scatter_some(used, bodies->velocities, x, &members,
                     (wide4){pick(sound, velocity.x, splat(NAN)), velocity.y, velocity.z, still_time});
        scatter_some(used, bodies->moves, x, &members, move);
        scatter_some(used, bodies->statuses, flags, &members, (wide4){status.x, status.y - travel, status.z, status.w});
        store_run(with->free_velocities + first, before);
        wide depth = load_run(with->accelerations + first).w;
        wide_mask flies =
            (wide_max(travel, depth) > drag.w / 2) | has_bits(bits_of(status.x), BODY_FLYING | BODY_BULLET);
        raise_if_any(&ws->has_flyers, has_bits(bits_of(status.x), BODY_FLYING), used);
        raise_if_any(&ws->has_bullets, has_bits(bits_of(status.x), BODY_BULLET), used);
        write_marks(&ws->marks, first, ((settings->continuous ? mask_bits(flies) : 0) | ~mask_bits(sound)) & used);
        raise_if_any(&ws->drowsy, (still_time >= settings->sleep_time) & (still_time > 0), used);
    }
}

const slot_kernels FOR_THESE_LANES(slot_kernels) = {load, unload};
