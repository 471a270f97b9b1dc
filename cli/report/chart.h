// Line charts as images: panels stacked over one horizontal axis, under a title and a legend.
#ifndef TOPPLE_REPORT_CHART_H
#define TOPPLE_REPORT_CHART_H

#include "picture/image.h"

enum { MOST_CHART_SERIES = 21, MOST_CHART_PANELS = 12 }; // no two series have both one colour and one dash pattern

typedef struct chart_point {
    double x, y; // a y that is not finite breaks the line
} chart_point;

typedef ARRAY(chart_point) chart_line;

typedef struct chart_panel {
    char *name, *unit;                   // the unit may be empty
    chart_line lines[MOST_CHART_SERIES]; // by series
} chart_panel;

// It owns all that it points to. Empty when zeroed.
typedef struct chart {
    char *title, *x_name, *x_unit;
    string_list x_labels; // where x is no number: the names of x = 0, 1 and so on
    string_list series;   // their names
    ARRAY(chart_panel) panels;
    bool marked; // each point gets a dot
} chart;

// A size of 0 takes the default: 960 pixels wide, and as high as the panels need.
image chart_paint(const chart *drawn, int width, int height);
void chart_free(chart *drawn);

// The smallest of 1, 2 or 5 times a power of ten that is at least `least`.
double chart_tick_spacing(double least);

#endif
