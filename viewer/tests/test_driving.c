// Keys that a scenario reads, and saving what was done by hand.
#include "fixture.h"

// The hero goes one unit in each step in which a key is down.
static const char track[] = "steps: 60\nworld: {gravity: [0, 0]}\n"
                            "bodies: [{name: hero, type: kinematic, circle: 1}]\n"
                            "script:\n"
                            "  - {when: {key: right}, body: hero, walk: 60}\n"
                            "  - {when: {key: space}, body: hero, walk: -60}\n";

static void play_steps(fixture *self, int steps) {
    for (int32_t last = viewer_step(&self->state) + steps; viewer_step(&self->state) < last;)
        fixture_frame(self, 1.0 / 240);
}

static void hold_for(fixture *self, const char *name, int steps) {
    assert_true(viewer_hold_key(&self->state, name, false));
    play_steps(self, steps);
    viewer_lift_key(&self->state, name);
}

static float hero_at(fixture *self, int32_t step) {
    viewer_set_playing(&self->state, false);
    fixture_seek(self, step);
    return fixture_body(self, "hero")->motion.position.x;
}

static void a_key_acts_for_as_long_as_it_is_held(void **slot) {
    fixture *self = *slot;
    fixture_open(self, track);
    fixture_key(self, "Space");
    play_steps(self, 10);
    hold_for(self, "right", 20);
    play_steps(self, 5);
    hold_for(self, "space", 0); // down and up within one frame
    play_steps(self, 5);
    assert_near(hero_at(self, 11), 0, 0);
    assert_near(hero_at(self, 35), 20, 0.01);
    assert_near(hero_at(self, 60), 19, 0.01);
    assert_contains(fixture_check_replay(self), "keys: {right: [12..31], space: [37]}");
}

static void a_drive_goes_on_past_the_end_until_it_is_paused(void **slot) {
    fixture *self = *slot;
    fixture_open(self, track);
    fixture_key(self, "End");
    hold_for(self, "right", 3);
    fixture_wait(self, 10);
    assert_true(self->state.head.playing);
    assert_int_equal(lookahead_step(&self->state.recording->ahead), viewer_step(&self->state));
    fixture_key(self, "Esc");
    assert_false(self->state.head.playing);
    assert_true(self->state.recording->ahead.done);
    fixture_check_replay(self);
}

static void paused_midway_the_keys_are_the_viewers(void **slot) {
    fixture *self = *slot;
    fixture_open(self, track);
    fixture_seek(self, 20);
    assert_false(viewer_hold_key(&self->state, "right", false));
    fixture_key(self, "End");
    assert_false(viewer_hold_key(&self->state, "right", true)); // as when it was held to step there
    assert_false(viewer_hold_key(&self->state, "left", false));
    assert_false(viewer_is_edited(&self->state));
    assert_null(viewer_save_replay(&self->state));
}

static void taking_over_a_replay_replaces_its_later_keys(void **slot) {
    fixture *self = *slot;
    write_file("track.yaml", track);
    fixture_open(self, "include: track.yaml\nkeys: {right: 1..50, space: 55..60}\n");
    assert_near(hero_at(self, 60), 44, 0.01); // leaves snapshots of the old future
    fixture_seek(self, 20);
    fixture_key(self, "Space");
    hold_for(self, "right", 5);
    play_steps(self, 2);
    assert_near(hero_at(self, 60), 26, 0.01);
    assert_contains(fixture_check_replay(self), "keys: {right: [1..26], space: []}");
}

static void drags_and_overrides_are_saved_whatever_the_names(void **slot) {
    fixture *self = *slot;
    const char *overrides[] = {"n=1", "seed=4", "world.sleep-time=1", "n=2", "world.sleep_time=2"};
    self->options.viewed.overrides = overrides;
    self->options.viewed.override_count = COUNT_OF(overrides);
    write_file("a: b/#it's.yaml", "params: {n: 0}\nworld: {gravity: [0, 0]}\nbodies: [{name: \"}: #é,\", circle: 1}]\n"
                                  "groups: [{name: g, bodies: [{position: [4 + n, random()], box: [1, 1]}]}]\n");
    fixture_open_file(self, "a: b/#it's.yaml", NULL);
    const char *names[] = {"}: #é,", "#1"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        tp_vec2 at = tp_add(fixture_body_point(self, names[i]), (tp_vec2){3, 2});
        fixture_press(self, at);
        for (int move = 1; move < 4; move++) {
            fixture_move(self, tp_add(at, (tp_vec2){0, 10.0f * (float)move}));
            fixture_wait(self, 0.1);
        }
        fixture_release(self);
    }
    const char *first = fixture_check_replay(self);
    assert_contains(first, "seed: 4\nparams:\n  n: 2\nworld:\n  sleep_time: 2\n");
    assert_contains(first, "body: '#1', pull: {grip: [");
    fixture_check_replay(self);
    assert_string_equal(read_file("#it's-replay-2.yaml"), first); // it replaces no file
}

static void saving_the_file_keeps_the_drive_and_r_undoes_it(void **slot) {
    fixture *self = *slot;
    write_file("track.yaml", track);
    fixture_open(self, "include: track.yaml\n");
    fixture_key(self, "Space");
    hold_for(self, "right", 10);
    assert_near(hero_at(self, 30), 10, 0.01);
    write_file("scene.yaml", "include: track.yaml\nscript: [{when: {key: right}, body: hero, walk: 120}]\n");
    fixture_wait(self, 0.5);
    assert_near(hero_at(self, 30), 20, 0.01);
    fixture_key(self, "R");
    assert_near(hero_at(self, 30), 0, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_key_acts_for_as_long_as_it_is_held),
        FIXTURE_TEST(a_drive_goes_on_past_the_end_until_it_is_paused),
        FIXTURE_TEST(paused_midway_the_keys_are_the_viewers),
        FIXTURE_TEST(taking_over_a_replay_replaces_its_later_keys),
        FIXTURE_TEST(drags_and_overrides_are_saved_whatever_the_names),
        FIXTURE_TEST(saving_the_file_keeps_the_drive_and_r_undoes_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
