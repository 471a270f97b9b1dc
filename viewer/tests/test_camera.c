#include "fixture.h"

static tp_vec2 stage_center(const fixture *self) {
    return area_center(viewer_layout(&self->state).stage);
}

static void assert_all_in_view(const fixture *self) {
    const char *names[] = {"ball", "crate", "bob"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_true(area_holds(viewer_clear_stage(&self->state), fixture_body_point(self, names[i])));
}

static void zooming_keeps_what_is_under_the_pointer(void **slot) {
    fixture *self = *slot;
    fixture_open(self, yard);
    viewer_resize(&self->state, 2000, 1400, 2);
    tp_vec2 ball = fixture_body_point(self, "ball"), crate = fixture_body_point(self, "crate");
    fixture_scroll(self, ball, 2);
    assert_at(fixture_body_point(self, "ball"), ball, 0.01);
    assert_at(fixture_body_point(self, "crate"), plane_mix(ball, crate, 1.44f), 0.01);
    for (int i = 0; i < 500; i++) fixture_scroll(self, ball, i < 200 ? 3 : -3);
    assert_between(self->state.view.eye.zoom, 1e-6, 1);
    fixture_key(self, "F");
    assert_all_in_view(self);
}

static void dragging_the_scenery_pans(void **slot) {
    fixture *self = *slot;
    fixture_open(self, yard);
    tp_vec2 floor = fixture_body_point(self, "floor"), crate = fixture_body_point(self, "crate"), by = {70, -40};
    fixture_press(self, floor);
    fixture_move(self, tp_add(floor, by));
    fixture_release(self);
    assert_at(fixture_body_point(self, "crate"), tp_add(crate, by), 0.01);
    assert_null(self->state.selected.name);
    assert_false(recording_is_edited(self->state.recording));
}

static void another_button_pans_even_over_a_body(void **slot) {
    fixture *self = *slot;
    fixture_open(self, yard);
    fixture_move(self, fixture_body_point(self, "crate"));
    pointer_press(&self->state, (hot_spot){SPOT_STAGE}, false);
    fixture_move(self, (tp_vec2){300, 300});
    assert_at(fixture_body_point(self, "crate"), self->state.pointer.at, 0.01);
    assert_false(self->state.head.playing);
}

static void a_fit_follows_the_window_until_the_camera_is_moved(void **slot) {
    fixture *self = *slot;
    fixture_open(self, yard);
    viewer_resize(&self->state, 600, 420, 1);
    assert_all_in_view(self);
    fixture_key(self, "+");
    float point = view_camera_length(&self->state.view, 1);
    viewer_resize(&self->state, 2400, 1600, 2);
    assert_near(view_camera_length(&self->state.view, 1), point, 1e-7);
}

static void it_opens_on_all_that_will_happen(void **slot) {
    fixture *self = *slot;
    fixture_open(self, "steps: 120\nbodies: [{name: shot, circle: 0.5, velocity: [8, 9.81]}]\n");
    fixture_key(self, "F");
    fixture_key(self, "End");
    assert_false(area_holds(viewer_layout(&self->state).stage, fixture_body_point(self, "shot")));
    viewer_frame_as_asked(&self->state);
    assert_true(area_holds(viewer_layout(&self->state).stage, fixture_body_point(self, "shot")));
}

static void following_keeps_the_body_in_the_middle(void **slot) {
    fixture *self = *slot;
    fixture_open(self, yard);
    fixture_key(self, "C");
    assert_contains(fixture_text(self), "Click a body to follow");
    fixture_click(self, fixture_body_point(self, "ball"));
    fixture_key(self, "C");
    fixture_key(self, "Space");
    fixture_frame(self, 0.777);
    assert_at(fixture_body_point(self, "ball"), stage_center(self), 0.01);
    fixture_key(self, "C");
    fixture_frame(self, 0.2);
    assert_true(fixture_body_point(self, "ball").y > stage_center(self).y + 20);
}

static void the_files_view_is_honoured(void **slot) {
    fixture *self = *slot;
    fixture_open(self,
                 "view: {y_down: true, height: 600, follow: hero}\n"
                 "world: {gravity: [0, 980], units_per_meter: 100}\n"
                 "bodies: [{name: hero, box: [30, 60]}, {name: sign, type: static, position: [0, 200], circle: 9}]\n");
    fixture_seek(self, 10);
    assert_at(fixture_body_point(self, "hero"), stage_center(self), 0.01);
    assert_true(fixture_body_point(self, "sign").y > stage_center(self).y);
    assert_near(view_camera_length(&self->state.view, viewer_layout(&self->state).stage.height), 600, 1);
    fixture_click(self, fixture_body_point(self, "sign"));
    assert_string_equal(self->state.selected.name, "sign");
    fixture_key(self, "Y");
    assert_true(fixture_body_point(self, "sign").y < stage_center(self).y);
}

static void the_inspector_does_not_hide_what_it_is_about(void **slot) {
    fixture *self = *slot;
    fixture_open(self, yard);
    tp_vec2 covered = area_center(viewer_layout(&self->state).inspector), crate = fixture_body_point(self, "crate");
    fixture_click(self, crate);
    assert_at(fixture_body_point(self, "crate"), crate, 0);
    fixture_key(self, "Esc");
    view_camera_pin(&self->state.view, fixture_body(self, "crate")->motion.position, covered);
    fixture_click(self, covered);
    assert_true(area_holds(viewer_clear_stage(&self->state), fixture_body_point(self, "crate")));
}

static void the_grid_has_a_scale(void **slot) {
    fixture *self = *slot;
    fixture_open(self, yard);
    self->state.view.eye.zoom = 100;
    fixture_frame(self, 0);
    assert_contains(fixture_text(self), "0.5 m|");
    fixture_key(self, "G");
    assert_null(strstr(fixture_text(self), "0.5 m|"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(zooming_keeps_what_is_under_the_pointer),
        FIXTURE_TEST(dragging_the_scenery_pans),
        FIXTURE_TEST(another_button_pans_even_over_a_body),
        FIXTURE_TEST(a_fit_follows_the_window_until_the_camera_is_moved),
        FIXTURE_TEST(it_opens_on_all_that_will_happen),
        FIXTURE_TEST(following_keeps_the_body_in_the_middle),
        FIXTURE_TEST(the_files_view_is_honoured),
        FIXTURE_TEST(the_inspector_does_not_hide_what_it_is_about),
        FIXTURE_TEST(the_grid_has_a_scale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
