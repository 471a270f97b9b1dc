// Which part of the world a picture shows. Pixels count from its top left corner, whose own centre is at (0.5, 0.5).
#ifndef TOPPLE_PICTURE_CAMERA_H
#define TOPPLE_PICTURE_CAMERA_H

#include "trace/trace.h"

enum { DEFAULT_PICTURE_WIDTH = 640, DEFAULT_PICTURE_HEIGHT = 400 };

typedef struct camera {
    tp_vec2 center; // in the world
    float zoom;     // pixels for one unit of the world
    int width, height;
    float density; // pixels for one point, the unit of line widths and markers; 2 on a high-DPI screen
    bool y_down;
} camera;

static inline tp_vec2 camera_to_pixels(const camera *eye, tp_vec2 world) {
    float down = (world.y - eye->center.y) * (eye->y_down ? eye->zoom : -eye->zoom);
    return (tp_vec2){(world.x - eye->center.x) * eye->zoom + 0.5f * (float)eye->width,
                     down + 0.5f * (float)eye->height};
}

tp_vec2 camera_to_world(const camera *eye, tp_vec2 pixel);
tp_bounds camera_bounds(const camera *eye); // of the world that it shows

// What is worth showing: everything that can move, and as much of the fixed scenery as does not dwarf it. It is never
// empty. Bodies that a golden leaves out count too.
tp_bounds camera_focus(const trace_scene *shown);

// Shows all of `focus`, with a margin.
void camera_fit(camera *eye, tp_bounds focus);
tp_bounds camera_fitted_focus(const camera *eye); // the focus for which camera_fit gives this picture

// Does as `view` asks, and fits `focus` for what `view` leaves out.
camera camera_for_view(const trace_view *view, const trace_scene *shown, tp_bounds focus);

#endif
