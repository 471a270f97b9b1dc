/* Builds and solves (K + compliance) x = what each chosen row lacks. */
#ifndef TOPPLE_SOLVER_DIRECT_DIRECT_SOLVE_LANES_H
#define TOPPLE_SOLVER_DIRECT_DIRECT_SOLVE_LANES_H

#include "solver/direct/direct_rows_lanes.h"

/* What one of the bodies of `across` adds to the block, if `down` holds that body too. Every lane has the first's
 * shape. */
INLINE void couple_through(block *into, const direct_node *down, const direct_node *across, bool at_b) {
    const row_ends *ends = across->ends;
    uint32_t place = (at_b ? &ends->b : &ends->a)->at[0];
    wide mass = at_b ? ends->inverse_mass_b : ends->inverse_mass_a;
    wide inertia = at_b ? ends->inverse_inertia_b : ends->inverse_inertia_a;
    bool down_at_b = down->ends->b.at[0] == place;
    if (LANE(mass, 0) == 0 || (!down_at_b && down->ends->a.at[0] != place)) {
        return;
    }
    float sign = down_at_b == at_b ? 1 : -1;
    FOR_EACH_OF_THREE (i) {
        const direct_row *row = &down->rows[i];
        wide2 linear = wide_mul(row->axis, sign * mass);
        wide turn = sign * inertia * (down_at_b ? row->arm_b : row->arm_a);
        FOR_EACH_OF_THREE (j) {
            const direct_row *other = &across->rows[j];
            wide coupling = wide_dot(linear, other->axis) + turn * (at_b ? other->arm_b : other->arm_a);
            into->at[i][j] += pick(row->active & other->active, coupling, ZERO);
        }
    }
}

INLINE void fill_link(block *into, const direct_node *down, const direct_node *across) {
    FOR_EACH_OF_THREE (i) {
        into->at[i][0] = into->at[i][1] = into->at[i][2] = ZERO;
    }
    couple_through(into, down, across, false);
    couple_through(into, down, across, true);
}

/* A row that is out solves 1 * x = 0. */
INLINE void fill_diagonal(block_row *into, direct_node *node) {
    wide mass = node->ends->inverse_mass_a + node->ends->inverse_mass_b;
    FOR_EACH_OF_THREE (i) {
        direct_row *row = &node->rows[i];
        UNROLLED
        for (int j = 0; j <= i; j++) {
            const direct_row *other = &node->rows[j];
            wide coupling = mass * wide_dot(row->axis, other->axis) +
                            turn_coupling(node->ends, row->arm_a, row->arm_b, other->arm_a, other->arm_b);
            into->diagonal.at[i][j] = pick(row->active & other->active, coupling, ZERO);
        }
        row->factored_compliance = pick(row->active, row->compliance, ZERO);
        into->x[i] = pick(row->active, row->compliance, splat(1));
        into->diagonal.at[i][i] += into->x[i];
    }
}

static bool factor_is_current(const direct_system *system) {
    wide_mask changed = splat_int(0);
    for (const direct_node *node = system->nodes; system->factored && node < system->nodes + system->count; node++) {
        FOR_EACH_OF_THREE (i) {
            changed |= pick(node->rows[i].active, node->rows[i].compliance, ZERO) != node->rows[i].factored_compliance;
        }
    }
    return system->factored && !any_lane(changed);
}

static void factor(direct_system *system) {
    if (factor_is_current(system)) {
        return;
    }
    const block_matrix *matrix = &system->matrix;
    for (uint32_t i = 0; i < system->count; i++) {
        const sparse_node *entry = &matrix->pattern.nodes[i];
        fill_diagonal(&matrix->rows[i], &system->nodes[i]);
        for (uint32_t link = 0; link < entry->link_count; link++) {
            fill_link(&matrix->blocks[entry->first_block + link], &system->nodes[entry->links[link]],
                      &system->nodes[i]);
        }
    }
    cholesky_factor(matrix);
    system->factored = true;
}

INLINE push node_push(const direct_node *node, const wide impulses[3]) {
    const direct_row *rows = node->rows;
    return (push){{dot_of_three((wide[]){rows[0].axis.x, rows[1].axis.x, rows[2].axis.x}, impulses),
                   dot_of_three((wide[]){rows[0].axis.y, rows[1].axis.y, rows[2].axis.y}, impulses)},
                  dot_of_three((wide[]){rows[0].arm_a, rows[1].arm_a, rows[2].arm_a}, impulses),
                  dot_of_three((wide[]){rows[0].arm_b, rows[1].arm_b, rows[2].arm_b}, impulses)};
}

/* The share of the solution that keeps every row within its bounds, and the row that stops it there. */
typedef struct blocker {
    wide share;
    wide_int row; /* 3 * its node + its place there; or -1 */
} blocker;

INLINE void require_room(blocker *first, const direct_row *row, uint32_t name, wide room, wide use) {
    wide_mask blocks = row->active & (use * first->share > wide_max(room, ZERO));
    if (any_lane(blocks)) {
        first->share = pick(blocks, wide_max(room, ZERO) / use, first->share);
        first->row = pick_int(blocks, splat_int((int32_t)name), first->row);
    }
}

INLINE wide active_impulse(const direct_row *row) {
    return pick(row->active, row->impulse, ZERO);
}

static blocker first_blocker(const direct_system *system) {
    blocker first = {splat(1), splat_int(-1)};
    for (uint32_t i = 0; i < system->count; i++) {
        const direct_row *rows = system->nodes[i].rows;
        const wide *change = system->matrix.rows[i].x;
        FOR_EACH_OF_THREE (j) {
            wide room = pick(change[j] < 0, rows[j].impulse - rows[j].least, rows[j].most - rows[j].impulse);
            require_room(&first, &rows[j], 3 * i + (uint32_t)j, room, wide_abs(change[j]));
        }
        if (i >= system->joint_count) {
            const direct_row *sliding = &rows[FRICTION_ROW];
            wide grip = system->nodes[i].friction * (active_impulse(&rows[0]) + active_impulse(&rows[1]));
            wide gain = system->nodes[i].friction * (change[0] + change[1]);
            require_room(&first, sliding, 3 * i + FRICTION_ROW, grip - sliding->impulse, change[FRICTION_ROW] - gain);
            require_room(&first, sliding, 3 * i + FRICTION_ROW, grip + sliding->impulse, -change[FRICTION_ROW] - gain);
        }
    }
    return first;
}

INLINE void state_errors(const direct_system *system, bool biased) {
    for (uint32_t i = 0; i < system->count; i++) {
        both velocities = load_both(system->solver->velocities, system->nodes[i].ends);
        FOR_EACH_OF_THREE (j) {
            const direct_row *row = &system->nodes[i].rows[j];
            wide error = row_rate(row, velocities) + row->bias;
            error = biased ? error + row->compliance * row->impulse : pick(row->springy, ZERO, error);
            system->matrix.rows[i].x[j] = pick(row->active, -error, ZERO);
        }
    }
}

/* Takes the rigs in `unsolved` as far towards the solution as the bounds allow, and freezes the row that stops each.
 * Returns those that were stopped. */
static wide_mask solve_round(direct_system *system, bool biased, wide_mask unsolved) {
    factor(system);
    state_errors(system, biased);
    cholesky_solve(&system->matrix);
    blocker first = first_blocker(system);
    for (uint32_t i = 0; i < system->count; i++) {
        direct_node *node = &system->nodes[i];
        wide change[3];
        FOR_EACH_OF_THREE (j) {
            direct_row *row = &node->rows[j];
            change[j] = first.share * system->matrix.rows[i].x[j];
            row->impulse = pick(unsolved & row->active, row->impulse + change[j], row->impulse);
            row->active &= first.row != (int32_t)(3 * i) + j;
        }
        push_some(system->solver->velocities, node->ends, unsolved, node_push(node, change));
    }
    return unsolved & (first.row >= 0);
}

static void drop_bounded_rows(direct_system *system) {
    for (uint32_t i = 0; i < system->count; i++) {
        FOR_EACH_OF_THREE (j) {
            direct_row *row = &system->nodes[i].rows[j];
            row->active &= i < system->joint_count ? (row->least == -FAR) & (row->most == FAR) : splat_int(0);
        }
    }
}

/* Only the first blocker is frozen each round: freezing all that a full step would break makes energy. Rows with no
 * bound must get their whole impulse, so they have a last round to themselves. */
static void solve_velocities(direct_system *system, bool biased) {
    enum { ROUNDS = 2 };
    wide_mask unsolved = ALL_LANES;
    choose_rows(system, biased);
    for (int round = 0; round < ROUNDS && any_lane(unsolved); round++) {
        unsolved = solve_round(system, biased, unsolved);
    }
    if (system->joint_count > 0 && any_lane(unsolved)) {
        drop_bounded_rows(system);
        solve_round(system, biased, unsolved);
    }
    write_impulses(system);
}

/* Moves the bodies so that each firmly placed row is where it was expected to be. */
static void project_positions(direct_system *system) {
    choose_rows(system, false);
    factor(system);
    for (uint32_t i = 0; i < system->count; i++) {
        FOR_EACH_OF_THREE (j) {
            const direct_row *row = &system->nodes[i].rows[j];
            system->matrix.rows[i].x[j] =
                i < system->joint_count ? pick(row->placed, row->expected - system->joints[i].position.on[j], ZERO)
                                        : ZERO;
        }
    }
    cholesky_solve(&system->matrix);
    for (uint32_t i = 0; i < system->count; i++) {
        const direct_node *node = &system->nodes[i];
        push_both(system->solver->deltas, node->ends, system->dump, node_push(node, system->matrix.rows[i].x));
    }
}

#endif
