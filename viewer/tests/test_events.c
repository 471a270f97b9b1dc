// The events of SDL that xdotool cannot make.
#include "fixture.h"

#include "window/window.h"

static void send(fixture *self, SDL_Event event) {
    viewer_take_event(&self->state, &self->frame, &event, 1);
    fixture_frame(self, 0);
}

static void a_drop_opens_the_file(void **slot) {
    fixture *self = *slot;
    fixture_open(self, yard);
    write_file("other.yaml", "bodies: [{name: newcomer, circle: 1}]\n");
    send(self, (SDL_Event){.drop = {.type = SDL_DROPFILE, .file = SDL_strdup("other.yaml")}});
    assert_non_null(fixture_body(self, "newcomer"));
}

static void a_held_letter_acts_once(void **slot) {
    fixture *self = *slot;
    fixture_open(self, yard);
    for (Uint8 i = 0; i < 4; i++) {
        send(self, (SDL_Event){.key = {.type = SDL_KEYDOWN, .repeat = i > 0, .keysym.sym = SDLK_p}});
        send(self, (SDL_Event){.text = {.type = SDL_TEXTINPUT, .text = "p"}});
        assert_true(self->state.shows_profiler);
    }
}

static void a_touchpad_zooms_by_fractions(void **slot) {
    fixture *self = *slot;
    fixture_open(self, yard);
    float zoom = self->state.view.eye.zoom;
    send(self, (SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = 300, .y = 300}});
    for (int i = 0; i < 4; i++) send(self, (SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .preciseY = 0.25f}});
    assert_near(self->state.view.eye.zoom / zoom, 1.2, 1e-4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_drop_opens_the_file),
        FIXTURE_TEST(a_held_letter_acts_once),
        FIXTURE_TEST(a_touchpad_zooms_by_fractions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
