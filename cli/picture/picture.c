#include "picture/layers.h"

#include <math.h>

static const float least_grid_points = 36;

float picture_grid_spacing(const camera *eye) {
    float least = least_grid_points * eye->density / eye->zoom;
    double decade = 1;
    while (decade > least && decade > 1e-30) decade /= 10;
    while (decade * 10 <= least && decade < 1e30) decade *= 10;
    return (float)(decade * (decade * 2 >= least ? 2 : decade * 5 >= least ? 5 : 10));
}

// Lines are centred on pixels, which keeps them sharp and their PNG small.
static void draw_grid_line(draw_list *list, bool upright, float at) {
    tp_vec2 pixel = camera_to_pixels(&list->eye, (tp_vec2){at, at});
    float x = floorf(pixel.x) + 0.5f, y = floorf(pixel.y) + 0.5f;
    tp_vec2 down[] = {{x, 0}, {x, (float)list->eye.height}}, across[] = {{0, y}, {(float)list->eye.width, y}};
    draw_pixels(list, upright ? down : across, 2, 0.5f, draw_solid(at == 0 ? COLOR_AXIS : COLOR_GRID));
}

static void draw_grid(draw_list *list) {
    float spacing = picture_grid_spacing(&list->eye);
    tp_vec2 least = camera_bounds(&list->eye).min;
    for (int i = 0; (float)i * least_grid_points < (float)list->eye.width; i++)
        draw_grid_line(list, true, (ceilf(least.x / spacing) + (float)i) * spacing);
    for (int i = 0; (float)i * least_grid_points < (float)list->eye.height; i++)
        draw_grid_line(list, false, (ceilf(least.y / spacing) + (float)i) * spacing);
}

void picture_draw(draw_list *list, const trace_scene *shown, const picture_options *options) {
    if (options->overlays & OVERLAY_GRID) draw_grid(list);
    if ((options->overlays & OVERLAY_TRAILS) && options->trails) trails_draw(list, options->trails, shown);
    draw_bodies(list, shown, options->tracked_only);
    draw_joints(list, shown, options->tracked_only);
    if (options->ghost) draw_ghost(list, options->ghost);
    draw_overlays(list, shown, options);
}
