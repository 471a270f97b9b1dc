#include "fixture.h"

static void open_yard_with(fixture *self, const char *more) {
    char *text = string_printf("%s%s", yard, more);
    fixture_open(self, text);
    free(text);
}

static tp_vec2 track_point(const fixture *self, float share) {
    area track = fixture_spot(self, SPOT_TRACK, 0);
    return (tp_vec2){track.x + share * track.width, area_center(track).y};
}

static void scrubbing_pauses_and_then_plays_on(void **slot) {
    fixture *self = *slot;
    fixture_open(self, yard);
    fixture_click(self, area_center(fixture_spot(self, SPOT_BUTTON, DO_PLAY)));
    fixture_press(self, track_point(self, 0.75f));
    fixture_wait(self, 0.5);
    assert_int_equal(self->state.shown->step, 180);
    fixture_move(self, (tp_vec2){-50, 20}); // far off the track
    assert_int_equal(self->state.shown->step, 0);
    fixture_move(self, track_point(self, 0.25f));
    fixture_release(self);
    fixture_wait(self, 0.5);
    assert_near(self->state.head.position, 90, 1e-6);
}

static void marks_are_known_ahead_and_can_be_jumped_to(void **slot) {
    fixture *self = *slot;
    open_yard_with(self,
                   "script: [{at: 30..50, body: bob, force: [0.1, 0]}]\n"
                   "expect: [{at: 200, body: crate, y: 5 +- 0.1, note: it floats}, {body: crate, y: 1 +- 0.1}]\n");
    assert_contains(fixture_text(self), "1 of 2 failed");
    fixture_move(self, track_point(self, 30.0f / 240));
    assert_contains(fixture_text(self), "30: script at scene.yaml:10");
    fixture_seek(self, 5);
    fixture_key(self, ".");
    assert_int_equal(self->state.shown->step, 30);
    fixture_key(self, ".");
    assert_near(self->state.shown->step, 60 * sqrt(2 * 9.5 / 10), 1.5); // the ball lands
    fixture_key(self, "X");
    assert_int_equal(self->state.shown->step, 200);
    assert_contains(fixture_text(self), "it floats");
    fixture_key(self, ",");
    assert_in_range(self->state.shown->step, 81, 90);
}

static void a_long_run_keeps_its_marks_in_bounded_memory(void **slot) {
    fixture *self = *slot;
    fixture_open(self, "steps: 20000\nworld: {gravity: [0, 0]}\nbodies: [{name: puck, circle: 1}]\n"
                       "script: [{at: 777, body: puck, impulse: [1, 0]}, {at: 19001, body: puck, impulse: [-1, 0]}]\n");
    assert_in_range(self->state.recording->ahead.summary.columns.count, 2048, 4096);
    fixture_key(self, ".");
    assert_int_equal(self->state.shown->step, 777);
    fixture_key(self, ".");
    assert_int_equal(self->state.shown->step, 19001);
}

static void a_key_jumps_to_the_first_divergence(void **slot) {
    fixture *self = *slot;
    write_file("old.yaml", yard);
    write_trace("golden.trace", "old.yaml", 10);
    open_yard_with(self, "script: [{at: 33, body: bob, impulse: [2, 0]}]\n");
    fixture_open_file(self, "scene.yaml", "golden.trace");
    assert_contains(fixture_text(self), "ghost parts at 40");
    const overview_column *columns = self->state.recording->ahead.summary.columns.items;
    assert_near(columns[30].error, 0, 0);
    assert_near(columns[40].error, 1 / 0.001, 50); // of the velocity that the impulse gave
    fixture_key(self, "D");
    assert_int_equal(self->state.shown->step, 40);
    assert_string_equal(self->state.selected.name, "bob");
    assert_near(fixture_figure(self, "Apart"), 8.0 / 60, 0.01);
    size_t with_ghost = self->frame.layers[LAYER_WORLD].shapes.commands.count;
    fixture_key(self, "A");
    assert_int_equal(self->frame.layers[LAYER_WORLD].shapes.commands.count, with_ghost - 3);
}

static void a_matching_ghost_says_so(void **slot) {
    fixture *self = *slot;
    write_file("scene.yaml", yard);
    write_trace("golden.trace", "scene.yaml", 10);
    fixture_open_file(self, "scene.yaml", "golden.trace");
    assert_contains(fixture_text(self), "ghost is identical");
    fixture_key(self, "D");
    assert_int_equal(self->state.shown->step, 0);
    assert_contains(fixture_text(self), "The ghost matches");
}

static void a_shorter_ghost_vanishes_at_its_end(void **slot) {
    fixture *self = *slot;
    write_file("scene.yaml", yard);
    char *shorter = string_printf("steps: 50\n%s", strchr(yard, '\n'));
    write_file("short.yaml", shorter);
    free(shorter);
    write_trace("short.trace", "short.yaml", 10);
    const char *ghosts[] = {"short.trace", "short.yaml"};
    for (size_t i = 0; i < COUNT_OF(ghosts); i++) {
        fixture_open_file(self, "scene.yaml", ghosts[i]);
        fixture_seek(self, 51);
        assert_null(self->state.ghost);
        fixture_seek(self, 50);
        assert_non_null(self->state.ghost);
        assert_contains(fixture_text(self), "ghost parts at 5");
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(scrubbing_pauses_and_then_plays_on),
        FIXTURE_TEST(marks_are_known_ahead_and_can_be_jumped_to),
        FIXTURE_TEST(a_long_run_keeps_its_marks_in_bounded_memory),
        FIXTURE_TEST(a_key_jumps_to_the_first_divergence),
        FIXTURE_TEST(a_matching_ghost_says_so),
        FIXTURE_TEST(a_shorter_ghost_vanishes_at_its_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
