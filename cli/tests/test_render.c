// render, diff and compare, as a user runs them.
#include "support/program.h"

#include "picture/picture.h"

static void a_golden_renders_as_its_own_image(void **state) {
    (void)state;
    shell_expecting(0, "topple init && topple accept && rm -r scenarios");
    assert_string_equal(shell_expecting(0, "topple render golden/pyramid.trace").out, "pyramid.png\n");
    shell_expecting(0, "topple diff --exact golden/pyramid.180.png pyramid.png");
    shell_expecting(
        0, "gzip <golden/bounce.trace | topple render - --at 80 -o - | topple diff --exact golden/bounce.80.png -");
    assert_contains(shell_expecting(2, "topple render golden/bounce.trace --at 81").err, "one every 10 steps");
    assert_contains(shell_expecting(2, "topple render golden/bounce.trace --at 999").err, "ends at step 240");
}

static void a_scenario_its_trace_and_its_frames_look_alike(void **state) {
    (void)state;
    shell_expecting(0, "topple init && topple run scenarios/chain.yaml --trace chain.trace.gz");
    shell_expecting(
        0, "topple render - --at 60 -o live.png <scenarios/chain.yaml && topple render chain.trace.gz --at 60");
    shell_expecting(0, "topple render scenarios/chain.yaml --frames frames --every 60");
    assert_string_equal(shell("ls frames").out, "000000.png\n000060.png\n000120.png\n000180.png\n");
    shell_expecting(0, "topple diff --exact live.png chain.png && topple diff --exact live.png frames/000060.png");
    assert_contains(shell_expecting(1, "topple diff live.png frames/000120.png -o changed.png").out, "pixels differ");
    shell_expecting(0, "test -s changed.png && topple render chain.trace.gz --size 100x50 -o small.png");
    assert_contains(shell_expecting(1, "topple diff live.png small.png").out, "100x50, expected 640x400");
}

static void every_overlay_draws_something(void **state) {
    (void)state;
    write_file("all.yaml",
               "steps: 30\nbodies:\n- {name: floor, type: static, box: [9, 1]}\n- {name: crate, position: [0, 1], box: "
               "[1, 1]}\n"
               "- {name: bob, position: [3, 4], circle: 0.3}\njoints: [{type: hinge, b: bob, anchor: [1, 4]}]\n"
               "script: [{at: 1.., body: crate, force: [1, 0]}]\n");
    shell_expecting(0, "topple render all.yaml --no-grid -o plain.png");
    for (int bit = 0; bit < OVERLAY_COUNT; bit++) {
        assert_contains(OVERLAY_NAMES_TEXT, overlay_name(bit));
        shell_expecting(1, "topple render all.yaml --no-grid --overlay %s && topple diff plain.png all.png",
                        overlay_name(bit));
    }
    assert_contains(shell_expecting(2, "topple render all.yaml --overlay contact").err, "contacts");
}

static void diff_explains_two_traces(void **state) {
    (void)state;
    shell_expecting(0, "topple init && topple accept && topple run scenarios/bounce.yaml --trace a.trace");
    assert_contains(shell_expecting(0, "topple diff golden/bounce.trace a.trace --exact").out, "the same to the bit");
    shell_expecting(0,
                    "sed 's/restitution: 0.5/restitution: 0.52/' scenarios/bounce.yaml | topple run - --trace b.trace");
    const char *said = shell_expecting(1, "topple diff a.trace b.trace").out;
    assert_contains(said, "step 55, ball vy is"); // it falls 4 m in 54.2 steps
    assert_contains(said, "topple view b.trace --against a.trace --at 55");
    assert_true(json_is_false(result_field(shell_expecting(1, "topple diff a.trace b.trace --json").out, 0, "passed")));
    shell_expecting(0, "topple render b.trace --at 90 && topple render b.trace --at 90 --against a.trace -o ghost.png");
    shell_expecting(1, "topple diff b.png ghost.png");
    assert_contains(shell_expecting(2, "topple diff a.trace missing.trace").err, "missing.trace: No such file");
    assert_contains(shell_expecting(2, "topple diff a.trace scenarios/bounce.yaml").err, "not a trace");
    assert_contains(shell_expecting(2, "topple diff a.trace b.png").err, "a.trace: not a PNG");
}

static void compare_tabulates_expectations(void **state) {
    (void)state;
    write_file("fall.yaml", "steps: 60\nbodies: [{name: ball, circle: 1}]\nexpect: [{body: ball, vy: -9.81 +- 0.01}, "
                            "{body: ball, y: 1..}]\n");
    const char *said = shell_expecting(0, "topple compare fall.yaml --engine topple").out;
    assert_contains(said, "1 of 2");
    assert_contains(said, "fall.yaml:3:");
    assert_int_equal(
        json_integer_value(result_field(shell_expecting(0, "topple compare fall.yaml --json").out, 0, "met")), 1);
    shell_expecting(2, "topple compare fall.yaml --engine topple,nonesuch");
}

static void compare_says_where_a_peer_parts_or_what_it_lacks(void **state) {
    (void)state;
    skip_unless("topple engines | grep chipmunk");
    write_file("a.yaml", "steps: 60\nworld: {gravity: [0, 0]}\nbodies: [{name: ball, circle: 1, velocity: [1, 0]}]\n");
    write_file("b.yaml", "steps: 60\nbodies: [{name: ball, circle: 1}]\n");
    write_file(
        "c.yaml",
        "steps: 1\nbodies: [{name: hero, type: kinematic, circle: 1}]\nscript: [{at: 1, body: hero, move: [1, 0]}]\n");
    const char *said = shell_expecting(0, "topple compare . --engine topple,chipmunk").out;
    assert_contains(said, "stays with topple");
    assert_contains(said, "parts from topple at step");
    assert_contains(said, "skipped: chipmunk lacks characters");
    assert_contains(shell_expecting(0, "topple check c.yaml --engine chipmunk").out, "1 skipped");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(a_golden_renders_as_its_own_image),
        test_in_folder(a_scenario_its_trace_and_its_frames_look_alike),
        test_in_folder(every_overlay_draws_something),
        test_in_folder(diff_explains_two_traces),
        test_in_folder(compare_tabulates_expectations),
        test_in_folder(compare_says_where_a_peer_parts_or_what_it_lacks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
