// The list of overlays, which is their legend too.
#include "ui/parts.h"

static const float row_height = 26, padding = 6;

// By bit.
static const rgba swatches[OVERLAY_COUNT] = {THEME_DIM,  COLOR_CONTACT, COLOR_JOINT,    COLOR_BOUNDS,
                                             THEME_GOOD, THEME_ACCENT,  COLOR_VELOCITY, COLOR_FORCE,
                                             COLOR_TEXT, THEME_WARNING, COLOR_TEXT};

static void draw_choice(canvas *out, area row, const viewer *state, int bit) {
    command_id does = (command_id)(DO_OVERLAY + bit);
    bool is_on = state->overlays >> bit & 1;
    bool has_data = !(OVERLAYS_OF_ENGINE >> bit & 1) || recording_has_debug_geometry(state->recording);
    rgba color = has_data ? swatches[bit] : THEME_FAINT;
    draw_pressable(out, row, does);
    row = area_inset(row, 8, 0);
    draw_tick(out, &row, color, is_on);
    canvas_text(out, row, (text_look){FACE_BODY, has_data ? THEME_TEXT : THEME_FAINT, ALIGN_LEFT},
                viewer_commands[does].title);
    draw_key(out, row, viewer_commands[does].key);
}

void draw_overlay_menu(canvas *out, area room, const viewer *state) {
    area box = area_cut_top(&room, OVERLAY_COUNT * row_height + 2 * padding);
    draw_card(out, box, THEME_POPUP);
    box = area_inset(box, padding, padding);
    for (int bit = 0; bit < OVERLAY_COUNT; bit++) draw_choice(out, area_cut_top(&box, row_height), state, bit);
}
