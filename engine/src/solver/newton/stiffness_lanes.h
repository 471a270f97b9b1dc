/* How stiff a joint's elastic rows are: its springs, and the locks that stand for rigid ones. */
#ifndef TOPPLE_SOLVER_NEWTON_STIFFNESS_LANES_H
#define TOPPLE_SOLVER_NEWTON_STIFFNESS_LANES_H

#include "solver/newton/laws_lanes.h"
#include "solver/plan_lanes.h"

/* A rigid joint is a spring on which the system's whole mass would ring at one of these, in rad/s. A free linkage,
 * such as a tank's track, jams unless it can give a little. One that spans two anchors can be pulled taut, and would
 * then bounce like a trampoline. */
#define FREE_FREQUENCY 350.0f
#define HUNG_FREQUENCY 2500.0f
#define SPAN_FREQUENCY 8000.0f
/* It is stiffer if its load would stretch it by more than this, in metres. It yields at twice as much. */
#define JOINT_STRETCH 1e-3f
/* In m/s^2. A joint that cannot be closed is soft enough for its misfit to pull on the system by only about this. */
#define MISFIT_PULL 30.0f

/* In metres. A joint is corrected once it is open by this much. */
#define LEAST_MISFIT 2e-5f

/* Scales the whole law down to what rounding allows. */
INLINE void set_elastic(const tuning *tuned, newton_row *row, wide stiffness, wide damping, wide inerter) {
    float h = tuned->usual_h;
    wide weight = h * (h / 2 * stiffness + damping) + inerter;
    wide share = pick(weight * row->mobility > MOST_RATIO, most_weight(row) / weight, splat(1));
    row->stiffness = share * stiffness;
    row->damping = share * damping;
    row->inerter = share * inerter;
}

/* The midpoint rule keeps a spring's energy, but one that is too fast for the substep would ring for ever. So a spring
 * gains the damper and inerter that settle it in two substeps, by the fourth power of its frequency. */
INLINE void set_spring(const tuning *tuned, newton_row *row, wide_mask present, wide_spring spring,
                       wide felt_mobility) {
    float h = tuned->usual_h;
    wide mass = pick(spring.per_mass, wide_inverse_or_zero(felt_mobility), splat(1));
    wide stiffness = pick(present, wide_min(spring.stiffness * mass, splat(1e30f)), ZERO);
    wide damping = pick(present, wide_min(spring.damping * mass, splat(1e30f)), ZERO);
    wide ringing = unresolved_share(h * h / 4 * stiffness * felt_mobility);
    wide dragging = unresolved_share(h / 2 * damping * felt_mobility);
    set_elastic(tuned, row, stiffness, damping + ringing * h * stiffness,
                h * (ringing * h / 2 * stiffness + dragging * damping));
}

/* The two linear locks share a load, so that a joint is as stiff in one direction as in another. */
INLINE wide load_on(const joint_batch *batch, const newton_row *row) {
    wide2 pull = {batch->rows[ROW_ALONG].force, batch->rows[ROW_ACROSS].force};
    return row == &batch->rows[ROW_TURN] ? wide_abs(row->force) * row->arm : wide_length(pull);
}

/* `force` is that of its spring alone, and stays as it is when the stiffness changes. A spring is held to under half of
 * what rounding allows, or a light link under a heavy load would shiver and never sleep. */
INLINE void set_rigid(const newton *of, const joint_batch *batch, newton_row *row) {
    wide arm = row->arm;
    const tuning *tuned = of->tuning;
    float h = tuned->usual_h;
    wide misfit = wide_max(batch->misfit - 2 * LEAST_MISFIT * tuned->meter, splat(1e-12f));
    wide per_mass = wide_min(batch->frequency * batch->frequency, MISFIT_PULL * tuned->meter / misfit);
    wide stiffness = wide_max(of->mass * per_mass * arm * arm, load_on(batch, row) / (JOINT_STRETCH * tuned->meter));
    stiffness = wide_min(stiffness, most_weight(row) / (4 * h * h));
    wide most = 2 * JOINT_STRETCH * tuned->meter / arm;
    wide stretch = wide_clamp(-row->force * wide_inverse_or_zero(stiffness), -most, most);
    row->stiffness = pick(row->rigid, stiffness, row->stiffness);
    row->damping = pick(row->rigid, h * stiffness, row->damping);
    row->inerter = pick(row->rigid, h * h / 8 * stiffness, row->inerter);
    row->offset = pick(row->rigid, row->gap + row->offset - stretch, ZERO);
    row->gap = pick(row->rigid, stretch, row->gap);
}

/* Finer substeps take stiffer joints, which keeps them as well damped. */
INLINE float fineness(const tuning *tuned) {
    return maxf(1, 1 / (240 * tuned->usual_h));
}

/* By how often the joint's linkage is anchored. */
INLINE wide read_frequencies(const newton *of, const lane_indices *joints) {
    const float by_anchors[] = {FREE_FREQUENCY, HUNG_FREQUENCY, SPAN_FREQUENCY};
    wide frequencies = ZERO;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        LANE(frequencies, lane) = by_anchors[of->solver->linkage_anchors[joints->at[lane]]];
    }
    return frequencies * fineness(of->tuning);
}

/* A misfit passes through zero as its mechanism moves, so it is forgotten only over about a second; or at once, under a
 * pull that no misfit explains. */
INLINE wide recall_misfits(const newton *of, const lane_indices *joints, wide2 pull) {
    wide misfits = ZERO;
    for (uint32_t lane = 0; lane < LANES; lane++) {
        LANE(misfits, lane) = of->solver->joint_springs[joints->at[lane]].misfit;
    }
    misfits *= 1 - of->tuning->dt;
    wide_mask is_loaded = is_longer(pull, 3 * MISFIT_PULL * of->tuning->meter * of->mass);
    return pick((misfits > LEAST_MISFIT * of->tuning->meter) & wide_not(is_loaded), misfits, ZERO);
}

#endif
