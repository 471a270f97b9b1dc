#include "window/window.h"

#include <stdio.h>
#include <string.h>

static const struct {
    SDL_Keycode code;
    const char *name;
} named_keys[] = {{SDLK_LEFT, "Left"},           {SDLK_RIGHT, "Right"},   {SDLK_UP, "Up"},
                  {SDLK_DOWN, "Down"},           {SDLK_HOME, "Home"},     {SDLK_END, "End"},
                  {SDLK_ESCAPE, "Esc"},          {SDLK_F1, "F1"},         {SDLK_F11, "F11"},
                  {SDLK_SPACE, "Space"},         {SDLK_RETURN, "Enter"},  {SDLK_KP_ENTER, "Enter"},
                  {SDLK_BACKSPACE, "Backspace"}, {SDLK_PAGEUP, "PageUp"}, {SDLK_PAGEDOWN, "PageDown"}};

enum { FIRST_NON_LATIN = 0x370, FIRST_NON_LATIN_LEAD_BYTE = 0xcd }; // Greek, and its first byte in UTF-8

static bool is_non_latin(SDL_Keycode key) {
    return key >= FIRST_NON_LATIN && !(key & SDLK_SCANCODE_MASK);
}

// Some systems give Latin key codes under any layout, and some layouts put punctuation where Q is. So both are asked.
static bool is_from_non_latin_layout(const char *text) {
    return (unsigned char)*text >= FIRST_NON_LATIN_LEAD_BYTE || is_non_latin(SDL_GetKeyFromScancode(SDL_SCANCODE_F));
}

// A key goes by what it types. If that is no command and the layout is not Latin, it goes by its place instead.
static void take_text(viewer *state, const char *text) {
    bool is_taken = state->key_drives || viewer_type(state, text);
    if (!is_taken && !viewer_press_key(state, text, state->key_is_repeating) && is_from_non_latin_layout(text))
        viewer_press_key(state, (char[]){state->key_by_place, '\0'}, state->key_is_repeating);
    state->key_by_place = '\0';
    state->key_drives = false;
}

// As a scenario names it. A digit goes by its place, since some layouts need Shift to type one.
static const char *scenario_name_of(SDL_Keysym key) {
    if (key.sym == SDLK_LSHIFT || key.sym == SDLK_RSHIFT) return "shift";
    for (size_t i = 0; i < COUNT_OF(named_keys); i++)
        if (key.sym == named_keys[i].code) return named_keys[i].name;
    const char *typed = SDL_GetKeyName(key.sym);
    bool is_digit = key.scancode >= SDL_SCANCODE_1 && key.scancode <= SDL_SCANCODE_0;
    bool is_letter = key.sym >= SDLK_a && key.sym <= SDLK_z;
    bool by_place = is_digit || (!is_letter && is_from_non_latin_layout(typed));
    return by_place ? SDL_GetScancodeName(key.scancode) : SDL_GetKeyName(key.sym);
}

// With Ctrl a key is always the viewer's, and with Shift too unless the scenario reads Shift.
static bool offer_to_scenario(viewer *state, const SDL_KeyboardEvent *event) {
    bool reads_shift = viewer_scenario_keys(state) & keyboard_key("shift");
    if (event->keysym.mod & (KMOD_CTRL | KMOD_GUI | (reads_shift ? 0 : KMOD_SHIFT))) return false;
    return viewer_hold_key(state, scenario_name_of(event->keysym), event->repeat);
}

// Keys that type something come as text instead, so that "?" and "+" are right on every keyboard layout.
static void take_key(viewer *state, const SDL_KeyboardEvent *event) {
    SDL_Keysym key = event->keysym;
    char name[32] = "";
    state->key_is_repeating = event->repeat;
    state->key_drives = offer_to_scenario(state, event);
    if (state->key_drives) return;
    const char *place = SDL_GetScancodeName(key.scancode), *typed = SDL_GetKeyName(key.sym);
    state->key_by_place = *(strlen(place) == 1 ? place : "");
    bool is_letter = key.sym >= SDLK_a && key.sym <= SDLK_z;
    if (key.mod & (KMOD_CTRL | KMOD_GUI))
        snprintf(name, sizeof name, "Ctrl+%s", !is_letter && is_from_non_latin_layout(typed) ? place : typed);
    for (size_t i = 0; i < COUNT_OF(named_keys) && !name[0]; i++)
        if (key.sym == named_keys[i].code)
            snprintf(name, sizeof name, "%s%s", key.mod & KMOD_SHIFT ? "Shift+" : "", named_keys[i].name);
    viewer_press_key(state, name, event->repeat);
}

static void take_button(viewer *state, const canvas *frame, const SDL_MouseButtonEvent *event, float points_per_unit) {
    pointer_move(state, (tp_vec2){(float)event->x * points_per_unit, (float)event->y * points_per_unit});
    if (event->state == SDL_PRESSED)
        pointer_press(state, canvas_spot_at(frame, state->pointer.at), event->button == SDL_BUTTON_LEFT);
    else
        pointer_release(state);
}

static void take_drop(viewer *state, char *path) {
    viewer_open(state, path);
    SDL_free(path);
}

void viewer_take_event(viewer *state, const canvas *frame, const SDL_Event *event, float points_per_unit) {
    switch (event->type) {
    case SDL_QUIT: state->wants_to_quit = true; break;
    case SDL_KEYDOWN: take_key(state, &event->key); break;
    case SDL_KEYUP: viewer_lift_key(state, scenario_name_of(event->key.keysym)); break;
    case SDL_TEXTINPUT: take_text(state, event->text.text); break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP: take_button(state, frame, &event->button, points_per_unit); break;
    case SDL_MOUSEMOTION:
        pointer_move(state,
                     (tp_vec2){(float)event->motion.x * points_per_unit, (float)event->motion.y * points_per_unit});
        break;
    case SDL_MOUSEWHEEL: pointer_scroll(state, canvas_spot_at(frame, state->pointer.at), event->wheel.preciseY); break;
    case SDL_DROPFILE: take_drop(state, event->drop.file); break;
    case SDL_WINDOWEVENT:
        if (event->window.event == SDL_WINDOWEVENT_LEAVE) pointer_leave(state);
        break;
    default: break;
    }
}
