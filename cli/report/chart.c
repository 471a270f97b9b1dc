#include "report/chart.h"

#include "geometry/plane.h"
#include "picture/font.h"
#include "picture/raster.h"
#include "text/number.h"

// Lengths are in points, which are pixels at the default width.
enum { DEFAULT_WIDTH = 960, PANEL_HEIGHT = 240, MARGIN = 24, LINE_HEIGHT = 26, KEY_WIDTH = 40, TICK_GAP = 8 };
enum { PER_X_TICK = 70, PER_Y_TICK = 36, MOST_TICKS = 100 };
static const float text_unit = 1.5f, line_radius = 1.1f;
static const rgba tick_color = 0x93a1b8ffu;

// Okabe and Ito's colours, which people with any common colour blindness can tell apart, with white for their black.
static const rgba colors[] = {0x56b4e9ff, 0xe69f00ff, 0x009e73ff, 0xf0e442ff, 0xcc79a7ff, 0xffffffff, 0xd55e00ff};

// Through the gaps of a line, and around its dots, an earlier one that it covers still shows.
static const struct dash_pattern {
    float on, off, dot_radius;
} dashes[] = {{1, 0, 4.5f}, {9, 7, 3.4f}, {1.5f, 5.5f, 2.3f}};

typedef struct axis {
    double low, high;
    float from, to; // where those two are drawn
} axis;

typedef struct painter {
    const chart *drawn;
    draw_list list;
    float scale; // pixels for one point
    float width, height;
    axis across;
} painter;

// ---- Strokes and text

static void stroke(painter *self, tp_vec2 from, tp_vec2 to, float radius, rgba color) {
    tp_vec2 ends[] = {tp_mul(from, self->scale), tp_mul(to, self->scale)};
    draw_pixels(&self->list, ends, plane_equal(from, to) ? 1 : 2, radius * self->scale, draw_solid(color));
}

// `at` is on the text's middle line, and `anchor` of the way along it.
static void print(painter *self, tp_vec2 at, float anchor, const char *text, rgba color) {
    tp_vec2 corner = {at.x - anchor * font_width(text, text_unit), at.y - text_unit * FONT_CAP_HEIGHT / 2};
    font_draw_text(&self->list, text, tp_mul(corner, self->scale), text_unit * self->scale, color);
}

static void print_with_unit(painter *self, tp_vec2 at, float anchor, const char *name, const char *unit) {
    char *text = *unit ? string_printf("%s (%s)", name, unit) : string_copy(name);
    print(self, at, anchor, text, COLOR_TEXT);
    free(text);
}

// `phase` is how far into its pattern the line is, which carries from one segment to the next.
static void stroke_series(painter *self, size_t series, tp_vec2 from, tp_vec2 to, float *phase) {
    struct dash_pattern dash = dashes[series % COUNT_OF(dashes)];
    rgba color = colors[series % COUNT_OF(colors)];
    tp_vec2 along = tp_sub(to, from);
    float length = hypotf(along.x, along.y), period = dash.on + dash.off;
    if (dash.off == 0 || length == 0) {
        if (dash.off == 0) stroke(self, from, to, line_radius, color);
        return;
    }
    for (int i = 0; (float)i * period - *phase < length; i++) {
        float start = (float)i * period - *phase, end = fminf(start + dash.on, length);
        if (end <= 0) continue;
        stroke(self, tp_add(from, tp_mul(along, fmaxf(start, 0) / length)), tp_add(from, tp_mul(along, end / length)),
               line_radius, color);
    }
    *phase = fmodf(*phase + length, period);
}

// ---- Axes

double chart_tick_spacing(double least) {
    double decade = pow(10, floor(log10(least)));
    return decade * (least <= decade ? 1 : least <= 2 * decade ? 2 : least <= 5 * decade ? 5 : 10);
}

static float place(axis on, double value) {
    return on.from + (on.to - on.from) * (float)((value - on.low) / (on.high - on.low));
}

static void enclose(axis *range, double value) {
    if (isfinite(value)) *range = (axis){fmin(range->low, value), fmax(range->high, value)};
}

static axis range_of(const chart_panel *panels, size_t count, bool of_x) {
    axis range = {INFINITY, -INFINITY};
    for (const chart_panel *panel = panels; panel < panels + count; panel++)
        for (const chart_line *line = panel->lines; line < panel->lines + MOST_CHART_SERIES; line++)
            for (size_t i = 0; i < line->count; i++) enclose(&range, of_x ? line->items[i].x : line->items[i].y);
    return range;
}

// Widened by a share of itself at each end. What varies by no more than a float's rounding is drawn flat.
static axis padded(axis range, double share) {
    if (range.low > range.high) return (axis){0, 1};
    double size = fmax(fabs(range.low), fabs(range.high)), span = range.high - range.low;
    double padding = span > 1e-6 * size ? share * span : size > 0 ? size / 10 : 1;
    return (axis){range.low - padding, range.high + padding};
}

typedef struct tick_list {
    double values[MOST_TICKS];
    number_text labels[MOST_TICKS];
    int count;
    float widest;
} tick_list;

static tick_list ticks_of(axis on, float least_apart, double least_spacing) {
    double spacing =
        chart_tick_spacing(fmax(least_spacing, (on.high - on.low) * (double)(least_apart / fabsf(on.to - on.from))));
    tick_list ticks = {0};
    for (double first = ceil(on.low / spacing); ticks.count < MOST_TICKS; ticks.count++) {
        double value = (first + ticks.count) * spacing + 0.0;
        if (!(value <= on.high + spacing * 1e-6)) break;
        ticks.values[ticks.count] = value;
        ticks.labels[ticks.count] = format_rounded(value, 9);
        ticks.widest = fmaxf(ticks.widest, font_width(ticks.labels[ticks.count].chars, text_unit));
    }
    return ticks;
}

static bool has_whole_x(const chart *drawn) {
    for (size_t series = 0; series < drawn->series.count; series++) {
        const chart_line *line = &drawn->panels.items[0].lines[series];
        for (size_t i = 0; i < line->count; i++)
            if (line->items[i].x != round(line->items[i].x)) return false;
    }
    return drawn->marked;
}

// Far enough apart that no two labels touch.
static tick_list x_ticks(const painter *self) {
    const string_list *labels = &self->drawn->x_labels;
    double least_spacing = has_whole_x(self->drawn) ? 1 : 0;
    float widest = ticks_of(self->across, PER_X_TICK, least_spacing).widest;
    for (size_t i = 0; i < labels->count; i++) widest = fmaxf(widest, font_width(labels->items[i], text_unit));
    return ticks_of(self->across, fmaxf(PER_X_TICK, widest + 2 * TICK_GAP), least_spacing);
}

static void draw_x_axis(painter *self, float bottom) {
    const string_list *labels = &self->drawn->x_labels;
    tick_list ticks = x_ticks(self);
    for (int i = 0; i < ticks.count; i++) {
        double value = ticks.values[i];
        bool named = value >= 0 && value < (double)labels->count;
        const char *label = named ? labels->items[(size_t)value] : labels->count ? "" : ticks.labels[i].chars;
        float half = font_width(label, text_unit) / 2;
        float x = fmaxf(half + 2, fminf(place(self->across, value), self->width - half - 2));
        print(self, (tp_vec2){x, bottom + 2 * TICK_GAP}, 0.5f, label, tick_color);
    }
    tp_vec2 middle = {(self->across.from + self->across.to) / 2, bottom + 2 * TICK_GAP + LINE_HEIGHT};
    print_with_unit(self, middle, 0.5f, self->drawn->x_name, self->drawn->x_unit);
}

static void draw_grid(painter *self, axis up) {
    axis across = self->across;
    tick_list columns = x_ticks(self), rows = ticks_of(up, PER_Y_TICK, 0);
    for (int i = 0; i < columns.count; i++) {
        float x = place(across, columns.values[i]);
        stroke(self, (tp_vec2){x, up.from}, (tp_vec2){x, up.to}, 0.5f, COLOR_AXIS);
    }
    for (int i = 0; i < rows.count; i++) {
        float y = place(up, rows.values[i]);
        stroke(self, (tp_vec2){across.from, y}, (tp_vec2){across.to, y}, 0.5f, COLOR_AXIS);
        print(self, (tp_vec2){across.from - TICK_GAP, y}, 1, rows.labels[i].chars, tick_color);
    }
    stroke(self, (tp_vec2){across.from, up.to}, (tp_vec2){across.from, up.from}, 0.5f, COLOR_STATIC);
    stroke(self, (tp_vec2){across.from, up.from}, (tp_vec2){across.to, up.from}, 0.5f, COLOR_STATIC);
}

// ---- The whole

// A point with no neighbour always gets a dot.
static void draw_series(painter *self, const chart_line *line, size_t series, axis up) {
    float phase = 0, dot_radius = dashes[series % COUNT_OF(dashes)].dot_radius;
    tp_vec2 before = {0};
    for (size_t i = 0; i < line->count; i++) {
        if (!isfinite(line->items[i].y)) continue;
        tp_vec2 at = {place(self->across, line->items[i].x), place(up, line->items[i].y)};
        bool follows = i > 0 && isfinite(line->items[i - 1].y),
             leads = i + 1 < line->count && isfinite(line->items[i + 1].y);
        if (follows) stroke_series(self, series, before, at, &phase);
        bool marked = self->drawn->marked && (float)line->count * 2 * TICK_GAP < self->width;
        if (marked || !(follows || leads)) stroke(self, at, at, dot_radius, colors[series % COUNT_OF(colors)]);
        before = at;
    }
}

// Returns the middle of its last row.
static float draw_legend(painter *self, float y) {
    const string_list *names = &self->drawn->series;
    float x = MARGIN;
    for (size_t i = 0; i < names->count; i++) {
        float width = KEY_WIDTH + TICK_GAP + font_width(names->items[i], text_unit);
        if (i && x + width > self->width - MARGIN) {
            x = MARGIN;
            y += LINE_HEIGHT;
        }
        stroke_series(self, i, (tp_vec2){x, y}, (tp_vec2){x + KEY_WIDTH, y}, &(float){0});
        print(self, (tp_vec2){x + KEY_WIDTH + TICK_GAP, y}, 0, names->items[i], COLOR_TEXT);
        x += width + MARGIN;
    }
    return y;
}

// Each panel has an equal band between `top` and `bottom`, which begins with its name.
static axis y_axis(const chart *drawn, size_t panel, float top, float bottom) {
    float band = (bottom - top) / (float)drawn->panels.count, start = top + band * (float)panel;
    axis up = padded(range_of(&drawn->panels.items[panel], 1, false), 0.06);
    return (axis){up.low, up.high, start + band, start + fminf(1.6f * LINE_HEIGHT, band / 2)};
}

static void draw_panel(painter *self, const chart_panel *panel, axis up) {
    print_with_unit(self, (tp_vec2){self->across.from, up.to - LINE_HEIGHT / 2.0f}, 0, panel->name, panel->unit);
    draw_grid(self, up);
    for (size_t series = 0; series < self->drawn->series.count; series++)
        draw_series(self, &panel->lines[series], series, up);
    axis found = range_of(panel, 1, false);
    tp_vec2 middle = {(self->across.from + self->across.to) / 2, (up.from + up.to) / 2};
    if (found.low > found.high) print(self, middle, 0.5f, "no value", COLOR_TEXT);
}

static void draw_panels(painter *self, float top, float bottom) {
    const chart *drawn = self->drawn;
    float widest = 0;
    for (size_t i = 0; i < drawn->panels.count; i++)
        widest = fmaxf(widest, ticks_of(y_axis(drawn, i, top, bottom), PER_Y_TICK, 0).widest);
    axis across = padded(range_of(drawn->panels.items, drawn->panels.count, true), drawn->marked ? 0.03 : 0);
    self->across = (axis){across.low, across.high, MARGIN + widest + TICK_GAP, self->width - MARGIN};
    for (size_t i = 0; i < drawn->panels.count; i++)
        draw_panel(self, &drawn->panels.items[i], y_axis(drawn, i, top, bottom));
    draw_x_axis(self, bottom);
}

// A larger picture has larger text. A smaller one keeps its text's size, until the panels would have no room.
image chart_paint(const chart *drawn, int width, int height) {
    float panels = (float)drawn->panels.count, frame = 6.0f * LINE_HEIGHT;
    if (!width) width = DEFAULT_WIDTH;
    if (!height) height = (int)(frame + PANEL_HEIGHT * fmaxf(panels, 1.6f));
    float scale = fmaxf(1, (float)width / DEFAULT_WIDTH);
    scale = fminf(scale, fminf(2 * (float)width / DEFAULT_WIDTH, (float)height / (frame + PANEL_HEIGHT * panels / 2)));
    painter self = {drawn, .scale = scale, .width = (float)width / scale, .height = (float)height / scale};
    draw_begin(&self.list, &(camera){.zoom = 1, .width = width, .height = height, .density = 1});
    print(&self, (tp_vec2){MARGIN, MARGIN}, 0, drawn->title, COLOR_TEXT);
    float top = draw_legend(&self, MARGIN + LINE_HEIGHT) + TICK_GAP;
    draw_panels(&self, top, self.height - MARGIN - LINE_HEIGHT - 2 * TICK_GAP);
    image painted = raster_paint(&self.list);
    draw_list_free(&self.list);
    return painted;
}

void chart_free(chart *drawn) {
    for (size_t i = 0; i < drawn->panels.count; i++) {
        chart_panel *panel = &drawn->panels.items[i];
        for (size_t series = 0; series < MOST_CHART_SERIES; series++) ARRAY_FREE(&panel->lines[series]);
        free(panel->name);
        free(panel->unit);
    }
    ARRAY_FREE(&drawn->panels);
    string_list_free(&drawn->series);
    string_list_free(&drawn->x_labels);
    free(drawn->title);
    free(drawn->x_name);
    free(drawn->x_unit);
}
