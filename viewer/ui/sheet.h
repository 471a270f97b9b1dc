// A panel's content as a list of rows, which is gathered first and then drawn on a card that fits it, or scrolls.
#ifndef TOPPLE_UI_SHEET_H
#define TOPPLE_UI_SHEET_H

#include "ui/widgets.h"

typedef enum row_kind { ROW_HEADING, ROW_FIELD, ROW_NOTE, ROW_CODE, ROW_PLOT, ROW_SLIDER, ROW_TICK } row_kind;
typedef void plot_painter(canvas *out, area box, const viewer *state);

// `spot` is the panel's, with the row's box and `item`.
typedef void control_painter(canvas *out, hot_spot spot, const viewer *state);

typedef struct sheet_row {
    row_kind kind;
    char *label, *value;
    rgba color;  // of the value, or of a note; 0 for the usual
    float share; // of the row's width that a bar behind it fills
    int indent;
    subject link; // what a click on it selects
    plot_painter *paint;
    control_painter *paint_control; // of a slider or a tick
    size_t item;
} sheet_row;

// Empty when zeroed, but for its title.
typedef struct sheet {
    const char *title;
    rgba swatch; // beside the title, or 0
    command_id closer;
    ARRAY(sheet_row) rows;
} sheet;

// Each row lasts until the next is added.
sheet_row *sheet_add(sheet *self, row_kind kind, const char *label);
sheet_row *sheet_field(sheet *self, const char *label, const char *format, ...) PRINTF_LIKE(3, 4);
void sheet_figure(sheet *self, const char *label, double value);
sheet_row *sheet_pair(sheet *self, const char *label, tp_vec2 value);

// Draws it at the top of `room`, and frees it.
void sheet_finish(sheet *self, canvas *out, area room, const viewer *state, panel which);

#endif
