/* What a Newton step does when it would take held rows past their bounds. */
#ifndef TOPPLE_SOLVER_NEWTON_BLOCKING_LANES_H
#define TOPPLE_SOLVER_NEWTON_BLOCKING_LANES_H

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
 * it, and those that would within `eagerness` of the rest of the way, are then taken to be at their bounds. */
static void release_blocked_rows(newton *of, float eagerness) {
    wide most_left = ZERO;
    FOR_EACH_NEWTON_BATCH (batch, of) {
        FOR_EACH_ROW_IN (row, batch, batch->bounded & batch->engaged) {
            most_left = wide_max(1 - blocking_share(row), most_left);
        }
    }
    float first = 1 - greatest_lane(most_left);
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

/* With only unbounded rows held, no step can be blocked. */
static void freeze_bounded_rows(newton *of) {
    FOR_EACH_NEWTON_BATCH (batch, of) {
        FOR_EACH_ROW_IN (row, batch, batch->one_sided | batch->driven) {
            row->held = splat_int(0);
        }
    }
}

#endif
