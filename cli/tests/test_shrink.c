// `topple shrink`, and the plain scenarios that it writes.
#include "file/path.h"
#include "plain/plain.h"
#include "support/program.h"
#include "support/scene.h"

static const char CROWD[] =
    "steps: 200\nparams: {n: 148}\nbodies:\n"
    "  - {name: floor, type: static, position: [0, -0.5], box: [400, 1]}\n"
    "  - {name: ball, for: {i: n + 1}, position: [i - 74.123, 0.3137], circle: 0.3137, friction: 0.71}\n"
    "joints:\n  - {for: {i: 20}, type: rope, a: ball.i, b: ball.(i+1)}\n"
    "script:\n  - {at: 5, for: {i: 30}, body: ball.i, torque: 0.01}\n"
    "  - {at: 3, body: ball.97, impulse: [0.0123, 2.345]}\n"
    "expect:\n  - {at: 1.., body: floor, moved: ..1}\n  - {at: 1.., body: ball.*, y: ..1}\n";

static void a_crowd_comes_down_to_the_ball_that_fails(void **state) {
    (void)state;
    write_file("crowd.yaml", CROWD);
    shell_result shrunk = shell_expecting(0, "topple shrink crowd.yaml -o small.yaml");
    assert_contains(shrunk.out, "1 of 150 bodies, 0 of 20 joints, 1 of 31 script entries");
    const char *small = read_file("small.yaml");
    assert_contains(small, "bodies:\n  - {name: ball_97, position: [20, 0.3], circle: 0.3}\nscript:\n");
    assert_contains(small, "expect:\n  - {at: 1.., body: ball_97, y: ..1}\n");
    assert_contains(shell_expecting(1, "topple run small.yaml").out, "ball_97: y is");
    assert_contains(shell_expecting(0, "topple shrink crowd.yaml -o small.yaml --json").out, "\"bodies\": 150");
}

static void an_expectation_of_the_last_step_keeps_its_step(void **state) {
    (void)state;
    write_file("fall.yaml", "steps: 60\nbodies: [{name: ball, circle: 1}]\nexpect: [{body: ball, y: -9 +- 1}]\n");
    assert_contains(shell_expecting(0, "topple shrink fall.yaml").out, "steps: 60\n");
}

static void what_cannot_be_shrunk_is_refused_and_nothing_is_replaced(void **state) {
    (void)state;
    write_file("crowd.yaml", CROWD);
    write_file("mine.yaml", "steps: 1\n");
    assert_contains(shell_expecting(2, "topple shrink mine.yaml -o out.yaml").err, "mine.yaml passes on topple");
    assert_false(path_exists("out.yaml"));
    shell_expecting(2, "topple shrink crowd.yaml -o mine.yaml");
    shell_expecting(2, "topple shrink crowd.yaml -o crowd.yaml");
    shell_expecting(2, "topple shrink crowd.yaml --json");
    assert_contains(shell_expecting(2, "topple shrink .").err, "one scenario, and 2 are selected");
    assert_string_equal(read_file("mine.yaml"), "steps: 1\n");
    assert_string_equal(read_file("crowd.yaml"), CROWD);
}

enum { COMPARED_STEPS = 40 };

static uint64_t hash_after_some_steps(const scenario *scene, size_t *expectations) {
    run_options options = run_options_default();
    options.steps = scene->steps < COMPARED_STEPS ? scene->steps : COMPARED_STEPS;
    run *opened;
    assert_int_equal(run_open(scene, &options, &opened), EXIT_OK);
    assert_int_equal(run_to_end(opened), EXIT_OK);
    uint64_t hash = backend_hash(run_world(opened));
    *expectations = run_get_outcome(opened).passed;
    run_close(opened);
    return hash;
}

static void assert_plain_twin_is_exact(const scenario *scene) {
    json_t *plain = plain_from_scenario(scene);
    text_buffer yaml = {0};
    plain_write(plain, &yaml);
    scenario *twin;
    if (scenario_parse("plain.yaml", yaml.chars, yaml.length, NULL, &twin) != EXIT_OK) fail_msg("%s", scene->path);
    size_t met, met_by_twin;
    bool is_same =
        hash_after_some_steps(scene, &met) == hash_after_some_steps(twin, &met_by_twin) && met == met_by_twin;
    if (!is_same && !plain_mentions(json_object_get(plain, "script"), "random"))
        fail_msg("%s differs:\n%.3000s", scene->path, yaml.chars);
    scenario_free(twin);
    text_free(&yaml);
    json_decref(plain);
}

static void every_scenario_moves_alike_when_it_is_written_plainly(void **state) {
    (void)state;
    string_list paths = {0};
    assert_int_equal(path_list_files(TOPPLE_SOURCE_DIR "/scenarios", "._", &paths), 0);
    assert_true(paths.count > 50);
    for (size_t i = 0; i < paths.count; i++) {
        scenario *scene;
        if (!path_has_extension(paths.items[i], ".yaml")) continue;
        assert_int_equal(scenario_load(paths.items[i], NULL, &scene), EXIT_OK);
        if (scene->bodies.count < 500) assert_plain_twin_is_exact(scene);
        scenario_free(scene);
    }
    string_list_free(&paths);
}

static void names_and_notes_stay_text(void **state) {
    (void)state;
    assert_plain_twin_is_exact(load_scene(
        "description: \"two\\nlines: [#]\"\nsteps: 9\nbodies:\n  - {name: a, for: {i: 2}, position: [3*i, 0], circle: "
        "1}\n"
        "  - {name: a_1, position: [0, 9], circle: 1}\n  - {position: [9, 9], circle: 1}\n  - {name: body3}\n"
        "  - {name: \"null\"}\n  - {name: \"é, {x}: 'y'\"}\n"
        "script:\n  - {at: 2, body: [a.1, \"null\", \"é, {x}: 'y'\"], impulse: [1, 0]}\n"
        "expect:\n  - {body: a_1, vx: 0 +- 0.001, note: \"- a: #b\"}\n"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_in_folder(a_crowd_comes_down_to_the_ball_that_fails),
        test_in_folder(an_expectation_of_the_last_step_keeps_its_step),
        test_in_folder(what_cannot_be_shrunk_is_refused_and_nothing_is_replaced),
        cmocka_unit_test(every_scenario_moves_alike_when_it_is_written_plainly),
        cmocka_unit_test(names_and_notes_stay_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
