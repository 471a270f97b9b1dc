#include "fixture.h"

static tp_vec2 point_of(const fixture *self, float x, float y) {
    return view_camera_to_window(&self->state.view, (tp_vec2){x, y});
}

static void a_click_selects_what_is_under_it(void **slot) {
    fixture *self = *slot;
    fixture_open(self, yard);
    const struct {
        float x, y;
        const char *name;
    } clicks[] = {{0.9f, 1.9f, "crate"}, {-4.3f, 10.3f, "ball"}, {-6, -0.5f, "floor"}, {5, 6, "rod"}, {5, 3.6f, "bob"}};
    for (size_t i = 0; i < COUNT_OF(clicks); i++) {
        fixture_click(self, point_of(self, clicks[i].x, clicks[i].y));
        assert_string_equal(self->state.selected.name, clicks[i].name);
    }
    fixture_click(self, point_of(self, -4.48f, 10.48f)); // within the ball's bounds, but off the ball
    assert_null(self->state.selected.name);
}

static void a_body_is_picked_through_a_sensor(void **slot) {
    fixture *self = *slot;
    fixture_open(self,
                 "bodies: [{name: coin, circle: 0.5}, {name: zone, type: kinematic, box: [6, 6], sensor: true}]\n");
    fixture_click(self, point_of(self, 0, 0));
    assert_string_equal(self->state.selected.name, "coin");
    fixture_click(self, point_of(self, -2, 2));
    assert_string_equal(self->state.selected.name, "zone");
}

static void a_resting_body_is_held_up_by_its_weight(void **slot) {
    fixture *self = *slot;
    fixture_open(self, yard);
    fixture_click(self, fixture_body_point(self, "crate"));
    fixture_seek(self, 120);
    assert_near(fixture_figure(self, "Mass"), 4, 1e-3);
    assert_near(fixture_figure(self, "Friction"), 0.35, 1e-6);
    assert_near(fixture_figure(self, "Weight"), 40, 1e-3);
    assert_near(fixture_figure(self, "floor"), 40, 0.4);
    fixture_click(self, fixture_text_point(self, "floor"));
    assert_string_equal(self->state.selected.name, "floor");
    assert_near(fixture_figure(self, "ball"), 10 * M_PI / 4, 0.1);
}

static void a_joint_bears_what_hangs_from_it(void **slot) {
    fixture *self = *slot;
    fixture_open(self, yard);
    fixture_seek(self, 120);
    fixture_click(self, point_of(self, 5, 6));
    assert_near(fixture_figure(self, "Length"), 4, 0.01);
    assert_near(fixture_figure(self, "Force"), 20, 0.2);
}

static void the_plot_covers_the_whole_run(void **slot) {
    fixture *self = *slot;
    fixture_open(self, yard);
    fixture_click(self, fixture_body_point(self, "ball"));
    assert_near(fixture_figure(self, "Speed"), 0, 0);
    assert_near(strtod(strstr(fixture_text(self), "peak ") + 5, NULL), sqrt(2 * 10 * 9.5), 0.2);
}

static void a_selection_survives_scrubbing_past_its_life(void **slot) {
    fixture *self = *slot;
    write_file("scene.yaml",
               "steps: 90\nworld: {gravity: [0, 0]}\n"
               "bodies: [{circle: 1}, {name: brief, position: [4, 0], box: [1, 1], from: 30, until: 60}]\n");
    write_trace("run.trace", "scene.yaml", 1);
    const char *paths[] = {"scene.yaml", "run.trace"};
    for (size_t i = 0; i < COUNT_OF(paths); i++) {
        fixture_open_file(self, paths[i], NULL);
        fixture_seek(self, 40);
        fixture_click(self, fixture_body_point(self, "brief"));
        for (int32_t step = 90; step >= 0; step -= 45) {
            fixture_seek(self, step);
            assert_contains(fixture_text(self), step == 45 ? "box 1 × 1" : "|brief|It does not exist at this step.|");
        }
    }
}

static void drag_crate_to(fixture *self, float x, float y) {
    fixture_press(self, fixture_body_point(self, "crate"));
    fixture_move(self, point_of(self, x, y));
    fixture_wait(self, 1.5);
}

static void a_dragged_body_follows_and_the_run_is_marked(void **slot) {
    fixture *self = *slot;
    fixture_open(self, yard);
    drag_crate_to(self, 1, 6);
    assert_at(fixture_body(self, "crate")->motion.position, ((tp_vec2){1, 6}), 0.05);
    fixture_release(self);
    assert_false(self->state.head.playing);
    assert_contains(fixture_text(self), "edited");
    fixture_key(self, "R");
    assert_near(fixture_body(self, "crate")->motion.position.y, 1, 0.01);
    assert_null(strstr(fixture_text(self), "edited"));
}

static void an_edited_run_replays_exactly(void **slot) {
    fixture *self = *slot;
    fixture_open(self, yard);
    fixture_key(self, "End"); // leaves snapshots of a future that the drag replaces
    fixture_seek(self, 20);
    drag_crate_to(self, -2, 5);
    fixture_release(self);
    fixture_seek(self, 200);
    uint64_t hash = fixture_hash(self);
    assert_near(fixture_body(self, "crate")->motion.position.x, -2, 0.1);
    fixture_key(self, "Home");
    snapshots_free(&self->state.recording->main.snapshots);
    fixture_seek(self, 200);
    assert_int_equal(fixture_hash(self), hash);
    fixture_key(self, "End");
    assert_int_equal(self->state.recording->ahead.walk.actual->scene.hash, fixture_hash(self));
}

static void a_drag_at_the_end_lengthens_the_run(void **slot) {
    fixture *self = *slot;
    fixture_open(self, yard);
    fixture_key(self, "End");
    drag_crate_to(self, 0, 6);
    fixture_release(self);
    fixture_key(self, "End");
    assert_in_range(self->state.shown->step, 240 + 90 + 300, 240 + 91 + 300);
    assert_near(fixture_body(self, "crate")->motion.position.y, 1, 0.02);
}

static void a_trace_cannot_be_edited(void **slot) {
    fixture *self = *slot;
    write_file("scene.yaml", yard);
    write_trace("run.trace", "scene.yaml", 1);
    fixture_open_file(self, "run.trace", NULL);
    drag_crate_to(self, 1, 6);
    assert_false(recording_is_edited(self->state.recording));
    assert_at(fixture_body_point(self, "crate"), self->state.pointer.at, 0.01); // it pans
}

static void a_ghost_s_figures_are_given_only_where_it_has_a_sample(void **slot) {
    fixture *self = *slot;
    write_file("scene.yaml", yard);
    write_trace("golden.trace", "scene.yaml", 10);
    fixture_open_file(self, "scene.yaml", "golden.trace");
    viewer_select(&self->state, subject_named(self->state.shown, SUBJECT_BODY, "ball"));
    fixture_seek(self, 15);
    assert_null(strstr(fixture_text(self), "Apart"));
    assert_contains(fixture_text(self), "step 20|Next sample|");
    fixture_seek(self, 20);
    assert_near(fixture_figure(self, "Apart"), 0, 0);
}

static void the_title_is_one_line_of_text(void **slot) {
    fixture *self = *slot;
    write_file("a\033[2J\nb.yaml", yard);
    fixture_open_file(self, "a\033[2J\nb.yaml", NULL);
    char *title = screen_title(&self->state);
    assert_string_equal(title, "a\\x1b[2J b.yaml - step 0 - Topple");
    free(title);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_ghost_s_figures_are_given_only_where_it_has_a_sample),
        FIXTURE_TEST(the_title_is_one_line_of_text),
        FIXTURE_TEST(a_click_selects_what_is_under_it),
        FIXTURE_TEST(a_body_is_picked_through_a_sensor),
        FIXTURE_TEST(a_resting_body_is_held_up_by_its_weight),
        FIXTURE_TEST(a_joint_bears_what_hangs_from_it),
        FIXTURE_TEST(the_plot_covers_the_whole_run),
        FIXTURE_TEST(a_selection_survives_scrubbing_past_its_life),
        FIXTURE_TEST(a_dragged_body_follows_and_the_run_is_marked),
        FIXTURE_TEST(an_edited_run_replays_exactly),
        FIXTURE_TEST(a_drag_at_the_end_lengthens_the_run),
        FIXTURE_TEST(a_trace_cannot_be_edited),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
