/* A link under tension is a torsion spring, of stiffness tension times arm. When that is too stiff for the substep the
 * link flutters and the rig explodes, so the link is lent just enough inertia to cope, and a rod enough sideways mass.
 * A loan never adds energy: spin is scaled down when it grows, and kept when it fades. */
#ifndef TOPPLE_SOLVER_DIRECT_DIRECT_INERTIA_LANES_H
#define TOPPLE_SOLVER_DIRECT_DIRECT_INERTIA_LANES_H

#include "base/base.h"
#include "solver/direct/direct_lanes.h"

#define SAFETY 4.0f
#define FADE 0.99f /* each substep */

static void take_up_loan(const solver *with, uint32_t body) {
    quad *mass = &with->inverse_masses[with->slots[body]];
    if (mass->w > 0 && with->held_inertias[body] * mass->w > 1) {
        mass->y = 1 / with->held_inertias[body];
    }
}

static void record_loan(const solver *with, uint32_t body) {
    const quad *mass = &with->inverse_masses[with->slots[body]];
    if (mass->w > 0) {
        with->held_inertias[body] = mass->y < mass->w ? 1 / mass->y : 0;
    }
}

/* Loans last from one step to the next. */
static void for_each_link(const solver *with, const colour_range *joints,
                          void (*visit)(const solver *with, uint32_t body)) {
    for (uint32_t i = 0; i < joints->count; i++) {
        visit(with, with->joints[joints->items[i]].body_a);
        visit(with, with->joints[joints->items[i]].body_b);
    }
}

static void note_sway(const direct_system *system) {
    for (uint32_t i = 0; i < system->joint_count; i++) {
        joint_row *joint = &system->joints[i];
        const direct_node *node = &system->nodes[i];
        if (any_lane(is_rod(joint))) {
            wide sideways = row_rate(&node->rows[AXIS_ACROSS], load_both(system->solver->velocities, node->ends));
            joint->lock_impulse.on[AXIS_ACROSS] = pick(is_rod(joint), ZERO, joint->lock_impulse.on[AXIS_ACROSS]);
            joint->sway = pick(is_rod(joint), node->sway_kept * sideways, joint->sway);
        }
    }
}

INLINE void brace_rod(direct_node *node, joint_row *joint, wide need) {
    wide own_mass = 1 / (joint->ends.inverse_mass_a + joint->ends.inverse_mass_b);
    wide needed = 2 * need * wide_inverse_or_zero(joint->rest + joint->position.on[AXIS_ALONG]);
    wide was = joint->brace;
    wide now = wide_max(needed - own_mass / 2, was * FADE);
    joint->brace = pick(is_rod(joint) & (now > 1e-6f * own_mass), now, ZERO);
    node->sway_kept = pick(joint->brace > was, was / joint->brace, splat(1));
}

INLINE void add_needs(const direct_system *system, direct_node *node, joint_row *joint) {
    const solver *with = system->solver;
    axes held = held_joint_impulse(joint);
    wide pull = wide_length((wide2){held.on[AXIS_ALONG], pick(is_rod(joint), ZERO, held.on[AXIS_ACROSS])});
    wide need = SAFETY * with->tuning.h * pull;
    both inverse_masses = load_both(with->inverse_masses, node->ends);
    inverse_masses.a.z += need * wide_length((wide2){joint->arms_a[0], joint->arms_a[1]});
    inverse_masses.b.z += need * wide_length((wide2){joint->arms_b[0], joint->arms_b[1]});
    store_both(with->inverse_masses, node->ends, system->dump, inverse_masses);
    if (any_lane(is_rod(joint))) {
        brace_rod(node, joint, need);
    }
}

INLINE void lend_inertia(const direct_system *system, const lane_indices *places) {
    const solver *with = system->solver;
    wide4 mass = load_quads(slots_at(with->inverse_masses, places));
    wide4 velocity = load_quads(slots_at(with->velocities, places));
    wide was = 1 / mass.y;
    wide needed = wide_max(mass.z, was * FADE);
    wide_mask lent = (mass.w > 0) & (needed * mass.w > 1);
    velocity.z = pick(lent & (needed > was), velocity.z * (was / needed), velocity.z);
    store_end(with->velocities, places, mass.x, system->dump, velocity);
    store_end(with->inverse_masses, places, mass.x, system->dump,
              (wide4){mass.x, pick(lent, 1 / needed, mass.w), ZERO, mass.w});
}

/* A body may be met through several joints. The pattern lists their ends by body. */
static void lend_inertias(const direct_system *system) {
    const sparse *pattern = &system->matrix.pattern;
    for (uint32_t i = 0; i < pattern->end_count; i++) {
        uint64_t end = pattern->ends[i];
        if ((i == 0 || key_high(end) != key_high(pattern->ends[i - 1])) && key_low(end) < system->joint_count) {
            const row_ends *ends = system->nodes[key_low(end)].ends;
            lend_inertia(system, ends->a.at[0] == key_high(end) * PLACES_PER_SLOT ? &ends->a : &ends->b);
        }
    }
}

static void steady_taut_links(const direct_system *system) {
    for (uint32_t i = 0; i < system->joint_count; i++) {
        add_needs(system, &system->nodes[i], &system->joints[i]);
    }
    lend_inertias(system);
    for (uint32_t i = 0; i < system->count; i++) {
        load_inverse_masses(system->nodes[i].ends, system->solver);
    }
}

#endif
