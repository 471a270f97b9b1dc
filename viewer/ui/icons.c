#include "ui/icons.h"

#include "geometry/plane.h"

enum { MOST_STROKES = 8 };

// A line, or a clockwise triangle, in points from the icon's centre.
typedef struct stroke {
    uint32_t count;
    float radius;
    tp_vec2 points[3];
} stroke;

// clang-format off
#define LINE(radius, x0, y0, x1, y1) {2, radius, {{x0, y0}, {x1, y1}}}
#define THIN(x0, y0, x1, y1) LINE(1, x0, y0, x1, y1)
#define TRIANGLE(x0, y0, x1, y1, x2, y2) {3, 1, {{x0, y0}, {x1, y1}, {x2, y2}}}

static const stroke strokes[ICON_COUNT][MOST_STROKES] = {
    [ICON_PLAY] = {TRIANGLE(-3, -5, 5.5f, 0, -3, 5)},
    [ICON_PAUSE] = {LINE(1.5f, -3.5f, -4.5f, -3.5f, 4.5f), LINE(1.5f, 3.5f, -4.5f, 3.5f, 4.5f)},
    [ICON_STEP_BACK] = {THIN(2, -5, -3, 0), THIN(-3, 0, 2, 5)},
    [ICON_STEP_ON] = {THIN(-2, -5, 3, 0), THIN(3, 0, -2, 5)},
    [ICON_START] = {THIN(-5, -5, -5, 5), TRIANGLE(5, -4.5f, 5, 4.5f, -2, 0)},
    [ICON_END] = {THIN(5, -5, 5, 5), TRIANGLE(-5, -4.5f, 2, 0, -5, 4.5f)},
    [ICON_LOOP] = {THIN(-7, 0, -7, -2), THIN(-7, -2, -5, -4), THIN(-5, -4, 4, -4), TRIANGLE(4, -6.5f, 7, -4, 4, -1.5f),
                   THIN(7, 0, 7, 2), THIN(7, 2, 5, 4), THIN(5, 4, -4, 4), TRIANGLE(-4, 6.5f, -7, 4, -4, 1.5f)},
    [ICON_MINUS] = {THIN(-4, 0, 4, 0)},
    [ICON_PLUS] = {THIN(-4, 0, 4, 0), THIN(0, -4, 0, 4)},
    [ICON_CLOSE] = {LINE(0.75f, -4, -4, 4, 4), LINE(0.75f, 4, -4, -4, 4)},
    [ICON_TICK] = {THIN(-3, 0, -1, 2.5f), THIN(-1, 2.5f, 3, -2.5f)},
};
// clang-format on

void draw_icon(canvas *out, icon which, tp_vec2 center, rgba color) {
    center = (tp_vec2){roundf(center.x), roundf(center.y)};
    for (const stroke *next = strokes[which]; next < strokes[which] + MOST_STROKES && next->count; next++) {
        tp_vec2 points[3];
        for (uint32_t i = 0; i < next->count; i++) points[i] = tp_add(center, next->points[i]);
        canvas_shape(out, points, next->count, next->radius, color);
    }
}
