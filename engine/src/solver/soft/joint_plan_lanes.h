/* Turns each joint's plan into its lane of a general row. */
#ifndef TOPPLE_SOLVER_SOFT_JOINT_PLAN_LANES_H
#define TOPPLE_SOLVER_SOFT_JOINT_PLAN_LANES_H

#include "solver/soft/joint_lanes.h"

/* A spring given in hertz waits for the mass that it feels. */
typedef struct spring_rates {
    wide stiffness, damping;
    wide_mask per_mass;
} spring_rates;

INLINE void read_spring(spring_rates *into, uint32_t lane, const tp_spring *spring) {
    float omega = TAU * spring->hertz;
    LANE(into->stiffness, lane) = omega > 0 ? omega * omega : spring->stiffness;
    LANE(into->damping, lane) = omega > 0 ? 2 * spring->damping_ratio * omega : spring->damping;
    LANE(into->per_mass, lane) = LANE_MASK(omega > 0);
}

/* Backward Euler, which is stable however stiff the spring. */
INLINE compliant implicit_spring(const spring_rates *rates, float h) {
    wide per_drag = 1 / wide_clamp(rates->damping + h * rates->stiffness, splat(1e-12f), splat(1e30f));
    return (compliant){wide_min(rates->stiffness * per_drag, splat(1 / h)), per_drag / h};
}

INLINE void read_locks(joint_row *row, uint32_t lane, const joint_plan *plan, float h) {
    LANE(row->first_axis.x, lane) = plan->frame == FRAME_OF_A ? plan->axis.x : 1;
    LANE(row->first_axis.y, lane) = plan->frame == FRAME_OF_A ? plan->axis.y : 0;
    LANE(row->axis_turns, lane) = LANE_MASK(plan->frame == FRAME_OF_A);
    LANE(row->axis_follows_anchors, lane) = LANE_MASK(plan->frame == FRAME_BETWEEN_ANCHORS);
    LANE(row->rest, lane) = plan->rest;
    for (int i = 0; i < AXIS_COUNT; i++) {
        LANE(row->locked[i], lane) = LANE_MASK(plan->locked[i]);
    }
    LANE(row->springy, lane) = LANE_MASK(plan->softening.enabled);
    LANE(row->lock_cap, lane) = plan->capped ? minf(plan->max_force * h, FAR / 2) : FAR;
}

INLINE void read_drives(joint_row *row, uint32_t lane, const joint_plan *plan, const joint_loads *loads, float h) {
    LANE(row->travel.turns, lane) = LANE_MASK(plan->travel == AXIS_TURN);
    LANE(row->driven.turns, lane) = LANE_MASK(plan->driven == AXIS_TURN);
    LANE(row->sprung, lane) = LANE_MASK(plan->spring.enabled);
    LANE(row->spring_target, lane) = plan->spring.target;
    LANE(row->spring_cap, lane) = plan->only_pulls ? 0 : FAR;
    LANE(row->motor_speed, lane) = plan->motor.speed;
    LANE(row->motor_cap, lane) = plan->motor.enabled ? minf(plan->motor.max_force * h, FAR) : 0;
    LANE(row->lower, lane) = plan->limits.enabled ? maxf(plan->limits.lower, -FAR) : -FAR;
    LANE(row->upper, lane) = plan->limits.enabled ? minf(plan->limits.upper, FAR) : FAR;
    LANE(row->spring_impulse, lane) = plan->spring.enabled ? loads->spring * h : 0;
    LANE(row->motor_impulse, lane) = plan->motor.enabled ? loads->motor * h : 0;
    LANE(row->lower_impulse, lane) = plan->limits.enabled ? loads->lower * h : 0;
    LANE(row->upper_impulse, lane) = plan->limits.enabled ? loads->upper * h : 0;
    LANE(row->brace, lane) = loads->brace;
    LANE(row->sway, lane) = loads->sway;
    LANE(row->has_drives, lane) =
        LANE_MASK(plan->spring.enabled || plan->motor.enabled || plan->limits.enabled || plan->capped);
}

INLINE void read_plans(const solver *with, joint_row *row, const lane_indices *joints, spring_rates *softening,
                       spring_rates *spring) {
    static const joint_loads unloaded;
    joint_plan plans[LANES];
    with->describe(with->context, joints->at, LANES, plans, row->loads);
    for (uint32_t lane = 0; lane < LANES; lane++) {
        read_locks(row, lane, &plans[lane], with->tuning.h);
        read_drives(row, lane, &plans[lane], row->loads[lane] != NULL ? row->loads[lane] : &unloaded, with->tuning.h);
        read_spring(softening, lane, &plans[lane].softening);
        read_spring(spring, lane, &plans[lane].spring);
    }
}

#endif
