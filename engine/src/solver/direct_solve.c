/* Builds and solves (K + compliance) x = what each chosen row lacks. */
#include "solver/direct_system.h"

static float triple_sum(triple of) {
    return of[0] + of[1] + of[2];
}

/* What one of `column`'s bodies adds to the block, if `row` holds that body too. */
static void couple_through(block *into, const direct_node *row, const direct_node *column, bool at_b, quad mass) {
    uint32_t slot = at_b ? column->b : column->a;
    if (mass.x == 0 || (row->a != slot && row->b != slot)) {
        return;
    }
    triple sign = (row->b == slot) == at_b ? row->active : -row->active;
    triple x = sign * mass.x * row->axis_x;
    triple y = sign * mass.x * row->axis_y;
    triple turn = sign * mass.y * (row->b == slot ? row->arm_b : row->arm_a);
    triple arm = at_b ? column->arm_b : column->arm_a;
    UNROLLED
    for (int i = 0; i < 3; i++) {
        into->columns[i] += column->active[i] * (x * column->axis_x[i] + y * column->axis_y[i] + turn * arm[i]);
    }
}

static block coupling(const direct_node *row, const direct_node *column, const quad *masses) {
    block sum = {0};
    couple_through(&sum, row, column, false, masses[column->a]);
    couple_through(&sum, row, column, true, masses[column->b]);
    return sum;
}

static bool factor_is_current(const direct_system *system) {
    bool current = system->factored;
    for (const direct_node *node = system->nodes; current && node < system->nodes + system->matrix.count; node++) {
        triple change = node->active * node->compliance - node->factored_compliance;
        current = change[0] == 0 && change[1] == 0 && change[2] == 0;
    }
    return current;
}

static void factor(direct_system *system) {
    if (factor_is_current(system)) {
        return;
    }
    const quad *masses = system->solver->masses;
    sparse *matrix = &system->matrix;
    for (uint32_t i = 0; i < matrix->count; i++) {
        direct_node *node = &system->nodes[i];
        sparse_node *entry = &matrix->nodes[i];
        node->factored_compliance = node->active * node->compliance;
        entry->x = node->factored_compliance + (1 - node->active); /* a row that is out solves 1 * x = 0 */
        entry->diagonal = coupling(node, node, masses);
        UNROLLED
        for (int row = 0; row < 3; row++) {
            entry->diagonal.columns[row][row] += entry->x[row];
        }
        for (uint32_t link = 0; link < entry->link_count; link++) {
            matrix->blocks[entry->first_block + link] = coupling(&system->nodes[entry->links[link]], node, masses);
        }
    }
    sparse_factor(matrix);
    system->factored = true;
}

triple node_rates(const direct_node *node, const quad *by_slot) {
    quad a = by_slot[node->a];
    quad b = by_slot[node->b];
    return node->axis_x * (b.x - a.x) + node->axis_y * (b.y - a.y) + (node->arm_b * b.z - node->arm_a * a.z);
}

static void push_slot(quad *value, quad mass, vec2 linear, float turn) {
    if (mass.x > 0) {
        value->x += mass.x * linear.x;
        value->y += mass.x * linear.y;
        value->z += mass.y * turn;
    }
}

static void push_node(const direct_node *node, const quad *masses, quad *by_slot, triple impulse) {
    vec2 linear = {triple_sum(node->axis_x * impulse), triple_sum(node->axis_y * impulse)};
    push_slot(&by_slot[node->a], masses[node->a], negate(linear), -triple_sum(node->arm_a * impulse));
    push_slot(&by_slot[node->b], masses[node->b], linear, triple_sum(node->arm_b * impulse));
}

static triple impulses_of(const direct_node *node) {
    triple held = {0};
    UNROLLED
    for (int row = 0; row < 3; row++) {
        held[row] = node->active[row] > 0 ? *node->impulses[row] : 0;
    }
    return held;
}

/* The share of the solution that keeps every row within its bounds, and the row that stops it there. */
typedef struct blocker {
    float share;
    direct_node *node;
    int row;
} blocker;

static void require_room(blocker *first, direct_node *node, int row, float room, float use) {
    if (use * first->share > maxf(room, 0) && node->active[row] > 0) {
        *first = (blocker){maxf(room, 0) / use, node, row};
    }
}

static blocker first_blocker(const direct_system *system) {
    blocker first = {.share = 1};
    for (uint32_t i = 0; i < system->matrix.count; i++) {
        direct_node *node = &system->nodes[i];
        triple change = system->matrix.nodes[i].x;
        triple held = impulses_of(node);
        UNROLLED
        for (int row = 0; row < 3; row++) {
            float room = change[row] < 0 ? held[row] - node->least[row] : node->most[row] - held[row];
            require_room(&first, node, row, room, fabsf(change[row]));
        }
        if (i >= system->joint_count) {
            float grip = node->friction * (held[0] + held[1]);
            float gain = node->friction * (change[0] + change[1]);
            require_room(&first, node, FRICTION_ROW, grip - held[FRICTION_ROW], change[FRICTION_ROW] - gain);
            require_room(&first, node, FRICTION_ROW, grip + held[FRICTION_ROW], -change[FRICTION_ROW] - gain);
        }
    }
    return first;
}

/* Goes as far towards the solution as the bounds allow. */
static blocker solve_round(direct_system *system, bool biased) {
    const solver *with = system->solver;
    factor(system);
    for (uint32_t i = 0; i < system->matrix.count; i++) {
        const direct_node *node = &system->nodes[i];
        triple error = node_rates(node, with->velocities) + node->bias;
        error = biased ? error + node->compliance * impulses_of(node) : error * (1 - node->springy);
        system->matrix.nodes[i].x = -node->active * error;
    }
    sparse_solve(&system->matrix);
    blocker first = first_blocker(system);
    for (uint32_t i = 0; i < system->matrix.count; i++) {
        const direct_node *node = &system->nodes[i];
        triple change = first.share * system->matrix.nodes[i].x;
        push_node(node, with->masses, with->velocities, change);
        UNROLLED
        for (int row = 0; row < 3; row++) {
            if (node->active[row] > 0) {
                *node->impulses[row] += change[row];
            }
        }
    }
    return first;
}

static void drop_bounded_rows(direct_system *system) {
    for (uint32_t i = 0; i < system->matrix.count; i++) {
        direct_node *node = &system->nodes[i];
        for (int row = 0; row < 3; row++) {
            bool unbounded = i < system->joint_count && node->least[row] == -FAR && node->most[row] == FAR;
            node->active[row] = unbounded ? node->active[row] : 0;
        }
    }
}

/* Only the first blocker is frozen each round: freezing all that a full step would break makes energy. Rows with no
 * bound must get their whole impulse, so they have a last round to themselves. */
void solve_velocities(direct_system *system, bool biased) {
    enum { ROUNDS = 2 };
    choose_rows(system, biased);
    for (int round = 0; round < ROUNDS; round++) {
        blocker first = solve_round(system, biased);
        if (first.node == NULL) {
            return;
        }
        first.node->active[first.row] = 0;
    }
    if (system->joint_count > 0) {
        drop_bounded_rows(system);
        solve_round(system, biased);
    }
}

void project_positions(direct_system *system) {
    choose_rows(system, false);
    factor(system);
    for (uint32_t i = 0; i < system->matrix.count; i++) {
        system->matrix.nodes[i].x = (triple){0};
    }
    for (uint32_t i = 0; i < system->joint_count; i++) {
        const direct_node *node = &system->nodes[i];
        const wide *position = system->joints[i].position.on;
        system->matrix.nodes[i].x =
            node->placed * (node->expected - (triple){position[0], position[1], position[2], 0});
    }
    sparse_solve(&system->matrix);
    for (uint32_t i = 0; i < system->matrix.count; i++) {
        push_node(&system->nodes[i], system->solver->masses, system->solver->deltas, system->matrix.nodes[i].x);
    }
}
