/* The bodies' columns in lanes. A plain wide4 is a velocity, an acceleration or a move: x, y, and z for its angle. */
#ifndef TOPPLE_WORLD_BODY_LANES_H
#define TOPPLE_WORLD_BODY_LANES_H

#include "base/base.h"
#include "world/stores.h"

NAMED_LANES(wide_velocity, x, y, spin, sleep_time)
NAMED_LANES(wide_inertia, inverse_mass, inverse_inertia, center_x, center_y)
NAMED_LANES(wide_force, x, y, torque, gravity_scale)
NAMED_LANES(wide_traits, linear_damping, angular_damping, max_extent, min_extent)
NAMED_LANES(wide_displacement, x, y, angle, max_extent)
NAMED_LANES(wide_carry, x, y, rest_speed, slow_time)
NAMED_LANES(wide_status, flags, bounds_margin, colours, first_piece)

INLINE wide_inertia inertias_of(const body_table *bodies, const lane_indices *members) {
    return as_wide_inertia(gather(bodies->inertias, members));
}

INLINE wide_traits traits_of(const body_table *bodies, const lane_indices *members) {
    return as_wide_traits(gather(bodies->traits, members));
}

INLINE wide_status statuses_of(const body_table *bodies, const lane_indices *members) {
    return as_wide_status(gather(bodies->statuses, members));
}

INLINE wide2 local_centers(wide_inertia of) {
    return (wide2){of.center_x, of.center_y};
}

/* A body with no inertia does not turn. Were it to keep a spin, nothing could stop that. */
INLINE wide4 damped(wide4 velocity, wide_traits traits, wide_inertia inertia, float dt) {
    wide linear = wide_max(1 - traits.linear_damping * dt, ZERO);
    wide spin = pick(inertia.inverse_inertia > 0, velocity.z * wide_max(1 - traits.angular_damping * dt, ZERO), ZERO);
    return (wide4){velocity.x * linear, velocity.y * linear, spin, ZERO};
}

INLINE wide_mask is_longer(wide2 vector, float most) {
    return wide_dot(vector, vector) > most * most;
}

/* Scaling down first keeps the length of a huge vector finite. */
INLINE wide4 capped(wide4 move, float most_length, wide most_turn) {
    wide_mask too_long = is_longer(xy_of(move), most_length);
    if (any_lane(too_long)) {
        wide2 small = wide_mul(xy_of(move), 1 / wide_max(wide_abs(move.x), wide_abs(move.y)));
        wide2 cut = pick2(too_long, wide_mul(small, most_length / wide_length(small)), xy_of(move));
        move.x = cut.x, move.y = cut.y;
    }
    move.z = pick(wide_abs(move.z) > most_turn, pick(move.z > 0, most_turn, -most_turn), move.z);
    return move;
}

INLINE wide most_spins(const tuning *tuned, wide max_extent, wide_int flags) {
    return pick((max_extent > 0) & has_bits(flags, BODY_JOINTED), splat(tuned->max_tumble), splat(tuned->max_spin));
}

INLINE wide_mask has_force(wide_force load) {
    return (load.x != 0) | (load.y != 0) | (load.torque != 0);
}

INLINE wide4 acceleration_of(const tp_world *world, wide_force load, wide_inertia inertia, wide_int flags) {
    wide4 force = pick4(has_bits(flags, BODY_FORCE_SPENT), (wide4){ZERO, ZERO, ZERO, ZERO}, from_wide_force(load));
    vec2 gravity = world->settings.gravity;
    return (wide4){gravity.x * load.gravity_scale + force.x * inertia.inverse_mass,
                   gravity.y * load.gravity_scale + force.y * inertia.inverse_mass, force.z * inertia.inverse_inertia,
                   ZERO};
}

/* False for NaN too. */
INLINE wide_mask is_in_range(wide4 move) {
    return wide_abs(move.x) + wide_abs(move.y) + wide_abs(move.z) < FAR;
}

/* The furthest that any point of the body goes. */
INLINE wide travel_of(wide_displacement move) {
    return wide_length((wide2){move.x, move.y}) + wide_abs(move.angle) * move.max_extent;
}

#endif
