/* The direct solve: the constraints of a rig or a stack are solved together and exactly, so that a chain does not
 * stretch and a column does not buckle, whatever the ratio of masses.
 *
 * It works on the same rows as the iterative passes, and after them. They decide which one-sided rows push; those, and
 * the rows that always hold, then get the impulses that meet all of them at once. A rig whose factor would have too
 * much fill is left to the iterative passes alone. */
#include "solver/direct/direct_inertia_lanes.h"
#include "solver/direct/direct_solve_lanes.h"

static size_t bytes_for(uint32_t nodes) {
    return sizeof(direct_system) +
           nodes * (sizeof(direct_node) + sizeof(block_row) + MOST_BLOCKS_PER_NODE * sizeof(block)) +
           tpi_sparse_bytes(nodes);
}

static void add_end(direct_system *system, uint32_t node, uint32_t body) {
    uint32_t slot = system->solver->slots[body];
    sparse *pattern = &system->matrix.pattern;
    if (system->solver->inverse_masses[slot].x > 0) {
        pattern->ends[pattern->end_count++] = join_key(slot, node);
    }
}

/* Takes the first rig's joints, and then as many of its contacts as make up `count`. */
static bool analyse(direct_system *system, const colour_range *ranges, uint32_t count, uint32_t most_blocks) {
    const solver *with = system->solver;
    system->count = count;
    system->matrix.rows = (void *)(system->nodes + count);
    system->matrix.blocks = (void *)(system->matrix.rows + count);
    system->matrix.pattern = tpi_sparse_in(system->matrix.blocks + (size_t)MOST_BLOCKS_PER_NODE * count, count);
    for (uint32_t i = 0; i < system->joint_count; i++) {
        const joint_core *joint = &with->joints[ranges[0].items[i * ranges[0].width]];
        add_end(system, i, joint->body_a);
        add_end(system, i, joint->body_b);
        system->nodes[i].ends = &system->joints[i].ends;
    }
    for (uint32_t i = system->joint_count; i < count; i++) {
        const pair_link *link = &with->links[ranges[1].items[(i - system->joint_count) * ranges[1].width]];
        add_end(system, i, link->body_a);
        add_end(system, i, link->body_b);
        system->nodes[i].ends = &system->contacts[i - system->joint_count].ends;
    }
    return tpi_sparse_analyse(&system->matrix.pattern, most_blocks);
}

/* Contacts join only a tree or nearly one. With redundant contacts the rows that push cannot be found in two rounds,
 * and a tower that the soft solver holds would fall. */
static void choose_ranges(const group_work *work, const fleet *of, direct_system *system) {
    colour_range *ranges = &work->ranges[of->first_range];
    uint32_t joints = ranges[0].count / ranges[0].width;
    uint32_t all = joints + ranges[1].count / ranges[1].width;
    *system = (direct_system){.solver = work->solver,
                              .nodes = (void *)(system + 1),
                              .joints = (void *)(work->space + ranges[0].offset),
                              .contacts = (void *)(work->space + ranges[1].offset),
                              .joint_count = joints};
    ranges[1].direct = all > joints && analyse(system, ranges, all, all + all / 5 + joints);
    ranges[0].direct = ranges[1].direct || (of->joints_qualify && analyse(system, ranges, joints, UINT32_MAX));
    if (ranges[0].direct) {
        for_each_link(work->solver, &ranges[0], take_up_loan);
    }
}

static void solve_biased(direct_system *system) {
    const solver *with = system->solver;
    if (system->substeps_done == 0) {
        weigh_rig(system);
        read_jacobians(system);
    }
    solve_velocities(system, true);
    for (uint32_t i = 0; i < system->joint_count; i++) {
        both velocities = load_both(with->velocities, system->nodes[i].ends);
        FOR_EACH_OF_THREE (axis) {
            direct_row *row = &system->nodes[i].rows[axis];
            row->expected = system->joints[i].position.on[axis] + with->tuning.h * row_rate(row, velocities);
        }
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
    forget_shocks(system);
    note_sway(system);
    for (uint32_t i = 0; i < system->joint_count; i++) {
        add_to_reaction(&system->joints[i]);
    }
}

static void run(const group_work *work, const fleet *of, direct_stage which, float elapsed, uint32_t dump) {
    direct_system *system = (void *)(work->space + of->offset);
    const colour_range *joints = &work->ranges[of->first_range];
    if (which != DIRECT_ANALYSE && !joints->direct) {
        return;
    }
    system->dump = dump;
    switch (which) {
    case DIRECT_ANALYSE: choose_ranges(work, of, system); break;
    case DIRECT_BIASED: solve_biased(system); break;
    case DIRECT_PROJECT: project(system, elapsed); break;
    case DIRECT_RELAX: relax(system); break;
    case DIRECT_STORE: for_each_link(work->solver, joints, record_loan); break;
    }
}

const direct_kernels FOR_THESE_LANES(direct_kernels) = {bytes_for, run};
