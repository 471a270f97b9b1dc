// The list of draw commands: the one description of a picture, which the rasteriser and the viewer both consume.
//
// There is one command. It paints a convex outline grown by a radius, so one point is a disc, two are a line with round
// ends, and more are a polygon. Commands are in pixels, in painting order, and none lies wholly outside the picture,
// so a consumer can turn the whole list into one batch of triangles. Labels are painted last.
#ifndef TOPPLE_PICTURE_LIST_H
#define TOPPLE_PICTURE_LIST_H

#include "picture/camera.h"
#include "picture/color.h"

typedef struct draw_style {
    rgba fill;        // may be translucent, or COLOR_NONE
    rgba edge;        // painted in place of the fill...
    float edge_width; // ...up to this many pixels inward from the outline; 0 for no edge
} draw_style;

typedef struct draw_command {
    uint32_t first_point, point_count; // at most TP_MAX_POLYGON_POINTS, clockwise as seen, and all finite
    float radius;
    draw_style style;
} draw_command;

typedef struct draw_label {
    tp_vec2 center;
    const char *text; // lasts as long as the names of the scene
    rgba color;
} draw_label;

// Empty when zeroed.
typedef struct draw_list {
    camera eye;
    ARRAY(draw_command) commands; // painted over COLOR_BACKGROUND
    ARRAY(tp_vec2) points;
    ARRAY(draw_label) labels;
} draw_list;

// Empties the list, and keeps its memory.
void draw_begin(draw_list *list, const camera *eye);
void draw_list_free(draw_list *list);

// In pixels.
void draw_pixels(draw_list *list, const tp_vec2 *points, uint32_t count, float radius, draw_style style);

// In the world: a counter-clockwise outline at `pose`. What would be too thin to see is thickened.
void draw_convex(draw_list *list, tp_pose pose, const tp_vec2 *points, uint32_t count, float radius, draw_style style);

// Positions are in the world, and widths and radii in points (see camera.density).
void draw_line(draw_list *list, tp_vec2 from, tp_vec2 to, float width, rgba color);
void draw_arrow(draw_list *list, tp_vec2 from, tp_vec2 to, float width, rgba color);
void draw_dot(draw_list *list, tp_vec2 center, float radius, draw_style style);
void draw_bounds(draw_list *list, tp_bounds bounds, draw_style style);
void draw_text(draw_list *list, tp_vec2 center, const char *text, rgba color);

static inline draw_style draw_solid(rgba color) {
    return (draw_style){.fill = color};
}

// A length in points, in the world's units.
static inline float draw_points_to_world(const draw_list *list, float points) {
    return points * list->eye.density / list->eye.zoom;
}

// Whether any of a disc in the world may be in the picture. False for NaN.
bool draw_may_show(const draw_list *list, tp_vec2 center, float radius);

#endif
