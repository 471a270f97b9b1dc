#include "fixture.h"

enum { STEPS = 240 };

static void keeps_real_time_at_any_refresh_rate(void **slot) {
    fixture *self = *slot;
    fixture_open(self, yard);
    const int rates[] = {7, 24, 60, 75, 144, 360};
    for (size_t i = 0; i < COUNT_OF(rates); i++) {
        fixture_seek(self, 0);
        viewer_set_playing(&self->state, true);
        for (int frame = 0; frame < 2 * rates[i]; frame++) fixture_frame(self, (frame % 2 ? 0.5 : 1.5) / rates[i]);
        assert_near(self->state.head.position, 120, 1e-6);
        assert_int_equal(self->state.shown->step, viewer_step(&self->state));
    }
}

static void speed_goes_from_a_sixteenth_to_eight_times(void **slot) {
    fixture *self = *slot;
    fixture_open(self, yard);
    fixture_key(self, "Space");
    for (int i = 0; i < 9; i++) fixture_key(self, "Down");
    fixture_wait(self, 1);
    assert_near(self->state.head.position, 60.0 / 16, 1e-6);
    assert_contains(fixture_text(self), "|1/16×|");
    for (int i = 0; i < 9; i++) fixture_key(self, "Up");
    fixture_wait(self, 0.25);
    assert_near(self->state.head.position, 60.0 / 16 + 120, 1e-6);
    assert_contains(fixture_text(self), "|8×|");
}

static void blends_poses_between_steps(void **slot) {
    fixture *self = *slot;
    fixture_open(self, "world: {gravity: [0, 0]}\nbodies: [{name: puck, box: [1, 1], velocity: [6, 0], spin: 3}]\n");
    fixture_key(self, "Space");
    fixture_frame(self, 10.25 / 60);
    assert_near(fixture_body(self, "puck")->motion.position.x, 1.025, 1e-4);
    assert_near(fixture_body(self, "puck")->motion.angle, 0.5125, 1e-3);
    fixture_key(self, "Space");
    assert_near(fixture_body(self, "puck")->motion.position.x, 1.1, 1e-4); // a pause is always on a step
}

static void steps_either_way_and_stops_at_the_ends(void **slot) {
    fixture *self = *slot;
    fixture_open(self, yard);
    fixture_key(self, "Left");
    assert_int_equal(self->state.shown->step, 0);
    fixture_key(self, "Shift+Right");
    fixture_key(self, "Space");
    fixture_key(self, "Left");
    assert_false(self->state.head.playing);
    assert_int_equal(self->state.shown->step, 59);
    assert_near(fixture_body(self, "ball")->motion.velocity.y, -10 * 59.0 / 60, 1e-3);
    fixture_key(self, "End");
    fixture_key(self, "Right");
    assert_int_equal(self->state.shown->step, STEPS);
}

static void stops_at_the_end_unless_it_loops(void **slot) {
    fixture *self = *slot;
    fixture_open(self, yard);
    fixture_key(self, "Space");
    fixture_wait(self, 4.5);
    assert_false(viewer_is_busy(&self->state));
    assert_int_equal(self->state.shown->step, STEPS);
    fixture_key(self, "l");
    fixture_key(self, "Space"); // from the end, it starts again
    fixture_wait(self, 4.5);
    assert_true(self->state.head.playing);
    assert_near(self->state.head.position, 30, 1e-6);
}

static void a_held_key_repeats_only_what_is_worth_repeating(void **slot) {
    fixture *self = *slot;
    fixture_open(self, yard);
    viewer_press_key(&self->state, "Right", true);
    viewer_press_key(&self->state, "Space", true);
    fixture_wait(self, 1);
    assert_int_equal(self->state.shown->step, 1);
    assert_false(viewer_press_key(&self->state, "Ctrl+P", false));
}

static uint64_t history_bytes(const fixture *self) {
    return self->state.recording->main.snapshots.bytes + self->state.recording->main.sample_bytes;
}

// Against a plain run of the scenario.
static void check_scrubbing(fixture *self, const char *path) {
    scenario *setup;
    assert_int_equal(scenario_load("scene.yaml", NULL, &setup), EXIT_OK);
    trace *plain = trace_simulate(setup, &self->options.viewed.running, (live_options){0});
    body_motion truth[STEPS + 1];
    while (trace_next(plain)) truth[plain->scene.step] = plain->scene.bodies.items[1].motion;
    trace_close(plain);
    scenario_free(setup);
    fixture_open_file(self, path, NULL);
    for (int32_t i = 0, step = STEPS; i < 80; i++, step = i < 40 ? (step * 37 + 11) % (STEPS + 1) : STEPS - i) {
        fixture_seek(self, step);
        assert_int_equal(self->state.shown->step, step);
        assert_memory_equal(fixture_body(self, "ball")->motion.quantities, truth[step].quantities,
                            sizeof truth->quantities);
        assert_in_range(history_bytes(self), 0, self->options.history_bytes);
    }
}

static void check_scrubbing_on_less_and_less_memory(fixture *self, const char *path) {
    check_scrubbing(self, path);
    uint64_t unlimited = history_bytes(self);
    self->options.history_bytes = unlimited / 4;
    check_scrubbing(self, path);
    assert_in_range(history_bytes(self), 1, unlimited / 4);
}

static const char bouncing[] = "steps: 240\n"
                               "bodies:\n"
                               "  - {type: static, position: [0, -0.5], box: [40, 1]}\n"
                               "  - {name: ball, position: [0, 3], circle: 0.5, restitution: 0.8, spin: 2}\n"
                               "script: [{at: 100, body: ball, impulse: [1, 3]}]\n";

static void going_back_in_a_run_is_exact_within_any_budget(void **slot) {
    fixture *self = *slot;
    write_file("scene.yaml", bouncing);
    check_scrubbing_on_less_and_less_memory(self, "scene.yaml");
    self->options.history_bytes = 1;
    check_scrubbing(self, "scene.yaml");
}

static void going_back_in_a_trace_is_exact_within_any_budget(void **slot) {
    write_file("scene.yaml", bouncing);
    write_trace("run.trace.gz", "scene.yaml", 1);
    check_scrubbing_on_less_and_less_memory(*slot, "run.trace.gz");
}

static void going_back_is_exact_on_every_engine(void **slot) {
    fixture *self = *slot;
    write_file("scene.yaml", bouncing);
    for (size_t i = 0; (self->options.viewed.running.engine = backend_at(i)); i++) check_scrubbing(self, "scene.yaml");
}

static void a_step_back_costs_few_steps(void **slot) {
    fixture *self = *slot;
    fixture_open(self, yard);
    fixture_key(self, "End");
    size_t taken = self->state.recording->main.times.added;
    fixture_key(self, "Left");
    assert_in_range(self->state.recording->main.times.added - taken, 1, 16);
}

static void a_golden_is_played_along_its_arcs(void **slot) {
    fixture *self = *slot;
    fixture_open(self, yard);
    fixture_seek(self, 45);
    float truth = fixture_body(self, "ball")->motion.position.y;
    write_trace("golden.trace", "scene.yaml", 30);
    fixture_open_file(self, "golden.trace", NULL);
    fixture_seek(self, 45);
    assert_near(fixture_body(self, "ball")->motion.position.y, truth, 0.002); // a straight line is 0.3 out
    assert_contains(fixture_text(self), "blended from samples 30 and 60");
}

static void a_slow_machine_slows_the_clock_and_says_so(void **slot) {
    fixture *self = *slot;
    fixture_open(self, yard);
    fixture_key(self, "Space");
    for (int i = 0; i < 20; i++) viewer_advance(&self->state, 0.1, 0); // time for one step of the six
    screen_draw(&self->frame, &self->state);
    assert_near(self->state.head.position, 20, 1e-6);
    assert_contains(fixture_text(self), "keeping up with 18%");
    fixture_frame(self, 0.1);
    assert_near(self->state.head.position, 26, 1e-6);
}

static void a_long_seek_is_spread_over_frames(void **slot) {
    fixture *self = *slot;
    fixture_open(self, yard);
    viewer_seek(&self->state, 50);
    for (int i = 1; i <= 50; i++) {
        assert_true(viewer_is_busy(&self->state));
        viewer_advance(&self->state, 0.01, 0);
        assert_int_equal(self->state.shown->step, i);
    }
    assert_false(viewer_is_busy(&self->state));
}

static void trails_are_the_same_however_a_step_is_reached(void **slot) {
    fixture *self = *slot;
    fixture_open(self, yard);
    fixture_seek(self, 60);
    const draw_list *world = &self->frame.layers[LAYER_WORLD].shapes;
    size_t without = world->commands.count;
    fixture_key(self, "9");
    size_t with = world->commands.count;
    assert_in_range(with - without, 15, 30); // of the ball alone, at most one for every other step
    fixture_key(self, "End");
    fixture_seek(self, 60);
    assert_int_equal(world->commands.count, with);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(keeps_real_time_at_any_refresh_rate),
        FIXTURE_TEST(speed_goes_from_a_sixteenth_to_eight_times),
        FIXTURE_TEST(blends_poses_between_steps),
        FIXTURE_TEST(steps_either_way_and_stops_at_the_ends),
        FIXTURE_TEST(stops_at_the_end_unless_it_loops),
        FIXTURE_TEST(a_held_key_repeats_only_what_is_worth_repeating),
        FIXTURE_TEST(going_back_in_a_run_is_exact_within_any_budget),
        FIXTURE_TEST(going_back_in_a_trace_is_exact_within_any_budget),
        FIXTURE_TEST(going_back_is_exact_on_every_engine),
        FIXTURE_TEST(a_step_back_costs_few_steps),
        FIXTURE_TEST(a_golden_is_played_along_its_arcs),
        FIXTURE_TEST(a_slow_machine_slows_the_clock_and_says_so),
        FIXTURE_TEST(a_long_seek_is_spread_over_frames),
        FIXTURE_TEST(trails_are_the_same_however_a_step_is_reached),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
