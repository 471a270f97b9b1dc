#include "fixture.h"

static void open_folder(fixture *self) {
    write_file("all/a_broken.yaml", "bodies: [");
    write_file("all/_part.yaml", yard);
    write_file("all/cart.yaml", "description: Über a Bridge\nparams: {n: 1}\nbodies: [{for: {i: n}, circle: 1}]\n");
    write_file("all/deep/rope.yaml", "description: A bridge of planks\ntags: [slow]\n");
    write_file("all/yard.yaml", "include: _part.yaml\n");
    fixture_open_file(self, "all/", NULL);
}

static void type(fixture *self, const char *text) {
    assert_true(viewer_type(&self->state, text));
    fixture_frame(self, 0);
}

static void it_lists_the_folder_and_opens_the_first_that_loads(void **slot) {
    fixture *self = *slot;
    open_folder(self);
    assert_string_equal(self->state.path, "all/cart.yaml");
    assert_null(viewer_problems(&self->state));
    assert_contains(fixture_text(self), "|a_broken.yaml|It has problems|cart.yaml|Über a Bridge|deep/rope.yaml|");
    assert_null(strstr(fixture_text(self), "_part"));
    fixture_click(self, area_center(fixture_item(self, SPOT_LISTING, 3)));
    assert_non_null(fixture_body(self, "crate"));
}

static void stepping_goes_round_and_past_a_broken_file(void **slot) {
    fixture *self = *slot;
    const char *overrides[] = {"n=3"};
    self->options.viewed.overrides = overrides;
    self->options.viewed.override_count = 1;
    open_folder(self);
    fixture_key(self, "Up");
    assert_contains(fixture_text(self), "Cannot open a_broken.yaml");
    fixture_key(self, "Up");
    assert_non_null(fixture_body(self, "crate"));
    fixture_key(self, "Enter");
    fixture_key(self, "PageDown");
    fixture_key(self, "PageDown");
    assert_int_equal(self->state.shown->live_bodies.count, 3);
}

static void a_search_needs_every_word_in_the_path_description_or_tags(void **slot) {
    fixture *self = *slot;
    open_folder(self);
    type(self, "BRIDGE");
    assert_contains(fixture_text(self), "|2 of 4|");
    type(self, " Ü");
    assert_contains(fixture_text(self), "|1 of 4|");
    fixture_key(self, "Backspace");
    assert_string_equal(self->state.folder.search.chars, "BRIDGE ");
    type(self, "slow deep");
    fixture_key(self, "Enter");
    assert_string_equal(self->state.path, "all/deep/rope.yaml");
    assert_false(viewer_type(&self->state, "q"));
    fixture_key(self, "B");
    type(self, "zzz");
    fixture_key(self, "Down");
    fixture_key(self, "Enter");
    assert_contains(fixture_text(self), "|0 of 4|");
    fixture_key(self, "Esc");
    assert_contains(fixture_text(self), "|4 of 4|");
}

static void the_list_follows_the_open_scenario(void **slot) {
    fixture *self = *slot;
    shell_expecting(0, "mkdir many; for i in $(seq 10 60); do echo 'steps: 1' > many/$i.yaml; done");
    fixture_open(self, yard);
    viewer_open(&self->state, "many");
    fixture_key(self, "Up");
    assert_contains(fixture_text(self), "|59.yaml|60.yaml|");
    fixture_scroll(self, area_center(fixture_item(self, SPOT_LISTING, 50)), 100);
    assert_contains(fixture_text(self), "|10.yaml|11.yaml|");
}

static void a_folder_with_nothing_to_open_is_refused(void **slot) {
    fixture *self = *slot;
    write_file("none/notes.txt", "");
    write_file("bad/a.yaml", "bodies: [");
    const char *folders[] = {"none", "bad"};
    for (size_t i = 0; i < COUNT_OF(folders); i++) {
        assert_int_equal(viewer_init(&self->state, folders[i], NULL, &self->options), EXIT_INVALID);
        viewer_free(&self->state);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(it_lists_the_folder_and_opens_the_first_that_loads),
        FIXTURE_TEST(stepping_goes_round_and_past_a_broken_file),
        FIXTURE_TEST(a_search_needs_every_word_in_the_path_description_or_tags),
        FIXTURE_TEST(the_list_follows_the_open_scenario),
        FIXTURE_TEST(a_folder_with_nothing_to_open_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
