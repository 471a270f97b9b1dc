// The panel about the selected body or joint.
#include "ui/parts.h"

sheet_row *describe_link(sheet *rows, const viewer *state, subject linked, const char *value) {
    const char *name = subject_name(state->shown, linked);
    sheet_row *row = sheet_field(rows, name ? name : "the world", "%s", value);
    if (name) row->link = linked;
    return row;
}

void draw_inspector(canvas *out, area room, const viewer *state, const tp_debug_geometry *debug) {
    const scene_body *body = subject_body(state->shown, state->selected.which);
    sheet rows = {.title = state->selected.name, .closer = DO_DISMISS, .swatch = body ? picture_body_color(body) : 0};
    if (body) {
        describe_body(&rows, state, debug);
    } else if (subject_joint(state->shown, state->selected.which)) {
        describe_joint(&rows, state);
    } else {
        sheet_add(&rows, ROW_NOTE, "It does not exist at this step.");
        sheet_add(&rows, ROW_PLOT, "")->paint = plot_selection;
    }
    sheet_finish(&rows, out, room, state, PANEL_INSPECTOR);
}
