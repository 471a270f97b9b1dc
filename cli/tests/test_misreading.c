// Text that is easy to misread is refused, or read as it was meant.
#include "support/program.h"
#include "support/scene.h"

#define BALL "bodies: [{name: b, circle: 1}, {name: c, position: [5, 0], circle: 1}]\n"
#define TILES "bodies:\n  - type: static\n    tiles:\n"

static void mistakes_are_refused_with_their_cause(void **state) {
    (void)state;
    static const struct {
        const char *yaml, *message;
    } cases[] = {
        {TILES "      rows:\n        ..--..\n        #....#\n        ######\n",
         "6:9: tiles: YAML takes this row for a comment"},
        {TILES "      rows:\n        ####\n        ....\n", "5:9: tiles: YAML takes this row"},
        {TILES "      rows: |\n        #..#\n       ####\n", "6:8: tiles: YAML takes this row"},
        {TILES "      rows: |\r\n       #..#\r\n      ####\r\n", "6:7: tiles: YAML takes this row"},
        {TILES "      rows:\n        - '#..#'\n          ####\n        - '#..#'\n", "6:11: tiles: YAML takes this row"},
        {TILES "      rows:\n        ....\n        ----\n", "write 'rows: |'"},
        {"bodies: [{for: {i: 1-10}}]", "1:20: for: '1-10' is a count of -9; a range is written with dots"},
        {"params: {n: 9}\nbodies: [{for: {i: 1-n}}]", "a range is written with dots"},
        {BALL "expect: [{awake: 1-3}]", "a range is written with dots"},
        {BALL "expect: [{body: b, x: -1...1}]", "a range has two dots"},
        {BALL "script: [{at: 10, every: 5, body: b, do: wake}]", "2:15: at: 'every' thins a range"},
        {"params: {seed: 3}", "1:16: a param named 'seed' would not set"},
        {"params: {dt: 0.1}\nworld: {dt: 0.2}", "a param named 'dt' would not set"},
        {BALL "joints: [{type: weld, b: b, spring: {hertz: 2, target: 1}}]", "a weld joint takes no 'target'"},
        {BALL "joints: [{type: target, b: b, target: [0, 0], spring: {target: 1}}]", "takes no 'target'"},
        {BALL "joints: [{type: target, a: c, b: b, target: [0, 0]}]", "a target joint takes no 'a'"},
        {BALL "joints: [{type: target, anchor_a: [1, 0], b: b, target: [0, 0]}]", "takes no 'anchor_a'"},
        {BALL "joints: [{type: groove, b: b, groove: [[0, 0], [1, 0]], anchor_a: [1, 0]}]", "takes no 'anchor_a'"},
        {BALL "joints: [{type: distance, b: c, break_torque: 1}]", "takes no 'break_torque'"},
        {BALL "joints: [{type: rope, b: c, length: -2}]", "-2 is negative"},
        {BALL "joints: [{name: j, type: rope, b: c}]\nscript: [{at: 1, joint: j, set: {break_torque: 1}}]",
         "takes no 'break_torque'"},
        {"bodies: [{circle: 1, spin: 2, fixed_rotation: true}]", "1:28: a body with 'fixed_rotation' cannot"},
        {"bodies: [{circle: 1, spin: 2s}]", "only a key that holds a time takes 's'"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) assert_contains(problems_of(cases[i].yaml), cases[i].message);
}

static void what_resembles_them_is_still_read(void **state) {
    (void)state;
    load_scene(TILES "      rows: |\n        #..#\n        ####\n      # a pit\n####\n  - circle: 1\n");
    load_scene(TILES "      rows: ['#..#', '####']\n    ##########\n");
    assert_int_equal(load_scene("params: {n: 0}\nbodies: [{for: {i: n - 1}}, {for: {i: 3, j: 1 - i}}]")->bodies.count,
                     1);
    assert_near(load_scene("params: {dt: 0.5, seed: 2}\nseed: seed\nworld: {dt: dt}")->world.dt, 0.5, 0);
    load_scene("bodies: [{type: kinematic, spin: 2, fixed_rotation: true}, {spin: 0, fixed_rotation: true}]");
}

static float x_of(const char *yaml, body_index body) {
    return load_scene(yaml)->bodies.items[body].def.position.x;
}

#define DRAWS "{position: [random(), random()]}"

static void entries_that_are_alike_draw_their_own_numbers(void **state) {
    (void)state;
    float alone = x_of("bodies: [" DRAWS "]", 0);
    const scenario *scene = load_scene("bodies: [&a " DRAWS ", " DRAWS ", *a]\ngroups: [{bodies: [" DRAWS "]}]");
    assert_true(scene->bodies.items[0].def.position.x == alone);
    for (size_t i = 0; i < 4; i++)
        for (size_t j = 0; j < i; j++)
            assert_true(scene->bodies.items[i].def.position.x != scene->bodies.items[j].def.position.x);
    const tp_shape_def *shapes =
        load_scene("bodies: [{shapes: [{circle: 1, density: random()}, {circle: 1, density: random()}]}]")
            ->bodies.items->shapes;
    assert_true(shapes[0].density != shapes[1].density);
}

static void an_entry_that_shares_no_number_keeps_its_own(void **state) {
    (void)state;
    float alone = x_of("bodies: [" DRAWS "]", 0);
    assert_true(x_of("bodies: [{circle: 1}, {spin: random()}, " DRAWS "]", 2) == alone);
}

#define PUCKS                                                                                                          \
    "steps: 2\nworld: {gravity: [0, 0]}\nbodies: [{name: b, for: {i: 3}, position: [0, 3*i], circle: 1, mass: 1}]\n"

static float speed_of(const char *yaml, body_index body) {
    run *played = open_scene(yaml, SCENARIO_STEPS);
    assert_int_equal(run_to_end(played), EXIT_OK);
    return backend_get_body(run_world(played), body).velocity.x;
}

static void each_subject_of_the_script_draws_its_own(void **state) {
    (void)state;
    const char *const scripts[] = {
        PUCKS "script: [{at: 1, body: b.*, impulse: [random(), 0]}]",
        PUCKS "script: [{at: 1, body: b.*, set: {velocity: [random(), 0]}}]",
        PUCKS "script: [{at: 1, body: [b.0], impulse: [random(), 0]}, {at: 1, body: [b.1], impulse: [random(), 0]}]"};
    for (size_t i = 0; i < COUNT_OF(scripts); i++) assert_true(speed_of(scripts[i], 0) != speed_of(scripts[i], 1));
    float before = speed_of(scripts[0], 1);
    assert_true(
        before ==
        speed_of(PUCKS "script: [{at: 1, body: b.0, do: destroy}, {at: 1, body: b.*, impulse: [random(), 0]}]", 1));
}

// Users' goldens rest on this number, so it is pinned rather than derived.
static void a_single_subject_keeps_its_numbers(void **state) {
    (void)state;
    assert_true(speed_of(PUCKS "script: [{at: 1, body: b.0, set: {velocity: [random(), 0]}}, {at: 2, body: b.0, set: "
                               "{velocity: [random(), 0]}}]",
                         0) == 0.7004132f);
}

static void a_motor_keeps_its_limit_while_it_is_off(void **state) {
    (void)state;
    assert_passes(
        "steps: 9\nbodies: [{name: b, for: {i: 2}, position: [3*i, 0], circle: 1}]\n"
        "joints: [{name: j, type: hinge, b: b.0, motor: {speed: 5, max_force: 0}}, {name: k, type: hinge, b: b.1}]\n"
        "script: [{at: 2, joint: j, set: {motor: false}}, {at: 3, joint: [j, k], set: {motor: {speed: 5}}}]\n"
        "expect: [{body: b.0, spin: 0 +- 1e-6}, {body: b.1, spin: 5 +- 0.01}]");
}

static void an_include_that_is_no_scenario_is_never_quoted(void **state) {
    (void)state;
    static const char *const texts[] = {
        "hunter2\n",   "hunter2: a\n",  "steps: hunter2\nuser: hunter2\n", "a: [hunter2\n",
        "- hunter2\n", "a: *hunter2\n", "<<: hunter2\nb: !hunter2 c\n",    "hunter2 \xff\n"};
    write_file("a.yaml", "include: other.txt\n");
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        write_file("other.txt", texts[i]);
        shell_expecting(2, "topple check a.yaml --junit out.xml --report report > said 2>&1");
        assert_contains(read_file("out.xml"), "other.txt");
        shell_expecting(1, "grep -r hunter2 said out.xml report");
    }
    write_file("other.txt", "bodys: []\n");
    assert_contains(shell_expecting(2, "topple validate a.yaml").err, "line 1 is unknown; did you mean 'bodies'?");
    write_file("other.txt", "steps: many\n");
    assert_contains(shell_expecting(2, "topple validate a.yaml").err, "    steps: many\n");
}

static void other_encodings_are_read_or_refused(void **state) {
    (void)state;
    skip_unless("command -v iconv");
    write_file("a.yaml", TILES "      rows: |\n        #..#\n       ####\n");
    assert_contains(shell_expecting(2, "iconv -f UTF-8 -t UTF-16 a.yaml | topple validate -").err,
                    "6:8: tiles: YAML takes");
    write_file("b.yaml", "steps: 1\n");
    shell_expecting(0, "iconv -f UTF-8 -t UTF-16 b.yaml | topple validate -");
    assert_contains(shell_expecting(2, "iconv -f UTF-8 -t UTF-32 b.yaml | topple validate -").err,
                    "save the file as UTF-8");
    assert_contains(shell_expecting(2, "iconv -f UTF-8 -t UTF-16LE b.yaml | topple validate -").err,
                    "save the file as UTF-8");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mistakes_are_refused_with_their_cause),
        cmocka_unit_test(what_resembles_them_is_still_read),
        cmocka_unit_test(entries_that_are_alike_draw_their_own_numbers),
        cmocka_unit_test(an_entry_that_shares_no_number_keeps_its_own),
        cmocka_unit_test(each_subject_of_the_script_draws_its_own),
        cmocka_unit_test(a_single_subject_keeps_its_numbers),
        cmocka_unit_test(a_motor_keeps_its_limit_while_it_is_off),
        test_in_folder(an_include_that_is_no_scenario_is_never_quoted),
        test_in_folder(other_encodings_are_read_or_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
