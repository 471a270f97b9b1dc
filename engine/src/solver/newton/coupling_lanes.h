/* Gears and pulleys, whose rows have up to four bodies. To the rest of the solve each is an ordinary joint on its
 * gauge, which stands for J x in every array by node, both along X and as an angle. So this only reads gauges from
 * their bodies, and spreads to those bodies what has been added to a gauge. */
#ifndef TOPPLE_SOLVER_NEWTON_COUPLING_LANES_H
#define TOPPLE_SOLVER_NEWTON_COUPLING_LANES_H

#include "solver/newton/state_lanes.h"

#define FOR_EACH_COUPLING(which, of) for (uint32_t which = 0; (which) < (of)->system->coupling_count; (which)++)

INLINE twist as_twist(body_motion of) {
    return (twist){of.linear.x, of.linear.y, of.turn, 0};
}

static void read_gauge(const newton *of, uint32_t which, twist *by_node) {
    float sum = 0;
    for (int end = 0; end < COUPLING_ENDS; end++) {
        sum += twist_dot(of->couplings[which].jacobian[end], by_node[of->system->couplings[which].nodes[end]]);
    }
    by_node[of->system->first_gauge + which] = (twist){sum, 0, sum, 0};
}

INLINE void read_gauges(const newton *of, twist *by_node) {
    FOR_EACH_COUPLING (which, of) {
        read_gauge(of, which, by_node);
    }
}

static void set_jacobian(const newton *of, uint32_t which, const body_motion parts[COUPLING_ENDS]) {
    const uint32_t *nodes = of->system->couplings[which].nodes;
    twist *whole = of->couplings[which].jacobian;
    for (int end = 0; end < COUPLING_ENDS; end++) {
        int first = 0;
        while (nodes[first] != nodes[end]) {
            first++;
        }
        whole[end] = (twist){0};
        whole[first] += as_twist(parts[end]);
    }
    float mobility = 0;
    for (int end = 0; end < COUPLING_ENDS; end++) {
        mobility += twist_dot(whole[end] * whole[end], of->inverse_masses[nodes[end]]);
    }
    of->inverse_masses[of->system->first_gauge + which] = (twist){mobility, 0, mobility, 0};
}

/* Aims it at the middle of a move at `means` for h, and returns it as that would leave it. */
static coupling aim_coupling(const newton *of, uint32_t which, float h) {
    const newton_coupling *place = &of->system->couplings[which];
    coupling_state *state = &of->couplings[which];
    coupling moved = state->start;
    body_motion moves[COUPLING_ENDS], parts[COUPLING_ENDS];
    for (int end = 0; end < COUPLING_ENDS; end++) {
        twist move = h * of->means[place->nodes[end]];
        moves[end] = (body_motion){{move[0], move[1]}, move[2]};
    }
    tpi_move_coupling(&moved, moves, parts);
    set_jacobian(of, which, parts);
    bool pulls = h > 0 && moved.legs[0].kind == LEG_REACHES;
    state->stiffening =
        pulls ? h / 2 * LANE(of->joints[place->link / LANES].rows[ROW_UPPER].impulse, place->link % LANES) : 0;
    return moved;
}

static void read_couplings(const newton *of) {
    FOR_EACH_COUPLING (which, of) {
        of->couplings[which].start =
            tpi_coupling_of(of->solver->step->world, of->system->joints[of->system->couplings[which].link]);
        aim_coupling(of, which, 0);
    }
}

/* A joint on a gauge has no arms. */
INLINE void place_gauges(const newton *of, joint_batch *batch) {
    for (uint32_t lane = 0; of->system->coupling_count > 0 && lane < LANES; lane++) {
        if (batch->base.b.at[lane] >= of->system->first_gauge) {
            joint_frame_lanes *frame = &batch->start;
            LANE(frame->arm_a.x, lane) = LANE(frame->arm_a.y, lane) = LANE(frame->apart.y, lane) = 0;
            LANE(frame->arm_b.x, lane) = LANE(frame->arm_b.y, lane) = 0;
            LANE(frame->apart.x, lane) = LANE(batch->angle, lane) =
                of->couplings[batch->base.b.at[lane] - of->system->first_gauge].start.value;
        }
    }
}

/* Before the joints are linearised. An impact, whose h is 0, keeps its Jacobians. */
INLINE void linearise_couplings(const newton *of, float h) {
    FOR_EACH_COUPLING (which, of) {
        if (h > 0) {
            aim_coupling(of, which, h);
        }
        read_gauge(of, which, of->means);
        of->residuals[of->system->first_gauge + which] = (twist){0};
    }
}

INLINE void spread_residuals(const newton *of) {
    FOR_EACH_COUPLING (which, of) {
        twist on_gauge = of->residuals[of->system->first_gauge + which];
        for (int end = 0; end < COUPLING_ENDS; end++) {
            twist part = (on_gauge[0] + on_gauge[2]) * of->couplings[which].jacobian[end];
            part[3] = fabsf(part[0]) + fabsf(part[1]) + fabsf(part[2]);
            of->residuals[of->system->couplings[which].nodes[end]] += part;
        }
    }
}

INLINE void add_outer_product(block *to, twist rows, twist columns) {
    for (int i = 0; i < 3; i++) {
        to->rows[i] += rows[i] * columns;
    }
}

/* As for a rod: a taut rope resists sideways motion, and the turning of its arm. */
static void stiffen_rope(const newton *of, const coupled_leg *rope, float stiffening, block *of_body) {
    vec2 axis = unit_or(rope->apart, (vec2){0, 0});
    float tension = stiffening * rope->factor;
    twist across = as_twist((body_motion){left_of(axis), dot(rope->arm_b, axis)});
    add_outer_product(of_body, tension / maxf(rope->travel, 0.05f * of->tuning->meter) * across, across);
    of_body->rows[2] += (twist){0, 0, 0, -tension * dot(rope->arm_b, axis)};
}

static void spread_weight(const newton *of, uint32_t which) {
    const newton_coupling *place = &of->system->couplings[which];
    const coupling_state *state = &of->couplings[which];
    pivot *pivots = of->matrix.pivots;
    const block *on_gauge = &pivots[of->system->first_gauge + which].whole;
    float weight = on_gauge->rows[0][0] + on_gauge->rows[2][2];
    for (int i = 0; i < COUPLING_ENDS; i++) {
        for (int j = 0; j < COUPLING_ENDS; j++) {
            block *to = i == j ? &pivots[place->nodes[i]].whole : &of->matrix.blocks[place->blocks[i][j]];
            add_outer_product(to, weight * state->jacobian[i], state->jacobian[j]);
        }
    }
    for (size_t side = 0; state->stiffening > 0 && side < LEG_COUNT; side++) {
        stiffen_rope(of, &state->start.legs[side], state->stiffening, &pivots[place->nodes[2 * side + 1]].whole);
    }
}

/* After a sweep has changed a gauge from what its bodies gave it. */
static void spread_sweep(const newton *of, uint32_t which, twist change) {
    float impulse = (change[0] + change[2]) * inverse_or_zero(of->inverse_masses[of->system->first_gauge + which][0]);
    for (int end = 0; end < COUPLING_ENDS; end++) {
        uint32_t node = of->system->couplings[which].nodes[end];
        of->swept[node] += impulse * of->inverse_masses[node] * of->couplings[which].jacobian[end];
    }
}

/* Before the joints are moved. */
INLINE void move_couplings(const newton *of, float h) {
    FOR_EACH_COUPLING (which, of) {
        of->couplings[which].start = aim_coupling(of, which, h);
        read_gauge(of, which, of->means);
    }
}

INLINE void measure_couplings(const newton *of) {
    FOR_EACH_COUPLING (which, of) {
        aim_coupling(of, which, 0);
        read_gauge(of, which, of->velocities);
    }
}

#endif
