/* The stages of a batch of general joints. */
#include "solver/soft/joint_mass_lanes.h"
#include "solver/soft/joint_plan_lanes.h"

static softness rigid_softness(const row_run *run) {
    return run->direct ? run->solver->tuning.direct_joint : run->solver->tuning.joint;
}

/* A block that is softened in hertz gives in proportion to K, so that each of its modes has that frequency. */
INLINE void soften_locks(joint_row *row, const spring_rates *softening, softness rigid, float h) {
    compliant soft = implicit_spring(softening, h);
    row->lock.bias_rate = pick(row->springy, soft.bias_rate, splat(rigid.bias_rate));
    row->lock.compliance = pick(row->springy & wide_not(softening->per_mass), soft.compliance, ZERO);
    row->lock_softness = pick(row->springy, pick(softening->per_mass, soft.compliance, ZERO), splat(rigid.compliance));
    for (int i = 0; i < AXIS_COUNT; i++) {
        row->lock_impulse.on[i] = pick(row->locked[i], row->lock_impulse.on[i], ZERO);
    }
}

INLINE void apply_held_impulses(const row_run *run, const joint_row *row) {
    push_both(run->solver->velocities, &row->ends, run->dump, joint_push(row, held_joint_impulse(row)));
}

static void prepare(const row_run *run) {
    const solver *with = run->solver;
    FOR_EACH_BATCH (joint_row, row, run) {
        lane_indices joints;
        spring_rates softening = {0};
        spring_rates spring = {0};
        uint32_t count = batch_items(run, (size_t)(row - (joint_row *)run->rows), &joints);
        wide2 rotation_a = read_anchors(with, &joints, count, &row->ends, &row->first, row->lock_impulse.on);
        read_plans(with, row, &joints, &softening, &spring);
        row->first_axis = pick2(row->axis_turns, wide_rotate(rotation_a, row->first_axis), row->first_axis);
        soften_locks(row, &softening, rigid_softness(run), with->tuning.h);
        place_joint(row, row->first, (wide2){splat(1), ZERO});
        update_joint_mass(row);
        row->spring = implicit_spring(&spring, with->tuning.h);
        row->spring.compliance *= pick(spring.per_mass, wide_inverse_or_zero(row->travel.mass), splat(1));
        row->total_impulse = (wide2){ZERO, ZERO};
        row->total_turn = ZERO;
        apply_held_impulses(run, row);
    }
}

static void warm_start(const row_run *run) {
    FOR_EACH_BATCH (joint_row, row, run) {
        apply_held_impulses(run, row);
    }
}

/* Springs have had their say by the relax pass, which leaves them as they are. */
INLINE void solve_locks(joint_row *row, axes *speeds, bool biased) {
    axes old = row->lock_impulse;
    axes errors;
    UNROLLED
    for (int i = 0; i < AXIS_COUNT; i++) {
        wide soft = row->lock.bias_rate * row->position.on[i] + row->lock.compliance * old.on[i];
        errors.on[i] = biased ? speeds->on[i] + soft : pick(row->springy, ZERO, speeds->on[i]);
    }
    axes change = solve_locked(row, errors);
    wide kept = biased ? 1 / (1 + row->lock_softness) : splat(1);
    wide *now = row->lock_impulse.on;
    UNROLLED
    for (int i = 0; i < AXIS_COUNT; i++) {
        now[i] = (old.on[i] - change.on[i]) * kept;
    }
    wide pull = wide_length((wide2){now[0], now[1]});
    wide share = pick(pull > row->lock_cap, row->lock_cap / pull, splat(1));
    UNROLLED
    for (int i = 0; i < AXIS_COUNT; i++) {
        now[i] *= share;
        change.on[i] = now[i] - old.on[i];
    }
    axes gained = times_k(row, joint_couplings(row), change);
    speeds->on[AXIS_ALONG] += gained.on[AXIS_ALONG];
    speeds->on[AXIS_TURN] += gained.on[AXIS_TURN];
}

/* Sets one of a free axis's impulses, and gives the locked axes their part of the change. */
INLINE void drive(joint_row *row, const free_axis *which, axes *speeds, wide *impulse, wide value) {
    wide change = value - *impulse;
    *impulse = value;
    UNROLLED
    for (int i = 0; i < AXIS_COUNT; i++) {
        row->lock_impulse.on[i] += pick(row->locked[i], which->direction.on[i] * change, ZERO);
    }
    speeds->on[AXIS_ALONG] += which->speeds_along * change;
    speeds->on[AXIS_TURN] += which->speeds_turn * change;
}

INLINE void solve_spring(joint_row *row, axes *speeds) {
    const free_axis *travel = &row->travel;
    wide stretch = on_free_axis(travel, &row->position) - row->spring_target;
    wide wanted = row->spring_impulse - travel->mass * (on_free_axis(travel, speeds) + row->spring.bias_rate * stretch);
    wanted = wide_min(wanted / (1 + travel->mass * row->spring.compliance), row->spring_cap);
    drive(row, travel, speeds, &row->spring_impulse, pick(row->sprung, wanted, ZERO));
}

INLINE void solve_motor(joint_row *row, axes *speeds, const tuning *tuned) {
    wide lag = motor_goal(row, tuned) - on_free_axis(&row->driven, speeds);
    wide wanted = row->motor_impulse + row->driven.mass * lag;
    drive(row, &row->driven, speeds, &row->motor_impulse, wide_clamp(wanted, -row->motor_cap, row->motor_cap));
}

/* `side` is 1 for the lower limit and -1 for the upper. */
INLINE void solve_limit(joint_row *row, axes *speeds, const tuning *tuned, softness soft, float side) {
    wide *impulse = side > 0 ? &row->lower_impulse : &row->upper_impulse;
    wide gap = side * (on_free_axis(&row->travel, &row->position) - (side > 0 ? row->lower : row->upper));
    wide closing = side * on_free_axis(&row->travel, speeds) + limit_bias(gap, tuned, soft.bias_rate);
    wide wanted =
        (side * *impulse - row->travel.mass * closing) * pick(gap > 0, splat(1), splat(1 / (1 + soft.compliance)));
    drive(row, &row->travel, speeds, impulse, side * wide_max(wanted, ZERO));
}

INLINE push solve_rows(const row_run *run, joint_row *row, both velocities, bool biased) {
    const tuning *tuned = &run->solver->tuning;
    softness soft = biased ? rigid_softness(run) : (softness){0, 0};
    axes before = held_joint_impulse(row);
    axes speeds = joint_speeds(row, velocities);
    solve_locks(row, &speeds, biased);
    if (biased) {
        solve_spring(row, &speeds);
    }
    solve_motor(row, &speeds, tuned);
    solve_limit(row, &speeds, tuned, soft, 1);
    solve_limit(row, &speeds, tuned, soft, -1);
    axes change = held_joint_impulse(row);
    UNROLLED
    for (int i = 0; i < AXIS_COUNT; i++) {
        change.on[i] -= before.on[i];
    }
    return joint_push(row, change);
}

/* A direct row is solved here only to learn which of its drives are at a bound. One with none keeps every bit. */
static void solve_drives(const row_run *run, joint_row *row, bool biased) {
    wide *impulses[] = {&row->lock_impulse.on[0], &row->lock_impulse.on[1], &row->lock_impulse.on[2],
                        &row->spring_impulse,     &row->motor_impulse,      &row->lower_impulse,
                        &row->upper_impulse};
    wide before[COUNT_OF(impulses)];
    for (size_t i = 0; i < COUNT_OF(impulses); i++) {
        before[i] = *impulses[i];
    }
    push change = solve_rows(run, row, load_both(run->solver->velocities, &row->ends), biased);
    push_some(run->solver->velocities, &row->ends, row->has_drives, change);
    for (size_t i = 0; i < COUNT_OF(impulses); i++) {
        *impulses[i] = pick(row->has_drives, *impulses[i], before[i]);
    }
}

INLINE void solve(const row_run *run, joint_row *row, bool biased) {
    if (!run->direct) {
        both velocities = load_both(run->solver->velocities, &row->ends);
        apply_push(&velocities, &row->ends, solve_rows(run, row, velocities, biased));
        store_both(run->solver->velocities, &row->ends, run->dump, velocities);
    } else if (any_lane(row->has_drives)) {
        solve_drives(run, row, biased);
    }
}

static void biased(const row_run *run) {
    FOR_EACH_BATCH (joint_row, row, run) {
        solve(run, row, true);
    }
}

/* The next warm start replays the velocities' lead over the free ones, so that lead must follow the turning rows. */
INLINE void remeasure(const row_run *run, joint_row *row) {
    axes held = held_joint_impulse(row);
    push before = joint_push(row, held);
    measure_joint(row, run->solver, run->pass->elapsed);
    push after = joint_push(row, held);
    push_both(
        run->solver->free_velocities, &row->ends, run->dump,
        (push){wide_sub(before.linear, after.linear), before.turn_a - after.turn_a, before.turn_b - after.turn_b});
}

static void relax(const row_run *run) {
    FOR_EACH_BATCH (joint_row, row, run) {
        if (run->pass->remeasure && !run->direct) { /* the direct solve measures its own rows */
            remeasure(run, row);
        }
        if (run->pass->remeasure && (!run->direct || any_lane(row->has_drives))) {
            update_joint_mass(row);
        }
        solve(run, row, false);
        if (run->pass->last && !run->direct) {
            add_to_reaction(row);
        }
    }
}

static void store(const row_run *run) {
    const tuning *tuned = &run->solver->tuning;
    float per_step = tuned->per_h / (float)tuned->substeps;
    FOR_EACH_BATCH (joint_row, row, run) {
        lane_indices joints;
        uint32_t count = batch_items(run, (size_t)(row - (joint_row *)run->rows), &joints);
        write_anchors(run->solver, &joints, count, row->lock_impulse.on, row->position.on[AXIS_TURN]);
        for (uint32_t lane = 0; lane < count; lane++) {
            joint_loads *loads = row->loads[lane];
            if (loads != NULL) {
                loads->spring = LANE(row->spring_impulse, lane) * tuned->per_h;
                loads->motor = LANE(row->motor_impulse, lane) * tuned->per_h;
                loads->lower = LANE(row->lower_impulse, lane) * tuned->per_h;
                loads->upper = LANE(row->upper_impulse, lane) * tuned->per_h;
                loads->force =
                    mul((vec2){LANE(row->total_impulse.x, lane), LANE(row->total_impulse.y, lane)}, per_step);
                loads->brace = LANE(row->brace, lane);
                loads->sway = LANE(row->sway, lane);
                loads->torque = LANE(row->total_turn, lane) * per_step;
            }
        }
    }
}

const row_kernels FOR_THESE_LANES(joint_kernels) = {
    LANES, sizeof(joint_row), {prepare, warm_start, NULL, biased, relax, store}};
