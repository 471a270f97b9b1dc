/* What joints ask beyond their rows' own laws: a motor's goal, a bounded pull, and breaking. */
#ifndef TOPPLE_SOLVER_NEWTON_JOINT_LAWS_LANES_H
#define TOPPLE_SOLVER_NEWTON_JOINT_LAWS_LANES_H

#include "solver/newton/contacts_lanes.h"
#include "solver/newton/joint_rows_lanes.h"

/* A motor aims no further than its limit, so that however strong it is, the two never fight. */
INLINE wide motor_goal(const newton *of, const joint_batch *batch) {
    float per_time = 1 / (2 * of->tuning->usual_h);
    wide goal = batch->motor_speed;
    if (batch->winds) {
        float elapsed = of->elapsed - (float)of->solver->step->slice * of->solver->step->dt;
        goal = winch_goal(batch->reels, goal, batch->rows[ROW_ALONG].gap, elapsed, per_time);
    }
    if (has_row(&batch->base, ROW_LOWER)) {
        goal = wide_max(goal, -per_time * wide_max(batch->rows[ROW_LOWER].gap, ZERO));
    }
    if (has_row(&batch->base, ROW_UPPER)) {
        goal = wide_min(goal, per_time * wide_max(batch->rows[ROW_UPPER].gap, ZERO));
    }
    return pick(batch->travel_turns == batch->motor_turns, goal, batch->motor_speed);
}

/* Fixes the impulses of some joints at this share of what they are. */
INLINE void fix_impulses(joint_batch *batch, wide_mask which, wide share) {
    FOR_EACH_NEWTON_ROW (row, &batch->base) {
        row->impulse = pick(which, share * row->impulse, row->impulse);
        row->least = pick(which, row->impulse, row->least);
        row->most = pick(which, row->impulse, row->most);
        row->held &= wide_not(which);
    }
}

/* A motor joint's two locks are driven rows, as stiff as friction is. bound_pulls bounds them together. */
INLINE void set_gliding_laws(const tuning *tuned, joint_batch *batch, float h) {
    wide firmness = wide_max(batch->rows[ROW_ALONG].firmness, batch->rows[ROW_ACROSS].firmness);
    wide weight = wide_min(batch->most_pull * (tuned->usual_h / (STICTION_SPEED * tuned->meter)), firmness);
    for (int i = ROW_ALONG; i <= ROW_ACROSS; i++) {
        newton_row *row = &batch->rows[i], driven = *row;
        driven.speed = i == ROW_ALONG ? batch->velocity.x : batch->velocity.y;
        step_driven(tuned, &driven, pick(row->firmness > 0, weight, ZERO), h);
        row->weight = pick(batch->glides, driven.weight, row->weight);
        row->target = pick(batch->glides, driven.target, row->target);
        row->load = pick(batch->glides, driven.load, row->load);
        row->least = pick(batch->glides, driven.least, row->least);
        row->most = pick(batch->glides, driven.most, row->most);
    }
}

/* A whirling joint's stretch goes round with it, and a damper on the world's axes would take that for motion. It turns
 * with the bodies, each counting by how fast it swings its anchor. */
INLINE void turn_dampers(const tuning *tuned, joint_batch *batch, both velocities) {
    newton_row *along = &batch->rows[ROW_ALONG], *across = &batch->rows[ROW_ACROSS];
    wide by_a = wide_dot(batch->start.arm_a, batch->start.arm_a) * velocities.a.z * velocities.a.z;
    wide by_b = wide_dot(batch->start.arm_b, batch->start.arm_b) * velocities.b.z * velocities.b.z;
    wide spin = (by_a * velocities.a.z + by_b * velocities.b.z) / (by_a + by_b + square(tuned->tiny_speed));
    spin = pick(along->rigid & across->rigid & wide_not(batch->axis_turns), spin, ZERO);
    along->speed = -spin * across->gap;
    across->speed = spin * along->gap;
}

INLINE void set_joint_laws(const newton *of, joint_batch *batch, float h) {
    FOR_EACH_ROW_IN (row, &batch->base, batch->base.elastic) {
        step_elastic(row, h);
    }
    FOR_EACH_ROW_IN (row, &batch->base, batch->base.one_sided) {
        step_one_sided(of->tuning, row, h);
    }
    FOR_EACH_ROW_IN (row, &batch->base, batch->base.driven) {
        row->speed = motor_goal(of, batch);
        step_driven(of->tuning, row, row->firmness, h);
        row->most = pick(batch->reels, ZERO, row->most);
    }
    if (batch->has_pull_bounds) {
        if (any_lane(batch->glides)) {
            set_gliding_laws(of->tuning, batch, h);
        }
        for (int i = ROW_ALONG; i <= ROW_ACROSS; i++) {
            batch->pull_weights[i] = batch->rows[i].weight, batch->pull_loads[i] = batch->rows[i].load;
        }
    }
    FOR_EACH_NEWTON_ROW (row, &batch->base) {
        assume_last_force(of->tuning, row, h);
    }
    if (batch->can_break) {
        fix_impulses(batch, batch->broken, ZERO);
    }
}

/* The bound is on the length of the pull, so both rows' laws are scaled to meet it at each iterate. */
INLINE void bound_pulls(joint_batch *batch, both means, float h) {
    wide2 pull = {ZERO, ZERO};
    for (newton_row *row = batch->rows; row <= &batch->rows[ROW_ACROSS]; row++) {
        wide lag = row->target - rate_of(&row->j, means);
        pull = wide_add_scaled(pull, row->j.axis,
                               batch->pull_loads[row - batch->rows] + batch->pull_weights[row - batch->rows] * lag);
    }
    wide share = wide_min(h * batch->most_pull * wide_inverse_or_zero(wide_length(pull)), splat(1));
    wide_mask bounded = (batch->most_pull < FAR) & (wide_length(pull) > h * batch->most_pull);
    for (int i = 0; i <= ROW_ACROSS; i++) {
        batch->rows[i].weight = pick(batch->most_pull < FAR, batch->pull_weights[i] * pick(bounded, share, splat(1)),
                                     batch->rows[i].weight);
        batch->rows[i].load = batch->pull_loads[i] * pick(bounded, share, splat(1));
    }
}

/* A joint that slips must reach its bound, too. */
INLINE wide_mask misses_pull_bound(const joint_batch *batch, float h) {
    wide pull = wide_length(pull_of(batch)), most = h * batch->most_pull;
    wide_mask slips =
        batch->glides & wide_not(batch->broken) &
        (batch->rows[0].weight + batch->rows[1].weight < 0.9f * (batch->pull_weights[0] + batch->pull_weights[1]));
    return (pull > 1.002f * most) | (slips & (pull < 0.995f * most));
}

INLINE wide impulse_if(const joint_batch *batch, int row, wide_mask wanted) {
    return has_row(&batch->base, row) ? pick(wanted, batch->rows[row].impulse, ZERO) : ZERO;
}

/* The angular impulse on b, about its anchor. */
INLINE wide turn_of(const joint_batch *batch) {
    wide_mask turns = batch->travel_turns;
    return impulse_if(batch, ROW_TURN, ALL_LANES) + impulse_if(batch, ROW_MOTOR, batch->motor_turns) +
           impulse_if(batch, ROW_SPRING, turns) + impulse_if(batch, ROW_LOWER, turns) -
           impulse_if(batch, ROW_UPPER, turns);
}

/* A joint that has broken keeps the reaction that broke it, which is how the step's events find it. */
INLINE void add_to_reactions(joint_batch *batch, wide_mask which, float share) {
    batch->total_impulse =
        pick2(which, wide_add_scaled(batch->total_impulse, pull_of(batch), splat(share)), batch->total_impulse);
    batch->total_turn = pick(which, batch->total_turn + share * turn_of(batch), batch->total_turn);
    batch->total_motor += share * impulse_if(batch, ROW_MOTOR, which);
}

/* Of the impulse that a joint can pass on in the step. */
INLINE wide overload_of(const tuning *tuned, const joint_batch *batch, wide2 impulse, wide turn) {
    return wide_max(wide_length(impulse) / batch->break_force, wide_abs(turn) / batch->break_torque) * tuned->per_dt;
}

INLINE wide overload_after(const tuning *tuned, const joint_batch *batch, float share) {
    wide2 impulse = wide_add_scaled(batch->total_impulse, pull_of(batch), splat(share));
    return pick(batch->broken, ZERO, overload_of(tuned, batch, impulse, batch->total_turn + share * turn_of(batch)));
}

/* The most overloaded joint goes first, since that may spare the others. It passes on what it had left, and then
 * nothing. `share` is what an impulse of this solve counts for. Tells whether any broke. */
static bool break_weakest(newton *of, float share, bool all) {
    float worst = 0;
    FOR_EACH_JOINT_BATCH (batch, of) {
        worst = batch->can_break ? maxf(greatest_lane(overload_after(of->tuning, batch, share)), worst) : worst;
    }
    if (!(worst > 1.0001f)) {
        return false;
    }
    FOR_EACH_JOINT_BATCH (batch, of) {
        wide before = overload_of(of->tuning, batch, batch->total_impulse, batch->total_turn);
        wide after = overload_after(of->tuning, batch, share);
        wide_mask breaks = after >= (all ? 1.0001f : worst);
        add_to_reactions(batch, breaks, share);
        fix_impulses(batch, breaks, wide_clamp((1 - before) / (after - before), ZERO, splat(1)));
        batch->broken |= breaks;
    }
    return true;
}

#endif
