// One frame, as lists of things to paint and of places that answer to the pointer. Positions are in points.
#ifndef TOPPLE_UI_CANVAS_H
#define TOPPLE_UI_CANVAS_H

#include "state/pointer.h"
#include "ui/theme.h"

typedef enum face { FACE_BODY, FACE_BOLD, FACE_SMALL, FACE_MONO, FACE_COUNT } face;

// Whoever has the fonts measures with them. A width is in pixels.
typedef struct text_ruler {
    float (*width)(void *context, face used, const char *text, size_t length);
    void *context;
} text_ruler;

typedef enum alignment { ALIGN_LEFT, ALIGN_CENTER, ALIGN_RIGHT } alignment;

typedef struct text_look {
    face used;
    rgba color;
    alignment align;
} text_look;

typedef struct text_run {
    tp_vec2 at; // in pixels: the middle of its left end
    size_t first_char;
    face used;
    rgba color;
} text_run;

// Painted in this order, each one's shapes before its text.
typedef enum layer_id { LAYER_WORLD, LAYER_PANELS, LAYER_POPUPS, LAYER_TIPS, LAYER_COUNT } layer_id;

typedef struct canvas_layer {
    draw_list shapes;
    ARRAY(text_run) texts;
} canvas_layer;

// Empty when zeroed, but for its `ruler`.
typedef struct canvas {
    text_ruler ruler;
    canvas_layer layers[LAYER_COUNT];
    layer_id drawing;
    text_buffer chars;     // of every run, each ending in a zero byte
    ARRAY(hot_spot) spots; // later ones cover earlier ones
    hot_spot hovered;      // as of the frame before
    float density;
    area whole;
} canvas;

void canvas_begin(canvas *self, const camera *eye, tp_vec2 pointer);
void canvas_free(canvas *self);

// A box is put on whole pixels, so that it is sharp.
void canvas_box(canvas *self, area box, float radius, rgba fill, rgba edge);
void canvas_shape(canvas *self, const tp_vec2 *points, uint32_t count, float radius, rgba color); // clockwise, convex
void canvas_line(canvas *self, tp_vec2 from, tp_vec2 to, float width, rgba color);
void canvas_dot(canvas *self, tp_vec2 center, float radius, rgba color);

static inline void canvas_fill(canvas *self, area box, rgba color) {
    canvas_box(self, box, 0, color, COLOR_NONE);
}

// One line, half way down `room`, and cut short with an ellipsis if it is too long. Returns its width.
float canvas_text(canvas *self, area room, text_look look, const char *text);
float canvas_printf(canvas *self, area room, text_look look, const char *format, ...) PRINTF_LIKE(4, 5);
float canvas_measure(const canvas *self, face used, const char *text); // its first line

// How many bytes of `text`, up to its first line end, fit in `width`. Whole characters only.
size_t canvas_fitting(const canvas *self, face used, const char *text, float width);

// Returns whether the pointer is on it.
bool canvas_add_spot(canvas *self, hot_spot spot);
hot_spot canvas_spot_at(const canvas *self, tp_vec2 point);

#endif
