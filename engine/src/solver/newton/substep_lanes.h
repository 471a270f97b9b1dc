/* One substep of a system: its impacts, its solve, and the move. */
#ifndef TOPPLE_SOLVER_NEWTON_SUBSTEP_LANES_H
#define TOPPLE_SOLVER_NEWTON_SUBSTEP_LANES_H

#include "solver/newton/impact_lanes.h"
#include "solver/newton/zigzag_lanes.h"

/* Rigid locks stretch only in a solve that has settled, since no energy was paid for any other stretch. */
INLINE void move_rows(const newton_batch *batch, both means, float h, bool settled) {
    FOR_EACH_ROW_IN (row, batch, batch->elastic) {
        wide change = h * rate_of(&row->j, means);
        row->gap += settled ? change : pick(row->rigid, ZERO, change);
    }
    FOR_EACH_ROW_IN (row, batch, batch->one_sided) {
        row->gap += h * rate_of(&row->j, means);
    }
}

/* A substep that is shorter than usual changes the forces by only its share. A blow is not a load, so a rigid row keeps
 * little more than it has borne before. */
INLINE void keep_forces(const tuning *tuned, const newton_batch *batch, float h) {
    float kept = 1 - h / tuned->usual_h;
    float per_h = 1 / tuned->usual_h;
    FOR_EACH_NEWTON_ROW (row, batch) {
        row->force = kept * row->force + per_h * row->impulse;
    }
    FOR_EACH_ROW_IN (row, batch, batch->one_sided | batch->driven) {
        wide most = most_kept_force(tuned, row);
        row->force = wide_clamp(row->force, -most, most);
    }
}

static void move_constraints(newton *of, float h, bool settled) {
    float share = h / (of->elapsed - of->solver->elapsed + h);
    move_couplings(of, h);
    FOR_EACH_JOINT_BATCH (batch, of) {
        both means = ends_of(of->means, &batch->base);
        move_joints(batch, means, h);
        move_rows(&batch->base, means, h, settled);
        keep_forces(of->tuning, &batch->base, h);
        wide2 pull = {batch->rows[ROW_ALONG].force, batch->rows[ROW_ACROSS].force};
        batch->mean_pull = wide_add_scaled(batch->mean_pull, wide_sub(pull, batch->mean_pull), splat(share));
        if (!batch->is_plain) {
            add_to_reactions(batch, wide_not(batch->broken), 1);
        }
    }
    FOR_EACH_CONTACT_BATCH (batch, of) {
        move_rows(&batch->base, ends_of(of->means, &batch->base), h, settled);
        keep_forces(of->tuning, &batch->base, h);
        batch->total_impulse += batch->rows[0].impulse + batch->rows[1].impulse;
    }
}

static void finish_substep(newton *of, float h, bool settled) {
    move_constraints(of, h, settled);
    of->elapsed += h;
    FOR_EACH_BODY (node, of) {
        twist gain = of->means[node] - of->velocities[node];
        of->deltas[node] += h * of->means[node];
        of->leads[node] = gain * (settled ? 1 / h : 0);
        of->velocities[node] = of->means[node] + gain;
    }
    if (of->has_spans) {
        calm_zigzags(of);
    }
}

/* Out of solves. The impulses are within their bounds and keep momentum, but they may overshoot. If they would do work,
 * they are all scaled back until they do none. */
static void settle_for_less(newton *of, float h) {
    float work = 0, inertial = 0;
    FOR_EACH_BODY (node, of) {
        twist gain = of->means[node] - of->velocities[node] - h / 2 * of->accelerations[node];
        inertial += 2 * twist_dot(of->masses[node] * gain, gain);
    }
    FOR_EACH_NEWTON_BATCH (batch, of) {
        both means = ends_of(of->means, batch);
        wide sum = ZERO;
        FOR_EACH_NEWTON_ROW (row, batch) {
            sum += row->impulse * (rate_of(&row->j, means) - row->target);
        }
        for (uint32_t lane = 0; lane < batch->count; lane++) {
            work += LANE(sum, lane);
        }
    }
    float cut = work > 0 ? minf(work / inertial, 1) : 0;
    FOR_EACH_BODY (node, of) {
        of->means[node] -= cut * (of->means[node] - of->velocities[node] - h / 2 * of->accelerations[node]);
    }
    tally(of->solver->step, of->worker, TP_COUNTER_DIRECT_STOPS, 1);
}

static void set_substep_laws(newton *of, float h) {
    FOR_EACH_JOINT_BATCH (batch, of) {
        set_joint_laws(of, batch, h);
    }
    FOR_EACH_CONTACT_BATCH (batch, of) {
        set_contact_laws(of, batch, h);
    }
    FOR_EACH_BODY (node, of) {
        of->means[node] = of->velocities[node] + h * of->leads[node];
    }
}

/* An iteration that turns a body far means a jerk, which two shorter substeps follow with less loss. */
static void run_substep(newton *of, float h, int halvings) {
    enum { LEAST_SOLVES = 4, MOST_SOLVES = 200, MOST_HALVINGS = 3 };
    const float abrupt_turn = 0.03f;
    bool may_halve = halvings < MOST_HALVINGS && of->solves_left > MOST_SOLVES;
    problem set = {h,
                   h,
                   of->tuning->tiny_speed / fineness(of->tuning),
                   may_halve ? abrupt_turn : FAR,
                   h,
                   min_u32(max_u32(of->solves_left, LEAST_SOLVES), MOST_SOLVES)};
    set_substep_laws(of, h);
    switch (iterate_and_break(of, &set, 1)) {
    case SETTLED: finish_substep(of, h, true); break;
    case UNSETTLED:
        settle_for_less(of, h);
        finish_substep(of, h, false);
        break;
    case TURNS_TOO_FAR:
        measure_rates(of, h / 2);
        run_substep(of, h / 2, halvings + 1);
        measure_rates(of, h / 2);
        run_substep(of, h / 2, halvings + 1);
    }
}

static void substep(newton *of, bool checks_joints) {
    measure_rates(of, of->tuning->h);
    take_impacts(of, of->tuning->h, checks_joints);
    run_substep(of, of->tuning->h, 0);
}

#endif
