// The keys that the scenario reads, lit in the steps in which they are down.
#include "ui/parts.h"

static const char *hint_for(const viewer *state) {
    if (state->folder.is_open) return "Close the list to drive with";
    if (state->driving.is_on) return "Esc pauses";
    return viewer_can_drive(state) ? "Drive with" : "Play, to drive with";
}

void draw_scenario_keys(canvas *out, area stage, const viewer *state) {
    key_set read = viewer_scenario_keys(state),
            down = key_log_at(&state->recording->source.hand.keys, viewer_step(state));
    if (!read) return;
    area row = area_inset(area_cut_bottom(&stage, 36), 16, 7);
    for (int bit = KEYBOARD_KEYS; bit-- > 0;) {
        float width = read >> bit & 1 ? canvas_measure(out, FACE_SMALL, keyboard_name(bit)) + 16 : 0;
        if (width == 0 || width > row.width) continue;
        bool is_down = down >> bit & 1;
        area cap = area_cut_right(&row, width);
        area_cut_right(&row, 5);
        canvas_box(out, cap, 4, is_down ? THEME_ACCENT : THEME_POPUP, is_down ? THEME_ACCENT : THEME_FAINT);
        canvas_text(out, cap, (text_look){FACE_SMALL, is_down ? THEME_WELL : THEME_TEXT, ALIGN_CENTER},
                    keyboard_name(bit));
    }
    area_cut_right(&row, 5);
    canvas_text(out, row, (text_look){FACE_SMALL, THEME_DIM, ALIGN_RIGHT}, hint_for(state));
}
