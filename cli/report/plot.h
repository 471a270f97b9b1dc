// The plots of a run that diverged, as SVG figures for the HTML page.
#ifndef TOPPLE_REPORT_PLOT_H
#define TOPPLE_REPORT_PLOT_H

#include "compare/verdict.h"

// Appends the error over time, and the first diverging body's quantity and path. The verdict must have a plot.
void plots_append(text_buffer *html, const verdict *result);

#endif
