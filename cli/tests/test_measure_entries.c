// The `measure` key, on bodies that coast through empty space.
#include "support/scene.h"

#define PUCKS                                                                                                          \
    "steps: 8\nworld: {gravity: [0, 0], dt: 0.125, sleep: false}\n"                                                    \
    "bodies: [{name: p, for: {k: 3}, position: [0, 4*k], velocity: [k, 0], spin: k, circle: 1, mass: 2},\n"            \
    "  {name: gate, type: static, position: [1.8, 6], box: [0.2, 9], sensor: true}]\n"

static run *measured(const char *entries) {
    char *yaml = string_printf(PUCKS "measure: [%s]", entries);
    run *played = open_scene(yaml, SCENARIO_STEPS);
    free(yaml);
    assert_int_equal(run_to_end(played), EXIT_OK);
    return played;
}

static void values_follow_from_the_motion(void **state) {
    (void)state;
    static const struct {
        const char *entry;
        double value;
    } cases[] = {{"{body: p.2, of: x}", 2},
                 {"{body: p.*, of: x}", 1},
                 {"{body: p.*, of: x, over: max}", 2},
                 {"{body: p.2, of: x, at: 3.., over: min}", 0.75},
                 {"{body: p.2, of: x, over: mean}", 1},
                 {"{body: p.2, of: x, at: [1, 2], over: mean}", 0.375},
                 {"{body: p.2, relative_to: p.1, of: vx}", 1},
                 {"{of: kinetic_energy}", 7.5},
                 {"{body: p.2, of: angular_momentum}", 2 - 2 * 8 * 2},
                 {"{body: p.2, relative_to: p.1, of: angular_momentum}", 2 - 2 * 4},
                 {"{of: angular_momentum}", 3 - 2 * 4 - 2 * 8 * 2},
                 {"{event: sensor_begin, of: count}", 2},
                 {"{event: sensor_end, b: p.0, of: count}", 0},
                 {"{event: sensor_begin, of: count, over: mean}", 0.25},
                 {"{event: sensor_begin, of: step}", 6},
                 {"{event: sensor_begin, of: time, over: min}", 0.375},
                 {"{when: {body: p.1, x: 0.49..}, of: time, over: min}", 0.5},
                 {"{counter: moving_bodies, of: count}", 24},
                 {"{ray: {from: [-5, 4], to: [-0.4, 4]}, of: distance, over: max}", 4.5}};
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        double value = run_measure(measured(cases[i].entry), 0);
        if (!(fabs(value - cases[i].value) < 1e-4)) fail_msg("%s is %g, not %g", cases[i].entry, value, cases[i].value);
    }
}

static void names_and_units_are_given(void **state) {
    (void)state;
    run *played =
        measured("{body: p.1, of: vx}, {name: spin, for: {k: 2}, body: p.k, of: spin}, {event: contact_end, of: step}");
    assert_string_equal(run_scenario(played)->measures.items[0].unit, "m/s");
    json_t *all = run_measures_json(played);
    assert_near(json_number_value(json_object_get(all, "p.1.vx")), 1, 1e-6);
    assert_near(json_number_value(json_object_get(all, "spin.1")), 1, 1e-6);
    assert_true(json_is_null(json_object_get(all, "contact_end.step")));
    json_decref(all);
}

static void each_step_has_its_own_value(void **state) {
    (void)state;
    run *played = open_scene(
        PUCKS "measure: [{body: p.*, of: x, over: max, every: 2}, {event: sensor_begin, of: count}]", SCENARIO_STEPS);
    for (int step = 1; step <= 8; step++) {
        assert_int_equal(run_step(played), EXIT_OK);
        if (step % 2)
            assert_true(isnan(run_measure_now(played, 0)));
        else
            assert_near(run_measure_now(played, 0), step / 4.0, 1e-6);
        assert_near(run_measure_now(played, 1), (step >= 3) + (step >= 6), 0);
    }
}

static void a_measure_can_be_added_as_text(void **state) {
    (void)state;
    const char *const texts[] = {"name: far, body: p.2, of: x", " {of: energy}", "body: p.2, of: reach"};
    text_buffer said = {0};
    load_options options = {.measures = texts, .measure_count = 2, .messages = &said};
    scenario *scene;
    assert_int_equal(scenario_parse("a", PUCKS, strlen(PUCKS), &options, &scene), EXIT_OK);
    assert_true(scene->measures.count == 2 && scene->source_hash == load_scene(PUCKS)->source_hash);
    scenario_free(scene);
    options.measure_count = 3;
    assert_int_equal(scenario_parse("a", PUCKS, strlen(PUCKS), &options, &scene), EXIT_INVALID);
    assert_contains(said.chars, "--measure:1:");
    text_free(&said);
}

static void bad_measures_are_refused(void **state) {
    (void)state;
    assert_contains(problems_of(PUCKS "measure: [{body: p.0}]"), "5:11: a measure needs 'of'");
    assert_contains(problems_of(PUCKS "measure: [{body: p.0, of: sped}]"), "did you mean 'speed'?");
    assert_contains(problems_of(PUCKS "measure: [{of: x}]"), "5:16: of: expected energy");
    assert_contains(problems_of(PUCKS "measure: [{body: p.0, of: distance}]"), "needs 'relative_to'");
    assert_contains(problems_of(PUCKS "measure: [{event: sensor_end, of: impulse}]"), "only contact_begin");
    assert_contains(problems_of(PUCKS "measure: [{of: energy, over: sum}]"), "expected last, min, max or mean");
    assert_contains(problems_of(PUCKS "measure: [{of: energy, energy: 0..}]"), "unknown key 'energy'");
    assert_contains(problems_of(PUCKS "measure: [{of: energy}, {of: energy, over: max}]"), "already named 'energy'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(values_follow_from_the_motion), cmocka_unit_test(names_and_units_are_given),
        cmocka_unit_test(each_step_has_its_own_value),   cmocka_unit_test(a_measure_can_be_added_as_text),
        cmocka_unit_test(bad_measures_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
