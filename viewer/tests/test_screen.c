#include "fixture.h"

static size_t things_drawn(const fixture *self) {
    return self->frame.layers[LAYER_WORLD].shapes.commands.count;
}

static void every_overlay_has_a_key_and_draws_something(void **slot) {
    fixture *self = *slot;
    char *text = string_printf("%sscript: [{at: 1.., body: crate, force: [3, 0]}]\n", yard);
    fixture_open(self, text);
    free(text);
    fixture_seek(self, 60);
    fixture_key(self, "G");
    size_t plain = things_drawn(self);
    for (int bit = 0; bit < OVERLAY_COUNT; bit++) {
        fixture_key(self, viewer_commands[DO_OVERLAY + bit].key);
        assert_int_equal(self->state.overlays, 1 << bit);
        if (things_drawn(self) <= plain) fail_msg("%s drew nothing", overlay_name(bit));
        fixture_key(self, "O");
        fixture_click(self, area_center(fixture_spot(self, SPOT_BUTTON, DO_OVERLAY + bit)));
        fixture_key(self, "Esc");
        assert_int_equal(things_drawn(self), plain);
    }
}

static void what_is_out_of_view_is_not_drawn(void **slot) {
    fixture *self = *slot;
    fixture_open(self, "steps: 1\nbodies: [{for: {i: 50, j: 50}, position: [2*i, 2*j], box: [1, 1]}]\n");
    fixture_key(self, "G");
    assert_int_equal(things_drawn(self), 2500);
    self->state.view.eye = (camera){.center = {51, 51}, .zoom = 100, .width = 800, .height = 400, .density = 1};
    fixture_frame(self, 0);
    assert_int_equal(things_drawn(self), 4 * 2);
}

static void the_profiler_shows_phases_and_counters(void **slot) {
    fixture *self = *slot;
    fixture_open(self, yard);
    fixture_seek(self, 120);
    fixture_click(self, fixture_text_point(self, "Profiler"));
    viewer_resize(&self->state, 1280, 1600, 1);
    fixture_frame(self, 0);
    assert_contains(fixture_text(self), "|PHASES|");
    assert_near(fixture_figure(self, "Moving bodies"), 3, 0);
    assert_near(fixture_figure(self, "Joints"), 1, 0);
}

static void a_tall_panel_scrolls_instead_of_zooming(void **slot) {
    fixture *self = *slot;
    fixture_open(self, yard);
    viewer_resize(&self->state, 800, 420, 1);
    fixture_seek(self, 120);
    fixture_key(self, "P");
    float zoom = self->state.view.eye.zoom;
    assert_null(strstr(fixture_text(self), "History"));
    fixture_scroll(self, area_center(fixture_spot(self, SPOT_PANEL, PANEL_PROFILER)), -100);
    assert_contains(fixture_text(self), "History");
    assert_near(self->state.view.eye.zoom, zoom, 0);
}

static void the_help_and_the_manual_list_every_key(void **slot) {
    fixture *self = *slot;
    const char *manual = read_file(TOPPLE_SOURCE_DIR "/docs/viewer.md");
    fixture_open(self, yard);
    fixture_key(self, "?");
    for (command_id id = 0; id < COMMAND_COUNT; id++) {
        char *row = string_printf("|%s|%s|", viewer_commands[id].title, viewer_commands[id].key),
             *key = string_printf("`%s`", viewer_commands[id].key);
        assert_contains(fixture_text(self), row);
        assert_contains(manual, key);
        for (command_id other = 0; other < id; other++)
            assert_string_not_equal(viewer_commands[other].key, viewer_commands[id].key);
        free(row);
        free(key);
    }
}

static uint32_t next_random(uint32_t *state, uint32_t limit) {
    *state = *state * 1664525 + 1013904223;
    return (*state >> 8) % limit;
}

static void act_at_random(fixture *self, uint32_t *random) {
    area whole = viewer_layout(&self->state).whole;
    tp_vec2 at = {(float)next_random(random, (uint32_t)whole.width),
                  (float)next_random(random, (uint32_t)whole.height)};
    switch (next_random(random, 15)) {
    case 7: viewer_hold_key(&self->state, "left", false); break;
    case 8: viewer_lift_key(&self->state, "left"); break;
    case 9: viewer_toggle_curve(&self->state, next_random(random, 30)); break;
    case 0: fixture_press(self, at); break;
    case 1: fixture_press(self, fixture_body_point(self, "crate")); break;
    case 2:
    case 3: fixture_release(self); break;
    case 4: fixture_move(self, at); break;
    case 5: fixture_scroll(self, at, (float)next_random(random, 5) - 2); break;
    case 6:
        viewer_resize(&self->state, 2 + (int)next_random(random, 1500), 2 + (int)next_random(random, 900), 1);
        break;
    default: viewer_do(&self->state, (command_id)next_random(random, COMMAND_COUNT)); break;
    }
    viewer_advance(&self->state, 0.01 * next_random(random, 9), next_random(random, 2) ? 0 : INFINITY);
    screen_draw(&self->frame, &self->state);
}

// Whatever the user does, the run that is shown is the one that its log of edits gives.
static void random_input_keeps_the_run_true(void **slot) {
    fixture *self = *slot;
    write_file("yard.yaml", yard);
    write_file("scene.yaml", "include: yard.yaml\nparams: {kick: 0.1}\n"
                             "script: [{when: {key: left}, body: ball, impulse: [-kick, 0]}]\n");
    write_trace("golden.trace", "scene.yaml", 10);
    const char *paths[] = {"scene.yaml", "golden.trace"};
    for (uint32_t round = 0, random = 1; round < 12; round++) {
        fixture_open_file(self, paths[round % 4 == 0], paths[round % 2]);
        for (int i = 0; i < 250; i++) act_at_random(self, &random);
        fixture_release(self);
        fixture_key(self, "Right");
        fixture_key(self, "End");
        assert_int_equal(fixture_hash(self), self->state.recording->ahead.walk.actual->scene.hash);
        if (viewer_is_edited(&self->state)) fixture_check_replay(self);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(every_overlay_has_a_key_and_draws_something),
        FIXTURE_TEST(what_is_out_of_view_is_not_drawn),
        FIXTURE_TEST(the_profiler_shows_phases_and_counters),
        FIXTURE_TEST(a_tall_panel_scrolls_instead_of_zooming),
        FIXTURE_TEST(the_help_and_the_manual_list_every_key),
        FIXTURE_TEST(random_input_keeps_the_run_true),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
