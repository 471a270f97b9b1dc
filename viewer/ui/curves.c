// The chosen plots, each in a lane above the timeline and on its scale, with the ghost's curve under the run's.
#include "ui/parts.h"

#include "scenario/quantity.h"

#include <math.h>

const rgba curve_colors[MOST_CURVES] = {COLOR_VELOCITY, COLOR_FORCE, THEME_GOOD, THEME_SCRIPT};
static const float words_height = 20;

typedef struct lane {
    canvas *out;
    const viewer *state;
    size_t place;
    area box;
    value_range scale;
} lane;

static value_range join(value_range first, value_range second) {
    return (value_range){fminf(first.least, second.least), fmaxf(first.most, second.most)};
}

static value_range range_of(const overview *summary, size_t place) {
    value_range all = {NAN, NAN};
    for (size_t i = 0; i < summary->columns.count; i++)
        for (int of_ghost = 0; of_ghost < 2; of_ghost++)
            all = join(all, overview_read_curve(&summary->columns.items[i], place, of_ghost));
    return all;
}

static float y_of(const lane *self, float value) {
    double span = (double)self->scale.most - self->scale.least;
    double share = span > 0 ? ((double)value - self->scale.least) / span : 0.5;
    return area_bottom(self->box) - (float)share * self->box.height;
}

// Draws all the values that share a point's width, so no spike is lost. Returns where the line goes on from.
static tp_vec2 draw_stretch(const lane *self, tp_vec2 from, float x, value_range values, rgba color) {
    tp_vec2 near = {x, y_of(self, values.least)}, far = {x, y_of(self, values.most)};
    if (fabsf(far.y - from.y) < fabsf(near.y - from.y)) {
        far.y = near.y;
        near.y = y_of(self, values.most);
    }
    if (isnan(from.x))
        canvas_dot(self->out, near, 2, color);
    else
        canvas_line(self->out, from, near, 1.5f, color);
    if (far.y != near.y) canvas_line(self->out, near, far, 1.5f, color);
    return far;
}

// A simulated run has a gap where there is no value, and a trace merely no sample.
static void draw_curve(const lane *self, bool of_ghost, rgba color) {
    const recording *open = self->state->recording;
    const overview *summary = &open->ahead.summary;
    bool has_gaps = (of_ghost ? open->ghost_source : open->source).file.setup != NULL;
    tp_vec2 pen = {NAN, NAN};
    for (size_t i = 0; i < summary->columns.count;) {
        float x = column_x(self->state, self->box, i);
        value_range values = {NAN, NAN};
        do values = join(values, overview_read_curve(&summary->columns.items[i++], self->place, of_ghost));
        while (i < summary->columns.count && column_x(self->state, self->box, i) < x + 1);
        if (!isnan(values.most))
            pen = draw_stretch(self, pen, x, values, color);
        else if (has_gaps)
            pen = (tp_vec2){NAN, NAN};
    }
}

// Only at a step that the cursor has a sample of, since a blend is an estimate.
static void draw_reading(const lane *self, area *row, const cursor *from, const char *prefix, rgba color) {
    if (!from->pass || from->after->step != viewer_step(self->state)) return;
    const curve *shown = &self->state->curves.items[self->place];
    const char *unit = curve_unit(shown, self->state->recording->source.file.setup);
    double value = curve_read(shown, from->pass, from->after, &(uint32_t){0});
    if (isnan(value)) return;
    area_cut_left(row, 14 + canvas_printf(self->out, *row, (text_look){FACE_SMALL, color, ALIGN_LEFT}, "%s%s%s%s",
                                          prefix, figure(value).chars, *unit ? " " : "", unit));
}

static void draw_words(const lane *self, area row) {
    canvas *out = self->out;
    const curve *shown = &self->state->curves.items[self->place];
    hot_spot closer = {SPOT_UNPLOT, area_cut_right(&row, 16), .item = self->place};
    draw_icon(out, ICON_CLOSE, area_center(closer.bounds), canvas_add_spot(out, closer) ? THEME_TEXT : THEME_FAINT);
    area_cut_right(&row, 10);
    if (!isnan(self->scale.most))
        area_cut_right(&row, 10 + canvas_printf(out, row, (text_look){FACE_SMALL, THEME_FAINT, ALIGN_RIGHT}, "%s to %s",
                                                format_rounded(self->scale.least, 4).chars,
                                                format_rounded(self->scale.most, 4).chars));
    bool is_of_subject = shown->kind == CURVE_BODY || shown->kind == CURVE_JOINT;
    area_cut_left(&row, 14 + canvas_printf(out, row, (text_look){FACE_SMALL, THEME_DIM, ALIGN_LEFT}, "%s%s%s",
                                           shown->name, is_of_subject ? ": " : "",
                                           shown->kind == CURVE_MEASURE ? "" : quantity_name((quantity)shown->of)));
    draw_reading(self, &row, &self->state->recording->main, "", curve_colors[self->place]);
    if (self->state->ghost) draw_reading(self, &row, &self->state->recording->ghost, "ghost ", COLOR_GHOST);
}

static void draw_lane(canvas *out, area room, const viewer *state, size_t place) {
    area words = area_cut_top(&room, words_height);
    lane self = {out, state, place, area_inset(room, 0, 4), range_of(&state->recording->ahead.summary, place)};
    draw_words(&self, words);
    if (self.box.height < 1) return;
    canvas_box(out, area_inset(room, -5, 0), 5, THEME_WELL, COLOR_NONE);
    canvas_add_spot(out, (hot_spot){.kind = SPOT_TRACK, .bounds = room});
    if (self.scale.least < 0 && self.scale.most > 0)
        canvas_fill(out, (area){room.x, y_of(&self, 0), room.width, 1}, THEME_LINE);
    if (!state->hides_ghost) draw_curve(&self, true, COLOR_GHOST);
    draw_curve(&self, false, curve_colors[place]);
    canvas_fill(out, (area){track_x(state, room, state->head.position) - 0.5f, room.y, 1, room.height},
                color_with_alpha(THEME_TEXT, 0x90));
}

void draw_curves(canvas *out, area bar, const viewer *state) {
    if (!state->curves.count) return;
    canvas_add_spot(out, (hot_spot){.kind = SPOT_INERT, .bounds = bar});
    canvas_fill(out, bar, THEME_BAR);
    canvas_fill(out, area_cut_top(&bar, 1), THEME_LINE);
    bar = area_inset(bar, 18, 3);
    float height = bar.height / (float)state->curves.count;
    for (size_t i = 0; i < state->curves.count; i++) draw_lane(out, area_cut_top(&bar, height), state, i);
}
