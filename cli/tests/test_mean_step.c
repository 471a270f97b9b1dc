// The time that `run` prints, on an engine whose clock says 100 s for the first step and 1 s for each later one.
#include "backend/calls.h"
#include "command/recording.h"
#include "support/program.h"

static int steps_taken;

static tp_status slow_step(backend_world *world, float dt) {
    double before = world->seconds;
    tp_status status = topple_backend.calls->step(world, dt);
    world->seconds = before + (steps_taken++ ? 1 : 100);
    return status;
}

static double mean_of(int32_t steps) {
    backend_calls calls = *topple_backend.calls;
    calls.step = slow_step;
    backend engine = topple_backend;
    engine.calls = &calls;
    run_options options = {.engine = &engine, .steps = steps};
    scenario *scene;
    run *opened;
    double seconds;
    steps_taken = 0;
    assert_int_equal(scenario_parse("a.yaml", "steps: 9", 8, NULL, &scene), EXIT_OK);
    assert_int_equal(run_open(scene, &options, &opened), EXIT_OK);
    assert_int_equal(record_run(&(recording_options){.every = 1}, opened, NULL, &seconds), EXIT_OK);
    run_close(opened);
    scenario_free(scene);
    return seconds;
}

static void the_mean_leaves_out_the_first_step(void **state) {
    (void)state;
    assert_near(mean_of(5), 1, 1e-6);
    assert_near(mean_of(2), 1, 1e-6);
    assert_near(mean_of(1), 100, 1e-6);
    assert_near(mean_of(0), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_mean_leaves_out_the_first_step)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
