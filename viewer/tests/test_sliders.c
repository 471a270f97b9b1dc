#include "fixture.h"

#define BALLS                                                                                                          \
    "steps: 120\nworld: {gravity: [0, -10]}\n"                                                                         \
    "bodies: [{name: ball, for: {i: count}, position: [0, 9*i], velocity: [speed, 0], angle: tilt, circle: size}]\n"
static const char thrown[] = "params: {speed: 5, count: 2, size: 0.5, tilt: 30deg}\n" BALLS;
enum { SPEED, COUNT, SIZE, TILT, GRAVITY_X, GRAVITY_Y, RATE };

static void open_sliders(fixture *self) {
    fixture_open(self, thrown);
    viewer_resize(&self->state, 1280, 1000, 1);
    fixture_key(self, "T");
    fixture_seek(self, 60);
}

static tp_vec2 point_for(const fixture *self, size_t index, double value) {
    area track = fixture_item(self, SPOT_SLIDER, index);
    return (tp_vec2){track.x + (track.width - 0.01f) * (float)slider_share(&self->state.sliders.items[index], value),
                     area_center(track).y};
}

static void slide_to(fixture *self, size_t index, double value) {
    fixture_click(self, point_for(self, index, value));
}

static tp_vec2 ball_in(const trace_scene *shown) {
    assert_non_null(shown);
    return subject_body(shown, subject_named(shown, SUBJECT_BODY, "ball.0"))->motion.position;
}

static void the_run_before_the_press_is_the_ghost(void **slot) {
    fixture *self = *slot;
    open_sliders(self);
    fixture_press(self, point_for(self, SPEED, 6));
    assert_near(ball_in(self->state.shown).x, 6, 1e-3);
    fixture_move(self, point_for(self, SPEED, 7.5));
    fixture_release(self);
    assert_int_equal(self->state.shown->step, 60);
    assert_near(ball_in(self->state.shown).x, 7.5, 1e-3);
    assert_near(ball_in(self->state.ghost).x, 5, 1e-3);
    slide_to(self, GRAVITY_X, 4);
    assert_near(ball_in(self->state.shown).x, 7.5 + 2, 0.05);
    assert_near(ball_in(self->state.shown).y, -5, 0.1);
    assert_near(ball_in(self->state.ghost).x, 7.5, 1e-3);
    assert_contains(fixture_check_replay(self), "params:\n  speed: 7.5\nworld:\n  gravity: [4, -10]\n");
}

static void at_the_end_it_plays_again(void **slot) {
    fixture *self = *slot;
    open_sliders(self);
    fixture_key(self, "End");
    slide_to(self, SPEED, 2);
    assert_true(self->state.head.playing);
    assert_int_equal(self->state.shown->step, 0);
}

static void every_slider_gives_a_run_that_can_be_saved(void **slot) {
    fixture *self = *slot;
    open_sliders(self);
    assert_int_equal(self->state.sliders.count, 4 + 8);
    for (size_t i = 0; i < self->state.sliders.count; i++) {
        slider was = self->state.sliders.items[i];
        double wanted = slider_value_at(&was, was.form == SLIDER_FLAG ? 0 : 0.8);
        slide_to(self, i, wanted);
        assert_near(self->state.sliders.items[i].value, wanted, 1e-5 * fabs(wanted));
        assert_true(wanted != was.value);
    }
    assert_near(fixture_body(self, "ball.3")->motion.angle, 72 * M_PI / 180, 1e-5);
    assert_contains(fixture_check_replay(self), "  dt: 1/194\n");
}

static void a_count_takes_whole_numbers(void **slot) {
    fixture *self = *slot;
    open_sliders(self);
    slide_to(self, COUNT, 3.3);
    assert_int_equal(self->state.shown->live_bodies.count, 3);
    assert_null(self->state.notice);
}

static void a_value_that_the_scenario_refuses_changes_nothing(void **slot) {
    fixture *self = *slot;
    open_sliders(self);
    slide_to(self, SIZE, 0);
    assert_contains(fixture_text(self), "size cannot be 0: ");
    assert_false(viewer_is_edited(&self->state));
    assert_near(self->state.sliders.items[SIZE].value, 0.5, 0);
}

static void a_slider_at_its_end_gets_more_room(void **slot) {
    fixture *self = *slot;
    open_sliders(self);
    slide_to(self, SPEED, 1000);
    slide_to(self, SPEED, 1000);
    assert_near(ball_in(self->state.shown).x, 20, 1e-3);
}

static void the_other_button_resets_one_and_r_all(void **slot) {
    fixture *self = *slot;
    open_sliders(self);
    slide_to(self, SPEED, 8);
    slide_to(self, COUNT, 4);
    pointer_press(&self->state, canvas_spot_at(&self->frame, point_for(self, SPEED, 1)), false);
    fixture_release(self);
    assert_near(ball_in(self->state.shown).x, 5, 1e-3);
    assert_int_equal(self->state.shown->live_bodies.count, 4);
    fixture_key(self, "R");
    assert_int_equal(self->state.shown->live_bodies.count, 2);
    assert_null(self->state.ghost);
}

static void an_edit_to_the_file_wins_over_its_slider_alone(void **slot) {
    fixture *self = *slot;
    open_sliders(self);
    slide_to(self, SPEED, 8);
    slide_to(self, COUNT, 4);
    write_file("scene.yaml", "params: {speed: 1.5, count: 2, size: 0.5, tilt: 0}\n" BALLS);
    fixture_wait(self, 0.5);
    assert_near(ball_in(self->state.shown).x, 1.5, 1e-3);
    assert_int_equal(self->state.shown->live_bodies.count, 4);
    write_file("scene.yaml", "bodies: [{circle: 1}]\n");
    fixture_wait(self, 0.5);
    assert_null(viewer_problems(&self->state));
    assert_int_equal(self->state.shown->live_bodies.count, 1);
}

static void a_drag_stays_with_its_body_when_others_are_added(void **slot) {
    fixture *self = *slot;
    fixture_open(self, "params: {count: 1}\nworld: {gravity: [0, 0]}\n"
                       "bodies: [{for: {i: count}, position: [-3, 3*i], circle: 1}, {name: last, circle: 1}]\n");
    fixture_key(self, "T");
    fixture_press(self, fixture_body_point(self, "last"));
    fixture_move(self, view_camera_to_window(&self->state.view, (tp_vec2){1, 0}));
    fixture_wait(self, 1);
    fixture_release(self);
    slide_to(self, 0, 2);
    assert_int_equal(self->state.shown->live_bodies.count, 3);
    assert_near(fixture_body(self, "last")->motion.position.x, 1, 0.01);
    fixture_check_replay(self);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(the_run_before_the_press_is_the_ghost),
        FIXTURE_TEST(at_the_end_it_plays_again),
        FIXTURE_TEST(every_slider_gives_a_run_that_can_be_saved),
        FIXTURE_TEST(a_count_takes_whole_numbers),
        FIXTURE_TEST(a_value_that_the_scenario_refuses_changes_nothing),
        FIXTURE_TEST(a_slider_at_its_end_gets_more_room),
        FIXTURE_TEST(the_other_button_resets_one_and_r_all),
        FIXTURE_TEST(an_edit_to_the_file_wins_over_its_slider_alone),
        FIXTURE_TEST(a_drag_stays_with_its_body_when_others_are_added),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
