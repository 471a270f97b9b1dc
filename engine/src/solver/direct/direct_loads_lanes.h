/* How hard a stack's contacts may push. They are stiff enough to carry the heaviest body, so a shock or a jam could
 * leave them with a load that would throw it. */
#ifndef TOPPLE_SOLVER_DIRECT_DIRECT_LOADS_LANES_H
#define TOPPLE_SOLVER_DIRECT_DIRECT_LOADS_LANES_H

#include "solver/direct/direct_lanes.h"

/* What motors and springs may press with in a substep. A torque acts at about the radius of gyration. */
static wide driving_impulse(const direct_system *system) {
    wide sum = ZERO;
    for (const joint_row *joint = system->joints; joint < system->joints + system->joint_count; joint++) {
        const row_ends *ends = &joint->ends;
        wide per_arm = wide_sqrt((ends->inverse_inertia_a + ends->inverse_inertia_b) *
                                 wide_inverse_or_zero(ends->inverse_mass_a + ends->inverse_mass_b));
        sum += joint->motor_cap * pick(joint->driven.turns, per_arm, splat(1)) +
               wide_abs(joint->spring_impulse) * pick(joint->travel.turns, per_arm, splat(1)) +
               pick(joint->springy, wide_length((wide2){joint->lock_impulse.on[0], joint->lock_impulse.on[1]}), ZERO);
    }
    return sum;
}

/* Contacts need be only as stiff as the weight on them asks. */
static void weigh_rig(direct_system *system) {
    const float relative = 0.06f; /* against the masses at both ends of every constraint */
    const tuning *tuned = &system->solver->tuning;
    wide mass = ZERO;
    wide weight = ZERO;
    for (const direct_node *node = system->nodes; node < system->nodes + system->count; node++) {
        both pulls = load_both(system->solver->accelerations, node->ends);
        wide mass_a = wide_inverse_or_zero(node->ends->inverse_mass_a);
        wide mass_b = wide_inverse_or_zero(node->ends->inverse_mass_b);
        mass += mass_a + mass_b;
        weight += mass_a * wide_length(xy_of(pulls.a)) + mass_b * wide_length(xy_of(pulls.b));
    }
    system->contact_compliance = relative * wide_inverse_or_zero(mass);
    wide steady = tuned->h * (weight + mass * tuned->least_pull) + driving_impulse(system);
    system->steady_impulse = wide_clamp(2 * steady, splat(1 / FAR), splat(FAR));
}

/* A deep contact softens, so that one which cannot be pushed out stores only a few times the weight. */
INLINE wide compliance_at_depth(const direct_system *system, const contact_row *met) {
    const float most_weights = 5;
    const tuning *tuned = &system->solver->tuning;
    wide depth = -wide_min(met->gaps[0], met->gaps[1]);
    wide push_speed = wide_min(depth * tuned->direct_contact.bias_rate, splat(tuned->push_speed));
    return wide_max(push_speed / most_weights / system->steady_impulse, system->contact_compliance);
}

/* What stopped a fall is no load, and must not be applied again as the next warm start. All contacts lose the same
 * share, which keeps them in balance. */
static void forget_shocks(direct_system *system) {
    contact_row *end = system->contacts + (system->count - system->joint_count);
    wide most = system->steady_impulse;
    for (const contact_row *met = system->contacts; met < end; met++) {
        most = wide_max(most, met->impulses[0] + met->impulses[1]);
    }
    wide share = system->steady_impulse / most;
    for (contact_row *met = system->contacts; met < end; met++) {
        met->impulses[0] *= share;
        met->impulses[1] *= share;
        met->friction_impulse *= share;
    }
}

#endif
