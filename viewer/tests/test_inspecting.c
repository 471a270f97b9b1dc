#include "rig.h"

static tp_vec2 point_of(const rig *self, float x, float y) {
    return lens_to_window(&self->state.view, (tp_vec2){x, y});
}

static void a_click_selects_what_is_under_it(void **slot) {
    rig *self = *slot;
    rig_open(self, yard);
    const struct {
        float x, y;
        const char *name;
    } clicks[] = {{0.9f, 1.9f, "crate"}, {-4.3f, 10.3f, "ball"}, {-6, -0.5f, "floor"}, {5, 6, "rod"}, {5, 3.6f, "bob"}};
    for (size_t i = 0; i < COUNT_OF(clicks); i++) {
        rig_click(self, point_of(self, clicks[i].x, clicks[i].y));
        assert_string_equal(self->state.selected.name, clicks[i].name);
    }
    rig_click(self, point_of(self, -4.48f, 10.48f)); // within the ball's bounds, but off the ball
    assert_null(self->state.selected.name);
}

static void a_body_is_picked_through_a_sensor(void **slot) {
    rig *self = *slot;
    rig_open(self, "bodies: [{name: coin, circle: 0.5}, {name: zone, type: kinematic, box: [6, 6], sensor: true}]\n");
    rig_click(self, point_of(self, 0, 0));
    assert_string_equal(self->state.selected.name, "coin");
    rig_click(self, point_of(self, -2, 2));
    assert_string_equal(self->state.selected.name, "zone");
}

static void a_resting_body_is_held_up_by_its_weight(void **slot) {
    rig *self = *slot;
    rig_open(self, yard);
    rig_click(self, rig_body_point(self, "crate"));
    rig_seek(self, 120);
    assert_near(rig_figure(self, "Mass"), 4, 1e-3);
    assert_near(rig_figure(self, "Friction"), 0.35, 1e-6);
    assert_near(rig_figure(self, "Weight"), 40, 1e-3);
    assert_near(rig_figure(self, "floor"), 40, 0.4);
    rig_click(self, rig_text_point(self, "floor"));
    assert_string_equal(self->state.selected.name, "floor");
    assert_near(rig_figure(self, "ball"), 10 * M_PI / 4, 0.1);
}

static void a_joint_bears_what_hangs_from_it(void **slot) {
    rig *self = *slot;
    rig_open(self, yard);
    rig_seek(self, 120);
    rig_click(self, point_of(self, 5, 6));
    assert_near(rig_figure(self, "Length"), 4, 0.01);
    assert_near(rig_figure(self, "Force"), 20, 0.2);
}

static void the_plot_covers_the_whole_run(void **slot) {
    rig *self = *slot;
    rig_open(self, yard);
    rig_click(self, rig_body_point(self, "ball"));
    assert_near(rig_figure(self, "Speed"), 0, 0);
    assert_near(strtod(strstr(rig_text(self), "peak ") + 5, NULL), sqrt(2 * 10 * 9.5), 0.2);
}

static void a_selection_survives_scrubbing_past_its_life(void **slot) {
    rig *self = *slot;
    write_file("scene.yaml",
               "steps: 90\nworld: {gravity: [0, 0]}\n"
               "bodies: [{circle: 1}, {name: brief, position: [4, 0], box: [1, 1], from: 30, until: 60}]\n");
    write_trace("run.trace", "scene.yaml", 1);
    const char *paths[] = {"scene.yaml", "run.trace"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        rig_open_file(self, paths[i], NULL);
        rig_seek(self, 40);
        rig_click(self, rig_body_point(self, "brief"));
        for (int32_t step = 90; step >= 0; step -= 45) {
            rig_seek(self, step);
            assert_contains(rig_text(self), step == 45 ? "box 1 × 1" : "|brief|It does not exist at this step.|");
        }
    }
}

static void drag_crate_to(rig *self, float x, float y) {
    rig_press(self, rig_body_point(self, "crate"));
    rig_move(self, point_of(self, x, y));
    rig_wait(self, 1.5);
}

static void a_dragged_body_follows_and_the_run_is_marked(void **slot) {
    rig *self = *slot;
    rig_open(self, yard);
    drag_crate_to(self, 1, 6);
    assert_at(rig_body(self, "crate")->motion.position, ((tp_vec2){1, 6}), 0.05);
    rig_release(self);
    assert_false(self->state.head.playing);
    assert_contains(rig_text(self), "edited");
    rig_key(self, "R");
    assert_near(rig_body(self, "crate")->motion.position.y, 1, 0.01);
    assert_null(strstr(rig_text(self), "edited"));
}

static void an_edited_run_replays_exactly(void **slot) {
    rig *self = *slot;
    rig_open(self, yard);
    rig_key(self, "End"); // leaves snapshots of a future that the drag replaces
    rig_seek(self, 20);
    drag_crate_to(self, -2, 5);
    rig_release(self);
    rig_seek(self, 200);
    uint64_t hash = rig_hash(self);
    assert_near(rig_body(self, "crate")->motion.position.x, -2, 0.1);
    rig_key(self, "Home");
    snapshots_free(&self->state.film->main.snapshots);
    rig_seek(self, 200);
    assert_int_equal(rig_hash(self), hash);
    rig_key(self, "End");
    assert_int_equal(self->state.film->ahead.walk.actual->scene.hash, rig_hash(self));
}

static void a_drag_at_the_end_lengthens_the_run(void **slot) {
    rig *self = *slot;
    rig_open(self, yard);
    rig_key(self, "End");
    drag_crate_to(self, 0, 6);
    rig_release(self);
    rig_key(self, "End");
    assert_in_range(self->state.shown->step, 240 + 90 + 300, 240 + 91 + 300);
    assert_near(rig_body(self, "crate")->motion.position.y, 1, 0.02);
}

static void a_trace_cannot_be_edited(void **slot) {
    rig *self = *slot;
    write_file("scene.yaml", yard);
    write_trace("run.trace", "scene.yaml", 1);
    rig_open_file(self, "run.trace", NULL);
    drag_crate_to(self, 1, 6);
    assert_false(film_is_edited(self->state.film));
    assert_at(rig_body_point(self, "crate"), self->state.pointer.at, 0.01); // it pans
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(a_click_selects_what_is_under_it),
        RIG_TEST(a_body_is_picked_through_a_sensor),
        RIG_TEST(a_resting_body_is_held_up_by_its_weight),
        RIG_TEST(a_joint_bears_what_hangs_from_it),
        RIG_TEST(the_plot_covers_the_whole_run),
        RIG_TEST(a_selection_survives_scrubbing_past_its_life),
        RIG_TEST(a_dragged_body_follows_and_the_run_is_marked),
        RIG_TEST(an_edited_run_replays_exactly),
        RIG_TEST(a_drag_at_the_end_lengthens_the_run),
        RIG_TEST(a_trace_cannot_be_edited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
