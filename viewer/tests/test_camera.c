#include "rig.h"

static tp_vec2 stage_center(const rig *self) {
    return area_center(viewer_layout(&self->state).stage);
}

static void assert_all_in_view(const rig *self) {
    const char *names[] = {"ball", "crate", "bob"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        assert_true(area_holds(viewer_clear_stage(&self->state), rig_body_point(self, names[i])));
}

static void zooming_keeps_what_is_under_the_pointer(void **slot) {
    rig *self = *slot;
    rig_open(self, yard);
    viewer_resize(&self->state, 2000, 1400, 2);
    tp_vec2 ball = rig_body_point(self, "ball"), crate = rig_body_point(self, "crate");
    rig_scroll(self, ball, 2);
    assert_at(rig_body_point(self, "ball"), ball, 0.01);
    assert_at(rig_body_point(self, "crate"), plane_mix(ball, crate, 1.44f), 0.01);
    for (int i = 0; i < 500; i++) rig_scroll(self, ball, i < 200 ? 3 : -3);
    assert_between(self->state.view.eye.zoom, 1e-6, 1);
    rig_key(self, "F");
    assert_all_in_view(self);
}

static void dragging_the_scenery_pans(void **slot) {
    rig *self = *slot;
    rig_open(self, yard);
    tp_vec2 floor = rig_body_point(self, "floor"), crate = rig_body_point(self, "crate"), by = {70, -40};
    rig_press(self, floor);
    rig_move(self, plane_add(floor, by));
    rig_release(self);
    assert_at(rig_body_point(self, "crate"), plane_add(crate, by), 0.01);
    assert_null(self->state.selected.name);
    assert_false(film_is_edited(self->state.film));
}

static void another_button_pans_even_over_a_body(void **slot) {
    rig *self = *slot;
    rig_open(self, yard);
    rig_move(self, rig_body_point(self, "crate"));
    pointer_press(&self->state, (hot_spot){SPOT_STAGE}, false);
    rig_move(self, (tp_vec2){300, 300});
    assert_at(rig_body_point(self, "crate"), self->state.pointer.at, 0.01);
    assert_false(self->state.head.playing);
}

static void a_fit_follows_the_window_until_the_camera_is_moved(void **slot) {
    rig *self = *slot;
    rig_open(self, yard);
    viewer_resize(&self->state, 600, 420, 1);
    assert_all_in_view(self);
    rig_key(self, "+");
    float point = lens_length(&self->state.view, 1);
    viewer_resize(&self->state, 2400, 1600, 2);
    assert_near(lens_length(&self->state.view, 1), point, 1e-7);
}

static void it_opens_on_all_that_will_happen(void **slot) {
    rig *self = *slot;
    rig_open(self, "steps: 120\nbodies: [{name: shot, circle: 0.5, velocity: [8, 9.81]}]\n");
    rig_key(self, "F");
    rig_key(self, "End");
    assert_false(area_holds(viewer_layout(&self->state).stage, rig_body_point(self, "shot")));
    viewer_frame_as_asked(&self->state);
    assert_true(area_holds(viewer_layout(&self->state).stage, rig_body_point(self, "shot")));
}

static void following_keeps_the_body_in_the_middle(void **slot) {
    rig *self = *slot;
    rig_open(self, yard);
    rig_key(self, "C");
    assert_contains(rig_text(self), "Click a body to follow");
    rig_click(self, rig_body_point(self, "ball"));
    rig_key(self, "C");
    rig_key(self, "Space");
    rig_frame(self, 0.777);
    assert_at(rig_body_point(self, "ball"), stage_center(self), 0.01);
    rig_key(self, "C");
    rig_frame(self, 0.2);
    assert_true(rig_body_point(self, "ball").y > stage_center(self).y + 20);
}

static void the_files_view_is_honoured(void **slot) {
    rig *self = *slot;
    rig_open(self,
             "view: {y_down: true, height: 600, follow: hero}\n"
             "world: {gravity: [0, 980], units_per_meter: 100}\n"
             "bodies: [{name: hero, box: [30, 60]}, {name: sign, type: static, position: [0, 200], circle: 9}]\n");
    rig_seek(self, 10);
    assert_at(rig_body_point(self, "hero"), stage_center(self), 0.01);
    assert_true(rig_body_point(self, "sign").y > stage_center(self).y);
    assert_near(lens_length(&self->state.view, viewer_layout(&self->state).stage.height), 600, 1);
    rig_click(self, rig_body_point(self, "sign"));
    assert_string_equal(self->state.selected.name, "sign");
    rig_key(self, "Y");
    assert_true(rig_body_point(self, "sign").y < stage_center(self).y);
}

static void the_inspector_does_not_hide_what_it_is_about(void **slot) {
    rig *self = *slot;
    rig_open(self, yard);
    tp_vec2 covered = area_center(viewer_layout(&self->state).inspector), crate = rig_body_point(self, "crate");
    rig_click(self, crate);
    assert_at(rig_body_point(self, "crate"), crate, 0);
    rig_key(self, "Esc");
    lens_pin(&self->state.view, rig_body(self, "crate")->motion.position, covered);
    rig_click(self, covered);
    assert_true(area_holds(viewer_clear_stage(&self->state), rig_body_point(self, "crate")));
}

static void the_grid_has_a_scale(void **slot) {
    rig *self = *slot;
    rig_open(self, yard);
    self->state.view.eye.zoom = 100;
    rig_frame(self, 0);
    assert_contains(rig_text(self), "0.5 m|");
    rig_key(self, "G");
    assert_null(strstr(rig_text(self), "0.5 m|"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(zooming_keeps_what_is_under_the_pointer),
        RIG_TEST(dragging_the_scenery_pans),
        RIG_TEST(another_button_pans_even_over_a_body),
        RIG_TEST(a_fit_follows_the_window_until_the_camera_is_moved),
        RIG_TEST(it_opens_on_all_that_will_happen),
        RIG_TEST(following_keeps_the_body_in_the_middle),
        RIG_TEST(the_files_view_is_honoured),
        RIG_TEST(the_inspector_does_not_hide_what_it_is_about),
        RIG_TEST(the_grid_has_a_scale),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
