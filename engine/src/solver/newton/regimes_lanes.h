/* Which rows the next Newton step holds: those that would pass their bounds are let go, and those that are violated are
 * taken up. */
#ifndef TOPPLE_SOLVER_NEWTON_REGIMES_LANES_H
#define TOPPLE_SOLVER_NEWTON_REGIMES_LANES_H

#include "solver/newton/linear_lanes.h"

INLINE wide stepped_impulse(const newton_row *row) {
    return row->trial - row->weight * row->change;
}

/* The share of the way to its stepped impulse at which a held row meets a bound; 1 if it does not. */
INLINE wide blocking_share(const newton_row *row) {
    wide wanted = stepped_impulse(row);
    wide allowed = wide_clamp(wanted, row->least, row->most);
    return pick(row->held & (allowed != wanted), (allowed - row->impulse) / (wanted - row->impulse), splat(1));
}

/* The impulses go as far towards the step's as their bounds allow, which can only lower the energy. The rows that block
 * it are then taken to be at their bounds, and so are those that would within up to half of the rest of the way, or
 * `all` of them. A step that is blocked at once is being bent by rows that bear nothing, and says little of the others.
 */
static void release_blocked_rows(newton *of, bool all) {
    wide most_left = ZERO;
    FOR_EACH_NEWTON_BATCH (batch, of) {
        FOR_EACH_ROW_IN (row, batch, batch->bounded & batch->engaged) {
            most_left = wide_max(1 - blocking_share(row), most_left);
        }
    }
    float first = 1 - greatest_lane(most_left);
    float eagerness = all ? 1 : minf(0.02f + 5 * first, 0.5f);
    float last = minf(first + eagerness * (1 - first) + 1e-6f, 1);
    FOR_EACH_NEWTON_BATCH (batch, of) {
        FOR_EACH_ROW_IN (row, batch, batch->bounded & batch->engaged) {
            wide wanted = stepped_impulse(row);
            wide_mask released = blocking_share(row) < last;
            wide moved = pick(released, wanted, row->impulse + first * (wanted - row->impulse));
            row->impulse = pick(row->held, wide_clamp(moved, row->least, row->most), row->impulse);
            row->held &= wide_not(released);
        }
    }
}

/* By how much a row that is at a bound breaks its law at `trial`, as a speed. `wrong` is what its impulse lacks. */
INLINE wide violation_of(const newton_row *row, wide trial, wide wrong) {
    wide overrun = pick(row->held | (row->weight == 0), ZERO, wide_abs(trial - row->impulse) / row->weight);
    return wide_min(overrun, wrong * row->mobility) * row->arm;
}

/* What the Newton step would do. The first two are velocities. */
typedef struct step_report {
    float excess;      /* the most that a held row's impulse passes its bound by, times its mobility */
    float violation;   /* the most that any other row's law is broken by */
    float turn, shift; /* the most that it changes a spin, and a velocity */
} step_report;

typedef struct wide_report {
    wide excess, violation, turn;
} wide_report;

INLINE void examine_batch(const newton *of, const newton_batch *batch, wide_report *report) {
    both changes = ends_of(of->changes, batch);
    FOR_EACH_ROW_IN (row, batch, batch->elastic & ~batch->bounded) {
        row->change = rate_of(&row->j, changes);
    }
    FOR_EACH_ROW_IN (row, batch, batch->bounded) {
        row->change = rate_of(&row->j, changes);
        wide trial = stepped_impulse(row);
        wide wrong = wide_abs(wide_clamp(trial, row->least, row->most) - assumed_impulse(row, trial));
        if (any_lane(wrong > 0)) {
            report->excess = wide_max(pick(row->held, wrong * row->mobility * row->arm, ZERO), report->excess);
            report->violation = wide_max(violation_of(row, trial, wrong), report->violation);
        }
    }
    if (batch->has_rods) {
        report->turn = wide_max(wide_abs(batch->rows[ROW_ACROSS].change) * batch->per_length, report->turn);
    }
}

static step_report examine_step(const newton *of) {
    wide_report found = {ZERO, ZERO, ZERO};
    FOR_EACH_NEWTON_BATCH (batch, of) {
        examine_batch(of, batch, &found);
    }
    twist largest = {0};
    FOR_EACH_BODY (node, of) {
        largest = larger_sizes(largest, of->changes[node]);
    }
    return (step_report){greatest_lane(found.excess), greatest_lane(found.violation),
                         maxf(greatest_lane(found.turn), largest[2]), largest[0] + largest[1]};
}

/* After a step that was taken. */
static void hold_violated_rows(newton *of, float least) {
    FOR_EACH_NEWTON_BATCH (batch, of) {
        FOR_EACH_ROW_IN (row, batch, batch->bounded) {
            wide trial = stepped_impulse(row);
            row->held |=
                violation_of(row, trial, wide_abs(wide_clamp(trial, row->least, row->most) - row->impulse)) > least;
        }
    }
}

static void keep_as_best(newton *of) {
    memcpy(of->best, of->means, of->system->body_count * sizeof(twist));
    FOR_EACH_NEWTON_BATCH (batch, of) {
        FOR_EACH_NEWTON_ROW (row, batch) {
            row->best_impulse = row->impulse;
        }
    }
}

static void return_to_best(newton *of) {
    memcpy(of->means, of->best, of->system->body_count * sizeof(twist));
    FOR_EACH_NEWTON_BATCH (batch, of) {
        FOR_EACH_NEWTON_ROW (row, batch) {
            row->impulse = row->best_impulse;
        }
    }
}

/* With only unbounded rows held, no step can be blocked. */
static void freeze_bounded_rows(newton *of) {
    FOR_EACH_NEWTON_BATCH (batch, of) {
        FOR_EACH_ROW_IN (row, batch, batch->one_sided | batch->driven) {
            row->held = splat_int(0);
        }
    }
}

#endif
