#include "rig.h"

static size_t things_drawn(const rig *self) {
    return self->frame.layers[LAYER_WORLD].shapes.commands.count;
}

static void every_overlay_has_a_key_and_draws_something(void **slot) {
    rig *self = *slot;
    char *text = string_printf("%sscript: [{at: 1.., body: crate, force: [3, 0]}]\n", yard);
    rig_open(self, text);
    free(text);
    rig_seek(self, 60);
    rig_key(self, "G");
    size_t plain = things_drawn(self);
    for (int bit = 0; bit < OVERLAY_COUNT; bit++) {
        rig_key(self, deeds[DO_OVERLAY + bit].key);
        assert_int_equal(self->state.overlays, 1 << bit);
        if (things_drawn(self) <= plain) fail_msg("%s drew nothing", overlay_name(bit));
        rig_key(self, "O");
        rig_click(self, area_center(rig_spot(self, SPOT_BUTTON, DO_OVERLAY + bit)));
        rig_key(self, "Esc");
        assert_int_equal(things_drawn(self), plain);
    }
}

static void what_is_out_of_view_is_not_drawn(void **slot) {
    rig *self = *slot;
    rig_open(self, "steps: 1\nbodies: [{for: {i: 50, j: 50}, position: [2*i, 2*j], box: [1, 1]}]\n");
    rig_key(self, "G");
    assert_int_equal(things_drawn(self), 2500);
    self->state.view.eye = (camera){.center = {51, 51}, .zoom = 100, .width = 800, .height = 400, .density = 1};
    rig_frame(self, 0);
    assert_int_equal(things_drawn(self), 4 * 2);
}

static void the_profiler_shows_phases_and_counters(void **slot) {
    rig *self = *slot;
    rig_open(self, yard);
    rig_seek(self, 120);
    rig_click(self, rig_text_point(self, "Profiler"));
    viewer_resize(&self->state, 1280, 1600, 1);
    rig_frame(self, 0);
    assert_contains(rig_text(self), "|PHASES|");
    assert_near(rig_figure(self, "Moving bodies"), 3, 0);
    assert_near(rig_figure(self, "Joints"), 1, 0);
}

static void a_tall_panel_scrolls_instead_of_zooming(void **slot) {
    rig *self = *slot;
    rig_open(self, yard);
    viewer_resize(&self->state, 800, 420, 1);
    rig_seek(self, 120);
    rig_key(self, "P");
    float zoom = self->state.view.eye.zoom;
    assert_null(strstr(rig_text(self), "History"));
    rig_scroll(self, area_center(rig_spot(self, SPOT_PANEL, PANEL_PROFILER)), -100);
    assert_contains(rig_text(self), "History");
    assert_near(self->state.view.eye.zoom, zoom, 0);
}

static void the_help_and_the_manual_list_every_key(void **slot) {
    rig *self = *slot;
    const char *manual = read_file(TOPPLE_SOURCE_DIR "/docs/viewer.md");
    rig_open(self, yard);
    rig_key(self, "?");
    for (deed_id id = 0; id < DEED_COUNT; id++) {
        char *row = string_printf("|%s|%s|", deeds[id].title, deeds[id].key),
             *key = string_printf("`%s`", deeds[id].key);
        assert_contains(rig_text(self), row);
        assert_contains(manual, key);
        for (deed_id other = 0; other < id; other++) assert_string_not_equal(deeds[other].key, deeds[id].key);
        free(row);
        free(key);
    }
}

static uint32_t next_random(uint32_t *state, uint32_t limit) {
    *state = *state * 1664525 + 1013904223;
    return (*state >> 8) % limit;
}

static void act_at_random(rig *self, uint32_t *random) {
    area whole = viewer_layout(&self->state).whole;
    tp_vec2 at = {(float)next_random(random, (uint32_t)whole.width),
                  (float)next_random(random, (uint32_t)whole.height)};
    switch (next_random(random, 12)) {
    case 0: rig_press(self, at); break;
    case 1: rig_press(self, rig_body_point(self, "crate")); break;
    case 2:
    case 3: rig_release(self); break;
    case 4: rig_move(self, at); break;
    case 5: rig_scroll(self, at, (float)next_random(random, 5) - 2); break;
    case 6:
        viewer_resize(&self->state, 2 + (int)next_random(random, 1500), 2 + (int)next_random(random, 900), 1);
        break;
    default: viewer_do(&self->state, (deed_id)next_random(random, DEED_COUNT)); break;
    }
    viewer_advance(&self->state, 0.01 * next_random(random, 9), next_random(random, 2) ? 0 : INFINITY);
    screen_draw(&self->frame, &self->state);
}

// Whatever the user does, the run that is shown is the one that its log of pulls gives.
static void random_input_keeps_the_run_true(void **slot) {
    rig *self = *slot;
    write_file("scene.yaml", yard);
    write_trace("golden.trace", "scene.yaml", 10);
    const char *paths[] = {"scene.yaml", "golden.trace"};
    for (uint32_t round = 0, random = 1; round < 12; round++) {
        rig_open_file(self, paths[round % 4 == 0], paths[round % 2]);
        for (int i = 0; i < 250; i++) act_at_random(self, &random);
        rig_release(self);
        rig_key(self, "Right");
        rig_key(self, "End");
        assert_int_equal(rig_hash(self), self->state.film->ahead.walk.actual->scene.hash);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        RIG_TEST(every_overlay_has_a_key_and_draws_something), RIG_TEST(what_is_out_of_view_is_not_drawn),
        RIG_TEST(the_profiler_shows_phases_and_counters),      RIG_TEST(a_tall_panel_scrolls_instead_of_zooming),
        RIG_TEST(the_help_and_the_manual_list_every_key),      RIG_TEST(random_input_keeps_the_run_true),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
