/* The stages of a batch of general joints. */
#include "solver/plan_lanes.h"
#include "solver/soft/joint_mass_lanes.h"

/* Backward Euler, which is stable however stiff the spring. */
INLINE compliant implicit_spring(const wide_spring *rates, float h) {
    wide per_drag = 1 / wide_clamp(rates->damping + h * rates->stiffness, splat(1e-12f), splat(1e30f));
    return (compliant){wide_min(rates->stiffness * per_drag, splat(1 / h)), per_drag / h};
}

/* An axis that turns with a meets a at b's anchor, and so does a pull on a target. */
INLINE void take_locks(joint_row *row, const wide_plan *plan, wide2 rotation_a, const tuning *tuned) {
    row->first_axis = pick2(plan->axis_turns, wide_rotate(rotation_a, plan->axis), plan->axis);
    row->axis_turns = plan->axis_turns;
    row->axis_follows_anchors = plan->is_rod;
    row->share_of_a = pick(plan->axis_turns | (row->ends.inverse_mass_a == 0), splat(1),
                           pick(row->ends.inverse_mass_b == 0, ZERO, splat(0.5f)));
    row->has_rods = any_lane(plan->is_rod);
    row->has_caps = any_lane(plan->most_pull < FAR);
    row->rest = plan->rest;
    for (int i = 0; i < AXIS_COUNT; i++) {
        row->locked[i] = plan->locked[i];
    }
    row->gives = plan->softened, row->any_gives = any_lane(plan->softened);
    row->springy = plan->softened & wide_not(plan->glides);
    row->velocity = plan->velocity;
    row->lock_cap = plan->most_pull * tuned->h;
    row->break_impulse = plan->break_force * tuned->dt / tuned->step_share;
    row->break_turn = plan->break_torque * tuned->dt / tuned->step_share;
    row->can_break = any_lane(wide_min(plan->break_force, plan->break_torque) < FAR);
}

INLINE void take_drives(joint_row *row, const wide_plan *plan, float h) {
    row->travel.turns = plan->travel_turns;
    row->driven.turns = plan->motor_turns;
    row->drives_travel = !any_lane(plan->travel_turns != plan->motor_turns);
    row->has_springs = any_lane(plan->sprung), row->has_motors = any_lane(plan->motor_force > 0);
    row->has_limits = any_lane((plan->lower > -FAR) | (plan->upper < FAR));
    row->sprung = plan->sprung;
    row->spring_target = plan->spring_target;
    row->least_spring = plan->least_spring * h, row->most_spring = plan->most_spring * h;
    row->reels = plan->reels, row->winds = plan->winds;
    row->motor_speed = plan->motor_speed;
    row->motor_cap = plan->motor_force * h;
    row->lower = plan->lower, row->upper = plan->upper;
    row->spring_impulse = plan->forces.spring * h, row->motor_impulse = plan->forces.motor * h;
    row->lower_impulse = plan->forces.lower * h, row->upper_impulse = plan->forces.upper * h;
}

/* A block that is softened in hertz gives in proportion to K, so that each of its modes has that frequency. */
INLINE void soften_locks(joint_row *row, const wide_spring *softening, softness rigid, float h) {
    compliant soft = implicit_spring(softening, h);
    row->lock.bias_rate = pick(row->gives, soft.bias_rate, splat(rigid.bias_rate));
    row->lock.compliance = pick(row->springy & wide_not(softening->per_mass), soft.compliance, ZERO);
    row->lock_softness = pick(row->gives, pick(softening->per_mass, soft.compliance, ZERO), splat(rigid.compliance));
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
        wide_plan plan;
        uint32_t count = batch_items(run, (size_t)(row - (joint_row *)run->rows), &joints);
        wide2 rotation_a = read_anchors(with, &joints, count, &row->ends, &row->first, row->lock_impulse.on);
        read_plans(with, &joints, &plan, row->loads);
        take_locks(row, &plan, rotation_a, &with->tuning);
        take_drives(row, &plan, with->tuning.h);
        soften_locks(row, &plan.softening, with->tuning.joint, with->tuning.h);
        place_joint(row, row->first, (wide2){splat(1), ZERO});
        update_joint_mass(row);
        row->spring = implicit_spring(&plan.spring, with->tuning.h);
        row->spring.compliance *= pick(plan.spring.per_mass, wide_inverse_or_zero(row->travel.mass), splat(1));
        row->total_impulse = (wide2){ZERO, ZERO};
        row->total_turn = row->total_motor = ZERO;
        apply_held_impulses(run, row);
    }
}

/* The share of these impulses that is still within what the joint can pass on in the step, or just past it, by which
 * the step's events know that it broke. */
INLINE wide unbroken_share(const joint_row *row, wide pull, wide turn) {
    wide pull_left = wide_max(1.001f * row->break_impulse - wide_length(row->total_impulse), ZERO);
    wide turn_left = wide_max(1.001f * row->break_turn - wide_abs(row->total_turn), ZERO);
    return wide_min(pick(pull > pull_left, pull_left / pull, splat(1)),
                    pick(turn > turn_left, turn_left / turn, splat(1)));
}

/* Springs have had their say by the relax pass, which leaves them as they are. */
INLINE void solve_locks(const tuning *tuned, joint_row *row, axes *speeds, bool biased) {
    axes old = row->lock_impulse;
    axes errors;
    UNROLLED
    for (int i = 0; i < AXIS_COUNT; i++) {
        wide bias = row->lock.bias_rate * row->position.on[i];
        wide soft = pick(row->springy, bias, closing_speed(tuned, bias)) + row->lock.compliance * old.on[i];
        errors.on[i] = biased ? speeds->on[i] + soft : pick(row->springy, ZERO, speeds->on[i]);
    }
    if (row->any_gives) {
        errors.on[AXIS_ALONG] -= row->velocity.x, errors.on[AXIS_ACROSS] -= row->velocity.y;
    }
    axes change = solve_locked(row, errors);
    wide kept = biased ? 1 / (1 + row->lock_softness) : splat(1);
    wide *now = row->lock_impulse.on;
    UNROLLED
    for (int i = 0; i < AXIS_COUNT; i++) {
        now[i] = (old.on[i] - change.on[i]) * kept;
    }
    wide share = splat(1);
    if (row->has_caps || row->can_break) {
        wide pull = wide_length((wide2){now[0], now[1]});
        share = pick(pull > row->lock_cap, row->lock_cap / pull, share);
        share = row->can_break ? wide_min(share, unbroken_share(row, pull, wide_abs(now[AXIS_TURN]))) : share;
    }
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
    wanted = wide_clamp(wanted / (1 + travel->mass * row->spring.compliance), row->least_spring, row->most_spring);
    drive(row, travel, speeds, &row->spring_impulse, pick(row->sprung, wanted, ZERO));
}

INLINE void solve_motor(joint_row *row, axes *speeds, const tuning *tuned, float elapsed) {
    wide speed = row->motor_speed, most = row->motor_cap;
    if (row->winds) {
        speed = winch_goal(row->reels, speed, row->position.on[AXIS_ALONG], elapsed, tuned->per_h);
        most = pick(row->reels, ZERO, most);
    }
    wide lag = motor_goal(row, tuned, speed) - on_free_axis(&row->driven, speeds);
    wide wanted = row->motor_impulse + row->driven.mass * lag;
    drive(row, &row->driven, speeds, &row->motor_impulse, wide_clamp(wanted, -row->motor_cap, most));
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

INLINE bool is_near_a_limit(const joint_row *row, const axes *speeds, const tuning *tuned) {
    wide position = on_free_axis(&row->travel, &row->position);
    wide room = wide_min(position - row->lower, row->upper - position);
    return any_lane((room <= 2 * tuned->h * wide_abs(on_free_axis(&row->travel, speeds))) | (row->lower_impulse != 0) |
                    (row->upper_impulse != 0));
}

INLINE push solve_rows(const row_run *run, joint_row *row, both velocities, bool biased) {
    const tuning *tuned = &run->solver->tuning;
    softness soft = biased ? tuned->joint : (softness){0, 0};
    axes before = held_joint_impulse(row);
    axes speeds = joint_speeds(row, velocities);
    solve_locks(tuned, row, &speeds, biased);
    if (biased && row->has_springs) {
        solve_spring(row, &speeds);
    }
    if (row->has_motors) {
        solve_motor(row, &speeds, tuned, run->pass->elapsed);
    }
    if (row->has_limits && is_near_a_limit(row, &speeds, tuned)) {
        solve_limit(row, &speeds, tuned, soft, 1);
        solve_limit(row, &speeds, tuned, soft, -1);
    }
    axes change = held_joint_impulse(row);
    UNROLLED
    for (int i = 0; i < AXIS_COUNT; i++) {
        change.on[i] -= before.on[i];
    }
    return joint_push(row, change);
}

INLINE void solve(const row_run *run, joint_row *row, bool biased) {
    both velocities = load_both(run->solver->velocities, &row->ends);
    apply_push(&velocities, &row->ends, solve_rows(run, row, velocities, biased));
    store_both(run->solver->velocities, &row->ends, run->dump, velocities);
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
        if (run->pass->remeasure) {
            remeasure(run, row);
            update_joint_mass(row);
        }
        solve(run, row, false);
        if (run->pass->last) {
            add_to_reaction(row);
        }
    }
}

/* Adding zero gives a zero one sign, whichever rows its batch happened to have. */
static void store(const row_run *run) {
    const tuning *tuned = &run->solver->tuning;
    float per_h = tuned->per_h;
    FOR_EACH_BATCH (joint_row, row, run) {
        lane_indices joints;
        uint32_t count = batch_items(run, (size_t)(row - (joint_row *)run->rows), &joints);
        write_anchors(run->solver, &joints, count, row->lock_impulse.on, row->position.on[AXIS_TURN]);
        drive_forces drives = {row->spring_impulse * per_h + 0, row->motor_impulse * per_h + 0,
                               row->lower_impulse * per_h + 0, row->upper_impulse * per_h + 0};
        write_loads(row->loads, count, drives, wide_mul(row->total_impulse, splat(tuned->per_dt)),
                    row->total_turn * tuned->per_dt, row->total_motor * tuned->per_dt, tuned->step_share);
    }
}

const row_kernels FOR_THESE_LANES(joint_kernels) = {
    LANES, sizeof(joint_row), {NULL, prepare, NULL, biased, relax, store}};
