/* What the passes over awake bodies share. */
#ifndef TOPPLE_STEP_BODY_LANES_H
#define TOPPLE_STEP_BODY_LANES_H

#include "base/lanes_maths.h"
#include "step/workspace.h"

/* A body with no inertia does not turn. Were it to keep a spin, nothing could stop that. */
INLINE wide4 damped(wide4 velocity, wide4 drag, wide4 inverse, float dt) {
    wide linear = wide_max(1 - drag.x * dt, ZERO);
    wide spin = pick(inverse.y > 0, velocity.z * wide_max(1 - drag.y * dt, ZERO), ZERO);
    return (wide4){velocity.x * linear, velocity.y * linear, spin, ZERO};
}

INLINE wide_mask is_longer(wide2 vector, float most) {
    return wide_dot(vector, vector) > most * most;
}

/* Scaling down first keeps the length of a huge vector finite. */
INLINE wide4 capped(wide4 move, float most_length, float most_turn) {
    wide_mask too_long = is_longer(xy_of(move), most_length);
    if (any_lane(too_long)) {
        wide2 small = wide_mul(xy_of(move), 1 / wide_max(wide_abs(move.x), wide_abs(move.y)));
        wide2 cut = pick2(too_long, wide_mul(small, most_length / wide_length(small)), xy_of(move));
        move.x = cut.x, move.y = cut.y;
    }
    move.z = pick(wide_abs(move.z) > most_turn, pick(move.z > 0, splat(most_turn), splat(-most_turn)), move.z);
    return move;
}

INLINE wide_mask has_force(wide4 load) {
    return (load.x != 0) | (load.y != 0) | (load.z != 0);
}

INLINE wide4 acceleration_of(const tp_world *world, wide4 load, wide4 inverse, wide_int flags) {
    load = pick4(has_bits(flags, BODY_FORCE_SPENT), (wide4){ZERO, ZERO, ZERO, load.w}, load);
    vec2 gravity = world->settings.gravity;
    return (wide4){gravity.x * load.w + load.x * inverse.x, gravity.y * load.w + load.y * inverse.x, load.z * inverse.y,
                   ZERO};
}

/* False for NaN too. */
INLINE wide_mask is_in_range(wide4 move) {
    return wide_abs(move.x) + wide_abs(move.y) + wide_abs(move.z) < FAR;
}

/* The furthest that a point of the body goes. `move` holds a shift, a turn and the reach. */
INLINE wide travel_of(wide4 move) {
    return wide_length(xy_of(move)) + wide_abs(move.z) * move.w;
}

#endif
