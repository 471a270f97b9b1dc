// The arithmetic of races and gates, on made-up times.
#include "assertions.h"

#include "timing/fields.h"
#include "timing/gate.h"
#include "timing/race.h"

static void quantiles_interpolate(void **state) {
    (void)state;
    const double values[] = {4, 1, 3, 2};
    assert_near(median(values, 4), 2.5, 0);
    assert_near(median(values, 3), 3, 0);
    assert_near(quantile(values, 4, 1), 4, 0);
    assert_near(quantile(values, 4, 0.99), 3.97, 1e-12);
}

static void a_paired_ratio_ignores_what_slows_both(void **state) {
    (void)state;
    const double times[] = {2, 20, 6}, others[] = {1, 10, 3};
    time_ratio paired = paired_ratio(times, others, 3), unpaired = unpaired_ratio(times, 3, others, 3);
    assert_near(paired.low, 2, 1e-9);
    assert_near(paired.high, 2, 1e-9);
    assert_near(unpaired.value, 2, 1e-9);
    assert_int_equal(verdict_of_ratio(unpaired, 0.05), GATE_INCONCLUSIVE);
    assert_int_equal(verdict_of_ratio(paired_ratio(times, others, 1), 0.05), GATE_INCONCLUSIVE);
}

static double normal_deviate(unsigned short seed[3]) {
    double radius = sqrt(-2 * log(1 - erand48(seed)));
    return radius * cos(2 * M_PI * erand48(seed));
}

static void the_interval_holds_the_truth_19_times_in_20(void **state) {
    (void)state;
    enum { TRIALS = 4000, MOST = 20 };
    unsigned short seed[3] = {1, 2, 3};
    for (size_t count = 2; count <= MOST; count += 3) {
        int held = 0;
        for (int trial = 0; trial < TRIALS; trial++) {
            double times[MOST], others[MOST];
            for (size_t i = 0; i < count; i++) others[i] = 1, times[i] = 1.5 * exp(0.1 * normal_deviate(seed));
            time_ratio ratio = paired_ratio(times, others, count);
            held += ratio.low <= 1.5 && 1.5 <= ratio.high;
        }
        assert_near((double)held / TRIALS, 0.95, 0.015);
    }
}

static void a_verdict_needs_the_whole_interval(void **state) {
    (void)state;
    assert_int_equal(verdict_of_ratio((time_ratio){1.15, 1.06, 1.25}, 0.05), GATE_SLOWER);
    assert_int_equal(verdict_of_ratio((time_ratio){1.15, 1.04, 1.27}, 0.05), GATE_INCONCLUSIVE);
    assert_int_equal(verdict_of_ratio((time_ratio){1.03, 1.02, 1.04}, 0.05), GATE_SAME);
    assert_int_equal(verdict_of_ratio((time_ratio){0.94, 0.90, 0.98}, 0.05), GATE_INCONCLUSIVE);
    assert_int_equal(verdict_of_ratio((time_ratio){0.90, 0.87, 0.93}, 0.05), GATE_FASTER);
}

static void an_interruption_is_capped_but_a_step_that_is_always_slow_counts(void **state) {
    (void)state;
    const double seconds[3][2] = {{0.001, 0.009}, {0.5, 0.009}, {0.001, 0.009}};
    race racing = {0};
    ARRAY_PUSH(&racing.contestants, (contestant){0});
    contestant *one = racing.contestants.items;
    for (size_t repeat = 0; repeat < 3; repeat++) {
        ARRAY_PUSH(&one->trials, (trial_record){0});
        for (size_t step = 0; step < 2; step++) ARRAY_PUSH(&one->trials.items[repeat].seconds, seconds[repeat][step]);
    }
    double *steady = contestant_steady_ms(one);
    assert_near(steady[0], 5, 1e-9);
    assert_near(steady[1], 5.5, 1e-9);
    free(steady);
    race_free(&racing);
}

static json_t *timed(double solve_ms, double collide_ms, double yardstick_ms, int contacts) {
    double ms = solve_ms + collide_ms;
    return json_pack("{s:i, s:[fff], s:[fff], s:{s:f, s:f}, s:{s:i, s:i}}", "steps", 10, "steady_ms", ms, 1.01 * ms,
                     0.99 * ms, "yardstick_ms", yardstick_ms, yardstick_ms, yardstick_ms, "phases", "solve", solve_ms,
                     "collide", collide_ms, "counters", "contacts", contacts, "joints", 3);
}

static void a_baseline_blames_the_phase_and_not_a_slower_machine(void **state) {
    (void)state;
    json_t *before = timed(8, 2, 1, 100), *worse = timed(8, 3.5, 1, 150), *elsewhere = timed(12, 3, 1.5, 100);
    assert_int_equal(gate_judge(worse, before, false, 0.05), GATE_SLOWER);
    const json_t *gate = json_object_get(worse, "gate"), *counters = json_object_get(gate, "counters");
    assert_string_equal(text_at(json_object_get(gate, "phase"), "name"), "collide");
    assert_int_equal(json_object_size(counters), 1);
    assert_near(number_at(json_object_get(counters, "contacts"), "after"), 150, 0);
    assert_int_equal(gate_judge(before, worse, false, 0.05), GATE_FASTER);
    assert_int_equal(gate_judge(elsewhere, before, false, 0.05), GATE_INCONCLUSIVE);
    json_decref(before);
    json_decref(worse);
    json_decref(elsewhere);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(quantiles_interpolate),
        cmocka_unit_test(a_paired_ratio_ignores_what_slows_both),
        cmocka_unit_test(the_interval_holds_the_truth_19_times_in_20),
        cmocka_unit_test(a_verdict_needs_the_whole_interval),
        cmocka_unit_test(an_interruption_is_capped_but_a_step_that_is_always_slow_counts),
        cmocka_unit_test(a_baseline_blames_the_phase_and_not_a_slower_machine),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
