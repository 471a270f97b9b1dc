/* Gears and pulleys in the soft passes, which take them only in a linkage that no factor could afford. Each is one row,
 * solved in order, whose Jacobian stays as it was when the step began. */
#include "solver/groups.h"

typedef struct coupling_row {
    coupling first, now;
    body_motion jacobian[COUPLING_ENDS];
    body_motion responses[COUPLING_ENDS]; /* M^-1 J^T */
    uint32_t slots[COUPLING_ENDS];
    float mass, impulse, total_impulse;
    bool only_pulls;
} coupling_row;

#define FOR_EACH_COUPLING_ROW(row, run)                                                                                \
    for (coupling_row *row = (run)->rows, *row##_end = row + (run)->count; row < row##_end; row++)

static body_motion motion_at(const quad *by_slot, uint32_t slot, float factor) {
    return (body_motion){{factor * by_slot[slot].x, factor * by_slot[slot].y}, factor * by_slot[slot].z};
}

static bool is_pushed(const solver *with, uint32_t slot) {
    return with->inverse_masses[slot].x > 0;
}

static void apply(const solver *with, const coupling_row *row, float impulse) {
    for (int end = 0; end < COUPLING_ENDS; end++) {
        if (is_pushed(with, row->slots[end])) {
            quad *velocity = &with->velocities[row->slots[end]];
            velocity->x += impulse * row->responses[end].linear.x;
            velocity->y += impulse * row->responses[end].linear.y;
            velocity->z += impulse * row->responses[end].turn;
        }
    }
}

static void find_mass(const solver *with, coupling_row *row) {
    float mobility = 0;
    for (int end = 0; end < COUPLING_ENDS; end++) {
        quad inverse = with->inverse_masses[row->slots[end]];
        row->responses[end] =
            (body_motion){mul(row->jacobian[end].linear, inverse.x), row->jacobian[end].turn * inverse.y};
        for (int other = 0; other < COUPLING_ENDS; other++) {
            mobility +=
                row->slots[other] == row->slots[end] ? motion_dot(row->jacobian[other], row->responses[end]) : 0;
        }
    }
    row->mass = inverse_or_zero(mobility);
}

static joint_loads *loads_of(const solver *with, uint32_t joint) {
    tp_world *world = with->step->world;
    return &world->joint_extras.records[world->joints.records[joint].extra].loads;
}

/* Where the Newton solve keeps it too. */
static float *kept_force(const solver *with, const coupling_row *row, uint32_t joint) {
    joint_axis axis = row->first.legs[1].kind == LEG_TURNS ? AXIS_TURN : AXIS_ALONG;
    return row->only_pulls ? &loads_of(with, joint)->upper : &with->joints[joint].forces[axis];
}

static void prepare(const row_run *run) {
    const solver *with = run->solver;
    const uint32_t *joint = run->items;
    FOR_EACH_COUPLING_ROW (row, run) {
        *row = (coupling_row){.first = tpi_coupling_of(with->step->world, *joint)};
        row->now = row->first;
        row->only_pulls = row->first.legs[0].kind == LEG_REACHES;
        tpi_move_coupling(&row->now, (body_motion[COUPLING_ENDS]){0}, row->jacobian);
        for (int end = 0; end < COUPLING_ENDS; end++) {
            row->slots[end] = with->slots[row->first.bodies[end]];
        }
        find_mass(with, row);
        row->impulse = with->tuning.h * *kept_force(with, row, *joint++);
        apply(with, row, row->impulse);
    }
}

static void solve(const solver *with, coupling_row *row, softness soft) {
    float rate = 0;
    for (int end = 0; end < COUPLING_ENDS; end++) {
        rate += motion_dot(row->jacobian[end], motion_at(with->velocities, row->slots[end], 1));
    }
    soft = row->only_pulls && row->now.value < 0 ? (softness){with->tuning.per_h, 0} : soft;
    float wanted = (row->impulse - row->mass * (rate + soft.bias_rate * row->now.value)) / (1 + soft.compliance);
    wanted = row->only_pulls ? minf(wanted, 0) : wanted;
    apply(with, row, wanted - row->impulse);
    row->impulse = wanted;
}

static void biased(const row_run *run) {
    FOR_EACH_COUPLING_ROW (row, run) {
        solve(run->solver, row, run->solver->tuning.joint);
    }
}

static void measure(const solver *with, coupling_row *row, float elapsed) {
    body_motion moves[COUPLING_ENDS], unused[COUPLING_ENDS];
    for (int end = 0; end < COUPLING_ENDS; end++) {
        uint32_t slot = row->slots[end];
        moves[end] =
            is_pushed(with, slot) ? motion_at(with->deltas, slot, 1) : motion_at(with->velocities, slot, elapsed);
    }
    row->now = row->first;
    tpi_move_coupling(&row->now, moves, unused);
}

static void relax(const row_run *run) {
    FOR_EACH_COUPLING_ROW (row, run) {
        if (run->pass->remeasure) {
            measure(run->solver, row, run->pass->elapsed);
        }
        solve(run->solver, row, (softness){0, 0});
        row->total_impulse += run->pass->last ? row->impulse : 0;
    }
}

static void store(const row_run *run) {
    const solver *with = run->solver;
    const uint32_t *joint = run->items;
    FOR_EACH_COUPLING_ROW (row, run) {
        joint_loads *loads = loads_of(with, *joint);
        float *kept = kept_force(with, row, *joint);
        float *reaction = row->first.legs[1].kind == LEG_TURNS ? &loads->torque : &loads->force.x;
        *kept += with->tuning.step_share * (row->impulse * with->tuning.per_h - *kept);
        *reaction += with->tuning.step_share * (row->total_impulse * with->tuning.per_dt - *reaction);
        tpi_keep_travels(with->step->world, *joint++, &row->now);
    }
}

const row_kernels tpi_coupling_kernels = {1, sizeof(coupling_row), {NULL, prepare, NULL, biased, relax, store}};
