#include "report/plot.h"

#include "report/chart.h"
#include "report/markup.h"
#include "text/number.h"

#include <math.h>

enum { WIDTH = 400, HEIGHT = 220, LEFT = 56, RIGHT = 386, TOP = 12, BOTTOM = 192 };
static const double least_error = 1e-2, most_error = 1e6; // in tolerances; the error plot is clamped to these

// What an axis shows of a plot_point: a body_quantity, or one of these.
enum { SHOW_STEP = -1, SHOW_LOG_ERROR = -2 };

typedef struct axis {
    int shown;
    double low, high;
} axis;

typedef struct plot {
    text_buffer *html;
    const verdict *result;
    axis across, up;
} plot;

static double value_of(const plot_point *point, int shown, bool actual) {
    if (shown == SHOW_STEP) return point->step;
    if (shown == SHOW_LOG_ERROR) return log10(fmin(fmax(point->error, least_error), most_error));
    return (actual ? &point->actual : &point->expected)->quantities[shown];
}

static axis axis_of(const verdict *result, int shown) {
    axis range = {shown, INFINITY, -INFINITY};
    for (size_t i = 0; i < 2 * result->plot.count; i++) {
        double value = value_of(&result->plot.items[i / 2], shown, i % 2);
        if (isfinite(value)) range = (axis){shown, fmin(range.low, value), fmax(range.high, value)};
    }
    if (shown == SHOW_LOG_ERROR) return (axis){shown, log10(least_error), ceil(fmax(range.high, 1))};
    if (range.low > range.high) range.low = range.high = 0;
    double padding = range.high > range.low ? 0 : 1 + fabs(range.low) / 1000;
    return (axis){shown, range.low - padding, range.high + padding};
}

static double pixel_across(const plot *figure, double value) {
    return LEFT + (RIGHT - LEFT) * (value - figure->across.low) / (figure->across.high - figure->across.low);
}

static double pixel_up(const plot *figure, double value) {
    return BOTTOM - (BOTTOM - TOP) * (value - figure->up.low) / (figure->up.high - figure->up.low);
}

static double tick_spacing(axis range) {
    double spacing = chart_tick_spacing((range.high - range.low) / 5);
    return range.shown < 0 ? ceil(spacing) : spacing;
}

static void append_rule(const plot *figure, bool upright, double value, const char *kind) {
    if (upright)
        text_printf(figure->html, "<path class=\"%s\" d=\"M%.1f %dV%d\"/>", kind, pixel_across(figure, value), TOP,
                    BOTTOM);
    else
        text_printf(figure->html, "<path class=\"%s\" d=\"M%d %.1fH%d\"/>", kind, LEFT, pixel_up(figure, value), RIGHT);
}

static void append_label(const plot *figure, double x, double y, const char *anchor, const char *text) {
    text_printf(figure->html, "<text x=\"%.1f\" y=\"%.1f\" text-anchor=\"%s\">%s</text>", x, y, anchor, text);
}

static void append_ticks(const plot *figure, bool upright) {
    axis range = upright ? figure->across : figure->up;
    double spacing = tick_spacing(range), first = ceil(range.low / spacing);
    for (int i = 0; i < 8 && (first + i) * spacing <= range.high; i++) {
        double value = (first + i) * spacing;
        number_text label = format_rounded(range.shown == SHOW_LOG_ERROR ? pow(10, value) : value, 7);
        append_rule(figure, upright, value, "grid");
        if (upright)
            append_label(figure, pixel_across(figure, value), BOTTOM + 16, "middle", label.chars);
        else
            append_label(figure, LEFT - 6, pixel_up(figure, value) + 4, "end", label.chars);
    }
}

// The pen lifts wherever the body does not exist.
static void append_curve(const plot *figure, bool actual) {
    text_printf(figure->html, "<path class=\"%s\" d=\"", actual ? "actual" : "expected");
    bool drawing = false;
    for (size_t i = 0; i < figure->result->plot.count; i++) {
        const plot_point *point = &figure->result->plot.items[i];
        double x = pixel_across(figure, value_of(point, figure->across.shown, actual));
        double y = pixel_up(figure, value_of(point, figure->up.shown, actual));
        if (isfinite(x + y)) text_printf(figure->html, drawing ? "L%.1f %.1f" : "M%.1f %.1fh0", x, y);
        drawing = isfinite(x + y);
    }
    text_append(figure->html, "\"/>");
}

static plot begin_plot(text_buffer *html, const verdict *result, axis across, axis up) {
    plot figure = {html, result, across, up};
    text_printf(html, "<figure><svg viewBox=\"0 0 %d %d\" role=\"img\">", WIDTH, HEIGHT);
    append_ticks(&figure, true);
    append_ticks(&figure, false);
    return figure;
}

static void append_error_plot(text_buffer *html, const verdict *result) {
    plot figure = begin_plot(html, result, axis_of(result, SHOW_STEP), axis_of(result, SHOW_LOG_ERROR));
    append_rule(&figure, false, 0, "limit");
    append_label(&figure, RIGHT - 2, pixel_up(&figure, 0) - 4, "end", "tolerance");
    int32_t horizon = result->old.horizon;
    if (horizon != NO_STEP && horizon <= figure.across.high) {
        append_rule(&figure, true, horizon, "limit");
        append_label(&figure, pixel_across(&figure, horizon), TOP - 2, "middle", "horizon");
    }
    append_curve(&figure, true);
    text_append(html, "</svg><figcaption>Worst error, in tolerances, by step</figcaption></figure>\n");
}

static void append_body_plot(text_buffer *html, const verdict *result, axis across, axis up, const char *what) {
    plot figure = begin_plot(html, result, across, up);
    append_curve(&figure, true);
    append_curve(&figure, false);
    markup_append(
        html,
        "</svg><figcaption>$: $$ <i class=\"expected\">golden</i> <i class=\"actual\">run</i></figcaption></figure>\n",
        result->difference.first.body, what, across.shown == SHOW_STEP ? " by step" : "");
}

static axis widened(axis range, double span) {
    double middle = (range.low + range.high) / 2;
    return (axis){range.shown, middle - span / 2, middle + span / 2};
}

// Both axes have one scale, so that the path keeps its shape.
static void append_path_plot(text_buffer *html, const verdict *result) {
    axis across = axis_of(result, BODY_X), up = axis_of(result, BODY_Y);
    double per_pixel = 1.1 * fmax((across.high - across.low) / (RIGHT - LEFT), (up.high - up.low) / (BOTTOM - TOP));
    append_body_plot(html, result, widened(across, per_pixel * (RIGHT - LEFT)), widened(up, per_pixel * (BOTTOM - TOP)),
                     "trajectory");
}

void plots_append(text_buffer *html, const verdict *result) {
    int quantity = result->difference.first.quantity < BODY_QUANTITIES ? result->difference.first.quantity : BODY_Y;
    append_error_plot(html, result);
    append_body_plot(html, result, axis_of(result, SHOW_STEP), axis_of(result, quantity),
                     body_quantity_words[quantity]);
    append_path_plot(html, result);
}
