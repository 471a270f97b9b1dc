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

static void a_key_that_drives_is_no_command(void **slot) {
    fixture *self = *slot;
    fixture_open(self, "bodies: [{name: puck, circle: 1}]\nscript: [{when: {key: [q, 1]}, body: puck, do: wake}]\n");
    fixture_key(self, "Space");
    SDL_Keysym pressed[] = {{SDL_SCANCODE_Q, SDLK_q}, {SDL_SCANCODE_Q, 0x439}, {SDL_SCANCODE_1, SDLK_AMPERSAND}};
    const char *names[] = {"q", "q", "1"}; // under US, Russian and French layouts
    for (size_t i = 0; i < COUNT_OF(pressed); i++) {
        send(self, (SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = pressed[i]}});
        send(self, (SDL_Event){.text = {.type = SDL_TEXTINPUT, .text = "q"}});
        assert_int_equal(self->state.driving.held, keyboard_key(names[i]));
        send(self, (SDL_Event){.key = {.type = SDL_KEYUP, .keysym = pressed[i]}});
        assert_int_equal(self->state.driving.held, 0);
    }
    assert_false(self->state.wants_to_quit);
    send(self, (SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = {SDL_SCANCODE_Q, SDLK_q, KMOD_LCTRL}}});
    assert_true(self->state.wants_to_quit);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        FIXTURE_TEST(a_drop_opens_the_file),
        FIXTURE_TEST(a_key_that_drives_is_no_command),
        FIXTURE_TEST(a_held_letter_acts_once),
        FIXTURE_TEST(a_touchpad_zooms_by_fractions),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
