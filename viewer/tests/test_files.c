#include "fixture.h"

#include "file/output.h"
#include "file/path.h"

static const char lifted[] = "steps: 240\n"
                             "bodies:\n"
                             "  - {name: extra, type: static, circle: 1}\n"
                             "  - {name: ball, position: [-4, 30], circle: 0.5, gravity_scale: 0}\n";

static void saving_reloads_and_keeps_camera_step_and_selection(void **slot) {
    fixture *self = *slot;
    fixture_open(self, yard);
    fixture_seek(self, 100);
    fixture_click(self, fixture_body_point(self, "ball"));
    fixture_scroll(self, (tp_vec2){400, 300}, 3);
    camera before = self->state.view.eye;
    write_file("scene.yaml", "steps: 240\nbodies: [{name: ball, position: [7, 0], circle: 1, gravity_scale: 0}]\n");
    fixture_wait(self, 0.5);
    assert_int_equal(self->state.shown->step, 100);
    assert_near(fixture_figure(self, "Position"), 7, 0);
    assert_at(self->state.view.eye.center, before.center, 0);
    assert_near(self->state.view.eye.zoom, before.zoom, 0);
}

static void saving_an_included_file_reloads(void **slot) {
    fixture *self = *slot;
    write_file("_part.yaml", yard);
    fixture_open(self, "include: [_part.yaml]\n");
    write_file("_part.yaml", lifted);
    fixture_wait(self, 0.5);
    assert_near(fixture_body(self, "ball")->motion.position.y, 30, 0);
    write_file("_new.yaml", "bodies: 7\n"); // has never loaded
    write_file("scene.yaml", "include: [_new.yaml]\n");
    fixture_wait(self, 0.5);
    write_file("_new.yaml", yard);
    fixture_wait(self, 0.5);
    assert_non_null(fixture_body(self, "crate"));
}

static void problems_appear_over_the_old_run_until_they_are_fixed(void **slot) {
    fixture *self = *slot;
    fixture_open(self, yard);
    fixture_seek(self, 20);
    write_file("scene.yaml", "bodies:\n  - {name: ball, circel: 1}\n");
    fixture_wait(self, 0.5);
    assert_contains(fixture_text(self), "scene.yaml:2:18:");
    assert_contains(fixture_text(self), "circle");
    fixture_key(self, "Right");
    assert_int_equal(self->state.shown->step, 21);
    fixture_key(self, "Esc");
    assert_null(strstr(fixture_text(self), "scene.yaml:2"));
    assert_contains(fixture_text(self), "out of date");
    remove("scene.yaml");
    fixture_wait(self, 0.5);
    assert_contains(fixture_text(self), "No such file");
    write_file("scene.yaml", lifted);
    fixture_wait(self, 0.5);
    assert_null(viewer_problems(&self->state));
    assert_int_equal(self->state.shown->step, 21);
    assert_near(fixture_body(self, "ball")->motion.position.y, 30, 0);
}

static void a_reload_to_fewer_steps_stops_at_the_new_end(void **slot) {
    fixture *self = *slot;
    fixture_open(self, yard);
    fixture_key(self, "End");
    write_file("scene.yaml", "steps: 0\n");
    fixture_wait(self, 0.5);
    fixture_key(self, "Space");
    fixture_wait(self, 0.1);
    assert_int_equal(self->state.shown->step, 0);
    assert_false(viewer_is_busy(&self->state));
}

static void a_dropped_file_plays_from_its_start(void **slot) {
    fixture *self = *slot;
    write_file("other.yaml", lifted);
    write_trace("other.trace", "other.yaml", 1);
    fixture_open(self, yard);
    fixture_seek(self, 100);
    viewer_open(&self->state, "other.trace");
    fixture_frame(self, 0);
    fixture_wait(self, 0.5);
    assert_near(self->state.head.position, 30, 1e-4);
    assert_true(area_holds(viewer_layout(&self->state).stage, fixture_body_point(self, "ball")));
    assert_contains(fixture_text(self), "trace of topple");
}

static void a_dropped_file_that_is_no_scenario_is_refused(void **slot) {
    fixture *self = *slot;
    fixture_open(self, yard);
    write_file("photo.png", "\x89PNG\r\n\x1a\n\xff\xfe");
    viewer_open(&self->state, "photo.png");
    fixture_wait(self, 0.5);
    assert_contains(fixture_text(self), "Cannot open photo.png");
    assert_non_null(fixture_body(self, "crate"));
}

static void write_save(const char *path) {
    tp_world *world;
    tp_body body;
    tp_body_def def = tp_body_def_default();
    tp_shape_def shape = tp_shape_def_default();
    tp_geometry_def circle = tp_circle(1);
    shape.inline_geometry = &circle;
    static char bytes[1 << 16];
    size_t size;
    assert_int_equal(tp_world_create(NULL, &world), TP_OK);
    assert_int_equal(tp_body_create(world, &def, &body), TP_OK);
    assert_int_equal(tp_shape_create(world, body, &shape, NULL), TP_OK);
    assert_int_equal(tp_world_save(world, bytes, sizeof bytes, &size), TP_OK);
    assert_int_equal(output_write_whole(path, bytes, size), EXIT_OK);
    tp_world_destroy(world);
}

static void a_games_save_is_simulated(void **slot) {
    fixture *self = *slot;
    write_save("level.save");
    fixture_open_file(self, "level.save", NULL);
    fixture_seek(self, 120);
    fixture_seek(self, 60);
    assert_near(fixture_body(self, "#0")->motion.velocity.y, -9.81, 1e-3);
}

static void a_trace_that_is_cut_short_plays_as_far_as_it_goes(void **slot) {
    fixture *self = *slot;
    write_file("scene.yaml", yard);
    write_trace("run.trace", "scene.yaml", 1);
    text_buffer whole = {0};
    assert_int_equal(path_read("run.trace", SIZE_MAX / 2, &whole), 0);
    assert_int_equal(output_write_whole("run.trace", whole.chars, whole.length / 2), EXIT_OK);
    text_free(&whole);
    fixture_open_file(self, "run.trace", NULL);
    assert_contains(fixture_text(self), "run.trace ends early");
    fixture_key(self, "End");
    assert_in_range(self->state.shown->step, 30, 200);
    fixture_seek(self, 30);
    assert_near(fixture_body(self, "ball")->motion.velocity.y, -5, 1e-3);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(saving_reloads_and_keeps_camera_step_and_selection),
        FIXTURE_TEST(saving_an_included_file_reloads),
        FIXTURE_TEST(problems_appear_over_the_old_run_until_they_are_fixed),
        FIXTURE_TEST(a_reload_to_fewer_steps_stops_at_the_new_end),
        FIXTURE_TEST(a_dropped_file_plays_from_its_start),
        FIXTURE_TEST(a_dropped_file_that_is_no_scenario_is_refused),
        FIXTURE_TEST(a_games_save_is_simulated),
        FIXTURE_TEST(a_trace_that_is_cut_short_plays_as_far_as_it_goes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
