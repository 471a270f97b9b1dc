/* Turns each joint's plan into rows, and writes their forces back. */
#ifndef TOPPLE_SOLVER_NEWTON_JOINT_ROWS_LANES_H
#define TOPPLE_SOLVER_NEWTON_JOINT_ROWS_LANES_H

#include "solver/newton/coupling_lanes.h"
#include "solver/newton/joint_geometry_lanes.h"
#include "solver/newton/stiffness_lanes.h"

INLINE wide arm_of_axis(const newton *of, wide_mask turns) {
    return pick(turns, splat(of->radius), splat(1));
}

INLINE wide arm_of_lock(const newton *of, int axis) {
    return splat(axis == AXIS_TURN ? of->radius : 1);
}

/* Gram-Schmidt, in the metric of the inverse masses. It leaves the locks' rows orthogonal where `mixes` says so, and
 * returns the mobility along the free axis while the locked ones hold, unless they give. */
INLINE wide orthogonalise(joint_batch *batch, const jacobian axes[AXIS_COUNT], both inverses, wide_mask gives) {
    jacobian rest[] = {axes[0], axes[1], axes[2],
                       pick_jacobian(batch->travel_turns, axes[AXIS_TURN], axes[AXIS_ALONG])};
    wide whole = coupling_of(&rest[AXIS_COUNT], &rest[AXIS_COUNT], inverses);
    for (int i = 0; i < AXIS_COUNT; i++) {
        wide mass = pick(batch->locked[i], wide_inverse_or_zero(coupling_of(&rest[i], &rest[i], inverses)), ZERO);
        for (int j = i + 1; j <= AXIS_COUNT; j++) {
            wide factor = -coupling_of(&rest[i], &rest[j], inverses) * mass;
            rest[j] = add_jacobians(rest[j], rest[i], factor);
            if (j < AXIS_COUNT) {
                batch->mix[i + j - 1] = pick(batch->mixes, factor, ZERO);
            }
        }
    }
    return pick(gives, whole, wide_max(coupling_of(&rest[AXIS_COUNT], &rest[AXIS_COUNT], inverses), 1e-6f * whole));
}

INLINE uint32_t row_if(wide_mask present, int row) {
    return any_lane(present) ? 1u << row : 0;
}

INLINE void read_frames(const newton *of, joint_batch *batch, const wide_plan *plan, const lane_indices *joints) {
    newton_batch *base = &batch->base;
    anchors at;
    wide2 rotation_a = measure_anchors(of->solver, joints, true, &at);
    batch->start = (joint_frame_lanes){at.arm_a, at.arm_b, at.apart, wide_rotate(rotation_a, plan->axis)};
    batch->angle = at.angle;
    place_gauges(of, batch);
    batch->frequency = read_frequencies(of, joints);
    batch->axis_turns = plan->axis_turns, batch->is_rod = plan->is_rod;
    batch->travel_turns = plan->travel_turns, batch->motor_turns = plan->motor_turns;
    batch->mixes = plan->softened & plan->softening.per_mass;
    base->has_rods = any_lane(plan->is_rod);
    base->per_length = pick(plan->is_rod, 1 / wide_max(wide_length(at.apart), splat(0.05f * of->tuning->meter)), ZERO);
    base->elastic =
        1 << ROW_ALONG | 1 << ROW_ACROSS | row_if(plan->locked[AXIS_TURN], ROW_TURN) | row_if(plan->sprung, ROW_SPRING);
    base->one_sided = row_if(plan->lower > -FAR, ROW_LOWER) | row_if(plan->upper < FAR, ROW_UPPER);
    base->driven = row_if(plan->motor_force > 0, ROW_MOTOR);
    base->bounded = base->one_sided | base->driven | row_if(plan->most_spring < FAR, ROW_SPRING);
    for (int i = 0; i < AXIS_COUNT; i++) {
        batch->locked[i] = plan->locked[i];
    }
}

/* A lock with a bounded pull is meant to be far from closed, so it is a spring, however stiff. */
INLINE void read_locks(const newton *of, joint_batch *batch, const wide_plan *plan, const wide positions[AXIS_COUNT],
                       const lane_indices *joints) {
    wide4 kept = gather_member(of->solver->joint_springs, forces, joints);
    wide_mask is_recent = (of->solver->stamp - bits_of(kept.w)) >> 1 == 0;
    if (any_lane(wide_not(is_recent) | plan->glides)) {
        kept = pick4(is_recent & wide_not(plan->glides), kept, gather_member(of->solver->joints, forces, joints));
    }
    const wide forces[] = {kept.x, kept.y, kept.z};
    batch->misfit = pick(is_recent, recall_misfits(of, joints, xy_of(kept)), ZERO);
    wide_mask springy = plan->softened | (plan->most_pull < FAR);
    wide_spring softening = plan->softening;
    softening.stiffness = pick(plan->softened, softening.stiffness, of->mass * batch->frequency * batch->frequency);
    for (int i = 0; i < AXIS_COUNT && (batch->base.elastic >> i & 1); i++) {
        newton_row *row = &batch->rows[i];
        row->rigid = plan->locked[i] & wide_not(springy);
        row->force = pick(row->rigid | (i < AXIS_TURN ? plan->glides : splat_int(0)), forces[i], ZERO);
        row->gap = positions[i];
        row->offset = row->stiffness = row->damping = row->inerter = ZERO;
        make_firm(of, row, plan->locked[i], arm_of_lock(of, i));
        if (any_lane(springy)) {
            set_spring(of->tuning, row, plan->locked[i] & springy, softening, row->mobility);
        }
    }
    FOR_EACH_ROW_IN (row, &batch->base, batch->base.elastic & LOCKS) {
        set_rigid(of, batch, row);
    }
    if (any_lane(batch->mixes)) {
        batch->rows[ROW_ACROSS].gap += batch->mix[0] * batch->rows[ROW_ALONG].gap;
        batch->rows[ROW_TURN].gap +=
            batch->mix[1] * batch->rows[ROW_ALONG].gap + batch->mix[2] * batch->rows[ROW_ACROSS].gap;
    }
}

INLINE void read_limit(const newton *of, newton_row *row, wide_mask present, wide gap, wide force, wide arm) {
    row->force = pick(present, force, ZERO);
    make_firm(of, row, present, arm);
    split_gap(of, row, pick(present, wide_min(gap, splat(1e6f * of->tuning->meter)), splat(1e6f * of->tuning->meter)));
}

INLINE void read_drives(const newton *of, joint_batch *batch, const wide_plan *plan, wide position,
                        wide felt_mobility) {
    newton_row *rows = batch->rows;
    wide arm = arm_of_axis(of, plan->travel_turns);
    if (batch->base.elastic >> ROW_SPRING) {
        set_spring(of->tuning, &rows[ROW_SPRING], plan->sprung, plan->spring, felt_mobility);
        rows[ROW_SPRING].arm = arm;
        rows[ROW_SPRING].gap = position - plan->spring_target;
        rows[ROW_SPRING].force = plan->forces.spring;
        rows[ROW_SPRING].least_force = plan->least_spring;
        rows[ROW_SPRING].most_force = plan->most_spring;
        rows[ROW_SPRING].rigid = splat_int(0);
        rows[ROW_SPRING].offset = rows[ROW_SPRING].firmness = ZERO;
    }
    if (batch->base.driven) {
        rows[ROW_MOTOR].force = plan->forces.motor;
        rows[ROW_MOTOR].most_force = plan->motor_force;
        batch->motor_speed = plan->motor_speed;
        make_firm(of, &rows[ROW_MOTOR], plan->motor_force > 0, arm_of_axis(of, plan->motor_turns));
    }
    if (batch->base.one_sided >> ROW_LOWER & 1) {
        read_limit(of, &rows[ROW_LOWER], plan->lower > -FAR, position - plan->lower, plan->forces.lower, arm);
    }
    if (batch->base.one_sided >> ROW_UPPER & 1) {
        read_limit(of, &rows[ROW_UPPER], plan->upper < FAR, plan->upper - position, -plan->forces.upper, arm);
    }
}

INLINE void read_joint_batch(newton *of, joint_batch *batch, const lane_indices *joints) {
    wide_plan plan;
    batch->is_plain = read_plans(of->solver, joints, &plan, batch->loads);
    read_frames(of, batch, &plan, joints);
    both inverses = ends_of(of->inverse_masses, &batch->base);
    batch->spans = batch->frequency >= SPAN_FREQUENCY * fineness(of->tuning);
    of->has_spans |= any_lane(batch->spans);
    batch->inverse_inertias[0] = inverses.a.z, batch->inverse_inertias[1] = inverses.b.z;
    joint_sweep still = no_sweep(batch);
    jacobian axes[AXIS_COUNT];
    aim_axes(batch, &still, axes);
    wide felt_mobility =
        any_lane(plan.sprung | batch->mixes) ? orthogonalise(batch, axes, inverses, plan.softened) : ZERO;
    aim_joints(batch, &still);
    FOR_EACH_NEWTON_ROW (row, &batch->base) {
        row->mobility = coupling_of(&row->j, &row->j, inverses);
        row->least_force = splat(-FAR), row->most_force = splat(FAR);
        row->factored_weight = row->gap = row->start_rate = row->speed = ZERO;
    }
    wide2 axis = axes[AXIS_ALONG].axis;
    const wide positions[] = {wide_dot(axis, batch->start.apart) - plan.rest, wide_cross(axis, batch->start.apart),
                              batch->angle};
    read_locks(of, batch, &plan, positions, joints);
    read_drives(of, batch, &plan, pick(plan.travel_turns, positions[AXIS_TURN], positions[AXIS_ALONG]), felt_mobility);
    batch->most_pull = plan.most_pull, batch->break_force = plan.break_force, batch->break_torque = plan.break_torque;
    batch->glides = plan.glides, batch->reels = plan.reels, batch->velocity = plan.velocity;
    batch->winds = plan.winds;
    batch->has_pull_bounds = any_lane(plan.most_pull < FAR);
    of->can_break |= batch->can_break = any_lane(wide_min(plan.break_force, plan.break_torque) < FAR);
    batch->broken = splat_int(0);
    batch->mean_pull = (wide2){batch->rows[ROW_ALONG].force, batch->rows[ROW_ACROSS].force};
    batch->total_impulse = (wide2){ZERO, ZERO};
    batch->total_turn = batch->total_motor = ZERO;
}

static void read_joints(newton *of) {
    const newton_system *system = of->system;
    FOR_EACH_JOINT_BATCH (batch, of) {
        uint32_t first = (uint32_t)(batch - of->joints) * LANES;
        lane_indices joints;
        batch_of_list(system->joints, first, system->joint_count, &joints);
        link_batch(&batch->base, system->links + first, system->joints + first, system->joint_count - first);
        batch->base.rows = batch->rows;
        read_joint_batch(of, batch, &joints);
    }
}

INLINE bool has_row(const newton_batch *batch, int row) {
    return (batch->elastic | batch->one_sided | batch->driven) >> row & 1;
}

/* Adding zero gives a zero one sign, whichever rows its batch happened to have. */
INLINE wide force_of(const joint_batch *batch, int row) {
    return has_row(&batch->base, row) ? batch->rows[row].force + 0 : ZERO;
}

INLINE wide spring_force_of(const joint_batch *batch, int row) {
    const newton_row *lock = &batch->rows[row];
    return has_row(&batch->base, row) ? pick(lock->rigid, 0 - lock->stiffness * lock->gap, ZERO) + 0 : ZERO;
}

/* On the joint's own axes, which is how the soft passes keep them. A plain hinge reports these, so a rigid lock's is
 * its mean over the step. */
INLINE void lock_forces(const joint_batch *batch, wide forces[AXIS_COUNT]) {
    for (int i = 0; i < AXIS_COUNT; i++) {
        forces[i] = pick(batch->locked[i], force_of(batch, i), ZERO);
    }
    forces[AXIS_ALONG] = pick(batch->rows[ROW_ALONG].rigid, batch->mean_pull.x + 0, forces[AXIS_ALONG]);
    forces[AXIS_ACROSS] = pick(batch->rows[ROW_ACROSS].rigid, batch->mean_pull.y + 0, forces[AXIS_ACROSS]);
    if (any_lane(batch->mixes)) {
        forces[AXIS_ACROSS] += batch->mix[2] * forces[AXIS_TURN];
        forces[AXIS_ALONG] += batch->mix[0] * forces[AXIS_ACROSS] + batch->mix[1] * forces[AXIS_TURN];
    }
}

static void store_joints(const newton *of) {
    const solver *with = of->solver;
    FOR_EACH_JOINT_BATCH (batch, of) {
        lane_indices joints;
        uint32_t used = batch_of_list(batch->base.items, 0, batch->base.count, &joints);
        wide forces[AXIS_COUNT];
        lock_forces(batch, forces);
        scatter_some(used, with->joints, forces, &joints, (wide4){forces[0], forces[1], forces[2], batch->angle});
        scatter_some(used, with->joint_springs, forces, &joints,
                     (wide4){spring_force_of(batch, ROW_ALONG), spring_force_of(batch, ROW_ACROSS),
                             spring_force_of(batch, ROW_TURN), from_bits(splat_int(with->stamp))});
        for (uint32_t lane = 0; lane < batch->base.count; lane++) {
            with->joint_springs[joints.at[lane]].misfit = LANE(batch->misfit, lane);
        }
        if (!batch->is_plain) {
            drive_forces drives = {force_of(batch, ROW_SPRING), force_of(batch, ROW_MOTOR), force_of(batch, ROW_LOWER),
                                   0 - force_of(batch, ROW_UPPER)};
            float per_dt = of->tuning->per_dt;
            write_loads(batch->loads, batch->base.count, drives, wide_mul(batch->total_impulse, splat(per_dt)),
                        batch->total_turn * per_dt, batch->total_motor * per_dt, 1);
        }
    }
    FOR_EACH_COUPLING (which, of) {
        tpi_keep_travels(with->step->world, of->system->joints[of->system->couplings[which].link],
                         &of->couplings[which].start);
    }
}

#endif
