/* Tension makes the links of a span vibrate against each other: hinged ones turn, and rods swing sideways. The midpoint
 * rule would keep that up for ever, and the span would never sleep. */
#ifndef TOPPLE_SOLVER_NEWTON_ZIGZAG_LANES_H
#define TOPPLE_SOLVER_NEWTON_ZIGZAG_LANES_H

#include "solver/newton/joint_geometry_lanes.h"

/* What a substep takes from a zigzag of frequency w. Its stiffening over its inertia is about (h w / 2)^2. */
INLINE wide zigzag_fading(const joint_batch *batch) {
    const float slow = 0.005f, fast = 0.2f, rate = 0.25f;
    const newton_row *across = &batch->rows[ROW_ACROSS];
    wide of_turn = wide_min(batch->base.stiffening_a * batch->inverse_inertias[0],
                            batch->base.stiffening_b * batch->inverse_inertias[1]);
    wide fastness = pick(batch->is_rod, across->weight * across->mobility, of_turn);
    return pick(batch->spans, rate * wide_clamp(fastness - slow, ZERO, splat(fast)), ZERO);
}

INLINE void add_calming(const newton *of, const joint_batch *batch, wide fading, uint32_t lanes) {
    const jacobian turn = {{ZERO, ZERO}, splat(1), splat(1)};
    jacobian j = pick_jacobian(batch->is_rod, batch->rows[ROW_ACROSS].j, turn);
    wide mobility =
        pick(batch->is_rod, batch->rows[ROW_ACROSS].mobility, batch->inverse_inertias[0] + batch->inverse_inertias[1]);
    wide impulse = -fading * rate_of(&j, ends_of(of->velocities, &batch->base)) * wide_inverse_or_zero(mobility);
    twist for_a[LANES], for_b[LANES];
    store_run(for_a, (wide4){impulse * j.axis.x, impulse * j.axis.y, impulse * j.arm_a, -fading});
    store_run(for_b, (wide4){impulse * j.axis.x, impulse * j.axis.y, impulse * j.arm_b, fading});
    FOR_EACH_SET_LANE (lane, lanes) {
        of->residuals[batch->base.a.at[lane]] -= for_a[lane];
        of->residuals[batch->base.b.at[lane]] += for_b[lane];
    }
}

/* At the end of a substep. The impulses are summed in `residuals`, so that each joint sees the same velocities at any
 * width. The spare part sums the fadings, or the hub of many rods could lose more than it has. */
static void calm_zigzags(newton *of) {
    bool any = false;
    FOR_EACH_JOINT_BATCH (batch, of) {
        wide fading = zigzag_fading(batch);
        uint32_t lanes = mask_bits(fading > 0) & first_lanes(batch->base.count);
        if (lanes != 0 && !any) {
            memset(of->residuals, 0, of->system->node_count * sizeof(twist));
            any = true;
        }
        if (lanes != 0) {
            add_calming(of, batch, fading, lanes);
        }
    }
    for (uint32_t node = 0; any && node < of->system->body_count; node++) {
        of->velocities[node] += of->inverse_masses[node] * of->residuals[node] / maxf(of->residuals[node][3], 1);
    }
}

#endif
