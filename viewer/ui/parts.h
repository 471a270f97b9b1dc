// The parts of the window, for screen.c, which stacks them.
#ifndef TOPPLE_UI_PARTS_H
#define TOPPLE_UI_PARTS_H

#include "ui/sheet.h"

// `debug` is all empty when there is no engine to ask.
void draw_stage(canvas *out, const viewer *state, const tp_debug_geometry *debug);
void draw_inspector(canvas *out, area room, const viewer *state, const tp_debug_geometry *debug);

void draw_labels(canvas *out); // those of the world's draw list
void draw_header(canvas *out, area bar, const viewer *state);
void draw_transport(canvas *out, area bar, const viewer *state);
void draw_timeline(canvas *out, area room, const viewer *state);
void draw_error_curve(canvas *out, area lane, const viewer *state);
void draw_profiler(canvas *out, area room, const viewer *state);
void draw_messages(canvas *out, area stage, const viewer *state);
void draw_problems(canvas *out, area stage, const viewer *state);
void draw_overlay_menu(canvas *out, area room, const viewer *state);
void draw_sliders(canvas *out, area room, const viewer *state);
void draw_curve_choices(canvas *out, area room, const viewer *state);
void draw_curves(canvas *out, area bar, const viewer *state);
void draw_browser(canvas *out, area bar, const viewer *state);
void draw_scenario_keys(canvas *out, area stage, const viewer *state);
void draw_help(canvas *out, const viewer *state);

// The inspector's rows.
void describe_body(sheet *rows, const viewer *state, const tp_debug_geometry *debug);
void describe_loads(sheet *rows, const viewer *state, const tp_debug_geometry *debug);
void describe_joint(sheet *rows, const viewer *state);
sheet_row *describe_link(sheet *rows, const viewer *state, subject linked, const char *value);
plot_painter plot_selection;

// Where a column of the lookahead's overview falls on a track.
float column_x(const viewer *state, area box, size_t column);
extern const rgba curve_colors[MOST_CURVES];

// Marks on the timeline.
extern const struct mark_look {
    const char *title;
    rgba color;
} mark_looks[MARK_KINDS];

#endif
