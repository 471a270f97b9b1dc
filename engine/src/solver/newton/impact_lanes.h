/* Changes of velocity that take no time: a bounce, or a velocity that was given to a body against its joints.
 *
 * The law is Poisson's. A round stops the rows that take part, and then asks each struck point for (1 + e) times the
 * impulse that stopped it. Joints and supports take part, and a bouncy point only if it approaches, so rounds pass a
 * blow along a row of balls. */
#ifndef TOPPLE_SOLVER_NEWTON_IMPACT_LANES_H
#define TOPPLE_SOLVER_NEWTON_IMPACT_LANES_H

#include "solver/newton/iterate_lanes.h"

INLINE wide_mask is_closed(const newton *of, const newton_row *row) {
    return (row->gap < 2e-4f * of->tuning->meter) & (row->firmness > 0);
}

/* Marks the points that are struck within the substep, and tells whether there are any. A substep stops a point that
 * does not bounce by itself, but a leg may be too short for that. */
static bool find_struck_points(newton *of, float h) {
    float least_speed = of->solver->is_leg ? 0.05f * of->tuning->meter : FAR;
    bool any = false;
    FOR_EACH_CONTACT_BATCH (batch, of) {
        for (int i = 0; i < 2; i++) {
            const newton_row *row = &batch->rows[i];
            wide_mask lands = (row->start_rate < -least_speed) & (row->gap <= of->tuning->slop);
            batch->struck[i] = (is_bouncing(of->tuning, batch, row) | lands) & (row->gap + h * row->start_rate <= 0) &
                               (row->firmness > 0);
            if (batch->has_limits) {
                batch->struck[i] &= most_impulse(&batch->limits, 0, of->elapsed, batch->total_impulse) >
                                    1e-3f * wide_min(batch->limits.impulse, batch->total_impulse);
            }
            any |= any_lane(batch->struck[i]);
        }
    }
    return any;
}

/* The midpoint rule would reflect such a velocity. It is left by an edit, or by a whip too fast for the substep. */
static bool strains_joints(const newton *of) {
    const float least_speed = 0.05f * of->tuning->meter;
    wide_mask wrong = splat_int(0);
    FOR_EACH_JOINT_BATCH (batch, of) {
        FOR_EACH_ROW_IN (row, &batch->base, batch->base.elastic) {
            wrong |= row->rigid & wide_not(batch->broken) & (wide_abs(row->start_rate) * row->arm > least_speed);
        }
    }
    return any_lane(wrong);
}

static void set_impact_laws(newton *of) {
    leave_out_all(of);
    FOR_EACH_JOINT_BATCH (batch, of) {
        FOR_EACH_ROW_IN (row, &batch->base, batch->base.elastic) {
            stop_row(row, row->rigid & wide_not(batch->broken), -FAR);
        }
        FOR_EACH_ROW_IN (row, &batch->base, batch->base.one_sided) {
            stop_row(row, is_closed(of, row) & wide_not(batch->broken), 0);
            row->held &= (row->force > 0) | (row->start_rate < 0);
        }
    }
    FOR_EACH_CONTACT_BATCH (batch, of) {
        for (int i = 0; i < 2; i++) {
            newton_row *row = &batch->rows[i];
            stop_row(row, batch->struck[i] | (is_closed(of, row) & ((row->force > 0) | (batch->restitution == 0))), 0);
            row->held &= (row->force > 0) | (row->start_rate < 0);
        }
        if (batch->has_limits) {
            bound_points(of, batch, 0, of->tuning->h);
        }
        newton_row *sliding = &batch->rows[ROW_FRICTION];
        sliding->target = 0.5f * (sliding->start_rate + sliding->speed);
    }
    memcpy(of->means, of->velocities, of->system->node_count * sizeof(twist));
}

static void ask_for_rebounds(newton *of) {
    FOR_EACH_CONTACT_BATCH (batch, of) {
        for (int i = 0; i < 2; i++) {
            newton_row *row = &batch->rows[i];
            wide stopping =
                row->impulse * (1 + 2 * wide_inverse_or_zero(row->weight * row->mobility)); /* were it rigid */
            wide_mask bounces = batch->struck[i] & is_bouncing(of->tuning, batch, row);
            row->least = pick(bounces, wide_min((1 + batch->restitution) * stopping, row->most), row->least);
            row->impulse = wide_max(row->impulse, row->least);
            row->held &= wide_not(bounces);
        }
    }
}

static void apply_impact(newton *of) {
    FOR_EACH_BODY (node, of) {
        of->velocities[node] = 2 * of->means[node] - of->velocities[node];
    }
    FOR_EACH_JOINT_BATCH (batch, of) {
        add_to_reactions(batch, wide_not(batch->broken), of->tuning->step_share);
    }
    FOR_EACH_CONTACT_BATCH (batch, of) {
        batch->total_impulse += batch->rows[0].impulse + batch->rows[1].impulse;
    }
    measure_rates(of, of->tuning->h);
    of->factored = false;
}

/* A round that does not settle is dropped, and the substep then stops what approaches. */
static bool take_impact(newton *of, bool bounces) {
    const tuning *tuned = of->tuning;
    problem set = {.tolerance = tuned->tiny_speed,
                   .most_turn = FAR,
                   .friction_h = tuned->usual_h,
                   .most_solves = allowed_solves(of, 12)};
    set_impact_laws(of);
    outcome result = iterate_and_break(of, &set, tuned->step_share);
    if (result == SETTLED && bounces && of->bouncy) {
        ask_for_rebounds(of);
        result = iterate_and_break(of, &set, tuned->step_share);
    }
    if (result == SETTLED) {
        apply_impact(of);
    }
    of->factored = false;
    return result == SETTLED;
}

static void take_impacts(newton *of, float h, bool checks_joints) {
    bool strained = checks_joints && strains_joints(of);
    while ((of->bouncy || strained || of->solver->is_leg) && of->solves_left > 0) {
        bool bounces = find_struck_points(of, h);
        if (!(bounces || strained) || !take_impact(of, bounces)) {
            return;
        }
        strained = false;
        of->solves_left -= of->solves_left > 0;
    }
}

#endif
