// `check --determinism` must notice an engine that is at fault, so these give it some that are.
#include "assertions.h"

#include "backend/calls.h"
#include "compare/determinism.h"

static const char scene_text[] = "steps: 60\nbodies:\n- {name: floor, type: static, box: [9, 1]}\n"
                                 "- {name: ball, position: [0, 2], circle: 0.5}\n";

static bool (*is_faulty)(const backend_options *options);

static tp_status open_with_other_gravity(backend_world *world, const backend_options *options) {
    backend_options changed = *options;
    if (is_faulty(options)) changed.settings.gravity.y = nextafterf(changed.settings.gravity.y, 0);
    return topple_backend.calls->open(world, &changed);
}

static tp_status restore_and_nudge(backend_world *world, const backend_snapshot *snapshot) {
    tp_status status = topple_backend.calls->restore_snapshot(world, snapshot);
    backend_act(world, 1, &(body_action){ACTION_ANGULAR_IMPULSE, .scalar = 1e-6f});
    return status;
}

static void list_events_unsteadily(backend_world *world) {
    static float lists;
    topple_backend.calls->list_events(world);
    if (world->events.count) world->events.items[0].impulse += lists++;
}

// With no `finding`, the engine must pass.
static void assert_finds(const backend_calls *calls, const char *finding) {
    backend engine = topple_backend;
    engine.calls = calls;
    run_options running = run_options_default();
    running.engine = &engine;
    scenario *setup;
    assert_int_equal(scenario_parse("drop.yaml", scene_text, strlen(scene_text), NULL, &setup), EXIT_OK);
    verdict result = verdict_begin("drop.yaml", engine.name);
    check_determinism(setup, &running, &result);
    assert_int_equal(result.kind, finding ? VERDICT_NOT_DETERMINISTIC : VERDICT_PASSED);
    if (finding) assert_contains(result.headline, finding);
    verdict_free(&result);
    scenario_free(setup);
}

static bool has_five_threads(const backend_options *options) {
    return options->threads == 5;
}

static bool is_scalar(const backend_options *options) {
    return options->simd == TP_SIMD_SCALAR;
}

static void a_sound_engine_passes(void **state) {
    (void)state;
    assert_finds(topple_backend.calls, NULL);
}

static void a_result_that_depends_on_threads_or_lanes_is_found(void **state) {
    (void)state;
    backend_calls calls = *topple_backend.calls;
    calls.open = open_with_other_gravity;
    is_faulty = has_five_threads;
    assert_finds(&calls, "the hash differs with --threads 5");
    is_faulty = is_scalar;
    assert_finds(&calls, "the hash differs with --simd scalar");
}

static void an_inexact_rollback_is_found(void **state) {
    (void)state;
    backend_calls calls = *topple_backend.calls;
    calls.restore_snapshot = restore_and_nudge;
    assert_finds(&calls, "step 1, the hash differs after a rollback");
}

static void an_event_that_differs_is_found(void **state) {
    (void)state;
    backend_calls calls = *topple_backend.calls;
    calls.list_events = list_events_unsteadily;
    assert_finds(&calls, "the events differ when run again");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sound_engine_passes),
        cmocka_unit_test(a_result_that_depends_on_threads_or_lanes_is_found),
        cmocka_unit_test(an_inexact_rollback_is_found),
        cmocka_unit_test(an_event_that_differs_is_found),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
