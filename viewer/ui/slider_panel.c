// The panel of sliders. A pink mark is where each stood for the ghost.
#include "ui/parts.h"

#include <math.h>

static const float label_height = 18, rail_height = 4;

static void draw_value(canvas *out, area *row, const slider *shown, double value) {
    text_look look = {FACE_SMALL, shown->is_moved ? THEME_WARNING : THEME_TEXT, ALIGN_RIGHT};
    number_text number = format_rounded(value, 6);
    const char *text = shown->form != SLIDER_FLAG ? number.chars : value != 0 ? "on" : "off";
    area_cut_right(row, 8 + canvas_printf(out, *row, look, "%s%s", text, shown->form == SLIDER_DEGREES ? "°" : ""));
}

static float x_of(const slider *shown, area rail, double value) {
    return rail.x + rail.width * (float)slider_share(shown, value);
}

static void draw_slider(canvas *out, hot_spot spot, const viewer *state) {
    const slider *shown = &state->sliders.items[spot.item];
    bool is_held = state->pointer.doing == GESTURE_SLIDE && state->tuning.index == spot.item;
    double value = is_held && !isnan(state->tuning.wanted) ? state->tuning.wanted : shown->value;
    area label = area_cut_top(&spot.bounds, label_height);
    draw_value(out, &label, shown, value);
    canvas_text(out, label, (text_look){FACE_SMALL, THEME_DIM, ALIGN_LEFT}, shown->title);
    spot.kind = SPOT_SLIDER;
    area_cut_bottom(&spot.bounds, 4);
    bool is_lit = canvas_add_spot(out, spot) || is_held;
    area rail = area_inset(spot.bounds, 0, 0.5f * (spot.bounds.height - rail_height));
    float x = x_of(shown, rail, value), zero = x_of(shown, rail, 0);
    canvas_box(out, rail, 2, THEME_WELL, COLOR_NONE);
    canvas_box(out, (area){fminf(x, zero), rail.y, fabsf(x - zero), rail.height}, 2,
               shown->is_moved ? THEME_WARNING : THEME_ACCENT, COLOR_NONE);
    if (!isnan(shown->earlier) && shown->earlier != value)
        canvas_fill(out, (area){x_of(shown, rail, shown->earlier) - 1, rail.y - 4, 2, rail.height + 8}, COLOR_GHOST);
    canvas_dot(out, (tp_vec2){x, area_center(rail).y}, is_lit ? 6.5f : 5.5f, THEME_TEXT);
}

void draw_sliders(canvas *out, area room, const viewer *state) {
    sheet rows = {.title = "Sliders", .closer = DO_SLIDERS};
    const slider *all = state->sliders.items;
    if (!state->sliders.count) sheet_add(&rows, ROW_NOTE, "A trace cannot be changed.");
    for (size_t i = 0; i < state->sliders.count; i++) {
        if (!i || all[i].is_param != all[i - 1].is_param)
            sheet_add(&rows, ROW_HEADING, all[i].is_param ? "PARAMS" : "WORLD");
        sheet_row *row = sheet_add(&rows, ROW_SLIDER, "");
        row->paint_control = draw_slider;
        row->item = i;
    }
    sheet_finish(&rows, out, room, state, PANEL_SLIDERS);
}
