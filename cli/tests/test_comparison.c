#include "support/scratch_trace.h"

#include "compare/comparison.h"

#define BALL "body ball dynamic\nshape circle radius 1\n"
#define CRATE "body crate dynamic\nshape box size 1 1\n"
#define SAMPLE(step) "step " #step " " NO_HASH " sample\n"
#define STILL TRACE_START BALL SAMPLE(1) SAMPLE(2)

static trace_difference found;
static text_buffer words;

// The traces are given without their "end" lines. Returns the step at which they fail.
static int32_t compare(const char *expected_lines, const char *actual_lines) {
    char *texts[] = {string_printf("%send\n", expected_lines), string_printf("%send\n", actual_lines)};
    trace *expected = trace_from_text(texts[0]), *actual = trace_from_text(texts[1]);
    difference_free(&found);
    found = compare_traces(expected, actual, (trace_tolerance){0.01f, 0.01f, 0.1f});
    assert_int_equal(worse_status(expected->status, actual->status), EXIT_OK);
    trace_close(expected);
    trace_close(actual);
    free(texts[0]);
    free(texts[1]);
    text_truncate(&words, 0);
    difference_describe(&found, &words);
    return difference_step(&found);
}

static void each_quantity_has_its_tolerance(void **state) {
    (void)state;
    assert_int_equal(compare(STILL, STILL), NO_STEP);
    assert_int_equal(words.length, 0);
    assert_int_equal(compare(STILL, STILL "at ball 0.009 -0.009 0.009 0.09 0.09 -0.09\n"), NO_STEP);
    static const char *const moves[] = {"0.011 0 0 0 0 0", "0 -0.011 0 0 0 0", "0 0 0.011 0 0 0",
                                        "0 0 0 0.11 0 0",  "0 0 0 0 0.11 0",   "0 0 0 0 0 -0.11"};
    for (int quantity = 0; quantity < BODY_QUANTITIES; quantity++) {
        char *moved = string_printf(STILL "at ball %s\n", moves[quantity]);
        assert_int_equal(compare(STILL, moved), 2);
        assert_int_equal(found.first.quantity, quantity);
        free(moved);
    }
}

static void the_first_and_the_worst_error_are_named(void **state) {
    (void)state;
    compare(TRACE_START BALL CRATE SAMPLE(1) SAMPLE(2),
            TRACE_START CRATE BALL SAMPLE(1) "at ball 0 0 0 0 0.5 0\n" SAMPLE(2) "at crate 3 4 0 0 0 0\n");
    assert_contains(words.chars, "first error   step 1, ball vy is 0.5, expected 0 (5 times the tolerance of 0.1)\n");
    assert_contains(words.chars, "worst error   step 2, crate y is 4, expected 0 (400 times");
    assert_contains(words.chars, "step 2, crate is 5 out of place");
    assert_contains(words.chars, "it jumped");
    compare(STILL, TRACE_START BALL SAMPLE(1) "at ball 0.006 0 0 0 0 0\n" SAMPLE(2) "at ball 0.012 0 0 0 0 0\n");
    assert_contains(words.chars, "it grew: at step 1 the error was 0.6 of the tolerance");
}

static void angles_wrap(void **state) {
    (void)state;
    assert_int_equal(compare(STILL "at ball 0 0 3.14 0 0 0\n", STILL "at ball 0 0 -3.14 0 0 0\n"), NO_STEP);
    assert_int_equal(compare(STILL "at ball 0 0 3.13 0 0 0\n", STILL "at ball 0 0 -3.13 0 0 0\n"), 2);
}

static void nan_fails_even_against_itself(void **state) {
    (void)state;
    assert_int_equal(compare(STILL, STILL "at ball 0 0 nan 0 0 0\n"), 2);
    assert_int_equal(compare(STILL "at ball nan 0 0 0 0 0\n", STILL "at ball nan 0 0 0 0 0\n"), 2);
    assert_contains(words.chars, "ball x is nan");
}

static void a_missing_extra_or_sleeping_body_fails(void **state) {
    (void)state;
    assert_int_equal(compare(STILL, STILL "remove body ball\n"), 2);
    assert_contains(words.chars, "ball is missing");
    assert_int_equal(compare(STILL, STILL CRATE), 2);
    assert_contains(words.chars, "crate is not expected to exist");
    assert_int_equal(compare(STILL, STILL "at ball 0 0 0 0 0 0 asleep\n"), 2);
    assert_contains(words.chars, "ball is asleep, expected awake");
}

static void a_shorter_or_longer_run_fails(void **state) {
    (void)state;
    assert_int_equal(compare(STILL, TRACE_START BALL SAMPLE(1)), 2);
    assert_contains(words.chars, "the run has steps 0 to 1, expected 0 to 2");
    assert_int_equal(compare(STILL, STILL SAMPLE(3)), 3);
}

static void the_first_differing_event_is_named_whatever_their_order(void **state) {
    (void)state;
    assert_int_equal(
        compare(STILL "contact_begin a b\ncontact_end a c\n", STILL "contact_end c a\ncontact_begin b a\n"), NO_STEP);
    assert_int_equal(compare(STILL "contact_begin a b\ncontact_begin a b\n", STILL "contact_begin a b\n"), 2);
    assert_contains(words.chars, "step 2, contact_begin a b is missing");
    assert_int_equal(compare(STILL, STILL "joint_break rope\n"), 2);
    assert_contains(words.chars, "joint_break rope is new");
}

static void a_hash_fails_only_when_exact(void **state) {
    (void)state;
    assert_int_equal(compare(STILL, TRACE_START BALL "step 1 0000000000000001\n" SAMPLE(2)), NO_STEP);
    assert_int_equal(found.first_hash, 1);
    assert_true(difference_passes(&found, false));
    assert_false(difference_passes(&found, true));
}

static void a_golden_matches_the_whole_and_exact_trace_of_its_run(void **state) {
    (void)state;
    static const char golden[] = "topple-trace 1\nsteps 0 dt 0.01 partial\ntolerance 1 1 1 decimals 1\n" SAMPLE(0) BALL
        "at ball 0.3 0 0 0 0 0\n";
    assert_int_equal(compare(golden, TRACE_START CRATE BALL "at ball 0.33 0 0 0 0 0\ncontact_begin crate floor\n"),
                     NO_STEP);
    assert_int_equal(compare(golden, TRACE_START CRATE), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_quantity_has_its_tolerance),
        cmocka_unit_test(the_first_and_the_worst_error_are_named),
        cmocka_unit_test(angles_wrap),
        cmocka_unit_test(nan_fails_even_against_itself),
        cmocka_unit_test(a_missing_extra_or_sleeping_body_fails),
        cmocka_unit_test(a_shorter_or_longer_run_fails),
        cmocka_unit_test(the_first_differing_event_is_named_whatever_their_order),
        cmocka_unit_test(a_hash_fails_only_when_exact),
        cmocka_unit_test(a_golden_matches_the_whole_and_exact_trace_of_its_run),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
