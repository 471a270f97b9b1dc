// A frame costs what exists at its step, and not all that the run ever has.
#include "fixture.h"

enum { UNTOUCHED = 0x12345678 };

// At any step, two or three of them exist.
static const char spawner[] = "steps: 400\nbodies: [{name: b, for: {i: 400}, position: [3*i, 0], circle: 1, "
                              "from: i + 1, until: i + 4}]\n";

static void play_with_marked_slots(fixture *self, const char *path) {
    fixture_open_file(self, path, NULL);
    fixture_seek(self, 200);
    fixture_key(self, "Space");
    fixture_frame(self, 0.5 / 60);
    cursor *main = &self->state.recording->main;
    scene_mirror *mirrors[] = {&main->earlier, &main->blended};
    for (size_t i = 0; i < COUNT_OF(mirrors); i++) mirrors[i]->scene.bodies.items[7].color = UNTOUCHED;
    fixture_wait(self, 0.5);
    assert_ptr_equal(self->state.shown, &main->blended.scene);
    for (size_t i = 0; i < COUNT_OF(mirrors); i++) assert_int_equal(mirrors[i]->scene.bodies.items[7].color, UNTOUCHED);
    for (uint32_t i = 0; i < 231; i++)
        assert_int_equal(subject_body(self->state.shown, (subject){SUBJECT_BODY, i}) != NULL, i >= 228);
    assert_string_equal(subject_name(self->state.shown, (subject){SUBJECT_BODY, 7}), "b.7");
}

static void a_frame_leaves_the_slots_of_absent_bodies_alone(void **slot) {
    fixture *self = *slot;
    write_file("scene.yaml", spawner);
    write_trace("run.trace", "scene.yaml", 1);
    play_with_marked_slots(self, "scene.yaml");
    play_with_marked_slots(self, "run.trace");
    assert_in_range(self->state.recording->main.sample_bytes, 1, 232 * 20 * sizeof(scene_body));
}

int main(void) {
    const struct CMUnitTest tests[] = {FIXTURE_TEST(a_frame_leaves_the_slots_of_absent_bodies_alone)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
