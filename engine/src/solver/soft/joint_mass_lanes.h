/* The effective masses of a batch of general joints. */
#ifndef TOPPLE_SOLVER_SOFT_JOINT_MASS_LANES_H
#define TOPPLE_SOLVER_SOFT_JOINT_MASS_LANES_H

#include "solver/soft/joint_lanes.h"

/* K's entries off the diagonal. */
typedef struct couplings {
    wide along_across, along_turn, across_turn;
} couplings;

INLINE couplings joint_couplings(const joint_row *row) {
    const row_ends *ends = &row->ends;
    const wide *a = row->arms_a;
    const wide *b = row->arms_b;
    return (couplings){turn_coupling(ends, a[0], b[0], a[1], b[1]),
                       ends->inverse_inertia_a * a[0] + ends->inverse_inertia_b * b[0],
                       ends->inverse_inertia_a * a[1] + ends->inverse_inertia_b * b[1]};
}

INLINE axes times_k(const joint_row *row, couplings off, axes x) {
    return (axes){{row->k.on[0] * x.on[0] + off.along_across * x.on[1] + off.along_turn * x.on[2],
                   off.along_across * x.on[0] + row->k.on[1] * x.on[1] + off.across_turn * x.on[2],
                   off.along_turn * x.on[0] + off.across_turn * x.on[1] + row->k.on[2] * x.on[2]}};
}

/* The impulses on the locked axes that change their speeds by `speeds`. */
INLINE axes solve_locked(const joint_row *row, axes speeds) {
    const wide *factor = row->lower_factor;
    wide across = speeds.on[1] - factor[0] * speeds.on[0];
    wide turn = (speeds.on[2] - factor[1] * speeds.on[0] - factor[2] * across) * row->per_pivot.on[2];
    across = across * row->per_pivot.on[1] - factor[2] * turn;
    return (axes){{speeds.on[0] * row->per_pivot.on[0] - factor[0] * across - factor[1] * turn, across, turn}};
}

/* Only rounding can leave a pivot this far below its diagonal. */
INLINE wide invert_pivot(wide diagonal, wide eliminated) {
    return wide_inverse_or_zero(wide_max(diagonal - eliminated, 1e-6f * diagonal));
}

INLINE wide locked_pivot(const joint_row *row, joint_axis axis, wide eliminated) {
    return pick(row->locked[axis], invert_pivot(row->k.on[axis] + row->lock.compliance, eliminated), ZERO);
}

INLINE void update_free_axis_mass(const joint_row *row, couplings off, free_axis *which) {
    axes unit = {{pick(which->turns, ZERO, splat(1)), ZERO, pick(which->turns, splat(1), ZERO)}};
    axes held = solve_locked(row, times_k(row, off, unit));
    for (int i = 0; row->any_gives && i < AXIS_COUNT; i++) {
        held.on[i] = pick(row->gives, ZERO, held.on[i]);
    }
    which->direction = (axes){{unit.on[0] - held.on[0], -held.on[1], unit.on[2] - held.on[2]}};
    axes speeds = times_k(row, off, which->direction);
    which->speeds_along = speeds.on[AXIS_ALONG];
    which->speeds_turn = speeds.on[AXIS_TURN];
    which->mass = wide_inverse_or_zero(wide_max(on_free_axis(which, &speeds), 1e-6f * on_free_axis(which, &row->k)));
}

INLINE void update_joint_mass(joint_row *row) {
    const row_ends *ends = &row->ends;
    for (int i = 0; i < 2; i++) {
        row->k.on[i] = ends->inverse_mass_a + ends->inverse_mass_b +
                       turn_coupling(ends, row->arms_a[i], row->arms_b[i], row->arms_a[i], row->arms_b[i]);
    }
    row->k.on[AXIS_TURN] = ends->inverse_inertia_a + ends->inverse_inertia_b;
    couplings off = joint_couplings(row);
    wide *factor = row->lower_factor;
    row->per_pivot.on[0] = locked_pivot(row, AXIS_ALONG, ZERO);
    factor[0] = off.along_across * row->per_pivot.on[0];
    factor[1] = off.along_turn * row->per_pivot.on[0];
    row->per_pivot.on[1] = locked_pivot(row, AXIS_ACROSS, factor[0] * off.along_across);
    wide across_turn = off.across_turn - factor[0] * off.along_turn;
    factor[2] = across_turn * row->per_pivot.on[1];
    row->per_pivot.on[2] = locked_pivot(row, AXIS_TURN, factor[1] * off.along_turn + factor[2] * across_turn);
    update_free_axis_mass(row, off, &row->travel);
    if (row->drives_travel) {
        row->driven = row->travel;
    } else {
        update_free_axis_mass(row, off, &row->driven);
    }
}

#endif
