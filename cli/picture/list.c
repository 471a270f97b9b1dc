#include "picture/list.h"

#include "geometry/plane.h"

static const float thinnest_line = 0.75f, smallest_disc = 1.5f; // radii, in points
static const float marker_margin = 16;                          // points that a decoration may reach past its body
static const tp_pose world_frame = {.rotation = {1, 0}};

void draw_begin(draw_list *list, const camera *eye) {
    list->eye = *eye;
    list->commands.count = list->points.count = list->labels.count = 0;
}

void draw_list_free(draw_list *list) {
    ARRAY_FREE(&list->commands);
    ARRAY_FREE(&list->points);
    ARRAY_FREE(&list->labels);
}

static tp_vec2 *room_for_points(draw_list *list, uint32_t count) {
    ARRAY_RESERVE(&list->points, list->points.count + count);
    return list->points.items + list->points.count;
}

// Adds a command for the points just written past the end of the list, unless it cannot be seen.
static void keep_if_visible(draw_list *list, uint32_t count, float radius, draw_style style) {
    const tp_vec2 *points = list->points.items + list->points.count;
    tp_bounds bounds = NO_BOUNDS;
    float sum = radius;
    for (uint32_t i = 0; i < count; i++) {
        bounds = plane_enclose(bounds, points[i], radius + 1);
        sum += points[i].x + points[i].y;
    }
    if (!isfinite(sum) || bounds.max.x < 0 || bounds.max.y < 0) return;
    if (bounds.min.x > (float)list->eye.width || bounds.min.y > (float)list->eye.height) return;
    ARRAY_PUSH(&list->commands, (draw_command){(uint32_t)list->points.count, count, radius, style});
    list->points.count += count;
}

void draw_pixels(draw_list *list, const tp_vec2 *points, uint32_t count, float radius, draw_style style) {
    tp_vec2 *room = room_for_points(list, count);
    for (uint32_t i = 0; i < count; i++) room[i] = points[i];
    keep_if_visible(list, count, radius, style);
}

// The radius that makes a sliver about as wide as the thinnest line. For a long one, area / half the perimeter is its
// width, and the sum of |dx| + |dy| is near enough to the perimeter.
static float radius_to_be_seen(const tp_vec2 *points, uint32_t count, float density) {
    if (count < 3) return density * (count == 1 ? smallest_disc : thinnest_line);
    float twice_area = 0, perimeter = 0;
    for (uint32_t i = 0, before = count - 1; i < count; before = i++) {
        tp_vec2 side = tp_sub(points[i], points[before]);
        twice_area += tp_dot(tp_left_of(tp_sub(points[before], points[0])), side);
        perimeter += fabsf(side.x) + fabsf(side.y);
    }
    return density * thinnest_line - (perimeter > 0 ? 0.5f * twice_area / perimeter : 0);
}

void draw_convex(draw_list *list, tp_pose pose, const tp_vec2 *points, uint32_t count, float radius, draw_style style) {
    const camera eye = list->eye;
    tp_vec2 *room = room_for_points(list, count);
    for (uint32_t i = 0; i < count; i++)
        room[eye.y_down ? i : count - 1 - i] = camera_to_pixels(&eye, tp_to_world(pose, points[i]));
    float least = radius_to_be_seen(room, count, eye.density);
    keep_if_visible(list, count, radius * eye.zoom > least ? radius * eye.zoom : least, style);
}

void draw_line(draw_list *list, tp_vec2 from, tp_vec2 to, float width, rgba color) {
    tp_vec2 ends[] = {camera_to_pixels(&list->eye, from), camera_to_pixels(&list->eye, to)};
    draw_pixels(list, ends, 2, 0.5f * width * list->eye.density, draw_solid(color));
}

void draw_arrow(draw_list *list, tp_vec2 from, tp_vec2 to, float width, rgba color) {
    tp_vec2 span = tp_sub(to, from);
    float length = tp_length(span), head = fminf(draw_points_to_world(list, 4 * width + 1), 0.5f * length);
    if (!(length > draw_points_to_world(list, 2))) return;
    tp_vec2 back = tp_mul(span, -head / length), neck = tp_add(to, back), side = tp_left_of(back);
    draw_line(list, from, neck, width, color);
    tp_vec2 corners[] = {to, plane_along(neck, side, -0.4f), plane_along(neck, side, 0.4f)};
    draw_convex(list, world_frame, corners, 3, 0, draw_solid(color));
}

void draw_dot(draw_list *list, tp_vec2 center, float radius, draw_style style) {
    tp_vec2 pixel = camera_to_pixels(&list->eye, center);
    draw_pixels(list, &pixel, 1, radius * list->eye.density, style);
}

void draw_bounds(draw_list *list, tp_bounds bounds, draw_style style) {
    tp_vec2 corners[] = {bounds.min, {bounds.max.x, bounds.min.y}, bounds.max, {bounds.min.x, bounds.max.y}};
    draw_convex(list, world_frame, corners, 4, 0, style);
}

void draw_text(draw_list *list, tp_vec2 center, const char *text, rgba color) {
    if (draw_may_show(list, center, 0))
        ARRAY_PUSH(&list->labels, (draw_label){camera_to_pixels(&list->eye, center), text, color});
}

bool draw_may_show(const draw_list *list, tp_vec2 center, float radius) {
    const camera *eye = &list->eye;
    float margin = marker_margin * eye->density;
    return (fabsf(center.x - eye->center.x) - radius) * eye->zoom < 0.5f * (float)eye->width + margin &&
           (fabsf(center.y - eye->center.y) - radius) * eye->zoom < 0.5f * (float)eye->height + margin;
}
