// The list of what can be plotted.
#include "ui/parts.h"

#include "scenario/quantity.h"

static void draw_choice(canvas *out, hot_spot spot, const viewer *state) {
    curve_list choices = viewer_curve_choices(state);
    const curve *offered = &choices.items[spot.item];
    size_t place = curve_find(&state->curves, offered);
    area row = spot.bounds;
    spot.kind = SPOT_CURVE;
    spot.bounds = area_inset(row, -5, 0);
    if (canvas_add_spot(out, spot)) canvas_box(out, spot.bounds, 3, THEME_HOVER, COLOR_NONE);
    bool is_on = place < state->curves.count;
    draw_tick(out, &row, is_on ? curve_colors[place] : THEME_FAINT, is_on);
    area_cut_right(&row, canvas_text(out, row, (text_look){FACE_SMALL, THEME_FAINT, ALIGN_RIGHT},
                                     curve_unit(offered, state->recording->source.file.setup)));
    canvas_text(out, row, (text_look){FACE_SMALL, THEME_TEXT, ALIGN_LEFT},
                offered->kind == CURVE_MEASURE ? offered->name : quantity_name((quantity)offered->of));
    ARRAY_FREE(&choices);
}

void draw_curve_choices(canvas *out, area room, const viewer *state) {
    sheet rows = {.title = "Plots", .closer = DO_CURVES};
    curve_list choices = viewer_curve_choices(state);
    if (!state->selected.name) sheet_add(&rows, ROW_NOTE, "Click a body or a joint for its own.");
    for (size_t i = 0; i < choices.count; i++) {
        const curve *each = &choices.items[i];
        const char *heading = each->kind == CURVE_WORLD     ? "WORLD"
                              : each->kind == CURVE_MEASURE ? "MEASURES"
                                                            : each->name;
        if (!i || each->kind != each[-1].kind) sheet_add(&rows, ROW_HEADING, heading);
        sheet_row *row = sheet_add(&rows, ROW_TICK, "");
        row->paint_control = draw_choice;
        row->item = i;
    }
    ARRAY_FREE(&choices);
    sheet_finish(&rows, out, room, state, PANEL_CURVES);
}
