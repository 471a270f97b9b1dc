/* Restitution. Before a substep's solve, each impact is settled between its two bodies alone, at its time of impact,
 * and both are shifted so that a whole substep at the new velocity ends where the true path does. */
#ifndef TOPPLE_SOLVER_SOFT_BOUNCE_LANES_H
#define TOPPLE_SOLVER_SOFT_BOUNCE_LANES_H

#include "solver/soft/row_lanes.h"

/* A bounce this strong is passed on within the substep, as in a Newton's cradle. */
#define ELASTIC_RESTITUTION 0.5f

typedef struct bounce {
    wide exit_speed;
    wide shift; /* per unit of impulse */
} bounce;

/* `closing` includes this substep's share of `fall`, the closing acceleration. A stored velocity is the mean over a
 * substep, and so is half a substep out of date. */
INLINE bounce plan_bounce(wide closing, wide fall, wide overlap_or_gap, wide restitution, float h) {
    wide gap = wide_max(overlap_or_gap, ZERO);
    wide start = closing - fall * (h / 2);
    wide hit = wide_sqrt(wide_max(start * start + 2 * fall * gap, ZERO));
    wide left = wide_max(h - 2 * gap * wide_inverse_or_zero(start + hit), ZERO);
    wide rebound = restitution * hit;
    wide exit_speed = wide_max(rebound - fall * (left - h / 2), ZERO);
    wide end_gap = wide_max((rebound - 0.5f * fall * left) * left, ZERO);
    return (bounce){exit_speed, (end_gap - gap - exit_speed * h) * wide_inverse_or_zero(exit_speed + closing)};
}

/* Without friction, the two solves of Poisson's law come to one that aims at the exit speeds. Friction follows, and
 * only takes energy away; what it takes from an exit speed is not asked for again. */
static void settle_impacts(const row_run *run, contact_row *row, both velocities, wide fall, const wide_mask hits[2]) {
    const solver *with = run->solver;
    contact_goal goal = {0};
    wide shifts[2];
    for (int i = 0; i < 2; i++) {
        bounce planned =
            plan_bounce(-normal_rate(row, velocities, i), fall, row->gaps[i], row->restitution, with->tuning.h);
        goal.bias[i] = pick(hits[i], -planned.exit_speed, splat(FAR));
        shifts[i] = pick(hits[i], planned.shift, ZERO);
    }
    contact_impulses taken = {0};
    wide_mask hit = hits[0] | hits[1];
    solve_normals(row, &velocities, &taken, goal);
    if (row->has_limits) {
        bound_normals(row, &velocities, &taken,
                      most_impulse(&row->limits, 0, with->elapsed + run->pass->elapsed, row->total_impulse));
    }
    solve_friction(row, &velocities, &taken);
    for (int i = 0; i < 2; i++) {
        wide exit_speed = wide_clamp(normal_rate(row, velocities, i), ZERO, -goal.bias[i]);
        row->target_speeds[i] = pick(hits[i], exit_speed, row->target_speeds[i]);
    }
    row->has_targets = true;
    row->total_impulse = pick(hit, row->total_impulse + (taken.normal[0] + taken.normal[1]), row->total_impulse);
    push_some(with->velocities, &row->ends, hit, contact_push(row, taken));
    push_some(with->free_velocities, &row->ends, hit, contact_push(row, taken));
    push_some(with->deltas, &row->ends, hit,
              normal_push(row, taken.normal[0] * shifts[0], taken.normal[1] * shifts[1]));
    if (any_lane(hit & (row->restitution >= ELASTIC_RESTITUTION) & (taken.normal[0] + taken.normal[1] > 0))) {
        flag_raise(&run->pass->struck);
    }
}

INLINE void find_impacts(const row_run *run, contact_row *row) {
    const solver *with = run->solver;
    const tuning *tuned = &with->tuning;
    wide_mask eligible = run->pass->elastic_only ? row->restitution >= ELASTIC_RESTITUTION : row->restitution > 0;
    if (!any_lane(eligible)) {
        return;
    }
    both velocities = load_both(with->free_velocities, &row->ends);
    float least_speed = maxf(tuned->restitution_threshold, tuned->tiny_speed);
    if (!any_lane(eligible &
                  (wide_min(normal_rate(row, velocities, 0), normal_rate(row, velocities, 1)) < -least_speed))) {
        return;
    }
    both accelerations = load_both(with->accelerations, &row->ends);
    measure_gaps(row, load_deltas(with, &row->ends, velocities, run->pass->elapsed));
    wide fall = wide_dot(row->normal, wide_sub(xy_of(accelerations.a), xy_of(accelerations.b)));
    float reach = 1.001f * tuned->h; /* a gap that closes just as the substep ends would be stopped dead by relax */
    wide_mask hits[2];
    UNROLLED
    for (int i = 0; i < 2; i++) {
        wide closing = -normal_rate(row, velocities, i);
        wide threshold = wide_max(fall * tuned->h, ZERO) + least_speed;
        hits[i] = eligible & (closing > threshold) & (closing * reach > row->gaps[i]);
    }
    if (any_lane(hits[0] | hits[1])) {
        settle_impacts(run, row, velocities, fall, hits);
    }
}

/* An exit speed binds the solver, so that a ball bounces off a body that is itself supported. One that a later impact
 * has taken away must not, or it would make energy. */
static void drop_spent_targets(const solver *with, contact_row *row) {
    both velocities = load_both(with->free_velocities, &row->ends);
    for (int i = 0; i < 2; i++) {
        wide_mask kept = normal_rate(row, velocities, i) > row->target_speeds[i] - with->tuning.tiny_speed;
        row->target_speeds[i] = pick(kept, row->target_speeds[i], splat(NO_TARGET));
    }
}

/* An impact's impulse acts once, so it is left out of the next substep's warm start. */
static void forget_impacts(const row_run *run, contact_row *row) {
    wide_mask bounced = (row->target_speeds[0] > NO_TARGET) | (row->target_speeds[1] > NO_TARGET);
    push_some(run->solver->free_velocities, &row->ends, bounced, contact_push(row, held_impulses(row)));
    row->impulses[0] = pick(bounced, ZERO, row->impulses[0]);
    row->impulses[1] = pick(bounced, ZERO, row->impulses[1]);
    row->friction_impulse = pick(bounced, ZERO, row->friction_impulse);
    row->target_speeds[0] = row->target_speeds[1] = splat(NO_TARGET);
    row->has_targets = false;
}

#endif
