/* Projected Gauss-Seidel over a system's rows. A Newton step finds what one row does to far ones, but it must be told
 * which rows are within their bounds. Sweeps find that, since they weigh each row against its own two bodies. The two
 * take turns, as in Morales, Nocedal and Smelyanskiy (2008). */
#ifndef TOPPLE_SOLVER_NEWTON_SWEEP_LANES_H
#define TOPPLE_SOLVER_NEWTON_SWEEP_LANES_H

#include "solver/newton/contacts_lanes.h"
#include "solver/newton/linear_lanes.h"

INLINE void begin_sweeps(const newton *of, const newton_batch *batch) {
    both inverses = ends_of(of->inverse_masses, batch);
    FOR_EACH_NEWTON_ROW (row, batch) {
        wide gain = 1 / (1 + 0.5f * row->weight * coupling_of(&row->j, &row->j, inverses));
        row->kept = 1 - gain;
        row->slope = gain * row->weight;
        row->push = gain * row->load + row->slope * row->target;
    }
}

/* One constraint's two bodies. */
typedef struct sweep_ends {
    twist a, b, inverse_a, inverse_b;
    float worst; /* change in a row's rate */
} sweep_ends;

INLINE void sweep_row(sweep_ends *ends, newton_row *row, uint32_t lane) {
    twist on_a = {LANE(row->j.axis.x, lane), LANE(row->j.axis.y, lane), LANE(row->j.arm_a, lane), 0};
    twist on_b = {LANE(row->j.axis.x, lane), LANE(row->j.axis.y, lane), LANE(row->j.arm_b, lane), 0};
    twist rates = on_b * ends->b - on_a * ends->a;
    float old = LANE(row->impulse, lane);
    float wanted =
        LANE(row->kept, lane) * old + LANE(row->push, lane) - LANE(row->slope, lane) * (rates[0] + rates[1] + rates[2]);
    float change = (LANE(row->impulse, lane) = clampf(wanted, LANE(row->least, lane), LANE(row->most, lane))) - old;
    ends->a -= change * (ends->inverse_a * on_a);
    ends->b += change * (ends->inverse_b * on_b);
    ends->worst = maxf(fabsf(change) * LANE(row->mobility, lane) * LANE(row->arm, lane), ends->worst);
}

INLINE sweep_ends load_sweep_ends(const newton *of, const newton_batch *batch, uint32_t lane) {
    uint32_t a = batch->a.at[lane], b = batch->b.at[lane];
    return (sweep_ends){of->swept[a], of->swept[b], 0.5f * of->inverse_masses[a], 0.5f * of->inverse_masses[b], 0};
}

INLINE float store_sweep_ends(const newton *of, const newton_batch *batch, uint32_t lane, const sweep_ends *ends) {
    of->swept[batch->a.at[lane]] = ends->a;
    of->swept[batch->b.at[lane]] = ends->b;
    return ends->worst;
}

INLINE float sweep_joint(const newton *of, uint32_t index) {
    const newton_batch *batch = &of->joints[index / LANES].base;
    uint32_t lane = index % LANES;
    sweep_ends ends = load_sweep_ends(of, batch, lane);
    FOR_EACH_NEWTON_ROW (row, batch) {
        if (LANE(row->weight, lane) > 0) {
            sweep_row(&ends, row, lane);
        }
    }
    return store_sweep_ends(of, batch, lane, &ends);
}

static float sweep_joint_or_coupling(const newton *of, uint32_t index) {
    uint32_t b = of->system->links[index].b, first_gauge = of->system->first_gauge;
    if (b < first_gauge) {
        return sweep_joint(of, index);
    }
    read_gauge(of, b - first_gauge, of->swept);
    twist before = of->swept[b];
    float worst = sweep_joint(of, index);
    spread_sweep(of, b - first_gauge, of->swept[b] - before);
    return worst;
}

INLINE float sweep_contact(const newton *of, uint32_t index, bool revises_friction) {
    contact_batch *batch = &of->contacts[index / LANES];
    uint32_t lane = index % LANES;
    newton_row *sliding = &batch->rows[ROW_FRICTION];
    sweep_ends ends = load_sweep_ends(of, &batch->base, lane);
    sweep_row(&ends, &batch->rows[0], lane);
    if (LANE(batch->rows[1].weight, lane) > 0) {
        sweep_row(&ends, &batch->rows[1], lane);
    }
    if (revises_friction) {
        LANE(sliding->most, lane) =
            LANE(batch->friction, lane) * (LANE(batch->rows[0].impulse, lane) + LANE(batch->rows[1].impulse, lane));
        LANE(sliding->least, lane) = -LANE(sliding->most, lane);
    }
    if (LANE(sliding->most, lane) > 0 || LANE(sliding->impulse, lane) != 0) {
        sweep_row(&ends, sliding, lane);
    }
    if ((batch->base.driven >> ROW_ROLLING) && LANE(batch->rows[ROW_ROLLING].weight, lane) > 0) {
        sweep_row(&ends, &batch->rows[ROW_ROLLING], lane);
    }
    return store_sweep_ends(of, &batch->base, lane, &ends);
}

static float sweep_once(const newton *of, bool backwards, bool revises_friction) {
    uint32_t joints = of->system->joint_count, contacts = of->system->contact_count;
    float worst = 0;
    for (uint32_t i = 0; i < contacts; i++) {
        worst = maxf(sweep_contact(of, backwards ? contacts - 1 - i : i, revises_friction), worst);
    }
    if (of->system->coupling_count > 0) {
        for (uint32_t i = 0; i < joints; i++) {
            worst = maxf(sweep_joint_or_coupling(of, backwards ? joints - 1 - i : i), worst);
        }
        return worst;
    }
    for (uint32_t i = 0; i < joints; i++) {
        worst = maxf(sweep_joint(of, backwards ? joints - 1 - i : i), worst);
    }
    return worst;
}

/* Spare lanes must go on repeating the last constraint. */
static void copy_to_spare_lanes(const newton_batch *batch) {
    FOR_EACH_NEWTON_ROW (row, batch) {
        for (uint32_t lane = batch->count; lane < LANES; lane++) {
            LANE(row->impulse, lane) = LANE(row->impulse, batch->count - 1);
            LANE(row->least, lane) = LANE(row->least, batch->count - 1);
            LANE(row->most, lane) = LANE(row->most, batch->count - 1);
        }
    }
}

/* A row that is idle but within `reach` of pushing is taken to push. One Newton step can let many rows go, but would
 * find those of a stack that has just been built one at a time. */
INLINE void read_regimes(const newton *of, const newton_batch *batch, float reach) {
    copy_to_spare_lanes(batch);
    FOR_EACH_ROW_IN (row, batch, batch->elastic | batch->driven) {
        row->held = (row->impulse > row->least) & (row->impulse < row->most);
    }
    both swept = ends_of(of->swept, batch);
    FOR_EACH_ROW_IN (row, batch, batch->one_sided) {
        wide_mask is_near = wide_not(row->held) & (rate_of(&row->j, swept) - row->target < reach) & (splat(reach) > 0);
        row->held = ((row->impulse > row->least) | is_near) & (row->least < row->most);
    }
}

/* While its bound is being found, friction is swept as if it were rigid. */
INLINE void free_friction(contact_batch *batch) {
    newton_row *row = &batch->rows[ROW_FRICTION];
    row->kept = splat(1);
    row->slope = 2 * wide_inverse_or_zero(row->mobility);
    row->push = row->slope * row->target;
}

/* Begins at `means`, and leaves `swept`, and each row's impulse and regime. `friction_h` is 0, or
 * else friction's bounds follow the normal impulses. Returns the most that the last sweep changed a rate. */
static float sweep_rows(newton *of, float friction_h, float reach) {
    for (uint32_t node = 0; node < of->system->node_count; node++) {
        of->swept[node] = of->means[node];
    }
    FOR_EACH_NEWTON_BATCH (batch, of) {
        begin_sweeps(of, batch);
    }
    for (contact_batch *batch = of->contacts; friction_h > 0 && batch < of->contacts_end; batch++) {
        free_friction(batch);
    }
    enum { MOST_SWEEPS = 4 };
    float worst = FAR;
    for (int i = 0; i < MOST_SWEEPS && worst > of->tuning->tiny_speed / 4; i++) {
        worst = sweep_once(of, i % 2, friction_h > 0);
    }
    FOR_EACH_NEWTON_BATCH (batch, of) {
        read_regimes(of, batch, reach);
    }
    for (contact_batch *batch = of->contacts; friction_h > 0 && batch < of->contacts_end; batch++) {
        newton_row *row = &batch->rows[ROW_FRICTION];
        row->weight = friction_weight(of->tuning, row, row->most, 1 / friction_h);
        row->load = row->impulse;
    }
    return worst;
}

#endif
