/* The stages of a batch of plain hinges, which are common enough to deserve a row a third the size of the general one.
 */
#include "solver/soft/joint_ends_lanes.h"

typedef struct pin_row {
    row_ends ends;
    anchors first, now;
    wide mass_xx, mass_xy, mass_yy;
    wide2 impulse;
} pin_row;

INLINE void update_pin_mass(pin_row *row) {
    const row_ends *ends = &row->ends;
    wide2 a = row->now.arm_a;
    wide2 b = row->now.arm_b;
    wide xx = ends->inverse_mass_a + ends->inverse_mass_b + turn_coupling(ends, a.y, b.y, a.y, b.y);
    wide yy = ends->inverse_mass_a + ends->inverse_mass_b + turn_coupling(ends, a.x, b.x, a.x, b.x);
    wide xy = turn_coupling(ends, a.x, b.x, a.y, b.y);
    wide per_determinant = wide_inverse_or_zero(wide_max(xx * yy - xy * xy, 1e-6f * xx * yy));
    row->mass_xx = yy * per_determinant;
    row->mass_xy = xy * per_determinant;
    row->mass_yy = xx * per_determinant;
}

INLINE push pin_push(const pin_row *row, wide2 impulse) {
    return (push){impulse, wide_cross(row->now.arm_a, impulse), wide_cross(row->now.arm_b, impulse)};
}

static void prepare(const row_run *run) {
    FOR_EACH_BATCH (pin_row, row, run) {
        lane_indices joints;
        wide impulses[AXIS_COUNT];
        uint32_t count = batch_items(run, (size_t)(row - (pin_row *)run->rows), &joints);
        read_anchors(run->solver, &joints, count, &row->ends, &row->first, impulses);
        row->now = row->first;
        row->impulse = (wide2){impulses[AXIS_ALONG], impulses[AXIS_ACROSS]};
        update_pin_mass(row);
        push_both(run->solver->velocities, &row->ends, run->dump, pin_push(row, row->impulse));
    }
}

/* The next warm start replays this substep's change of velocity, so it is owed the torque of the arms' turning. */
INLINE void remeasure(const row_run *run, pin_row *row, both *velocities) {
    both deltas = load_deltas(run->solver, &row->ends, *velocities, run->pass->elapsed);
    anchors now = anchors_after(&row->first, deltas, wide_rotation_of(deltas.a.z));
    velocities->a.w -= row->ends.inverse_inertia_a * wide_cross(wide_sub(now.arm_a, row->now.arm_a), row->impulse);
    velocities->b.w += row->ends.inverse_inertia_b * wide_cross(wide_sub(now.arm_b, row->now.arm_b), row->impulse);
    row->now = now;
    update_pin_mass(row);
}

INLINE void solve(const row_run *run, pin_row *row, both velocities, softness soft) {
    const tuning *tuned = &run->solver->tuning;
    wide2 at_a = wide_add_scaled(xy_of(velocities.a), wide_left_of(row->now.arm_a), velocities.a.z);
    wide2 at_b = wide_add_scaled(xy_of(velocities.b), wide_left_of(row->now.arm_b), velocities.b.z);
    wide2 wanted = wide_sub(at_a, at_b);
    wanted = soft.bias_rate > 0 ? wide_sub(wanted, (wide2){closing_speed(tuned, soft.bias_rate * row->now.apart.x),
                                                           closing_speed(tuned, soft.bias_rate * row->now.apart.y)})
                                : wanted;
    wide2 change = {row->mass_xx * wanted.x + row->mass_xy * wanted.y,
                    row->mass_xy * wanted.x + row->mass_yy * wanted.y};
    if (soft.compliance > 0) {
        change =
            wide_mul(wide_add_scaled(change, row->impulse, splat(-soft.compliance)), splat(1 / (1 + soft.compliance)));
    }
    row->impulse = wide_add(row->impulse, change);
    store_both(run->solver->velocities, &row->ends, run->dump, pushed(velocities, &row->ends, pin_push(row, change)));
}

static void biased(const row_run *run) {
    softness soft = run->solver->tuning.joint;
    FOR_EACH_BATCH (pin_row, row, run) {
        solve(run, row, load_both(run->solver->velocities, &row->ends), soft);
    }
}

static void relax(const row_run *run) {
    FOR_EACH_BATCH (pin_row, row, run) {
        both velocities = load_both(run->solver->velocities, &row->ends);
        if (run->pass->remeasure) {
            remeasure(run, row, &velocities);
        }
        solve(run, row, velocities, (softness){0, 0});
    }
}

static void store(const row_run *run) {
    FOR_EACH_BATCH (pin_row, row, run) {
        lane_indices joints;
        uint32_t count = batch_items(run, (size_t)(row - (pin_row *)run->rows), &joints);
        write_anchors(run->solver, &joints, count, (wide[]){row->impulse.x, row->impulse.y, ZERO}, row->now.angle);
    }
}

const row_kernels FOR_THESE_LANES(pin_kernels) = {LANES, sizeof(pin_row), {NULL, prepare, NULL, biased, relax, store}};
