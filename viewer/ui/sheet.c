#include "ui/sheet.h"

#include <math.h>

static const float title_height = 38, margin = 14, foot = 10, indent_width = 12;
static const float row_heights[] = {[ROW_HEADING] = 28, [ROW_FIELD] = 18,  [ROW_NOTE] = 18, [ROW_CODE] = 18,
                                    [ROW_PLOT] = 60,    [ROW_SLIDER] = 40, [ROW_TICK] = 21};

sheet_row *sheet_add(sheet *self, row_kind kind, const char *label) {
    ARRAY_PUSH(&self->rows, (sheet_row){.kind = kind, .label = string_copy(label)});
    return &ARRAY_LAST(&self->rows);
}

sheet_row *sheet_field(sheet *self, const char *label, const char *format, ...) {
    text_buffer value = {0};
    va_list values;
    va_start(values, format);
    text_vprintf(&value, format, values);
    va_end(values);
    sheet_row *row = sheet_add(self, ROW_FIELD, label);
    row->value = text_release(&value);
    return row;
}

void sheet_figure(sheet *self, const char *label, double value) {
    sheet_field(self, label, "%s", figure(value).chars);
}

sheet_row *sheet_pair(sheet *self, const char *label, tp_vec2 value) {
    return sheet_field(self, label, "%s, %s", figure(value.x).chars, figure(value.y).chars);
}

static void draw_heading(canvas *out, area box, const char *label) {
    area_cut_top(&box, 8);
    area_cut_left(&box, canvas_text(out, box, (text_look){FACE_SMALL, THEME_FAINT, ALIGN_LEFT}, label) + 8);
    canvas_fill(out, (area){box.x, area_center(box).y, box.width, 1}, THEME_LINE);
}

static void draw_field(canvas *out, area box, const sheet_row *row) {
    area plate = area_inset(box, -5, 1);
    hot_spot link = ARRAY_LAST(&out->spots); // so that the wheel still scrolls the panel
    link = (hot_spot){SPOT_LINK, plate, link.what, row->link, link.overflow};
    if (row->link.kind && canvas_add_spot(out, link)) canvas_box(out, plate, 3, THEME_HOVER, COLOR_NONE);
    plate.width *= fminf(row->share, 1);
    canvas_box(out, plate, 3, color_with_alpha(THEME_ACCENT, row->indent ? 0x20 : 0x40), COLOR_NONE);
    area_cut_left(&box, indent_width * (float)row->indent);
    area for_value = box;
    area_cut_left(&for_value, fminf(canvas_measure(out, FACE_SMALL, row->label) + 8, box.width / 3));
    text_look value = {FACE_SMALL, row->color ? row->color : THEME_TEXT, ALIGN_RIGHT};
    area_cut_right(&box, canvas_text(out, for_value, value, row->value) + 6);
    canvas_text(out, box, (text_look){FACE_SMALL, row->link.kind ? THEME_ACCENT : THEME_DIM, ALIGN_LEFT}, row->label);
}

static void draw_control(canvas *out, area box, const sheet_row *row, const viewer *state) {
    hot_spot spot = ARRAY_LAST(&out->spots);
    spot.bounds = box;
    spot.item = row->item;
    row->paint_control(out, spot, state);
}

static void draw_row(canvas *out, area box, const sheet_row *row, const viewer *state) {
    text_look look = {row->kind == ROW_CODE ? FACE_MONO : FACE_SMALL, row->color ? row->color : THEME_DIM, ALIGN_LEFT};
    switch (row->kind) {
    case ROW_HEADING: draw_heading(out, box, row->label); break;
    case ROW_FIELD: draw_field(out, box, row); break;
    case ROW_PLOT: row->paint(out, area_inset(box, 0, 3), state); break;
    case ROW_SLIDER:
    case ROW_TICK: draw_control(out, box, row, state); break;
    default: canvas_text(out, box, look, row->label); break;
    }
}

static void draw_title(canvas *out, area box, const sheet *self) {
    area_cut_right(&box, 7);
    draw_icon_button(out, area_inset(area_cut_right(&box, 24), 0, 7), ICON_CLOSE, self->closer, false);
    area_cut_left(&box, margin);
    if (self->swatch) canvas_box(out, area_inset(area_cut_left(&box, 10), 0, 14), 3, self->swatch, COLOR_NONE);
    if (self->swatch) area_cut_left(&box, 8);
    canvas_text(out, box, (text_look){FACE_BOLD, THEME_TEXT, ALIGN_LEFT}, self->title);
}

static void draw_scroll_bar(canvas *out, area body, float scroll, float overflow) {
    float scale = body.height / (body.height + overflow);
    area thumb = {area_right(body) + 7, body.y + scroll * scale, 3, fmaxf(body.height * scale, 3)};
    canvas_box(out, thumb, 1.5f, THEME_FAINT, COLOR_NONE);
}

// A row that is not wholly in view is left out, so nothing needs clipping.
static void draw_rows(const sheet *self, canvas *out, area body, float scroll, const viewer *state) {
    area rest = {body.x, body.y - scroll, body.width, INFINITY};
    for (size_t i = 0; i < self->rows.count; i++) {
        area box = area_cut_top(&rest, row_heights[self->rows.items[i].kind]);
        if (box.y > body.y - 1 && area_bottom(box) < area_bottom(body) + 1)
            draw_row(out, box, &self->rows.items[i], state);
    }
}

static void free_sheet(sheet *self) {
    for (size_t i = 0; i < self->rows.count; i++) {
        free(self->rows.items[i].label);
        free(self->rows.items[i].value);
    }
    ARRAY_FREE(&self->rows);
}

void sheet_finish(sheet *self, canvas *out, area room, const viewer *state, panel which) {
    float height = title_height + foot;
    for (size_t i = 0; i < self->rows.count; i++) height += row_heights[self->rows.items[i].kind];
    area card = {room.x, room.y, room.width, fminf(height, fmaxf(room.height, title_height + foot))};
    float overflow = height - card.height, scroll = fminf(state->scroll[which], overflow);
    draw_card(out, card, out->drawing == LAYER_PANELS ? THEME_CARD : THEME_CARD | 0xff);
    draw_title(out, area_cut_top(&card, title_height), self);
    canvas_add_spot(out, (hot_spot){.kind = SPOT_PANEL, .bounds = card, .what = which, .overflow = overflow});
    area body = {card.x + margin, card.y, card.width - 2 * margin, card.height - foot};
    if (overflow > 0) draw_scroll_bar(out, body, scroll, overflow);
    draw_rows(self, out, body, scroll, state);
    free_sheet(self);
}
