// What --profile says of groups, fallen bodies, sensors and settings. No test depends on the machine's speed.
#include "support/program.h"
#include "support/scene.h"

#include "backend/calls.h"
#include "timing/advice.h"
#include "timing/fields.h"
#include "timing/profile.h"

#define FLOOR "  - {name: floor, type: static, position: [0, -0.5], box: [20, 1]}\n"

static const json_t *profile_of(const char *yaml, const char *key) {
    write_file("a.yaml", yaml);
    return json_object_get(result_field(shell_expecting(0, "topple run a.yaml --profile --json").out, 0, "profile"),
                           key);
}

static const json_t *find(const json_t *list, const char *key, const char *value) {
    for (size_t i = 0; i < json_array_size(list); i++)
        if (strcmp(text_at(json_array_get(list, i), key), value) == 0) return json_array_get(list, i);
    return NULL;
}

static void bodies_are_grouped_by_name(void **state) {
    (void)state;
    const json_t *groups =
        profile_of("steps: 10\nworld: {gravity: [0, 0], sleep: false}\n"
                   "bodies:\n"
                   "  - {name: debris, for: {x: -2..2, y: 4}, position: [9*x, 9*y], circle: 1}\n"
                   "  - {name: hero, position: [0, -50], circle: 1}\n"
                   "  - {for: {k: 2}, position: [9*k, -70], circle: 1}\n"
                   "groups:\n"
                   "  - {name: car, for: {k: 3}, position: [99, 9*k], bodies: [{name: hull, circle: 1}]}\n",
                   "groups");
    const char *const names[] = {"debris.*", "car.*.hull", "(unnamed)", "hero"};
    const double counts[] = {20, 3, 2, 1};
    assert_int_equal(json_array_size(groups), 4);
    for (size_t i = 0; i < 4; i++) {
        assert_string_equal(text_at(json_array_get(groups, i), "group"), names[i]);
        assert_near(number_at(json_array_get(groups, i), "bodies"), counts[i], 0);
        assert_near(number_at(json_array_get(groups, i), "awake"), counts[i], 0);
    }
}

static void only_what_cannot_come_back_has_fallen(void **state) {
    (void)state;
    const char *yaml =
        "steps: 180\nbodies:\n" FLOOR "  - {name: debris, for: {k: 3}, position: [12 + 2*k, 1], circle: 0.5}\n"
        "  - {name: balloon, position: [-5, 3], circle: 0.5, gravity_scale: -1}\n"
        "  - {name: lob, position: [0, 3], velocity: [0, 30], circle: 0.5}\n"
        "  - {name: riser, position: [-9, -90], velocity: [0, 50], circle: 0.5}\n"
        "  - {name: bob, position: [35, -9], circle: 0.5}\n"
        "joints: [{type: distance, b: bob, anchor_a: [30, -9]}]\n";
    const json_t *fallen = profile_of(yaml, "fallen");
    assert_int_equal(json_array_size(fallen), 2);
    assert_near(number_at(find(fallen, "group", "debris.*"), "count"), 3, 0);
    assert_non_null(find(fallen, "body", "balloon"));
    assert_non_null(find(profile_of(yaml, "advice"), "setting", "until"));
    assert_contains(shell_expecting(0, "topple run a.yaml --profile").out, "3, such as debris.0");
    assert_int_equal(json_array_size(profile_of("{steps: 60, bodies: [{circle: 1}]}", "fallen")), 0);
}

static void sensors_have_their_cost_shown(void **state) {
    (void)state;
    assert_true(json_is_null(profile_of("steps: 5\nbodies:\n" FLOOR, "sensors")));
    const json_t *sensors = profile_of("steps: 5\nbodies:\n"
                                       "  - {name: zone, type: static, for: {k: 3}, circle: 9, sensor: true}\n"
                                       "  - {name: ball, for: {k: 2}, position: [3*k, 0], circle: 1}\n",
                                       "sensors");
    assert_near(number_at(sensors, "shapes"), 3, 0);
    assert_near(number_at(sensors, "tests"), 6, 0);
    assert_true(number_at(sensors, "share") > 0 && number_at(sensors, "share") <= 1);
    assert_contains(shell_expecting(0, "topple run a.yaml --profile").out, "Sensors take up to");
}

static bool advises(const char *world, const char *body, const char *setting) {
    char *yaml = string_printf("steps: 90\nworld: {%s}\nbodies:\n" FLOOR "  - {position: [0, 0.5], box: [1, 1], %s}\n",
                               world, body);
    bool found = find(profile_of(yaml, "advice"), "setting", setting);
    free(yaml);
    return found;
}

static void sleep_is_advised_only_where_it_would_help(void **state) {
    (void)state;
    assert_true(advises("sleep: false", "", "world.sleep"));
    assert_true(advises("", "can_sleep: false", "can_sleep"));
    assert_false(advises("sleep: false", "velocity: [0, 40]", "world.sleep"));
    assert_false(advises("", "", "can_sleep"));
}

static void the_costly_phase_chooses_the_setting(void **state) {
    (void)state;
    const struct {
        const char *phase, *setting;
        bool has_bullets;
    } cases[] = {{"solve", "world.substeps"},
                 {"continuous", "world.continuous"},
                 {"continuous", "bullet", true},
                 {"pairs", "collide"},
                 {"sleep", NULL}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        json_t *report = json_pack("{s:[{s:s, s:f}], s:[{s:s, s:f}]}", "phases", "name", cases[i].phase, "share", 0.8,
                                   "counters", "name", "pairs", "mean", 100.0);
        json_t *advice = advise(report, &(advice_facts){tp_settings_default(1), 1, cases[i].has_bullets});
        assert_int_equal(json_array_size(advice), cases[i].setting != NULL);
        if (cases[i].setting) assert_non_null(find(advice, "setting", cases[i].setting));
        json_decref(advice);
        json_decref(report);
    }
}

static void an_interruption_is_not_a_slow_step(void **state) {
    (void)state;
    const double interruption = 1e6; // seconds
    run *running = open_scene("{steps: 9, bodies: [{circle: 1}]}", 0);
    profiler *watching = profiler_open(running);
    for (int step = 1; step <= 9; step++) {
        assert_int_equal(run_step(running), EXIT_OK);
        if (step == 7) run_world(running)->seconds += interruption;
        profiler_step(watching);
    }
    json_t *report = profiler_report(watching);
    const json_t *slowest = json_array_get(json_object_get(report, "slowest_steps"), 0);
    assert_true(number_at(slowest, "ms") > 0 && number_at(slowest, "ms") < interruption);
    json_decref(report);
    profiler_close(watching);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(bodies_are_grouped_by_name),
        test_in_folder(only_what_cannot_come_back_has_fallen),
        test_in_folder(sensors_have_their_cost_shown),
        test_in_folder(sleep_is_advised_only_where_it_would_help),
        cmocka_unit_test(the_costly_phase_chooses_the_setting),
        cmocka_unit_test(an_interruption_is_not_a_slow_step),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
