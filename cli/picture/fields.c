// Marks which way a field pushes, on a lattice of the world that is a fixed distance apart on the screen.
#include "picture/layers.h"

#include "geometry/plane.h"
#include "run/depth.h"

static const float gap_points = 56, mark_points = 5;
enum { MOST_MARKS_ACROSS = 64 };

static tp_vec2 push_at(const form_field *field, tp_vec2 from_center) {
    if (!plane_equal(field->flow, (tp_vec2){0})) return field->flow;
    float distance = tp_length(from_center);
    return plane_along(field->gravity, from_center,
                       distance > 0 ? -field->attraction / (distance * distance * distance) : 0);
}

static void draw_mark(draw_list *list, tp_vec2 at, tp_vec2 direction, rgba color) {
    float size = draw_points_to_world(list, mark_points);
    tp_vec2 tip = plane_along(at, direction, size / 2), back = plane_along(at, direction, -size / 2);
    for (int side = -1; side <= 1; side += 2)
        draw_line(list, tip, plane_along(back, tp_left_of(direction), (float)side * size), 1, color);
}

static tp_vec2 center_of_shape(const scene_body *body, const form_piece *piece) {
    const form_shape *shape = &body->form->shapes[piece->shape];
    tp_geometry_kind kind = shape->geometry.kind;
    bool is_cut = kind == TP_OUTLINE || kind == TP_TILES;
    tp_vec2 offset = {shape->offset.x * body->form->scale.x, shape->offset.y * body->form->scale.y};
    return tp_to_world(scene_body_pose(body), is_cut ? offset : piece->center);
}

void draw_field(draw_list *list, const scene_body *body, const form_piece *piece, rgba color) {
    const form_field *field = &body->form->shapes[piece->shape].field;
    if (plane_equal(push_at(field, (tp_vec2){1, 1}), (tp_vec2){0})) return;
    float gap = draw_points_to_world(list, gap_points);
    tp_pose pose = scene_body_pose(body);
    tp_bounds box = form_piece_bounds(body->form, piece, pose);
    tp_vec2 center = center_of_shape(body, piece), reach = {gap * MOST_MARKS_ACROSS / 2, gap * MOST_MARKS_ACROSS / 2};
    tp_vec2 corner = tp_sub(list->eye.center, reach);
    tp_vec2 first = {gap * ceilf(fmaxf(box.min.x, corner.x) / gap), gap * ceilf(fmaxf(box.min.y, corner.y) / gap)};
    rounded_hull hull = {body->form->points.items + piece->first_point, piece->point_count, piece->radius};
    for (int row = 0; row < MOST_MARKS_ACROSS && first.y + (float)row * gap < box.max.y; row++) {
        for (int column = 0; column < MOST_MARKS_ACROSS && first.x + (float)column * gap < box.max.x; column++) {
            tp_vec2 at = {first.x + (float)column * gap, first.y + (float)row * gap}, local = tp_to_local(pose, at);
            if (draw_may_show(list, at, gap) && overlap_depth((rounded_hull){&local, 1, 0}, hull) > gap / 10)
                draw_mark(list, at, plane_unit(push_at(field, tp_sub(at, center))), color);
        }
    }
}
