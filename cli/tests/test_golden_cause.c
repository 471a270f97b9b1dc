// Why a golden is red: an edit, a change in the engine, or rounding.
#include "support/program.h"

// A ball among round bumpers, which multiply an error at each bounce; and far from them a crate that drifts.
#define BILLIARD_AND_CRATE                                                                                             \
    "params: {g: 10, kick: 0, drift: 1}\nsteps: 900\nworld: {gravity: [0, -g], sleep: false}\n"                        \
    "golden: {images: []}\nbodies:\n"                                                                                  \
    "- {name: room, type: static, chain: [[-5, 0], [5, 0], [5, 10], [-5, 10]], loop: true}\n"                          \
    "- {name: bumper, type: static, for: {i: 3}, position: [4*i - 4, 0], circle: 2.1}\n"                               \
    "- {name: ball, position: [0.3, 5], circle: 0.5, friction: 0, restitution: 1}\n"                                   \
    "- {name: crate, position: [9, 5], box: [1, 1], gravity_scale: 0, velocity: [0.1, 0]}\n"                           \
    "script:\n- {at: 880, body: ball, impulse: [kick, 0]}\n- {at: 885, body: crate, set: {velocity: [0.1*drift, "      \
    "0]}}\n"

static void accept_scenario(const char *yaml) {
    write_file("scenarios/a.yaml", yaml);
    shell_expecting(0, "rm -rf golden && topple accept");
}

static void edit(const char *file, const char *substitution) {
    shell_expecting(0, "sed '%s' %s >edited && ! cmp -s edited %s && mv edited %s", substitution, file, file, file);
}

// Stands in for another engine: the golden has the scenario's own header, and the run of an edited copy.
static void accept_as_another_engine_would(const char *yaml, const char *substitution) {
    accept_scenario(yaml);
    shell_expecting(0, "sed '/^step 0 /,$d' golden/a.trace >header && rm -r golden");
    edit("scenarios/a.yaml", substitution);
    shell_expecting(0, "topple accept && sed -n '/^step 0 /,$p' golden/a.trace >>header && mv header golden/a.trace");
    write_file("scenarios/a.yaml", yaml);
}

static const char *verdict_of(const char *arguments) {
    return json_string_value(result_field(shell("topple check --json %s", arguments).out, 0, "verdict"));
}

static const char *explanation(void) {
    return shell_expecting(1, "topple check").out;
}

static void an_edit_is_a_change_however_chaotic_the_scene(void **state) {
    (void)state;
    accept_scenario("params: {g: 20}\nworld: {gravity: [0, -g]}\nsteps: 60\nbodies:\n"
                    "- {name: plank, for: {i: 20}, position: [0.25 + 0.5*i, 0], box: [0.5, 0.15]}\n"
                    "- {name: crate, position: [30, 2], box: [0.8, 0.8]}\njoints:\n"
                    "- {type: hinge, b: plank.0, anchor: [0, 0]}\n"
                    "- {type: hinge, b: plank.19, anchor_a: [9.8, 0], anchor_b: [0.25, 0]}\n"
                    "- {for: {i: 1..19}, type: hinge, a: plank.(i-1), b: plank.i, anchor: [0.5*i, 0]}\n");
    edit("scenarios/a.yaml", "s/g: 20/g: 5/");
    assert_string_equal(verdict_of(""), "diverged");
    const char *said = explanation();
    assert_contains(said, "world: gravity is [0,-5], was [0,-20]");
    assert_contains(said, "g is 5, was 20");
    assert_null(strstr(said, "rounding"));
}

static void an_override_or_an_edit_of_one_last_place_is_a_change(void **state) {
    (void)state;
    accept_scenario(BILLIARD_AND_CRATE);
    assert_string_equal(verdict_of("--set kick=1"), "diverged");
    assert_string_equal(verdict_of("--set g=10.000001"), "diverged");
    shell_expecting(0, "topple check --set kick=1 --steps 800 --exact");
    edit("scenarios/a.yaml", "s/g: 10,/g: 10.000001,/");
    assert_string_equal(verdict_of(""), "diverged");
}

static void an_error_that_grows_as_a_twins_does_is_rounding(void **state) {
    (void)state;
    accept_as_another_engine_would(BILLIARD_AND_CRATE, "s/g: 10,/g: 10.000001,/");
    assert_string_equal(verdict_of(""), "diverged_after_horizon");
    assert_contains(explanation(), "set by ball");
    shell_expecting(0, "echo 'description: words change nothing' >>scenarios/a.yaml");
    assert_string_equal(verdict_of(""), "diverged_after_horizon");
}

static void chaos_excuses_no_change_elsewhere(void **state) {
    (void)state;
    accept_as_another_engine_would(BILLIARD_AND_CRATE, "s/g: 10, kick: 0, drift: 1/g: 10.000001, kick: 0, drift: 1.1/");
    assert_string_equal(verdict_of(""), "diverged");
    assert_contains(explanation(), " of crate is off by");
}

static void chaos_excuses_no_error_that_jumps(void **state) {
    (void)state;
    accept_as_another_engine_would(BILLIARD_AND_CRATE, "s/kick: 0/kick: 1/");
    assert_string_equal(verdict_of(""), "diverged");
    accept_as_another_engine_would(BILLIARD_AND_CRATE, "s/g: 10,/g: 10.1,/");
    assert_string_equal(verdict_of(""), "diverged");
}

// The hashes differ from the start, so the twins part there, and by the late kick they are far enough out to match it.
static void it_says_when_it_cannot_tell(void **state) {
    (void)state;
    accept_as_another_engine_would(BILLIARD_AND_CRATE, "s/kick: 0/kick: 0.01/");
    edit("golden/a.trace", "s/^step 0 [0-9a-f]*/step 0 0000000000000000/");
    assert_string_equal(verdict_of(""), "diverged_cause_unknown");
    assert_contains(explanation(), "cannot tell");
}

static void each_kind_of_edit_is_named(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"s/odd: 0.6/odd: 0.1/", "crate.1: friction is 0.1, was 0.6, in the script at step 1"},
        {"s/name: crate,/name: crate, restitution: 0.3,/", "crate.0: restitution is 0.3, was 0"},
        {"s/ice: {friction: 0.2}/ice: {friction: 0.6}/", "sled[1]: friction is 0.6, was 0.2"},
        {"s/speed: 2/speed: 3/", "axle: motor.speed is 3, was 2"},
        {"s/push: 1/push: 2/", "sled: force has changed, in the script at step 2"},
        {"s/at: 2/at: 4/", "sled: an entry is gone, in the script at step 2"},
        {"s/i: 2/i: 3/", "crate.2: the body is new"},
        {"s/^steps: 20/&\\nworld: {sleep_time: 0.01}/", "world: sleep_time is 0.01, was 0.5"},
    };
    static const char parts[] =
        "params: {odd: 0.6, push: 1}\nmaterials: {ice: {friction: 0.2}}\nsteps: 20\nbodies:\n"
        "- {name: floor, type: static, position: [0, -0.5], box: [100, 1]}\n"
        "- {name: crate, for: {i: 2}, position: [3*i, 0.6], box: [1, 1], velocity: [3, -2]}\n"
        "- {name: sled, position: [-9, 0.5], velocity: [3, 0], shapes: [{circle: 0.1}, {box: [2, 1], material: ice}]}\n"
        "- {name: rest, position: [-30, 0.5], box: [1, 1]}\n"
        "- {name: wheel, position: [0, 9], circle: 1}\njoints: [{name: axle, type: hinge, b: wheel, motor: {speed: "
        "2}}]\n"
        "script:\n- {at: 1, body: crate.1, set: {friction: odd}}\n- {at: 2.., body: sled, force: [9*push*t, 0]}\n";
    write_file("scenarios/_parts.yaml", parts);
    accept_scenario("include: _parts.yaml\ngolden: {images: []}\n");
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("scenarios/_parts.yaml", parts);
        edit("scenarios/_parts.yaml", cases[i][0]);
        assert_contains(shell("topple check --exact").out, cases[i][1]);
    }
}

#define QUIET_SCENE                                                                                                    \
    "steps: 20\nworld: {gravity: [0, 0]}\nview: {center: [0, 0], height: 4, size: [64, 40]}\nbodies:\n"                \
    "- {name: ball, circle: 0.5, velocity: [1, 0]}\n- {name: far, type: static, position: [900, 0], box: [1, 1]}\n"    \
    "- {name: map, type: static, position: [-900, 0], tiles: {rows: ['#.', '##']}}\n"

static void what_nothing_touches_and_no_image_shows_is_compared(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"s/box: .1, 1./box: [30, 30]/", "far has the shape \"box size 30 30\", expected \"box size 1 1\""},
        {"s/box: .1, 1./box: [1, 1.0001]/", "far has the shape"},
        {"s/-900, 0/-900, 0.0001/", "map y is 0.0001"},
        {"s/#[.]/##/", "map has the shape"},
        {"s/name: far,/& sensor: true,/", "far has the shape"},
        {"s/name: far,/& scale: [1, 2],/", "far has another scale"},
        {"s/far, type: static/far, type: kinematic/", "far is kinematic, expected static"},
    };
    accept_scenario(QUIET_SCENE);
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        write_file("scenarios/a.yaml", QUIET_SCENE);
        edit("scenarios/a.yaml", cases[i][0]);
        assert_contains(explanation(), cases[i][1]);
        shell_expecting(0, "test -s topple-failures/a.first.difference.png");
    }
}

static void what_happens_between_two_samples_is_compared(void **state) {
    (void)state;
    static const char *const cases[][2] = {
        {"script: [{at: 3, body: ball, set: {position: [0, 50]}}, {at: 7, body: ball, set: {position: [0.1, 0]}}]",
         "step 10, ball y made a detour of 50"},
        {"script: [{at: 3, body: far, set: {angle: 1}}, {at: 7, body: far, set: {angle: 0}}]",
         "far angle made a detour"},
        {"script: [{at: 3, body: far, set: {enabled: false}}, {at: 7, body: far, set: {enabled: true}}]",
         "step 3, leave far is new"},
        {"script: [{at: 3, body: far, set: {box: [9, 9]}}, {at: 7, body: far, set: {box: [1, 1]}}]",
         "step 3, reshape far is new"},
        {"- {name: spark, from: 12, until: 15, position: [0, 99], circle: 1}", "step 12, enter spark is new"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        accept_scenario(QUIET_SCENE);
        shell_expecting(0, "echo '%s' >>scenarios/a.yaml", cases[i][0]);
        assert_contains(explanation(), cases[i][1]);
        shell_expecting(0, "topple accept && topple check --exact");
        write_file("scenarios/a.yaml", QUIET_SCENE);
        explanation();
    }
}

static void other_sampling_or_tolerance_alone_fails_nothing(void **state) {
    (void)state;
    static const char *const settings[] = {"every: 7", "every: 40",
                                           "tolerance: {position: 0.5, angle: 0.5, velocity: 0.5}",
                                           "tolerance: {position: 1e-7, angle: 0, velocity: 1e-7}"};
    accept_scenario(BILLIARD_AND_CRATE);
    for (size_t i = 0; i < COUNT_OF(settings); i++) {
        write_file("scenarios/a.yaml", BILLIARD_AND_CRATE);
        shell_expecting(0, "sed -i.old 's/images: ../&, %s/' scenarios/a.yaml && topple check", settings[i]);
    }
}

static void the_first_bodies_are_named_and_pictured_before_any_is_out_of_tolerance(void **state) {
    (void)state;
    accept_as_another_engine_would(QUIET_SCENE "golden: {tolerance: {position: 0.1, velocity: 1}}\n",
                                   "s/velocity: .1, 0./velocity: [1.5, 0]/");
    const char *said = explanation();
    assert_contains(said, "first bodies  step 0, ball\n");
    assert_contains(said, "first error   step 20, ball x");
    assert_contains(said, "step 0, topple-failures/a.first.difference.png");
}

static void a_golden_of_another_simulation_version_is_said_to_be_so(void **state) {
    (void)state;
    accept_as_another_engine_would(BILLIARD_AND_CRATE, "s/g: 10,/g: 11,/");
    assert_null(strstr(explanation(), "simulation"));
    edit("golden/a.trace", "s/simulation [0-9]*/simulation 99/");
    assert_contains(explanation(), "the golden is from simulation version 99");
}

static void only_a_chaotic_scene_is_called_so(void **state) {
    (void)state;
    write_file("scenarios/wall.yaml",
               "steps: 200\nbodies:\n- {name: floor, type: static, position: [0, -0.5], box: [200, 1]}\n"
               "- {name: brick, for: {y: 12, x: 10 - y%2}, position: [x + (y%2)/2, y/2 + 0.25], box: [1, 0.5]}\n");
    write_file("scenarios/fall.yaml", "steps: 3000\nbodies: [{circle: 1}]\ngolden: {tolerance: {position: 0}}\n");
    assert_null(strstr(shell_expecting(0, "topple accept").out, "chaotic"));
    write_file("scenarios/a.yaml", BILLIARD_AND_CRATE);
    assert_contains(shell_expecting(0, "topple accept").out, ", first in ball");
}

static void names_stay_text_in_traces_and_explanations(void **state) {
    (void)state;
    accept_scenario("steps: 10\nbodies: [{name: ball, circle: 1}]\n");
    edit("golden/a.trace", "s/ball/b%1B[2J%C2%9B%0A::error::x/");
    const char *said =
        shell_expecting(1, "topple check; topple accept --dry-run; topple run scenarios/a.yaml --trace - | "
                           "topple diff golden/a.trace -")
            .out;
    assert_contains(said, "error");
    assert_null(strpbrk(said, "\x1b\x9b"));
    shell_expecting(1, "topple check | grep '^ *::error'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(an_edit_is_a_change_however_chaotic_the_scene),
        test_in_folder(an_override_or_an_edit_of_one_last_place_is_a_change),
        test_in_folder(an_error_that_grows_as_a_twins_does_is_rounding),
        test_in_folder(chaos_excuses_no_change_elsewhere),
        test_in_folder(chaos_excuses_no_error_that_jumps),
        test_in_folder(it_says_when_it_cannot_tell),
        test_in_folder(each_kind_of_edit_is_named),
        test_in_folder(what_nothing_touches_and_no_image_shows_is_compared),
        test_in_folder(what_happens_between_two_samples_is_compared),
        test_in_folder(other_sampling_or_tolerance_alone_fails_nothing),
        test_in_folder(the_first_bodies_are_named_and_pictured_before_any_is_out_of_tolerance),
        test_in_folder(a_golden_of_another_simulation_version_is_said_to_be_so),
        test_in_folder(only_a_chaotic_scene_is_called_so),
        test_in_folder(names_stay_text_in_traces_and_explanations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
