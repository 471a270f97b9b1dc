// A pixel's coverage comes from the signed distance of its centre to the outline. That takes only arithmetic and square
// roots, which IEEE 754 rounds alike everywhere. Doubles keep an edge steady when its corners are far off the picture.
#include "picture/raster.h"

#include "geometry/plane.h"
#include "picture/font.h"

typedef struct side {
    double x, y;   // where it starts
    double dx, dy; // a unit vector along it
    double length;
} side;

typedef struct outline {
    side sides[TP_MAX_POLYGON_POINTS];
    uint32_t count;
    bool has_inside;
    double radius;
} outline;

static void trace_outline(outline *out, const tp_vec2 *points, uint32_t count, float radius) {
    out->count = count == 2 ? 1 : count;
    out->has_inside = count > 2;
    out->radius = radius;
    for (uint32_t i = 0; i < out->count; i++) {
        tp_vec2 from = points[i], to = points[(i + 1) % count];
        double dx = (double)to.x - from.x, dy = (double)to.y - from.y, length = sqrt(dx * dx + dy * dy);
        out->sides[i] =
            length > 0 ? (side){from.x, from.y, dx / length, dy / length, length} : (side){from.x, from.y, 1, 0, 0};
    }
}

// Negative inside.
static double signed_distance(const outline *shape, double x, double y) {
    double nearest = INFINITY;
    bool any_behind = false, any_before = false;
    for (const side *edge = shape->sides; edge < shape->sides + shape->count; edge++) {
        double along = (x - edge->x) * edge->dx + (y - edge->y) * edge->dy;
        double out = (x - edge->x) * edge->dy - (y - edge->y) * edge->dx;
        double past = along < 0 ? along : along > edge->length ? along - edge->length : 0;
        if (past * past + out * out < nearest) nearest = past * past + out * out;
        any_behind |= edge->length > 0 && out < 0;
        any_before |= edge->length > 0 && out > 0;
    }
    bool inside = shape->has_inside && any_behind && !any_before;
    return (inside ? -sqrt(nearest) : sqrt(nearest)) - shape->radius;
}

// From 0 to 256.
static uint32_t coverage(double distance) {
    return distance >= 0.5 ? 0 : distance <= -0.5 ? 256 : (uint32_t)floor(256 * (0.5 - distance) + 0.5);
}

static rgba over(rgba under, rgba paint) {
    uint32_t alpha = paint & 0xff;
    return color_mix(under, paint | 0xff, alpha + (alpha >> 7));
}

static rgba shade(rgba under, const draw_style *style, double distance) {
    rgba paint = over(under, style->fill);
    if (style->edge_width > 0)
        paint = color_mix(over(under, style->edge), paint, coverage(distance + style->edge_width));
    return color_mix(under, paint, coverage(distance));
}

static int clamp_to_pixel(double value, int limit) {
    return value < 0 ? 0 : value > limit ? limit : (int)value;
}

// The distance changes by at most 1 from a pixel to the next, so far from the outline a whole run is settled at once.
static void paint_row(rgba *row, int x, int end, double y, const outline *shape, const draw_style *style) {
    while (x < end) {
        double distance = signed_distance(shape, x + 0.5, y);
        double settled = distance > 0 ? distance - 0.5 : -distance - 0.5 - style->edge_width;
        int run_end = x + 1 + clamp_to_pixel(settled, end - x - 1);
        if (distance >= 0.5) x = run_end;
        for (; x < run_end; x++) row[x] = shade(row[x], style, distance);
    }
}

static void paint_command(image *canvas, const draw_command *command, const tp_vec2 *points) {
    outline shape;
    trace_outline(&shape, points, command->point_count, command->radius);
    tp_bounds bounds = NO_BOUNDS;
    for (uint32_t i = 0; i < command->point_count; i++) bounds = plane_enclose(bounds, points[i], command->radius + 1);
    int left = clamp_to_pixel(bounds.min.x, canvas->width), right = clamp_to_pixel(bounds.max.x, canvas->width);
    int bottom = clamp_to_pixel(bounds.max.y, canvas->height);
    for (int y = clamp_to_pixel(bounds.min.y, canvas->height); y < bottom; y++)
        paint_row(image_at(canvas, 0, y), left, right, y + 0.5, &shape, &command->style);
}

static void paint_commands(image *canvas, const draw_list *list) {
    for (size_t i = 0; i < list->commands.count; i++)
        paint_command(canvas, &list->commands.items[i], list->points.items + list->commands.items[i].first_point);
}

image raster_paint(const draw_list *list) {
    image canvas = image_create(list->eye.width, list->eye.height, COLOR_BACKGROUND);
    paint_commands(&canvas, list);
    draw_list strokes = {.eye = list->eye};
    for (size_t i = 0; i < list->labels.count; i++) font_draw(&strokes, &list->labels.items[i]);
    paint_commands(&canvas, &strokes);
    draw_list_free(&strokes);
    return canvas;
}

image raster_scene(const trace_scene *shown, const camera *eye, const picture_options *options) {
    draw_list list = {.eye = *eye};
    picture_draw(&list, shown, options);
    image canvas = raster_paint(&list);
    draw_list_free(&list);
    return canvas;
}
