/* Newton's method on the rows' laws, as an active-set method on their impulses. A row is held, so that the step finds
 * its impulse, or else is at a bound. */
#ifndef TOPPLE_SOLVER_NEWTON_ITERATE_LANES_H
#define TOPPLE_SOLVER_NEWTON_ITERATE_LANES_H

#include "solver/newton/joint_laws_lanes.h"
#include "solver/newton/regimes_lanes.h"
#include "solver/newton/sweep_lanes.h"

/* In radians. A solve has settled once an iteration turns no body by more than this. */
#define SETTLED_TURN 0.003f

typedef struct problem {
    float h;          /* over which the joints turn; 0 for an impact */
    float force_h;    /* over which the accelerations act */
    float tolerance;  /* in the units of V: what a row in the wrong regime may be worth */
    float most_turn;  /* in one iteration */
    float friction_h; /* the time that friction's impulse stands for; 0 if there is no friction */
    uint32_t most_solves;
} problem;

/* For an impact or a correction. A pile needs more than a few, to find which of its contacts bear on it. */
static uint32_t allowed_solves(const newton *of, uint32_t least) {
    return least + min_u32(of->system->contact_count / 8, of->solves_left / 4);
}

typedef enum outcome { SETTLED, UNSETTLED, TURNS_TOO_FAR } outcome;

static void linearise(newton *of, const problem *set) {
    FOR_EACH_BODY (node, of) {
        of->residuals[node] =
            of->masses[node] * (2 * (of->velocities[node] - of->means[node]) + set->force_h * of->accelerations[node]);
    }
    linearise_couplings(of, set->h);
    FOR_EACH_JOINT_BATCH (batch, of) {
        both means = ends_of(of->means, &batch->base);
        if (set->h > 0) {
            joint_sweep sweep = sweep_joints(batch, means, set->h);
            aim_joints(batch, &sweep);
            stiffen_joints(batch, &sweep, means, set->h);
            of->factored = false;
        }
        if (batch->has_pull_bounds && set->force_h > 0) {
            bound_pulls(batch, means, set->h);
        }
        of->factored &= add_residuals(of, &batch->base, means);
    }
    spread_residuals(of);
    FOR_EACH_CONTACT_BATCH (batch, of) {
        of->factored &= add_residuals(of, &batch->base, ends_of(of->means, &batch->base));
    }
}

/* Whether the iterate already meets every body's equation, to a ten-thousandth of its weight or to the rounding of the
 * impulses on it. The matrix is at least 2 M, so the iterate's error is no greater. */
static bool is_balanced(const newton *of, const problem *set) {
    FOR_EACH_BODY (node, of) {
        twist left = of->residuals[node];
        twist mass = of->masses[node];
        twist pull = of->accelerations[node];
        float allowed = 1e-4f * set->force_h * mass[0] * (fabsf(pull[0]) + fabsf(pull[1])) + 2e-6f * left[3];
        if (!(twist_dot(left * left, of->inverse_masses[node]) * mass[0] <= allowed * allowed)) {
            return false;
        }
    }
    return true;
}

/* A change fades along a chain into denormals, which are slow. So a trace is added before the solve, and rounded away
 * after it. */
static void find_changes(newton *of) {
    const float trace = 1e-20f, rounder = 1e-9f;
    if (!of->factored) {
        assemble(of);
    }
    FOR_EACH_BODY (node, of) {
        of->changes[node] = of->residuals[node] + trace * of->masses[node];
    }
    solve_blocks(of->matrix, of->factored ? NULL : of->masses, of->changes);
    of->factored = true;
    FOR_EACH_BODY (node, of) {
        of->changes[node] = (of->changes[node] + rounder) - rounder;
    }
    read_gauges(of, of->changes);
}

static bool misses_pull_bounds(const newton *of, const problem *set) {
    FOR_EACH_JOINT_BATCH (batch, of) {
        if (batch->has_pull_bounds && set->force_h > 0 && any_lane(misses_pull_bound(batch, set->h))) {
            return true;
        }
    }
    return false;
}

static void keep_trial_impulses(const newton *of) {
    FOR_EACH_NEWTON_BATCH (batch, of) {
        FOR_EACH_NEWTON_ROW (row, batch) {
            row->impulse = assumed_impulse(row, row->trial);
        }
    }
}

static bool has_right_regimes(const newton *of) {
    wide_mask wrong = splat_int(0);
    FOR_EACH_NEWTON_BATCH (batch, of) {
        FOR_EACH_ROW_IN (row, batch, batch->bounded) {
            wrong |= wide_clamp(row->trial, row->least, row->most) != assumed_impulse(row, row->trial);
        }
    }
    return !any_lane(wrong);
}

static void take_step(newton *of) {
    FOR_EACH_BODY (node, of) {
        of->means[node] += of->changes[node];
    }
    FOR_EACH_NEWTON_BATCH (batch, of) {
        FOR_EACH_NEWTON_ROW (row, batch) {
            row->impulse = wide_clamp(assumed_impulse(row, stepped_impulse(row)), row->least, row->most);
        }
    }
}

typedef struct progress {
    uint32_t solves;
    float least_violation; /* of any step that was taken */
    bool has_swept;
    bool has_revised; /* friction's bounds, which it does once */
    bool is_swept;    /* the impulses are those of `swept`, and not of `means` */
} progress;

static step_report solve_once(newton *of, progress *so_far) {
    find_changes(of);
    so_far->solves++;
    of->solves_left -= of->solves_left > 0;
    tally(of->solver->step, of->worker, TP_COUNTER_DIRECT_SOLVES, 1);
    return examine_step(of);
}

/* The last solves make sure of a step that can be taken. */
static void unblock(newton *of, const problem *set, const progress *so_far) {
    release_blocked_rows(of, so_far->solves + 2 >= set->most_solves);
    if (so_far->solves + 1 == set->most_solves) {
        freeze_bounded_rows(of);
    }
}

/* A large step leaves an error of about its size, times the greatest ratio of weight to mass, times a float's
 * precision. */
static bool is_precise(const newton *of, const problem *set, step_report report) {
    float ratio = set->force_h > 0 ? of->ratio : minf(IMPACT_FIRMNESS * of->ratio, MOST_RATIO);
    return report.turn <= SETTLED_TURN && report.shift * ratio * (FLT_EPSILON / 20) <= set->tolerance &&
           !misses_pull_bounds(of, set);
}

/* Sweeps alone may settle contacts, but not joints, whose arms they leave as they were. */
static bool sweeps_settle(newton *of, const problem *set, progress *so_far, bool revises) {
    float left = sweep_rows(of, revises ? set->friction_h : 0, so_far->solves == 1 ? set->tolerance : 0);
    so_far->has_revised |= revises;
    return left < 5 * set->tolerance && of->system->joint_count == 0;
}

/* After a step that was taken, and tells whether the iteration has settled. Sweeps find the rows of a stack that has
 * just been built, all at once. But they also take up many that bear nothing, so after them only the worst are. */
static bool settles_after_step(newton *of, const problem *set, progress *so_far, step_report report, bool is_right) {
    bool revises = set->friction_h > 0 && !so_far->has_revised && has_wrong_friction(of);
    so_far->is_swept = revises || (!is_right && !so_far->has_swept);
    if (so_far->is_swept) {
        so_far->has_swept = true;
        return sweeps_settle(of, set, so_far, revises);
    }
    if (!is_right) {
        hold_violated_rows(of, 0.3f * report.violation);
    }
    return is_right && is_precise(of, set, report);
}

static outcome end_iteration(newton *of, const progress *so_far, outcome result) {
    if (result == UNSETTLED && so_far->least_violation < FAR) {
        return_to_best(of);
    } else if (so_far->is_swept) {
        memcpy(of->means, of->swept, of->system->body_count * sizeof(twist));
    }
    read_gauges(of, of->means);
    return result;
}

/* From the first guess in `means`, and the regimes that the rows are taken to be in. A step is taken only if it keeps
 * every impulse within its bounds, so an iteration that runs out can end on the one that left the least violation. A
 * row that should have pushed matters less than one that pulls, since the next substep takes it up. */
static outcome iterate(newton *of, const problem *set) {
    progress so_far = {.least_violation = FAR};
    while (so_far.solves + 2 * so_far.is_swept < set->most_solves) {
        linearise(of, set);
        if (so_far.solves == 0 && is_balanced(of, set) && has_right_regimes(of)) {
            keep_trial_impulses(of);
            return SETTLED;
        }
        step_report report = solve_once(of, &so_far);
        report.turn *= of->system->joint_count > 0 ? set->h : 0;
        bool is_blocked = report.excess > 3 * set->tolerance;
        if (is_blocked && so_far.solves < set->most_solves) {
            unblock(of, set, &so_far);
            so_far.is_swept = false;
            continue;
        }
        bool is_right = !is_blocked && report.violation <= 10 * set->tolerance;
        if (is_right && report.turn > set->most_turn) {
            return TURNS_TOO_FAR;
        }
        take_step(of);
        if (!is_blocked && so_far.least_violation > report.violation && (!is_right || so_far.least_violation < FAR)) {
            so_far.least_violation = report.violation;
            keep_as_best(of);
        }
        if (settles_after_step(of, set, &so_far, report, is_right)) {
            return end_iteration(of, &so_far, SETTLED);
        }
    }
    return end_iteration(of, &so_far, UNSETTLED);
}

/* Solves again for as long as joints break. `share` is what an impulse counts for towards that. */
static outcome iterate_and_break(newton *of, const problem *set, float share) {
    outcome result = iterate(of, set);
    for (int round = 0; result == SETTLED && of->can_break && break_weakest(of, share, round >= 3); round++) {
        result = iterate(of, set);
    }
    return result;
}

INLINE void read_rates(const newton_batch *batch, both velocities) {
    FOR_EACH_NEWTON_ROW (row, batch) {
        row->start_rate = rate_of(&row->j, velocities);
    }
}

/* Aims every row at the bodies as they stand before a substep of `h`, and reads its rate. */
static void measure_rates(newton *of, float h) {
    measure_couplings(of);
    FOR_EACH_JOINT_BATCH (batch, of) {
        both velocities = ends_of(of->velocities, &batch->base);
        joint_sweep now = instant_sweep(batch, velocities, h);
        aim_joints(batch, &now);
        read_rates(&batch->base, velocities);
        turn_dampers(of->tuning, batch, velocities);
    }
    FOR_EACH_CONTACT_BATCH (batch, of) {
        read_rates(&batch->base, ends_of(of->velocities, &batch->base));
    }
}

/* Leaves the row out of an impact or a correction. */
INLINE void leave_out(newton_row *row) {
    stop_row(row, splat_int(0), 0);
}

/* Before an impact or a correction, which know nothing of the substeps' geometric stiffness. */
INLINE void leave_out_all(newton *of) {
    of->factored = false;
    FOR_EACH_NEWTON_BATCH (batch, of) {
        batch->stiffening_a = batch->stiffening_b = ZERO;
        FOR_EACH_NEWTON_ROW (row, batch) {
            leave_out(row);
        }
    }
}

#endif
