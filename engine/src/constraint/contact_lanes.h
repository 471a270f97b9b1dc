/* A batch of contacts: two normal rows, solved as a block, and one friction row, since both points share a tangent.
 * Bytes per row decide the speed of a large pile, so what only bounces and limits need is at the end, where it stays
 * unread. */
#ifndef TOPPLE_CONSTRAINT_CONTACT_LANES_H
#define TOPPLE_CONSTRAINT_CONTACT_LANES_H

#include "constraint/row_lanes.h"
#include "constraint/tuning.h"

#define NO_TARGET (-FAR)

typedef struct wide_limits {
    wide force, impulse, rolling_arm;
} wide_limits;

/* The most that a contact may pass in the `h` seconds that end `elapsed` into the step, having passed `so_far`. */
INLINE wide most_impulse(const wide_limits *limits, float h, float elapsed, wide so_far) {
    return wide_max(limits->impulse + wide_min(limits->force * h, limits->force * elapsed - so_far), ZERO);
}

typedef struct contact_row {
    row_ends ends;
    wide2 normal;
    wide arms_a[2], arms_b[2], slide_a, slide_b;
    wide k[2], k_both, slide_mass;
    wide friction, surface_speed;
    wide first_gaps[2], gaps[2];
    wide impulses[2], friction_impulse, total_impulse;
    uint32_t sunk_lanes, bouncy_lanes;
    bool has_targets, has_lone_bodies, has_limits;
    wide_mask is_alone; /* it has two points and friction, and its body touches nothing that moves */
    wide restitution;
    wide target_speeds[2]; /* the speed at which a point must leave, having bounced in this substep */
    wide_limits limits;
    wide rolling_impulse;
} contact_row;

typedef struct contact_impulses {
    wide normal[2], friction;
} contact_impulses;

/* What each normal row is asked for. */
typedef struct contact_goal {
    wide bias[2], compliance[2];
    bool is_soft;
} contact_goal;

INLINE void update_effective_mass(contact_row *row) {
    const row_ends *ends = &row->ends;
    const wide *a = row->arms_a;
    const wide *b = row->arms_b;
    wide linear = pick(ends->inverse_mass_a + ends->inverse_mass_b > 0, ends->inverse_mass_a + ends->inverse_mass_b,
                       splat(1)); /* 1 in a spare lane */
    row->k[0] = linear + turn_coupling(ends, a[0], b[0], a[0], b[0]);
    row->k[1] = linear + turn_coupling(ends, a[1], b[1], a[1], b[1]);
    row->k_both = linear + turn_coupling(ends, a[0], b[0], a[1], b[1]);
    row->slide_mass = 1 / (linear + turn_coupling(ends, row->slide_a, row->slide_b, row->slide_a, row->slide_b));
}

INLINE wide normal_rate(const contact_row *row, both of, int point) {
    return rate_along(of, row->normal, row->arms_a[point], row->arms_b[point]);
}

INLINE wide sliding_speed(const contact_row *row, both velocities) {
    return rate_along(velocities, wide_left_of(row->normal), row->slide_a, row->slide_b) + row->surface_speed;
}

INLINE push normal_push(const contact_row *row, wide first, wide second) {
    return (push){wide_mul(row->normal, first + second), row->arms_a[0] * first + row->arms_a[1] * second,
                  row->arms_b[0] * first + row->arms_b[1] * second};
}

INLINE push friction_push(const contact_row *row, wide impulse) {
    return (push){wide_mul(wide_left_of(row->normal), impulse), row->slide_a * impulse, row->slide_b * impulse};
}

INLINE push contact_push(const contact_row *row, contact_impulses of) {
    push normal = normal_push(row, of.normal[0], of.normal[1]);
    push friction = friction_push(row, of.friction);
    return (push){wide_add(normal.linear, friction.linear), normal.turn_a + friction.turn_a,
                  normal.turn_b + friction.turn_b};
}

INLINE contact_impulses held_impulses(const contact_row *row) {
    return (contact_impulses){{row->impulses[0], row->impulses[1]}, row->friction_impulse};
}

INLINE void measure_gaps(contact_row *row, both deltas) {
    row->gaps[0] = row->first_gaps[0] + normal_rate(row, deltas, 0);
    row->gaps[1] = row->first_gaps[1] + normal_rate(row, deltas, 1);
}

/* An open point may close by the end of the substep. A closed one is pushed out softly in the biased pass, and the
 * relax pass takes that speed away again. Relax leaves an open point alone unless it already pushes, or it would eat
 * the approach speed of the next substep's bounce. */
INLINE contact_goal contact_goal_for(const contact_row *row, const tuning *tuned, bool biased) {
    softness loose = tuned->contact;
    softness firm = tuned->ground;
    wide_mask grounded = wide_min(row->ends.inverse_mass_a, row->ends.inverse_mass_b) == 0;
    wide rate = pick(grounded, splat(firm.bias_rate), splat(loose.bias_rate));
    wide compliance = pick(grounded, splat(firm.compliance), splat(loose.compliance));
    contact_goal goal = {.is_soft = biased};
    UNROLLED
    for (int i = 0; i < 2; i++) {
        wide gap = row->gaps[i];
        wide_mask open = gap > 0;
        wide closing = biased ? gap * tuned->per_h : pick(row->impulses[i] == 0, splat(FAR), gap * tuned->per_h);
        goal.bias[i] = pick(open, closing, biased ? wide_max(gap * rate, splat(-tuned->push_speed)) : ZERO);
        goal.compliance[i] = biased ? pick(open, ZERO, compliance) : ZERO;
        if (row->has_targets) {
            goal.bias[i] = pick(row->target_speeds[i] > NO_TARGET, -row->target_speeds[i], goal.bias[i]);
            goal.compliance[i] = pick(row->target_speeds[i] > NO_TARGET, ZERO, goal.compliance[i]);
        }
    }
    return goal;
}

/* The two-point complementarity problem in closed form: guess that both push, then let each point answer the other.
 * When the two rows are nearly the same one, the old impulse is the guess. */
INLINE void solve_normals(const contact_row *row, both *velocities, contact_impulses *held, contact_goal goal) {
    wide coupling = row->k_both;
    wide old0 = held->normal[0];
    wide old1 = held->normal[1];
    wide want0 = row->k[0] * old0 + coupling * old1 - goal.bias[0] - normal_rate(row, *velocities, 0);
    wide want1 = row->k[1] * old1 + coupling * old0 - goal.bias[1] - normal_rate(row, *velocities, 1);
    wide k0 = goal.is_soft ? row->k[0] + row->k[0] * goal.compliance[0] : row->k[0];
    wide k1 = goal.is_soft ? row->k[1] + row->k[1] * goal.compliance[1] : row->k[1];
    wide_mask distinct = coupling * coupling < 0.998f * row->k[0] * row->k[1];
    wide guess = wide_max((k0 * want1 - coupling * want0) * (1 / (k0 * k1 - coupling * coupling)), ZERO);
    held->normal[0] = wide_max((want0 - coupling * pick(distinct, guess, old1)) * (1 / k0), ZERO);
    held->normal[1] = wide_max((want1 - coupling * held->normal[0]) * (1 / k1), ZERO);
    apply_push(velocities, &row->ends, normal_push(row, held->normal[0] - old0, held->normal[1] - old1));
}

INLINE void solve_friction(const contact_row *row, both *velocities, contact_impulses *held) {
    wide most = row->friction * (held->normal[0] + held->normal[1]);
    wide old = held->friction;
    held->friction = wide_clamp(old - row->slide_mass * sliding_speed(row, *velocities), -most, most);
    apply_push(velocities, &row->ends, friction_push(row, held->friction - old));
}

INLINE void bound_normals(const contact_row *row, both *velocities, contact_impulses *held, wide most) {
    wide whole = held->normal[0] + held->normal[1];
    wide cut = pick(whole > most, most / whole - 1, ZERO);
    apply_push(velocities, &row->ends, normal_push(row, cut * held->normal[0], cut * held->normal[1]));
    held->normal[0] += cut * held->normal[0];
    held->normal[1] += cut * held->normal[1];
}

INLINE void solve_rolling(contact_row *row, both *velocities, const contact_impulses *held) {
    wide most = row->limits.rolling_arm * (held->normal[0] + held->normal[1]);
    wide mass = wide_inverse_or_zero(row->ends.inverse_inertia_a + row->ends.inverse_inertia_b);
    wide old = row->rolling_impulse;
    row->rolling_impulse = wide_clamp(old - mass * (velocities->b.z - velocities->a.z), -most, most);
    apply_push(velocities, &row->ends, (push){{ZERO, ZERO}, row->rolling_impulse - old, row->rolling_impulse - old});
}

#endif
