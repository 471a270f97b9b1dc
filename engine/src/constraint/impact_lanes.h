/* The law of impact, for two bodies that nothing else holds. solver/newton/impact_lanes.h has the same law for any
 * system, and docs/impacts.md derives both. */
#ifndef TOPPLE_CONSTRAINT_IMPACT_LANES_H
#define TOPPLE_CONSTRAINT_IMPACT_LANES_H

#include "constraint/contact_lanes.h"

typedef struct impact_terms {
    wide allowed[2]; /* the speed at which each point may go on approaching: 0 if it is struck, FAR if it takes no part
                      */
    wide restitution;
    wide most; /* of the normal impulse */
} impact_terms;

/* Leaves no struck point approaching, by impulses that only push and by the friction that they allow. `given` is a
 * normal impulse that has been applied already, and that adds to friction's bound. */
INLINE contact_impulses stop_approach(const contact_row *row, both *velocities, const impact_terms *terms, wide given) {
    enum { MOST_ROUNDS = 12 };
    contact_goal goal = {{terms->allowed[0], terms->allowed[1]}};
    contact_impulses taken = {0};
    solve_normals(row, velocities, &taken, goal);
    bound_normals(row, velocities, &taken, terms->most);
    wide_mask unsettled = (wide_min(terms->allowed[0], terms->allowed[1]) < FAR) & (row->friction > 0);
    for (int i = 0; i < MOST_ROUNDS && any_lane(unsettled); i++) {
        both after = *velocities;
        contact_impulses now = {{taken.normal[0] + given, taken.normal[1]}, taken.friction};
        solve_friction(row, &after, &now);
        now.normal[0] = taken.normal[0];
        solve_normals(row, &after, &now, goal);
        bound_normals(row, &after, &now, terms->most);
        wide change = wide_abs(now.normal[0] - taken.normal[0]) + wide_abs(now.normal[1] - taken.normal[1]);
        *velocities = (both){pick4(unsettled, after.a, velocities->a), pick4(unsettled, after.b, velocities->b)};
        taken.normal[0] = pick(unsettled, now.normal[0], taken.normal[0]);
        taken.normal[1] = pick(unsettled, now.normal[1], taken.normal[1]);
        taken.friction = pick(unsettled, now.friction, taken.friction);
        unsettled &= change > 1e-3f * (taken.normal[0] + taken.normal[1] + given);
    }
    return taken;
}

/* Twice the kinetic energy that impulses add, apart from the work of belts and kinematic bodies. */
INLINE wide work_of(const contact_row *row, contact_impulses of, both before, both after) {
    return of.normal[0] * (normal_rate(row, before, 0) + normal_rate(row, after, 0)) +
           of.normal[1] * (normal_rate(row, before, 1) + normal_rate(row, after, 1)) +
           of.friction * (sliding_speed(row, before) + sliding_speed(row, after));
}

INLINE contact_impulses add_impulses(contact_impulses to, contact_impulses other, wide share) {
    return (contact_impulses){{to.normal[0] + share * other.normal[0], to.normal[1] + share * other.normal[1]},
                              to.friction + share * other.friction};
}

/* Poisson's law: stop the approach, give `restitution` times that impulse again, and stop what then approaches. The
 * energy is convex in the rebound, so the share of it that the last lines keep adds none. */
INLINE contact_impulses impact_between(const contact_row *row, both before, impact_terms terms) {
    both stopped = before;
    contact_impulses first = stop_approach(row, &stopped, &terms, ZERO);
    wide whole = first.normal[0] + first.normal[1];
    wide again = wide_min(terms.restitution, wide_max(terms.most - whole, ZERO) * wide_inverse_or_zero(whole));
    if (!any_lane(again > 0)) {
        return first;
    }
    both parted = pushed(stopped, &row->ends, normal_push(row, again * first.normal[0], again * first.normal[1]));
    terms.most = wide_max(terms.most - whole - again * whole, ZERO);
    contact_impulses second = stop_approach(row, &parted, &terms, again * whole);
    second = add_impulses(second, (contact_impulses){{first.normal[0], first.normal[1]}, ZERO}, again);
    wide lost = wide_max(-work_of(row, first, before, stopped), ZERO);
    wide regained = work_of(row, second, stopped, parted);
    return add_impulses(first, second,
                        pick(again > 0, pick(regained > 1.0001f * lost, lost / regained, splat(1)), ZERO));
}

#endif
