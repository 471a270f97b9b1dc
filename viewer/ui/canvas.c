#include "ui/canvas.h"

#include "geometry/plane.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_LINE = 1024 }; // bytes; more would not fit in any window
static const char ellipsis[] = "…";

void canvas_begin(canvas *self, const camera *eye, tp_vec2 pointer) {
    self->hovered = canvas_spot_at(self, pointer);
    self->density = eye->density;
    self->whole = (area){0, 0, (float)eye->width / eye->density, (float)eye->height / eye->density};
    self->drawing = LAYER_WORLD;
    self->spots.count = 0;
    text_truncate(&self->chars, 0);
    for (int i = 0; i < LAYER_COUNT; i++) {
        draw_begin(&self->layers[i].shapes, eye);
        self->layers[i].texts.count = 0;
    }
}

void canvas_free(canvas *self) {
    for (int i = 0; i < LAYER_COUNT; i++) {
        draw_list_free(&self->layers[i].shapes);
        ARRAY_FREE(&self->layers[i].texts);
    }
    text_free(&self->chars);
    ARRAY_FREE(&self->spots);
}

void canvas_box(canvas *self, area box, float radius, rgba fill, rgba edge) {
    float left = roundf(box.x * self->density), right = fmaxf(left + 1, roundf(area_right(box) * self->density));
    float top = roundf(box.y * self->density), bottom = fmaxf(top + 1, roundf(area_bottom(box) * self->density));
    float r = fmaxf(0, fminf(radius * self->density, 0.5f * fminf(right - left, bottom - top) - 0.05f));
    tp_vec2 core[] = {{left + r, top + r}, {right - r, top + r}, {right - r, bottom - r}, {left + r, bottom - r}};
    draw_style style = {fill, edge, edge ? fmaxf(1, floorf(self->density)) : 0};
    if (box.width > 0 && box.height > 0) draw_pixels(&self->layers[self->drawing].shapes, core, 4, r, style);
}

void canvas_shape(canvas *self, const tp_vec2 *points, uint32_t count, float radius, rgba color) {
    tp_vec2 pixels[TP_MAX_POLYGON_POINTS];
    for (uint32_t i = 0; i < count; i++) pixels[i] = tp_mul(points[i], self->density);
    draw_pixels(&self->layers[self->drawing].shapes, pixels, count, radius * self->density, draw_solid(color));
}

void canvas_line(canvas *self, tp_vec2 from, tp_vec2 to, float width, rgba color) {
    canvas_shape(self, (tp_vec2[]){from, to}, 2, 0.5f * width, color);
}

void canvas_dot(canvas *self, tp_vec2 center, float radius, rgba color) {
    canvas_shape(self, &center, 1, radius, color);
}

static float width_of(const canvas *self, face used, const char *text, size_t length) {
    return self->ruler.width(self->ruler.context, used, text, length) / self->density;
}

float canvas_measure(const canvas *self, face used, const char *text) {
    return width_of(self, used, text, strcspn(text, "\n"));
}

size_t canvas_fitting(const canvas *self, face used, const char *text, float width) {
    size_t fitting = 0;
    while (text[fitting] && text[fitting] != '\n') {
        size_t length = 1;
        while ((text[fitting + length] & 0xc0) == 0x80) length++;
        width -= width_of(self, used, text + fitting, length);
        if (width < -0.01f) break;
        fitting += length;
    }
    return fitting;
}

float canvas_text(canvas *self, area room, text_look look, const char *text) {
    size_t first = self->chars.length, length = canvas_fitting(self, look.used, text, room.width);
    bool is_cut = text[length] && text[length] != '\n';
    if (is_cut) length = canvas_fitting(self, look.used, text, room.width - canvas_measure(self, look.used, ellipsis));
    if (!length) return 0;
    text_append_bytes(&self->chars, text, length);
    if (is_cut) text_append(&self->chars, ellipsis);
    float width = canvas_measure(self, look.used, self->chars.chars + first);
    text_append_char(&self->chars, '\0');
    tp_vec2 at = {room.x + 0.5f * (float)look.align * (room.width - width), area_center(room).y};
    ARRAY_PUSH(&self->layers[self->drawing].texts, (text_run){tp_mul(at, self->density), first, look.used, look.color});
    return width;
}

float canvas_printf(canvas *self, area room, text_look look, const char *format, ...) {
    char line[LONGEST_LINE];
    va_list values;
    va_start(values, format);
    vsnprintf(line, sizeof line, format, values);
    va_end(values);
    return canvas_text(self, room, look, line);
}

bool canvas_add_spot(canvas *self, hot_spot spot) {
    ARRAY_PUSH(&self->spots, spot);
    hot_spot was = self->hovered;
    return was.kind == spot.kind && was.what == spot.what && area_holds(was.bounds, area_center(spot.bounds));
}

hot_spot canvas_spot_at(const canvas *self, tp_vec2 point) {
    for (size_t i = self->spots.count; i-- > 0;)
        if (area_holds(self->spots.items[i].bounds, point)) return self->spots.items[i];
    return (hot_spot){.kind = isnan(point.x) ? SPOT_INERT : SPOT_STAGE};
}
