#include "solver/direct.h"

#include "solver/direct_system.h"

static size_t whole_lines(size_t bytes) {
    return (bytes + CACHE_LINE - 1) / CACHE_LINE * CACHE_LINE;
}

size_t direct_bytes(uint32_t constraints) {
    return whole_lines(sizeof(direct_system)) +
           whole_lines(constraints * sizeof(direct_node) + sparse_bytes(constraints));
}

static void add_end(direct_system *system, uint32_t node, uint32_t slot) {
    if (system->solver->masses[slot].x > 0) {
        system->matrix.ends[system->matrix.end_count++] = (uint64_t)slot << 32 | node;
    }
}

/* Takes the rig's joints, and then as many of its contacts as make up `count`. */
static bool analyse(direct_system *system, const span *spans, uint32_t count, uint32_t most_blocks) {
    const solver *with = system->solver;
    system->matrix = sparse_in(system->nodes + count, count);
    for (uint32_t i = 0; i < count; i++) {
        direct_node *node = &system->nodes[i];
        if (i < system->joint_count) {
            const joint_core *joint = &with->joints[spans[0].items[i]];
            node->a = with->slots[joint->body_a], node->b = with->slots[joint->body_b];
        } else {
            const pair_link *link = &with->links[spans[1].items[i - system->joint_count]];
            node->a = with->slots[link->body_a], node->b = with->slots[link->body_b];
        }
        add_end(system, i, node->a);
        add_end(system, i, node->b);
    }
    return sparse_analyse(&system->matrix, most_blocks);
}

/* Contacts need be only as stiff as the weight on them asks. Any stiffer, and a body that is wedged would store a huge
 * load, and shoot off with it when it slips. */
static float least_contact_compliance(const direct_system *system) {
    const float give = 0.06f; /* against the masses at both ends of every constraint */
    const quad *masses = system->solver->masses;
    float mass = 0;
    for (const direct_node *node = system->nodes; node < system->nodes + system->matrix.count; node++) {
        mass += inverse_or_zero(masses[node->a].x) + inverse_or_zero(masses[node->b].x);
    }
    return give / mass;
}

/* Contacts join only a tree or nearly one. With redundant contacts the rows that push cannot be found in two rounds,
 * and a tower that the soft solver holds would fall. */
static void choose_spans(const group_work *work, const rig *of, direct_system *system) {
    span *spans = &work->spans[of->first_span];
    *system = (direct_system){.solver = work->solver,
                              .nodes = (void *)((char *)system + whole_lines(sizeof *system)),
                              .joints = (void *)(work->space + spans[0].offset),
                              .contacts = (void *)(work->space + spans[1].offset),
                              .joint_count = spans[0].count};
    uint32_t all = spans[0].count + spans[1].count;
    spans[1].direct = spans[1].count > 0 && analyse(system, spans, all, all + all / 5 + spans[0].count);
    spans[0].direct = spans[1].direct || (of->joints_qualify && analyse(system, spans, spans[0].count, UINT32_MAX));
    if (spans[1].direct) {
        system->contact_compliance = least_contact_compliance(system);
    }
    if (spans[0].direct) {
        hold_inertias(work->solver, &spans[0]);
    }
}

static void solve_biased(direct_system *system) {
    const solver *with = system->solver;
    if (system->substeps_done == 0) {
        read_jacobians(system);
    }
    solve_velocities(system, true);
    for (uint32_t i = 0; i < system->joint_count; i++) {
        const wide *position = system->joints[i].position.on;
        direct_node *node = &system->nodes[i];
        node->expected =
            (triple){position[0], position[1], position[2], 0} + with->tuning.h * node_rates(node, with->velocities);
    }
}

static void measure_joints(direct_system *system, float elapsed) {
    for (uint32_t i = 0; i < system->joint_count; i++) {
        measure_joint(&system->joints[i], system->solver, elapsed);
    }
}

/* Anchors move on arcs, not on the tangents that the velocities were solved for. Only that part of the error is taken
 * out here: projecting all of it would tear a bridge that is dead straight. */
static void project(direct_system *system, float elapsed) {
    if (system->joint_count > 0) {
        measure_joints(system, elapsed);
        steady_taut_links(system);
        read_jacobians(system);
        project_positions(system);
        measure_joints(system, elapsed);
    }
}

static void relax(direct_system *system) {
    system->substeps_done++;
    solve_velocities(system, false);
    note_sway(system);
    for (uint32_t i = 0; i < system->joint_count; i++) {
        add_to_reaction(&system->joints[i]);
    }
}

void direct_run(const group_work *work, const rig *of, direct_stage which, float elapsed) {
    direct_system *system = (void *)(work->space + of->offset);
    const span *joints = &work->spans[of->first_span];
    if (which != DIRECT_ANALYSE && !joints->direct) {
        return;
    }
    switch (which) {
    case DIRECT_ANALYSE: choose_spans(work, of, system); break;
    case DIRECT_BIASED: solve_biased(system); break;
    case DIRECT_PROJECT: project(system, elapsed); break;
    case DIRECT_RELAX: relax(system); break;
    }
}
