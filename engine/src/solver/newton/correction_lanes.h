/* Closes joints that an edit has opened, and pushes overlaps out. It is the least movement of mass that does so, and it
 * changes no velocity and no force. Joints that cannot all close share their misfit. */
#ifndef TOPPLE_SOLVER_NEWTON_CORRECTION_LANES_H
#define TOPPLE_SOLVER_NEWTON_CORRECTION_LANES_H

#include "solver/newton/iterate_lanes.h"

/* Of a joint's weight, for a contact. A plank that is hinged inside a bank stays on its hinge. */
#define OVERLAP_SHARE 0.01f

/* The distance by which a joint's rigid locks are open, with its angle as an arc of the system's radius. */
INLINE wide misfit_of(const joint_batch *batch) {
    wide sum = ZERO;
    FOR_EACH_ROW_IN (row, &batch->base, batch->base.elastic & LOCKS) {
        wide error = row->offset * row->arm;
        sum += error * error;
    }
    return wide_sqrt(sum);
}

/* An overlap under this is left as it is. So a stack that had sunk into the soft passes' contacts hardly rises. */
INLINE float allowed_overlap(const newton *of) {
    return 1e-3f * of->tuning->meter + 2 * of->grain;
}

/* The worst of each, in lengths. */
typedef struct position_errors {
    float misfit, overlap;
} position_errors;

static position_errors measure_errors(const newton *of) {
    wide misfit = ZERO, overlap = ZERO;
    FOR_EACH_JOINT_BATCH (batch, of) {
        misfit = wide_max(misfit_of(batch), misfit);
    }
    FOR_EACH_NEWTON_BATCH (batch, of) {
        FOR_EACH_ROW_IN (row, batch, batch->one_sided) {
            overlap = wide_max(-row->offset * row->arm, overlap);
        }
    }
    return (position_errors){greatest_lane(misfit), greatest_lane(overlap)};
}

/* How many times its firmness a row weighs. A firm correction would slide a mechanism whose parts do not fit towards
 * the pose in which they fit best, in every step. So it is firm only against an error that can be seen. */
static float correction_firmness(const newton *of, position_errors worst) {
    float seen = maxf(worst.misfit, worst.overlap) / (0.02f * of->tuning->meter);
    float gentle = minf(square(240 * of->tuning->usual_h), 1);
    return of->system->joint_count > 0 ? minf(gentle + square(square(seen)), IMPACT_FIRMNESS) : IMPACT_FIRMNESS;
}

/* A joint closes a little faster than the push speed, and one that is far open by a share of its gap. */
INLINE wide closing_reach(const tuning *tuned, wide error) {
    const float closing_rate = 6; /* 1/s */
    return wide_max(splat(1.25f * tuned->push_speed), closing_rate * error) * tuned->dt;
}

static void set_correction_laws(newton *of, position_errors worst) {
    const tuning *tuned = of->tuning;
    float firmness = correction_firmness(of, worst);
    leave_out_all(of);
    FOR_EACH_JOINT_BATCH (batch, of) {
        wide misfit = misfit_of(batch);
        wide share = wide_min(closing_reach(tuned, misfit) * wide_inverse_or_zero(misfit), splat(1));
        FOR_EACH_ROW_IN (row, &batch->base, batch->base.elastic & LOCKS) {
            shift_row(row, pick(row->rigid, firmness * row->firmness, ZERO), -share * row->offset, -FAR);
        }
    }
    /* Pushing out what its joints hold in only opens them, so it eases off as they open. */
    float way_out =
        tuned->push_speed * tuned->dt / (1 + square(4 * worst.misfit / maxf(tuned->slop, allowed_overlap(of))));
    FOR_EACH_NEWTON_BATCH (batch, of) {
        FOR_EACH_ROW_IN (row, batch, batch->one_sided) {
            wide arm = row->arm;
            wide excess = -row->offset - allowed_overlap(of) / 2 / arm;
            wide reach = batch->one_sided >> ROW_LOWER ? closing_reach(tuned, excess * arm) / arm : splat(way_out);
            shift_row(row, firmness * row->firmness, wide_clamp(excess, ZERO, reach) - row->gap, 0);
            row->held &= excess > 0;
        }
    }
    FOR_EACH_CONTACT_BATCH (batch, of) {
        for (int i = 0; of->system->joint_count > 0 && i < 2; i++) {
            batch->rows[i].weight *= OVERLAP_SHARE;
        }
        for (int i = 0; batch->has_limits && i < 2; i++) { /* a bounded force must not move what is too heavy for it */
            batch->rows[i].most = pick(batch->limits.force > 0, ZERO, batch->rows[i].most);
            batch->rows[i].held &= batch->limits.force == 0;
        }
    }
}

static void apply_correction(newton *of) {
    move_couplings(of, 1);
    FOR_EACH_JOINT_BATCH (batch, of) {
        move_joints(batch, ends_of(of->means, &batch->base), 1);
    }
    FOR_EACH_NEWTON_BATCH (batch, of) {
        both shifts = ends_of(of->means, batch);
        FOR_EACH_ROW_IN (row, batch, batch->elastic) {
            wide change = rate_of(&row->j, shifts);
            row->offset += pick(row->rigid, change, ZERO);
            row->gap += pick(row->rigid, ZERO, change);
        }
        FOR_EACH_ROW_IN (row, batch, batch->one_sided) {
            split_gap(of, row, row->gap + row->offset + rate_of(&row->j, shifts));
        }
    }
    FOR_EACH_BODY (node, of) {
        of->deltas[node] += of->means[node];
    }
}

/* In a mechanism whose parts do not fit, the misfit changes as it moves. Stiff joints would then jam it. What it has
 * changed by is in their stretch, so that counts too, up to as much again: a joint that fits stays stiff under load. */
static void soften_misfits(newton *of) {
    FOR_EACH_JOINT_BATCH (batch, of) {
        wide open = misfit_of(batch), stretch = ZERO;
        FOR_EACH_ROW_IN (row, &batch->base, batch->base.elastic & LOCKS) {
            stretch += pick(row->rigid, wide_abs(row->gap) * row->arm, ZERO);
        }
        batch->misfit = wide_clamp(open + wide_min(stretch, open), batch->misfit, splat(of->tuning->slop));
        FOR_EACH_ROW_IN (row, &batch->base, batch->base.elastic & LOCKS) {
            set_rigid(of, batch, row);
        }
    }
}

/* A wedge would turn a small push into a long way, so no body goes much further than the rows were asked to. */
static void bound_correction(newton *of) {
    const float most_turn = 0.3f;
    float asked = of->tuning->push_speed * of->tuning->dt, found = 0, turn = 0;
    FOR_EACH_JOINT_BATCH (batch, of) {
        FOR_EACH_ROW_IN (row, &batch->base, (batch->base.elastic & LOCKS) | batch->base.one_sided) {
            asked = maxf(asked, greatest_lane(pick(row->least < 0, 4 * wide_abs(row->target), 4 * row->target)));
        }
    }
    FOR_EACH_BODY (node, of) {
        found = maxf(length((vec2){of->means[node][0], of->means[node][1]}), found);
        turn = maxf(fabsf(of->means[node][2]), turn);
    }
    float share = minf(found > asked ? asked / found : 1, turn > most_turn ? most_turn / turn : 1);
    FOR_EACH_BODY (node, of) {
        of->means[node] *= share;
    }
}

/* The weighted squares of what the rows would still lack, after this share of the correction. */
static float lack_after(newton *of, float share) {
    float lack = 0;
    FOR_EACH_JOINT_BATCH (batch, of) {
        joint_sweep sweep = sweep_joints(batch, ends_of(of->means, &batch->base), share);
        aim_joints(batch, &sweep);
    }
    FOR_EACH_NEWTON_BATCH (batch, of) {
        both shifts = ends_of(of->means, batch);
        wide sum = ZERO;
        FOR_EACH_ROW_IN (row, batch, (batch->elastic & LOCKS) | batch->one_sided) {
            wide lacking = row->target - share * rate_of(&row->j, shifts);
            sum += lacking * wide_clamp(row->weight * lacking, row->least, row->most);
        }
        for (uint32_t lane = 0; lane < batch->count; lane++) {
            lack += LANE(sum, lane);
        }
    }
    return lack;
}

/* An iteration that has not settled, as when it straightens a taut line, may open more than it closes. */
static void backtrack(newton *of) {
    enum { MOST_HALVINGS = 4 };
    float share = 1, lack = lack_after(of, 1);
    for (int halvings = 0; halvings < MOST_HALVINGS; halvings++) {
        float with_half = lack_after(of, share / 2);
        if (!(with_half < lack)) {
            break;
        }
        lack = with_half;
        share /= 2;
    }
    FOR_EACH_BODY (node, of) {
        of->means[node] *= share;
    }
}

/* Before the velocities are read. */
static void correct_positions(newton *of) {
    position_errors worst = measure_errors(of);
    if (worst.misfit <= LEAST_MISFIT * of->tuning->meter && worst.overlap <= allowed_overlap(of)) {
        return;
    }
    set_correction_laws(of, worst);
    outcome result = iterate(of, &(problem){.h = 1,
                                            .tolerance = 1e-4f * of->tuning->meter,
                                            .most_turn = FAR,
                                            .most_solves = allowed_solves(of, 5)});
    bound_correction(of);
    if (result != SETTLED) {
        backtrack(of);
    }
    apply_correction(of);
    soften_misfits(of);
    of->factored = false;
}

#endif
