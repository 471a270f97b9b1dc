/* A batch of joints' plans and kept forces, in lanes, for either solve. */
#ifndef TOPPLE_SOLVER_PLAN_LANES_H
#define TOPPLE_SOLVER_PLAN_LANES_H

#include "solver/anchor_lanes.h"

/* A spring given in hertz waits for the mass that it feels. */
typedef struct wide_spring {
    wide stiffness, damping;
    wide_mask per_mass;
} wide_spring;

typedef struct drive_forces {
    wide spring, motor, lower, upper; /* the last is never positive */
} drive_forces;

/* As joint_plan. FAR stands for no bound, and 0 for no motor. */
typedef struct wide_plan {
    wide2 axis;
    wide rest;
    wide_mask axis_turns, is_rod, locked[AXIS_COUNT], softened;
    wide_spring softening, spring;
    wide most_pull;
    wide_mask travel_turns, motor_turns, sprung, reels, glides;
    wide2 velocity;
    bool winds;
    wide spring_target, least_spring, most_spring, motor_speed, motor_force, lower, upper;
    wide break_force, break_torque;
    drive_forces forces;
} wide_plan;

/* From 0 for x well under 1, to 1 for x well over it. */
INLINE wide unresolved_share(wide x) {
    wide squared = wide_min(x * x, splat(FAR));
    return squared / (1 + squared);
}

INLINE void read_spring(wide_spring *into, uint32_t lane, const tp_spring *spring) {
    float omega = TAU * spring->hertz;
    LANE(into->stiffness, lane) = omega > 0 ? omega * omega : spring->stiffness;
    LANE(into->damping, lane) = omega > 0 ? 2 * spring->damping_ratio * omega : spring->damping;
    LANE(into->per_mass, lane) = LANE_MASK(omega > 0);
}

INLINE void read_lock_plan(wide_plan *into, uint32_t lane, const joint_plan *plan) {
    if (plan->frame != FRAME_OF_WORLD) {
        LANE(into->axis.x, lane) = plan->frame == FRAME_OF_A ? plan->axis.x : 1;
        LANE(into->axis.y, lane) = plan->frame == FRAME_OF_A ? plan->axis.y : 0;
        LANE(*(plan->frame == FRAME_OF_A ? &into->axis_turns : &into->is_rod), lane) = LANE_MASK(true);
        LANE(into->rest, lane) = plan->rest;
    }
    for (int i = 0; i < AXIS_COUNT; i++) {
        LANE(into->locked[i], lane) = LANE_MASK(plan->locked[i]);
    }
    if (plan->softening.enabled) {
        LANE(into->softened, lane) = LANE_MASK(true);
        read_spring(&into->softening, lane, &plan->softening);
    }
    if (plan->capped) {
        LANE(into->most_pull, lane) = minf(plan->max_force, FAR / 2);
        LANE(into->glides, lane) = LANE_MASK(plan->glides);
        LANE(into->velocity.x, lane) = plan->velocity.x, LANE(into->velocity.y, lane) = plan->velocity.y;
    }
    if (plan->break_force > 0 || plan->break_torque > 0) {
        LANE(into->break_force, lane) = plan->break_force > 0 ? minf(plan->break_force, FAR) : FAR;
        LANE(into->break_torque, lane) = plan->break_torque > 0 ? minf(plan->break_torque, FAR) : FAR;
    }
}

INLINE void read_drive_plan(wide_plan *into, uint32_t lane, const joint_plan *plan, const joint_loads *loads) {
    LANE(into->travel_turns, lane) = LANE_MASK(plan->travel == AXIS_TURN);
    LANE(into->motor_turns, lane) = LANE_MASK(plan->driven == AXIS_TURN);
    if (plan->spring.enabled) {
        read_spring(&into->spring, lane, &plan->spring);
        LANE(into->sprung, lane) = LANE_MASK(true);
        float most = plan->caps_spring ? minf(plan->max_spring_force, FAR) : FAR;
        LANE(into->least_spring, lane) = -most;
        LANE(into->most_spring, lane) = plan->only_pulls ? 0 : most;
        LANE(into->spring_target, lane) = plan->spring.target;
        LANE(into->forces.spring, lane) = loads->spring;
    }
    if (plan->motor.enabled) {
        LANE(into->motor_speed, lane) = plan->motor.speed;
        LANE(into->motor_force, lane) = minf(plan->motor.max_force, FAR);
        LANE(into->forces.motor, lane) = loads->motor;
    }
    if (plan->winds) {
        LANE(into->reels, lane) = LANE_MASK(plan->reels);
        into->winds = true;
    }
    if (plan->limits.enabled) {
        LANE(into->lower, lane) = maxf(plan->limits.lower, -FAR);
        LANE(into->upper, lane) = minf(plan->limits.upper, FAR);
        LANE(into->forces.lower, lane) = loads->lower;
        LANE(into->forces.upper, lane) = loads->upper;
    }
}

/* Each lane begins as a plain hinge, which keeps no loads. Tells whether all of them are. */
INLINE bool read_plans(const solver *with, const lane_indices *joints, wide_plan *into, joint_loads *loads[LANES]) {
    tp_world *world = with->step->world;
    *into = (wide_plan){.axis = {splat(1), ZERO},
                        .locked = {ALL_LANES, ALL_LANES},
                        .most_pull = splat(FAR),
                        .least_spring = splat(-FAR),
                        .most_spring = splat(FAR),
                        .lower = splat(-FAR),
                        .upper = splat(FAR),
                        .break_force = splat(FAR),
                        .break_torque = splat(FAR)};
    uint32_t described = 0;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        uint32_t extra = world->joints.records[joints->at[lane]].extra;
        loads[lane] = extra != NONE ? &world->joint_extras.records[extra].loads : NULL;
        described |= (uint32_t)(extra != NONE) << lane;
        prefetch_bytes(&world->joint_extras.records[extra], sizeof(joint_extra));
    }
    joint_plan plan;
    FOR_EACH_SET_LANE (lane, described) {
        if (lane == lowest_bit(described) ||
            joints->at[lane] != joints->at[lane - 1]) { /* spare lanes repeat the last */
            tpi_plan_joint(world, joints->at[lane], &plan);
        }
        read_lock_plan(into, lane, &plan);
        read_drive_plan(into, lane, &plan, loads[lane]);
    }
    if (into->winds) {
        flag_raise(&with->step->solved.any_winding);
    }
    return described == 0;
}

/* A winch lets its load take up the slack within 1 / `per_time`. Rope that it has wound and that the load has not yet
 * given is gathered gently, since the load keeps that speed. `stretch` is past the length as the step began, `elapsed`
 * ago. */
INLINE wide winch_goal(wide_mask reels, wide speed, wide stretch, float elapsed, float per_time) {
    const float gathering_rate = 6; /* 1/s */
    wide slack = speed * elapsed - stretch;
    return pick(reels, speed + slack * pick(slack > 0, splat(per_time), splat(gathering_rate)), speed);
}

static inline joint_loads blend_loads(joint_loads now, const joint_loads *before, float share) {
    float kept = 1 - share;
    return (joint_loads){share * now.spring + kept * before->spring,
                         share * now.motor + kept * before->motor,
                         share * now.lower + kept * before->lower,
                         share * now.upper + kept * before->upper,
                         add_scaled(mul(now.force, share), before->force, kept),
                         share * now.torque + kept * before->torque,
                         share * now.driving + kept * before->driving};
}

/* The loads move by `share` of the way from what they were. */
INLINE void write_loads(joint_loads *const loads[LANES], uint32_t count, drive_forces drives, wide2 force, wide torque,
                        wide driving, float share) {
    for (uint32_t lane = 0; lane < count; lane++) {
        joint_loads now = {LANE(drives.spring, lane),
                           LANE(drives.motor, lane),
                           LANE(drives.lower, lane),
                           LANE(drives.upper, lane),
                           {LANE(force.x, lane), LANE(force.y, lane)},
                           LANE(torque, lane),
                           LANE(driving, lane)};
        if (loads[lane] != NULL) {
            *loads[lane] = share < 1 ? blend_loads(now, loads[lane], share) : now;
        }
    }
}

#endif
