/* The law of each kind of row, in each of the three problems that the solve is set: a substep, an impact, and a
 * correction of positions. T is the usual substep, and never less than h. */
#ifndef TOPPLE_SOLVER_NEWTON_LAWS_LANES_H
#define TOPPLE_SOLVER_NEWTON_LAWS_LANES_H

#include "solver/newton/state_lanes.h"

/* A firm row's weight is this many times the system's mass. What it fails to stop, the next substep does. */
#define FIRMNESS 40.0f
/* An impact or a correction has no later substep to make up for what it lacks, so its rows are this much firmer. */
#define IMPACT_FIRMNESS 300.0f
/* No weight passes this many times the mass that its row moves, or that mass would be lost to rounding. */
#define MOST_RATIO 1e6f
/* In m/s: the fastest that a jammed row's stored load can throw anything. */
#define RELEASE_SPEED 0.02f

INLINE wide most_weight(const newton_row *row) {
    return MOST_RATIO * wide_inverse_or_zero(row->mobility);
}

/* A row that bears more than the system's mass explains is made firm enough to hold that. */
INLINE void make_firm(const newton *of, newton_row *row, wide_mask present, wide arm) {
    wide by_load = wide_abs(row->force) * arm * (2 * of->tuning->usual_h / (RELEASE_SPEED * of->tuning->meter));
    row->arm = arm;
    row->firmness = pick(present, wide_min(wide_max(FIRMNESS * of->mass * arm * arm, by_load), most_weight(row)), ZERO);
}

/* A gap that a contact or a limit has at the start of a step counts as none if it is an overlap, or is next to nothing
 * and bears a load. */
INLINE void split_gap(const newton *of, newton_row *row, wide gap) {
    row->offset = wide_min(gap, pick(row->force > 0, splat(1e-4f * of->tuning->meter + 2 * of->grain), ZERO));
    row->gap = gap - row->offset;
}

INLINE void set_law(newton_row *row, wide weight, wide target, wide least, wide most) {
    row->weight = weight;
    row->target = target;
    row->load = ZERO;
    row->least = pick(weight > 0, least, ZERO);
    row->most = pick(weight > 0, most, ZERO);
}

/* A spring, a damper and an inerter side by side: p = -h k (gap + h JV / 2) - h c (JV - speed) - inerter (JV - J v0).
 */
INLINE void step_elastic(newton_row *row, float h) {
    wide weight = h * (h / 2 * row->stiffness + row->damping) + row->inerter;
    wide pull = row->inerter * row->start_rate + h * (row->damping * row->speed - row->stiffness * row->gap);
    set_law(row, weight, pull * wide_inverse_or_zero(weight), h * row->least_force, h * row->most_force);
}

/* The most force that a rigid row keeps from one substep to the next. */
INLINE wide most_kept_force(const tuning *tuned, const newton_row *row) {
    return row->firmness / row->arm * (RELEASE_SPEED * tuned->meter / tuned->usual_h);
}

/* A rigid row starts from its last force, so it does not creep under a steady load. */
INLINE void carry_load(const tuning *tuned, newton_row *row, float h) {
    wide most = h * most_kept_force(tuned, row);
    row->load = wide_clamp(h * row->force, wide_max(row->least, -most), wide_min(row->most, most));
}

/* The first target lands on a gap of zero, at rest, in two substeps. Where there is no time for that, the second stops
 * the approach with no rebound. */
INLINE void step_one_sided(const tuning *tuned, newton_row *row, float h) {
    float inertia = square(tuned->usual_h) / 2;
    float per_whole = 1 / (h * (h / 2 + tuned->usual_h) + inertia);
    wide landing = (inertia * row->start_rate - h * wide_max(row->gap, ZERO)) * per_whole;
    wide stopping = row->start_rate * (1 - h / (2 * tuned->usual_h));
    set_law(row, row->firmness, wide_min(landing, stopping), ZERO, splat(FAR));
    carry_load(tuned, row, h);
}

/* It ends a usual substep at its speed. */
INLINE void step_driven(const tuning *tuned, newton_row *row, wide weight, float h) {
    wide target = row->start_rate + (row->speed - row->start_rate) * (h / (2 * tuned->usual_h));
    set_law(row, weight, target, -h * row->most_force, h * row->most_force);
    carry_load(tuned, row, h);
}

/* An impact takes no time, so V is the mean of the velocities before and after. The rows that take part end at rest. */
INLINE void stop_row(newton_row *row, wide_mask takes_part, float least) {
    wide weight = pick(takes_part, wide_min(IMPACT_FIRMNESS * row->firmness, most_weight(row)), ZERO);
    set_law(row, weight, 0.5f * row->start_rate, splat(least), splat(FAR));
    row->held = weight > 0;
    row->impulse = ZERO;
}

/* In a correction V is a displacement, and h is 1. */
INLINE void shift_row(newton_row *row, wide weight, wide shift, float least) {
    set_law(row, wide_min(weight, most_weight(row)), shift, splat(least), splat(FAR));
    row->held = row->weight > 0;
    row->impulse = ZERO;
}

/* The first iteration of a substep takes each row to be as its last force left it, unless its rate calls for
 * another. */
INLINE void assume_last_force(const tuning *tuned, newton_row *row, float h) {
    wide excess = row->start_rate - row->target;
    wide noise = pick(row->least == 0, splat(tuned->tiny_speed), ZERO); /* would wake every idle contact of a pile */
    row->impulse = wide_clamp(h * row->force, row->least, row->most);
    wide_mask at_most = row->impulse >= 0.999f * row->most;
    wide_mask at_least = row->impulse <= 0.999f * row->least;
    wide_mask turns_back = (at_most & (excess > 0)) | (at_least & (excess * row->arm < -noise));
    row->held = wide_not(at_most | at_least) | (turns_back & (row->least < row->most));
    row->impulse = pick(at_most, row->most, pick(at_least, row->least, row->impulse));
}

#endif
