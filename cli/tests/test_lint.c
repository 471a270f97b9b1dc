// Warnings, and what must not get one.
#include "file/path.h"
#include "lint/lint.h"
#include "support/scene.h"

// The kinds, each with a space after it. It lasts until the next call.
static const char *kinds_of(const scenario *scene) {
    static text_buffer kinds;
    text_truncate(&kinds, 0);
    warning_list warnings = lint_scenario(scene);
    for (size_t i = 0; i < warnings.count; i++) text_printf(&kinds, "%s ", warnings.items[i].kind);
    warnings_free(&warnings);
    return text_string(&kinds);
}

#define BALL "bodies: [{name: b, circle: 1}]\n"
#define TWO "bodies: [{name: a, box: [1, 1]}, {name: b, position: [0.5, 0], box: [1, 1]}]\n"
#define WALL "bodies: [{name: b, type: static, circle: 1}]\n"

static void each_mistake_gets_its_kind(void **state) {
    (void)state;
    static const struct {
        const char *yaml, *kinds;
    } cases[] = {
        {TWO, "overlap "},
        {TWO "allow: overlap", ""},
        {TWO "joints: [{type: weld, a: a, b: b}]", ""},
        {TWO "layers: [x, y]\ncollide: {x: y}", ""},
        {"bodies: [{box: [1, 1]}, {position: [0.95, 0], box: [1, 1]}]", ""},
        {"bodies: [{circle: 1}, {circle: 1, from: 9}, {circle: 1, sensor: true}]", ""},
        {"bodies: [{for: {i: 5}, circle: 1}]", "overlap "},
        {"bodies: [{for: {i: 5}, position: [i, 0], circle: 1}]", ""},
        {BALL "joints: [{type: hinge, b: b, anchor_a: [2, 0]}]", "misfit "},
        {BALL "joints: [{type: distance, b: b, anchor_a: [2, 0], length: 1}]", "misfit "},
        {BALL "joints: [{type: rope, b: b, anchor_a: [2, 0], length: 3}, {type: slider, b: b, anchor_a: [2, 0]}]", ""},
        {BALL "joints: [{type: hinge, b: b, limits: [-45, 45]}]", "degrees "},
        {BALL "joints: [{type: slider, b: b, limits: [-45, 45]}, {type: hinge, b: b, limits: [0, 4*pi]}]", ""},
        {"bodies: [{angle: 45}]", "degrees "},
        {"bodies: [{for: {i: 8}, angle: i*360/8deg}]", "degrees "},
        {"bodies: [{angle: (360/8)deg, spin: 0.5/1deg}, {angle: 720deg/8}]", ""},
        {BALL "expect: [{body: b, angle: 90deg +- 2}, {body: b, angle: -5..5deg}]", "degrees degrees "},
        {BALL "expect: [{body: b, angle: 90deg +- 2%}, {body: b, angle: 90deg +- 0.01}, {body: b, angle: 0..90deg}, "
              "{body: b, angle: 1 +- 2deg}]",
         ""},
        {BALL "script: [{at: 601, body: b, do: wake}]", "never_runs "},
        {"bodies: [{from: 700}]", "never_runs "},
        {"bodies: [{for: {i: 9}, from: 100*i}]", ""},
        {WALL "script: [{at: 1, body: b, impulse: [1, 0]}]", "no_effect "},
        {WALL "script: [{at: 1, body: b, set: {type: dynamic}, impulse: [1, 0]}]", ""},
        {"bodies: [{name: b, circle: 1, fixed_rotation: true}]\nscript: [{at: 1, body: b, torque: 1, set: {spin: 1}}]",
         "no_effect no_effect "},
        {"bodies: [{type: static, mass: 3}]", "no_effect "},
        {"bodies: [{friction: 1}, {asleep: true, can_sleep: false}]", "no_effect no_effect "},
        {"bodies: [{for: {i: 10..1}}]", "empty_loop "},
        {"params: {n: 0}\nbodies: [{for: {i: 1..n}}, {for: {i: 4, j: i..1}}]", ""},
        {"bodies: [{circle: 1, layer: 0}]", "no_layer "},
        {"bodies: [{circle: 1, mask: 0}]", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        const char *kinds = kinds_of(load_scene(cases[i].yaml));
        if (strcmp(kinds, cases[i].kinds) != 0)
            fail_msg("wanted \"%s\", got \"%s\" for:\n%s", cases[i].kinds, kinds, cases[i].yaml);
    }
}

static void a_warning_shows_its_place(void **state) {
    (void)state;
    warning_list warnings = lint_scenario(load_scene("bodies: [{angle: 45}]"));
    assert_string_equal(warnings.items->text, "test.yaml:1:18: warning: 45 is in radians, and more than a full turn; "
                                              "for degrees write 45deg [degrees]\n"
                                              "    bodies: [{angle: 45}]\n"
                                              "                     ^\n");
    warnings_free(&warnings);
    assert_contains(problems_of("allow: [overlaps]"), "did you mean 'overlap'?");
}

static void assert_no_warnings_in(const char *folder) {
    string_list files = {0};
    assert_int_equal(path_list_files(folder, "_", &files), 0);
    assert_true(files.count > 10);
    for (size_t i = 0; i < files.count; i++) {
        scenario *scene;
        if (!string_ends_with(files.items[i], ".yaml")) continue;
        assert_int_equal(scenario_load(files.items[i], NULL, &scene), EXIT_OK);
        if (*kinds_of(scene)) fail_msg("%s: %s", files.items[i], kinds_of(scene));
        scenario_free(scene);
    }
    string_list_free(&files);
}

static void none_of_our_scenarios_gets_one(void **state) {
    (void)state;
    assert_no_warnings_in(TOPPLE_SOURCE_DIR "/scenarios");
    assert_no_warnings_in(TOPPLE_SOURCE_DIR "/bench");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mistake_gets_its_kind),
        cmocka_unit_test(a_warning_shows_its_place),
        cmocka_unit_test(none_of_our_scenarios_gets_one),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
