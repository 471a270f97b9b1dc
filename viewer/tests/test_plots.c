#include "fixture.h"

static value_range plotted(const fixture *self, size_t place, bool of_ghost, int32_t step) {
    const overview *summary = &self->state.recording->ahead.summary;
    return overview_read_curve(&summary->columns.items[step / overview_stride(summary)], place, of_ghost);
}

static void choose(fixture *self, const char *label) {
    fixture_click(self, fixture_text_point(self, label));
}

static void select_and_list(fixture *self, subject_kind kind, const char *name) {
    viewer_select(&self->state, subject_named(self->state.shown, kind, name));
    viewer_resize(&self->state, 1280, 1400, 1);
    if (!self->state.shows_curves) viewer_do(&self->state, DO_CURVES);
    fixture_frame(self, 0);
}

static void bodies_joints_measures_and_the_world_are_plotted(void **slot) {
    fixture *self = *slot;
    write_file("yard.yaml", yard);
    fixture_open(self, "include: yard.yaml\nmeasure: [{name: fall, body: ball, of: moved, at: 10..40}]\n");
    select_and_list(self, SUBJECT_BODY, "ball");
    choose(self, "vy");
    choose(self, "fall");
    choose(self, "bodies");
    select_and_list(self, SUBJECT_JOINT, "rod");
    choose(self, "force");
    assert_near(plotted(self, 0, false, 30).most, -5, 1e-3);
    assert_near(plotted(self, 1, false, 30).most, 1.25, 0.05);
    assert_true(isnan(plotted(self, 1, false, 41).most));
    assert_near(plotted(self, 2, false, 30).most, 4, 0);
    assert_near(plotted(self, 3, false, 200).most, 20, 0.2);
    fixture_seek(self, 30);
    assert_contains(fixture_text(self), "|ball: vy|-5.000 m/s|");
    choose(self, "length");
    assert_null(strstr(fixture_text(self), "ball: vy"));
    fixture_click(self, area_center(fixture_item(self, SPOT_UNPLOT, 0)));
    assert_near(plotted(self, 2, false, 30).most, 4, 0.01);
}

static void every_choice_has_a_value(void **slot) {
    fixture *self = *slot;
    write_file("scene.yaml", yard);
    write_trace("run.trace", "scene.yaml", 10);
    for (int round = 0; round < 4; round++) {
        fixture_open_file(self, round < 2 ? "scene.yaml" : "run.trace", NULL);
        select_and_list(self, round % 2 ? SUBJECT_JOINT : SUBJECT_BODY, round % 2 ? "rod" : "ball");
        curve_list choices = viewer_curve_choices(&self->state);
        assert_int_equal(choices.count, ((size_t[]){17 + 8, 10 + 8, 9, 1})[round]);
        for (size_t i = 0; i < choices.count; i++) {
            viewer_toggle_curve(&self->state, i);
            fixture_frame(self, 0);
            assert_true(isfinite(plotted(self, self->state.curves.count - 1, false, 20).most));
        }
        ARRAY_FREE(&choices);
    }
}

static void the_ghost_has_a_curve_where_it_has_samples(void **slot) {
    fixture *self = *slot;
    write_file("moon.yaml",
               "world: {gravity: [0, -2]}\nbodies: [{circle: 1}, {name: ball, position: [9, 9], circle: 1}]");
    write_trace("moon.trace", "moon.yaml", 10);
    write_file("scene.yaml", yard);
    fixture_open_file(self, "scene.yaml", "moon.trace");
    select_and_list(self, SUBJECT_BODY, "ball");
    choose(self, "vy");
    assert_near(plotted(self, 0, true, 30).most, -1, 1e-3);
    assert_true(isnan(plotted(self, 0, true, 31).most));
    fixture_seek(self, 31);
    assert_null(strstr(fixture_text(self), "ghost -"));
    fixture_seek(self, 30);
    assert_contains(fixture_text(self), "|ghost -1.000 m/s|");
}

static void a_long_run_loses_no_dip(void **slot) {
    fixture *self = *slot;
    fixture_open(self, "steps: 9000\nworld: {gravity: [0, 0]}\nbodies: [{name: puck, circle: 1, mass: 1}]\n"
                       "script: [{at: 701, body: puck, impulse: [-3, 0]}, {at: 702, body: puck, impulse: [3, 0]}]\n");
    select_and_list(self, SUBJECT_BODY, "puck");
    choose(self, "vx");
    assert_contains(fixture_text(self), "|-3 to 0|");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(bodies_joints_measures_and_the_world_are_plotted),
        FIXTURE_TEST(every_choice_has_a_value),
        FIXTURE_TEST(the_ghost_has_a_curve_where_it_has_samples),
        FIXTURE_TEST(a_long_run_loses_no_dip),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
