// Curves over the whole run: the selection's speed or force, and the error against the ghost.
#include "ui/parts.h"

#include <math.h>

static const float least_error_decade = -2, greatest_error_decade = 6; // of tolerances

// Takes points from left to right. Of those that share a point's width it keeps the highest, so no spike is lost.
typedef struct pen {
    canvas *out;
    rgba color;
    float floor; // the area down to here is tinted
    tp_vec2 drawn, pending;
} pen;

static pen pen_for(canvas *out, area box, rgba color) {
    return (pen){out, color, area_bottom(box), {NAN, NAN}, {NAN, NAN}};
}

static void pen_flush(pen *self) {
    tp_vec2 from = self->drawn, to = self->pending;
    float left = roundf(from.x), width = roundf(to.x) - left;
    for (int i = 0; (float)i < width; i++) {
        float top = from.y + (to.y - from.y) * ((float)i + 0.5f) / width;
        canvas_fill(self->out, (area){left + (float)i, top, 1, self->floor - top}, color_with_alpha(self->color, 0x28));
    }
    canvas_line(self->out, isnan(from.x) ? to : from, to, 1.5f, self->color);
    self->drawn = to;
}

static void pen_add(pen *self, tp_vec2 point) {
    if (isnan(point.y)) return;
    if (point.x < self->pending.x + 1) {
        self->pending.y = fminf(self->pending.y, point.y);
        return;
    }
    pen_flush(self);
    self->pending = point;
}

float column_x(const viewer *state, area box, size_t column) {
    float x = track_x(state, box, (double)column * overview_stride(&state->recording->ahead.summary));
    return fmaxf(box.x, fminf(x, area_right(box)));
}

static float selection_at(const viewer *state, size_t column) {
    subject which = state->selected.which;
    return overview_read(&state->recording->ahead.summary.columns.items[column],
                         which.kind == SUBJECT_BODY ? SERIES_SPEED : SERIES_FORCE, which.index);
}

void plot_selection(canvas *out, area box, const viewer *state) {
    size_t columns = state->recording->ahead.summary.columns.count;
    float peak = 0;
    for (size_t i = 0; i < columns; i++)
        if (isfinite(selection_at(state, i))) peak = fmaxf(peak, selection_at(state, i));
    canvas_box(out, area_inset(box, -5, 0), 5, THEME_WELL, COLOR_NONE);
    canvas_add_spot(out, (hot_spot){.kind = SPOT_TRACK, .bounds = box});
    area inner = area_inset(box, 0, 4);
    canvas_printf(out, area_cut_top(&inner, 12), (text_look){FACE_SMALL, THEME_FAINT, ALIGN_RIGHT}, "peak %s",
                  figure(peak).chars);
    pen line = pen_for(out, inner, state->selected.which.kind == SUBJECT_BODY ? COLOR_VELOCITY : COLOR_FORCE);
    for (size_t i = 0; i < columns; i++) {
        float share = selection_at(state, i) / fmaxf(peak, 1e-3f);
        if (share <= 1) pen_add(&line, (tp_vec2){column_x(state, inner, i), area_bottom(inner) - share * inner.height});
    }
    pen_flush(&line);
    canvas_fill(out, (area){track_x(state, box, state->head.position), box.y + 2, 1, box.height - 4}, THEME_DIM);
}

static float top_decade(const overview *summary) {
    float worst = 10;
    for (size_t i = 0; i < summary->columns.count; i++)
        if (isfinite(summary->columns.items[i].error)) worst = fmaxf(worst, summary->columns.items[i].error);
    return fminf(log10f(worst), greatest_error_decade);
}

static float error_y(area lane, float top, float error) {
    float share = (log10f(error) - least_error_decade) / (top - least_error_decade);
    return isnan(error) ? NAN : area_bottom(lane) - lane.height * fmaxf(0, fminf(share, 1));
}

static void draw_error_words(canvas *out, area row, const trace_difference *found) {
    text_look left = {FACE_SMALL, THEME_DIM, ALIGN_LEFT}, right = {FACE_SMALL, THEME_FAINT, ALIGN_RIGHT};
    area_cut_left(&row, canvas_text(out, row, left, "Error against the ghost") + 16);
    if (found->furthest.step != NO_STEP)
        canvas_printf(out, row, right, "furthest apart: %s, by %s at step %d", found->furthest.body,
                      format_rounded(found->furthest.distance, 3).chars, found->furthest.step);
}

// On a logarithmic scale, with a dashed line at the tolerance.
void draw_error_curve(canvas *out, area lane, const viewer *state) {
    const lookahead *known = &state->recording->ahead;
    area_cut_top(&lane, 3);
    draw_error_words(out, area_cut_top(&lane, 19), &known->walk.found);
    canvas_box(out, area_inset(lane, -5, 0), 5, THEME_WELL, COLOR_NONE);
    lane = area_inset(lane, 0, 3);
    float top = top_decade(&known->summary), limit = error_y(lane, top, 1);
    for (int x = 0; (float)x + 4 < lane.width; x += 8)
        canvas_fill(out, (area){lane.x + (float)x, limit, 4, 1}, THEME_FAINT);
    pen line = pen_for(out, lane, COLOR_GHOST);
    for (size_t i = 0; i < known->summary.columns.count; i++)
        pen_add(&line, (tp_vec2){column_x(state, lane, i), error_y(lane, top, known->summary.columns.items[i].error)});
    pen_flush(&line);
    int32_t parting = difference_step(&known->walk.found);
    if (parting != NO_STEP) canvas_dot(out, (tp_vec2){track_x(state, lane, parting), limit}, 3.5f, THEME_TEXT);
}
