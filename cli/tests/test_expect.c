// The script and the expectations, on bodies that coast through empty space.
#include "support/scene.h"

#define SPACE "steps: 10\nworld: {gravity: [0, 0], dt: 0.125, sleep: false}\n"
#define PUCKS SPACE "bodies: [{name: p, for: {k: 3}, position: [0, 4*k], velocity: [k, 0], circle: 1, mass: 2}]\n"

static void a_failure_names_the_first_step_and_subject(void **state) {
    (void)state;
    assert_string_equal(failures_of(PUCKS "expect: [{at: 0.., body: p.*, x: ..2, note: slow}]"),
                        "test.yaml:4:10: step 9: p.2: x is 2.25, expected ..2 (and 1 more)\n  note: slow\n");
}

static void values_may_depend_on_the_step(void **state) {
    (void)state;
    assert_passes(PUCKS "expect: [{for: {k: 3}, at: 0..10, body: p.k, x: k*t +- 1e-6, moved: k*step/8 +- 1e-6}]");
    assert_contains(failures_of(PUCKS "expect: [{at: 2..10, every: 4, body: p.1, x: ..0.5}]"),
                    "step 6: p.1: x is 0.75");
}

static void over_tests_only_the_extreme(void **state) {
    (void)state;
    assert_passes(PUCKS "expect: [{at: 1.., over: max, body: p.*, x: 2.5 +- 1e-6, y: 8 +- 1e-6},\n"
                        "         {at: 2.., over: min, body: p.2, x: 0.5 +- 1e-6}]");
    assert_contains(failures_of(PUCKS "expect: [{at: 1.., over: max, body: p.*, x: 1 +- 0.5}]"),
                    "step 10: p.2: the highest x is 2.5, expected 1 +- 0.5");
}

static void relative_to_subtracts(void **state) {
    (void)state;
    assert_passes(PUCKS "expect: [{at: 8, body: p.2, relative_to: p.1, x: 1 +- 1e-6, y: 4 +- 1e-6, vx: 1 +- 1e-6,\n"
                        "          distance: sqrt(17) +- 1e-6}]");
}

static void an_entry_that_tests_nothing_fails(void **state) {
    (void)state;
    assert_contains(failures_of(PUCKS "expect: [{at: 11, awake: 3}]"), "the run ends before step 11");
    assert_contains(failures_of(PUCKS "expect: [{event: contact_begin, impulse: 0..}]"), "no such event");
    assert_contains(failures_of(SPACE "bodies: [{name: a, until: 5}]\nexpect: [{body: a, x: 0..}]"), "no subject");
    assert_passes(SPACE "bodies: [{name: a, until: 5}]\nexpect: [{at: 0.., body: a, x: 0..}, {body: a, exists: no}]");
}

static void a_miss_has_no_distance(void **state) {
    (void)state;
    assert_contains(failures_of(PUCKS "expect: [{ray: {from: [-5, 0], to: [-4, 0]}, distance: 0..}]"),
                    "it hits nothing: distance is nan");
}

static void hits_are_exact(void **state) {
    (void)state;
    assert_contains(failures_of(PUCKS "expect: [{at: 0, overlap: {box: [1, 8]}, hits: p.0}]"), "it also overlaps p.1");
    assert_contains(failures_of(PUCKS "expect: [{at: 0, overlap: {box: [1, 8]}, hits: p.*}]"), "does not overlap p.2");
}

static void a_sensor_is_a_and_a_contact_has_no_order(void **state) {
    (void)state;
    assert_passes(SPACE
                  "bodies: [{name: ball, velocity: [4, 0], circle: 0.5},\n"
                  "  {name: zone, type: static, position: [2, 0], circle: 0.5, sensor: true},\n"
                  "  {name: wall, type: static, position: [5, 0], box: [1, 9]}]\n"
                  "expect: [{event: sensor_begin, a: zone, count: 1}, {event: sensor_begin, a: ball, count: 0},\n"
                  "  {event: contact_begin, a: wall, b: ball, count: 1}, {event: contact_begin, a: ball, count: 1},\n"
                  "  {at: 1..5, event: contact_begin, count: 0}]");
}

static void a_short_run_leaves_entries_not_reached(void **state) {
    (void)state;
    run *cut = open_scene(PUCKS "expect: [{at: 5, awake: 3}, {at: 1..9, awake: 3}, {awake: 0},\n"
                                "  {event: contact_end, count: 1}, {at: 1..9, awake: 2}]",
                          5);
    assert_int_equal(run_to_end(cut), EXIT_OK);
    run_outcome outcome = run_get_outcome(cut);
    assert_true(outcome.passed == 1 && outcome.not_reached == 3 && outcome.failed == 1);
}

static void entries_run_in_file_order_whenever_they_began(void **state) {
    (void)state;
    assert_passes(PUCKS "script: [{at: 5, body: p.0, set: {spin: 1}}, {at: 1..5, body: p.0, set: {spin: 2}},\n"
                        "         {at: 2.., every: 3, body: p.2, impulse: [0, step]}]\n"
                        "expect: [{body: p.0, spin: 2 +- 1e-6}, {body: p.2, vy: (2 + 5 + 8)/2 +- 1e-6}]");
}

static void a_point_gives_an_impulse_leverage(void **state) {
    (void)state;
    assert_passes(PUCKS "script: [{at: 1, body: p.0, impulse: [0, 3], point: [1, 0]}]\n"
                        "expect: [{body: p.0, vy: 1.5 +- 1e-6, spin: 3 +- 1e-5}]");
}

static void set_changes_only_what_it_names(void **state) {
    (void)state;
    run *edited = open_scene(PUCKS "joints: [{name: j, type: hinge, b: p.0, limits: [0, 1], motor: {max_force: 7}}]\n"
                                   "script: [{at: 1, joint: j, set: {motor: {speed: 3}, limits: off}},\n"
                                   "         {at: 1, body: p.1, set: {color: '#f80', box: [1, 2], scale: [1, 3]}}]",
                             1);
    assert_int_equal(run_to_end(edited), EXIT_OK);
    tp_joint_def joint = backend_get_joint(run_world(edited), 0);
    assert_true(joint.motor.speed == 3 && joint.motor.max_force == 7 && !joint.limits.enabled);
    assert_int_equal(backend_get_geometry(run_world(edited), 1, 0).kind, TP_BOX);
    assert_true(backend_get_body(run_world(edited), 1).scale.y == 3 &&
                backend_get_body(run_world(edited), 1).mass == 2);
    assert_true(run_body_color(edited, 1) == 0xff8800 && run_shape_revision(edited, 1) &&
                !run_shape_revision(edited, 0));
    assert_string_equal(run_script_place(edited), "test.yaml:5:10");
}

static void the_script_may_change_dt(void **state) {
    (void)state;
    run *slowed = open_scene(PUCKS "script: [{at: 5, set: {dt: 0.25}}]", SCENARIO_STEPS);
    assert_int_equal(run_to_end(slowed), EXIT_OK);
    assert_near(run_time(slowed), 2, 0);
    assert_near(backend_get_body(run_world(slowed), 1).position.x, 2, 1e-6);
}

static void a_late_joint_is_anchored_where_its_body_is_then(void **state) {
    (void)state;
    assert_passes(PUCKS "joints: [{name: j, type: hinge, b: p.2, from: 5, until: 9}]\n"
                        "expect: [{at: 8, body: p.2, x: 1 +- 0.01}, {at: 9, joint: j, exists: false}]");
}

static void a_value_that_goes_bad_later_stops_the_run(void **state) {
    (void)state;
    run *doomed = open_scene(PUCKS "script: [{at: 1.., body: p.0, torque: 1/(step - 4)}]", SCENARIO_STEPS);
    assert_int_equal(run_to_end(doomed), EXIT_INVALID);
    assert_int_equal(run_step_number(doomed), 3);
}

static void a_snapshot_takes_back_the_script_and_the_tallies(void **state) {
    (void)state;
    run *replayed =
        open_scene(PUCKS "script: [{at: 2..8, body: p.0, impulse: [1, 0]}, {at: 6, body: p.1, do: destroy}]\n"
                         "expect: [{at: 5.., awake: 3}]",
                   SCENARIO_STEPS);
    run_snapshot *snapshot = NULL;
    for (int i = 0; i < 3; i++) assert_int_equal(run_step(replayed), EXIT_OK);
    assert_int_equal(run_take_snapshot(replayed, &snapshot), EXIT_OK);
    assert_int_equal(run_to_end(replayed), EXIT_OK);
    uint64_t hash = backend_hash(run_world(replayed));
    assert_int_equal(run_restore_snapshot(replayed, snapshot), EXIT_OK);
    assert_int_equal(run_get_outcome(replayed).failed, 0);
    assert_int_equal(run_to_end(replayed), EXIT_OK);
    assert_int_equal(backend_hash(run_world(replayed)), hash);
    assert_int_equal(run_get_outcome(replayed).failures->repeats, 4);
    run_free_snapshot(snapshot);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_failure_names_the_first_step_and_subject),
        cmocka_unit_test(values_may_depend_on_the_step),
        cmocka_unit_test(over_tests_only_the_extreme),
        cmocka_unit_test(relative_to_subtracts),
        cmocka_unit_test(an_entry_that_tests_nothing_fails),
        cmocka_unit_test(a_miss_has_no_distance),
        cmocka_unit_test(hits_are_exact),
        cmocka_unit_test(a_sensor_is_a_and_a_contact_has_no_order),
        cmocka_unit_test(a_short_run_leaves_entries_not_reached),
        cmocka_unit_test(entries_run_in_file_order_whenever_they_began),
        cmocka_unit_test(a_point_gives_an_impulse_leverage),
        cmocka_unit_test(set_changes_only_what_it_names),
        cmocka_unit_test(the_script_may_change_dt),
        cmocka_unit_test(a_late_joint_is_anchored_where_its_body_is_then),
        cmocka_unit_test(a_value_that_goes_bad_later_stops_the_run),
        cmocka_unit_test(a_snapshot_takes_back_the_script_and_the_tallies),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
