/* A link under tension is a torsion spring, of stiffness tension times arm. When that is too stiff for the substep the
 * link flutters and the rig explodes, so the link is lent just enough inertia to cope, and a rod enough sideways mass.
 * A loan never adds energy: spin is scaled down when it grows, and kept when it fades. */
#include "solver/direct_system.h"

static const float SAFETY = 4;
static const float FADE = 0.99f; /* each substep */

static void hold_inertia(const solver *with, uint32_t body) {
    quad *mass = &with->masses[with->slots[body]];
    if (mass->w > 0 && with->held_inertias[body] * mass->w > 1) {
        mass->y = 1 / with->held_inertias[body];
    }
}

void hold_inertias(const solver *with, const span *joints) {
    for (uint32_t i = 0; i < joints->count; i++) {
        hold_inertia(with, with->joints[joints->items[i]].body_a);
        hold_inertia(with, with->joints[joints->items[i]].body_b);
    }
}

void note_sway(direct_system *system) {
    for (uint32_t i = 0; i < system->joint_count; i++) {
        joint_row *row = &system->joints[i];
        const direct_node *node = &system->nodes[i];
        if (is_rod(row)) {
            row->lock_impulse.on[AXIS_ACROSS] = 0;
            row->loads[0]->sway = node->sway_kept * node_rates(node, system->solver->velocities)[AXIS_ACROSS];
        }
    }
}

static void brace_rod(const solver *with, direct_node *node, const joint_row *row, float pull) {
    float *brace = &row->loads[0]->brace;
    float own_mass = 1 / (row->ends.mass_a + row->ends.mass_b);
    float needed = 2 * SAFETY * with->tuning.h * pull * inverse_or_zero(row->rest + row->position.on[AXIS_ALONG]);
    float was = *brace;
    *brace = maxf(needed - own_mass / 2, was * FADE);
    *brace = *brace > 1e-6f * own_mass ? *brace : 0;
    node->sway_kept = *brace > was ? was / *brace : 1;
}

static void add_need(quad *mass, float need) {
    if (mass->w > 0) {
        mass->z += need;
    }
}

/* A body may be met through several joints. A negative need marks it as done. */
static void lend_inertia(const solver *with, uint32_t slot) {
    quad *mass = &with->masses[slot];
    if (mass->w > 0 && mass->z >= 0) {
        float was = 1 / mass->y;
        float needed = maxf(mass->z, was * FADE);
        bool lent = needed * mass->w > 1;
        with->velocities[slot].z *= lent && needed > was ? was / needed : 1;
        with->held_inertias[with->bodies[slot]] = lent ? needed : 0;
        mass->y = lent ? 1 / needed : mass->w;
        mass->z = -1;
    }
}

static void clear_need(quad *mass) {
    if (mass->w > 0) {
        mass->z = 0;
    }
}

void steady_taut_links(direct_system *system) {
    const solver *with = system->solver;
    for (uint32_t i = 0; i < system->joint_count; i++) {
        direct_node *node = &system->nodes[i];
        const joint_row *row = &system->joints[i];
        axes held = held_joint_impulse(row);
        float pull = length((vec2){held.on[AXIS_ALONG], is_rod(row) ? 0 : held.on[AXIS_ACROSS]});
        float need = SAFETY * with->tuning.h * pull;
        add_need(&with->masses[node->a], need * length((vec2){row->arms_a[0], row->arms_a[1]}));
        add_need(&with->masses[node->b], need * length((vec2){row->arms_b[0], row->arms_b[1]}));
        if (is_rod(row)) {
            brace_rod(with, node, row, pull);
        }
    }
    for (uint32_t i = 0; i < system->joint_count; i++) {
        lend_inertia(with, system->nodes[i].a);
        lend_inertia(with, system->nodes[i].b);
    }
    for (uint32_t i = 0; i < system->joint_count; i++) {
        clear_need(&with->masses[system->nodes[i].a]);
        clear_need(&with->masses[system->nodes[i].b]);
        weigh_ends(&system->joints[i].ends, with);
    }
}
