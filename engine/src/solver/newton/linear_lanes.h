/* The linear system of one iteration: (2 M + J^T W J + geometric stiffness) change = residual, where W holds the
 * weights of the rows that are within their bounds. Batches add to it in the order of their constraints, whatever their
 * width. */
#ifndef TOPPLE_SOLVER_NEWTON_LINEAR_LANES_H
#define TOPPLE_SOLVER_NEWTON_LINEAR_LANES_H

#include "solver/newton/coupling_lanes.h"

INLINE wide assumed_impulse(const newton_row *row, wide trial) {
    return pick(row->held, trial, row->impulse);
}

/* Adds the batch's impulses at the iterate to the residuals. Tells whether the factor still has its weights. */
INLINE bool add_residuals(const newton *of, newton_batch *batch, both means) {
    wide4 on_a = {ZERO, ZERO, ZERO, ZERO};
    wide4 on_b = on_a;
    wide_mask stale = splat_int(0);
    batch->engaged = 0;
    FOR_EACH_NEWTON_ROW (row, batch) {
        batch->engaged |= (uint32_t)any_lane(row->held) << (row - batch->rows);
        row->trial = row->load - row->weight * (rate_of(&row->j, means) - row->target);
        wide impulse = assumed_impulse(row, row->trial);
        on_b = (wide4){on_b.x + impulse * row->j.axis.x, on_b.y + impulse * row->j.axis.y,
                       on_b.z + impulse * row->j.arm_b, on_b.w + wide_abs(impulse)};
        on_a.z -= impulse * row->j.arm_a;
        stale |= pick(row->held, row->weight, ZERO) != row->factored_weight;
    }
    twist for_a[LANES], for_b[LANES];
    store_run(for_a, (wide4){-on_b.x, -on_b.y, on_a.z, on_b.w});
    store_run(for_b, on_b);
    for (uint32_t lane = 0; lane < batch->count; lane++) {
        of->residuals[batch->a.at[lane]] += for_a[lane];
        of->residuals[batch->b.at[lane]] += for_b[lane];
    }
    return !any_lane(stale);
}

/* J^T W J of a batch. Each name is two of: x, y, a's arm and b's arm. */
typedef struct products {
    wide xx, xy, yy, xa, ya, xb, yb, aa, ab, bb;
} products;

INLINE products sum_products(const newton_batch *batch) {
    products sum = {0};
    FOR_EACH_ROW_IN (row, batch, batch->bounded & ~batch->engaged) {
        row->factored_weight = ZERO;
    }
    FOR_EACH_ROW_IN (row, batch, batch->engaged | (batch->elastic & ~batch->bounded)) {
        const jacobian *j = &row->j;
        wide weight = row->factored_weight = pick(row->held, row->weight, ZERO);
        wide x = weight * j->axis.x, y = weight * j->axis.y, a = weight * j->arm_a;
        sum.xx += x * j->axis.x, sum.xy += x * j->axis.y, sum.yy += y * j->axis.y;
        sum.xa += x * j->arm_a, sum.ya += y * j->arm_a, sum.xb += x * j->arm_b, sum.yb += y * j->arm_b;
        sum.aa += a * j->arm_a, sum.ab += a * j->arm_b, sum.bb += weight * j->arm_b * j->arm_b;
    }
    return sum;
}

/* The spare part of a pivot's last row sums its geometric stiffness. */
INLINE void add_blocks(const newton *of, const newton_batch *batch) {
    products sum = sum_products(batch);
    wide_mask a_first = indices_as_lanes(&batch->a) < indices_as_lanes(&batch->b);
    twist of_a[3][LANES], of_b[3][LANES], between[LANES];
    store_run(of_a[0], (wide4){sum.xx, sum.xy, sum.xa, ZERO});
    store_run(of_a[1], (wide4){sum.xy, sum.yy, sum.ya, ZERO});
    store_run(of_a[2], (wide4){sum.xa, sum.ya, sum.aa, batch->stiffening_a});
    store_run(of_b[0], (wide4){sum.xx, sum.xy, sum.xb, ZERO});
    store_run(of_b[1], (wide4){sum.xy, sum.yy, sum.yb, ZERO});
    store_run(of_b[2], (wide4){sum.xb, sum.yb, sum.bb, batch->stiffening_b});
    store_run(between, (wide4){pick(a_first, sum.xa, sum.xb), pick(a_first, sum.ya, sum.yb), sum.ab, ZERO});
    pivot *pivots = of->matrix.pivots;
    block *blocks = of->matrix.blocks;
    for (uint32_t lane = 0; lane < batch->count; lane++) {
        uint32_t a = batch->a.at[lane], b = batch->b.at[lane];
        block *off = &blocks[batch->blocks.at[lane]];
        UNROLLED
        for (int i = 0; i < 3; i++) {
            pivots[a].whole.rows[i] += of_a[i][lane];
            pivots[b].whole.rows[i] += of_b[i][lane];
            off->rows[i] -= i == 2 ? between[lane] : (a < b ? of_b : of_a)[i][lane];
        }
    }
}

/* The factor of an infinite mass is exactly zero. */
INLINE void lock_pivot(block *whole, twist inverse_mass) {
    whole->rows[0] += (twist){inverse_mass[0] == 0 ? INFINITY : 0, 0, 0, 0};
    whole->rows[1] += (twist){0, inverse_mass[1] == 0 ? INFINITY : 0, 0, 0};
}

/* A push may take away half of a body's own inertia, and no more, so the matrix stays positive definite. */
static void assemble(newton *of) {
    const newton_system *system = of->system;
    pivot *pivots = of->matrix.pivots;
    memset(of->matrix.blocks, 0, (system->block_count + 1) * sizeof(block));
    for (uint32_t node = 0; node < system->node_count; node++) {
        twist twice = 2 * of->masses[node];
        pivots[node].whole =
            (block){{twice * (twist){1, 0, 0, 0}, twice * (twist){0, 1, 0, 0}, twice * (twist){0, 0, 1, 0}}};
    }
    FOR_EACH_NEWTON_BATCH (batch, of) {
        add_blocks(of, batch);
    }
    FOR_EACH_COUPLING (which, of) {
        spread_weight(of, which);
    }
    for (uint32_t node = 0; system->joint_count > 0 && node < system->body_count; node++) {
        twist last = pivots[node].whole.rows[2];
        pivots[node].whole.rows[2] = (twist){last[0], last[1], last[2] + maxf(last[3], -of->masses[node][2]), 0};
    }
    for (uint32_t node = 0; system->has_locks && node < system->body_count; node++) {
        lock_pivot(&pivots[node].whole, of->inverse_masses[node]);
    }
}

#endif
