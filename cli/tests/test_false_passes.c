// Expectations that are false, and could once pass by not looking.
#include "support/program.h"
#include "support/scene.h"

#define TWO_RODS                                                                                                       \
    "steps: 30\nbodies: [{name: b, for: {i: 2}, position: [3*i, -1], circle: 0.5, mass: 1 + 100*i}]\n"                 \
    "joints: [{name: j, for: {i: 2}, type: distance, b: b.i, anchor_a: [3*i, 0], break_force: 50}]\n"
#define BLOW_UP                                                                                                        \
    "steps: 10\nbodies: [{name: b, circle: 1, mass: 0.001}, {name: calm, position: [9, 0], circle: 1}]\n"              \
    "script: [{at: 2, body: b, force: [3e38, 0]}]\n"
#define BALL "steps: 10\nbodies: [{name: b, circle: 1}]\n"

static void a_broken_joint_meets_no_bound(void **state) {
    (void)state;
    assert_contains(failures_of(TWO_RODS "expect: [{joint: j.*, error: ..0.01}]"), "j.1: it has broken");
    assert_contains(failures_of(TWO_RODS "expect: [{at: 0.., over: max, joint: j.*, force: ..60}]"),
                    "j.1: it has broken");
    assert_passes(
        TWO_RODS
        "expect: [{joint: j.1, exists: false}, {when: {joint: j.1, exists: true}, joint: j.1, error: ..0.01}]");
}

static void a_joint_that_the_scenario_removes_has_not_broken(void **state) {
    (void)state;
    assert_passes(TWO_RODS "script: [{at: 1, joint: j.1, do: destroy}]\nexpect: [{joint: j.*, error: ..0.01}]");
    assert_passes(TWO_RODS "script: [{at: 1, body: b.1, do: destroy}]\nexpect: [{joint: j.*, error: ..0.01}]");
    assert_passes(
        BALL "joints: [{name: j, type: weld, b: b, from: 3, until: 6}]\nexpect: [{at: 0.., joint: j, error: ..0.01}]");
}

static void a_resumed_run_knows_which_joints_the_script_destroyed(void **state) {
    (void)state;
    write_file("a.yaml", TWO_RODS "script: [{at: 1, joint: j.1, do: destroy}]\nexpect: [{joint: j.*, error: ..0.01}]");
    write_file("b.yaml", TWO_RODS "expect: [{joint: j.*, error: ..0.01}]");
    shell_expecting(0, "topple run a.yaml --steps 9 --save a.save && topple run a.yaml --resume a.save");
    shell_expecting(0, "topple run b.yaml --steps 9 --save b.save");
    assert_contains(shell_expecting(1, "topple run b.yaml --resume b.save").out, "it has broken");
}

static void a_body_that_blew_up_meets_no_bound(void **state) {
    (void)state;
    assert_contains(failures_of(BLOW_UP "expect: [{at: 1.., body: b, speed: ..1}]"), "step 2: b: speed is nan");
    assert_contains(failures_of(BLOW_UP "expect: [{kinetic_energy: ..100}]"), "kinetic_energy is nan");
    assert_contains(failures_of(BLOW_UP "expect: [{body: calm, relative_to: b, x: 0..}]"), "x is nan");
}

static void a_blow_up_fails_a_run_that_expects_nothing(void **state) {
    (void)state;
    write_file("a.yaml", BLOW_UP);
    assert_contains(shell_expecting(1, "topple run a.yaml").out, "a.yaml:2:10: step 2: b blew up");
    write_file("b.yaml", BLOW_UP "golden: false");
    assert_contains(shell_expecting(1, "topple check b.yaml").out, "b blew up");
}

static void thinning_cannot_hide_events_or_work(void **state) {
    (void)state;
    assert_contains(problems_of(BALL "expect: [{event: contact_begin, every: 10, count: 0}]"),
                    "3:40: 'every' would miss the events");
    assert_contains(problems_of(BALL "expect: [{counter: pairs, every: 2, count: 0}]"), "would miss the work");
    assert_contains(problems_of(BALL "script: [{when: {event: contact_end}, every: 2, body: b, do: wake}]"),
                    "would miss the events");
}

static void an_extreme_needs_a_bound_that_stands_still(void **state) {
    (void)state;
    assert_contains(problems_of(BALL "expect: [{at: 1.., body: b, over: max, x: ..2*t*t}]"),
                    "3:43: 'over' needs a bound");
    assert_contains(problems_of(BALL "expect: [{at: 1.., body: b, over: min, y: -step..}]"), "'over' needs a bound");
}

static void a_range_past_the_end_fails(void **state) {
    (void)state;
    assert_contains(failures_of(BALL "expect: [{at: 1..100, body: b, y: -1..}]"), "the run ends before step 100");
    assert_contains(failures_of(BALL "expect: [{at: 1..11, event: contact_begin, count: 0}]"), "before step 11");
    assert_contains(failures_of(BALL "expect: [{at: [5, 50], body: b, y: -1..}]"), "before step 50");
    assert_passes(BALL "expect: [{at: 2..12, every: 4, body: b, y: -1..}]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_broken_joint_meets_no_bound),
        cmocka_unit_test(a_joint_that_the_scenario_removes_has_not_broken),
        test_in_folder(a_resumed_run_knows_which_joints_the_script_destroyed),
        cmocka_unit_test(a_body_that_blew_up_meets_no_bound),
        test_in_folder(a_blow_up_fails_a_run_that_expects_nothing),
        cmocka_unit_test(thinning_cannot_hide_events_or_work),
        cmocka_unit_test(an_extreme_needs_a_bound_that_stands_still),
        cmocka_unit_test(a_range_past_the_end_fails),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
