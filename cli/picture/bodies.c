#include "picture/layers.h"

#include "geometry/plane.h"

static const float edge_points = 1.25f, chevron_points = 4, chevron_gap_points = 22, least_detail_points = 4;
enum { MOST_CHEVRONS = 256 };

rgba picture_body_color(const scene_body *body) {
    if (body->color) return body->color;
    if (body->type == TP_DYNAMIC) return color_of_family(body->family);
    return body->type == TP_STATIC ? COLOR_STATIC : COLOR_KINEMATIC;
}

// A bright edge round a darker fill, so that touching bodies stay apart.
static draw_style body_style(const draw_list *list, const scene_body *body) {
    rgba color = picture_body_color(body);
    float edge = edge_points * list->eye.density;
    if (body->motion.disabled) return (draw_style){COLOR_NONE, color_with_alpha(color, 0x60), edge};
    if (body->motion.asleep) color = color_mix(color, COLOR_SLEEP, 72);
    uint32_t shade = body->type == TP_STATIC ? 164 : body->motion.asleep ? 176 : 88;
    return (draw_style){color_mix(color, color_with_alpha(COLOR_BACKGROUND, color & 0xff), shade), color, edge};
}

static draw_style see_through(draw_style style, const scene_body *body, rgba tint) {
    rgba color = body->color || body->motion.disabled ? style.edge : tint;
    return (draw_style){color_with_alpha(color, 0x24), color_with_alpha(color, 0xb0), style.edge_width};
}

static bool is_inner_face(const form_piece *piece, uint32_t face) {
    return piece->inner_faces && piece->inner_faces >> face & 1;
}

// Either the inner faces of an outline's piece, or the rest. The lines of the rest lie inside, as a polygon's edge
// does.
static void draw_faces(draw_list *list, const scene_body *body, const form_piece *piece, bool inner, float pixels,
                       rgba color) {
    const tp_vec2 *points = body->form->points.items + piece->first_point;
    float width = pixels / list->eye.density, inset = inner ? 0 : draw_points_to_world(list, width / 2);
    for (uint32_t i = 0; i < piece->point_count; i++) {
        if (is_inner_face(piece, i) != inner) continue;
        tp_vec2 from = tp_to_world(scene_body_pose(body), points[i]);
        tp_vec2 to = tp_to_world(scene_body_pose(body), points[(i + 1) % piece->point_count]);
        tp_vec2 along = plane_unit(tp_sub(to, from)), inward = tp_left_of(along);
        from = plane_along(plane_along(from, inward, inset), along, inset);
        to = plane_along(plane_along(to, inward, inset), along, -inset);
        draw_line(list, from, to, width, color);
    }
}

// An outline's piece is only filled, and draw_rim gives it its edge once all of them are. Two opaque fills that are
// smoothed against each other would let a hairline of the background through.
static void draw_outline(draw_list *list, const scene_body *body, const form_piece *piece, draw_style style) {
    draw_convex(list, scene_body_pose(body), body->form->points.items + piece->first_point, piece->point_count,
                piece->radius, piece->inner_faces ? draw_solid(style.fill) : style);
    if (piece->inner_faces && (style.fill & 0xff) == 0xff) draw_faces(list, body, piece, true, 1.5f, style.fill);
}

static void draw_rim(draw_list *list, const scene_body *body, const form_piece *piece, draw_style style) {
    if (piece->inner_faces) draw_faces(list, body, piece, false, style.edge_width, style.edge);
}

// A row of marks that point to the solid side of a face, from just behind it.
static void draw_chevrons(draw_list *list, tp_vec2 from, tp_vec2 to, tp_vec2 normal, rgba color) {
    float size = draw_points_to_world(list, chevron_points);
    float fitting = tp_length(tp_sub(to, from)) / draw_points_to_world(list, chevron_gap_points);
    int count = fitting > 0.4f ? (int)fminf(fitting + 0.6f, MOST_CHEVRONS) : 0;
    for (int i = 0; i < count; i++) {
        tp_vec2 tip = plane_along(plane_mix(from, to, ((float)i + 0.5f) / (float)count), normal, -size);
        for (int side = -1; side <= 1; side += 2)
            draw_line(list, tip, plane_along(plane_along(tip, normal, -size), tp_left_of(normal), (float)side * size),
                      1, color);
    }
}

// Brightens each face that stops what lands on it.
static void draw_solid_faces(draw_list *list, const scene_body *body, const form_piece *piece, rgba color) {
    tp_vec2 up = tp_length(piece->normal) > 0 ? plane_unit(piece->normal) : (tp_vec2){0, list->eye.y_down ? -1 : 1};
    const tp_vec2 *points = body->form->points.items + piece->first_point;
    for (uint32_t i = 0, before = piece->point_count - 1; i < piece->point_count; before = i++) {
        tp_vec2 from = tp_to_world(scene_body_pose(body), points[i]);
        tp_vec2 to = tp_to_world(scene_body_pose(body), points[before]);
        tp_vec2 normal = tp_left_of(plane_unit(tp_sub(to, from)));
        if (is_inner_face(piece, before)) continue;
        if (piece->one_way ? tp_dot(normal, up) < 0.5f : i > 0) continue;
        from = plane_along(from, normal, piece->radius);
        to = plane_along(to, normal, piece->radius);
        if (piece->one_way) draw_line(list, from, to, 2, color);
        draw_chevrons(list, from, to, normal, color_with_alpha(color, 0x90));
    }
}

// A circle looks the same at every angle, so it gets a spoke.
static void draw_spoke(draw_list *list, const scene_body *body, const form_piece *piece, rgba color) {
    tp_vec2 hub = body->form->points.items[piece->first_point];
    tp_vec2 rim = {hub.x + piece->radius - draw_points_to_world(list, 1), hub.y};
    draw_line(list, tp_to_world(scene_body_pose(body), hub), tp_to_world(scene_body_pose(body), rim), edge_points,
              color);
}

static draw_style piece_style(const scene_body *body, const form_piece *piece, draw_style style) {
    const form_field *field = &body->form->shapes[piece->shape].field;
    if (piece->sensor) style = see_through(style, body, field->density > 0 ? COLOR_WATER : COLOR_SENSOR);
    if (field->density > 0) style.fill = color_with_alpha(style.fill, 0x48);
    if (field->attraction != 0) style.fill = color_with_alpha(style.fill, 0x0c);
    return piece->one_way ? see_through(style, body, COLOR_ONE_WAY) : style;
}

static void draw_piece(draw_list *list, const scene_body *body, const form_piece *piece, draw_style style) {
    bool detailed =
        piece->inner_faces || piece->bounding_radius * list->eye.zoom > least_detail_points * list->eye.density;
    if (!detailed) style = draw_solid(color_mix(style.fill, style.edge, 160));
    draw_outline(list, body, piece, style);
    if (!detailed) return;
    if (piece->sensor) draw_field(list, body, piece, color_with_alpha(style.edge, 0x70));
    if (piece->one_way || piece->one_sided) draw_solid_faces(list, body, piece, color_with_alpha(style.edge, 0xff));
    if (piece->point_count == 1 && body->type != TP_STATIC && !piece->sensor) draw_spoke(list, body, piece, style.edge);
}

static bool may_show(const draw_list *list, const scene_body *body) {
    return body->form && draw_may_show(list, body->motion.position, body->form->bounding_radius);
}

static bool may_show_piece(const draw_list *list, const scene_body *body, const form_piece *piece) {
    return body->form->pieces.count == 1 ||
           draw_may_show(list, tp_to_world(scene_body_pose(body), piece->center), piece->bounding_radius);
}

static void draw_body(draw_list *list, const scene_body *body) {
    draw_style style = body_style(list, body);
    size_t count = body->form->pieces.count;
    for (size_t i = 0; i < count; i++) {
        const form_piece *piece = &body->form->pieces.items[i];
        if (may_show_piece(list, body, piece)) draw_piece(list, body, piece, piece_style(body, piece, style));
    }
    for (size_t i = 0; i < count; i++) {
        const form_piece *piece = &body->form->pieces.items[i];
        if (piece->inner_faces && may_show_piece(list, body, piece))
            draw_rim(list, body, piece, piece_style(body, piece, style));
    }
    if (!count) draw_dot(list, body->motion.position, 4, style);
}

// Scenery goes behind what moves.
void draw_bodies(draw_list *list, const trace_scene *shown, bool tracked_only) {
    for (int moving = 0; moving < 2; moving++) {
        for (size_t i = 0; i < shown->live_bodies.count; i++) {
            const scene_body *body = scene_live_body(shown, i);
            if ((body->type != TP_STATIC) == moving && !(tracked_only && body->untracked) && may_show(list, body))
                draw_body(list, body);
        }
    }
}

static void outline_body(draw_list *list, const scene_body *body, draw_style style) {
    if (!may_show(list, body)) return;
    for (size_t i = 0; i < body->form->pieces.count; i++) draw_outline(list, body, &body->form->pieces.items[i], style);
    for (size_t i = 0; i < body->form->pieces.count; i++) draw_rim(list, body, &body->form->pieces.items[i], style);
    if (!body->form->pieces.count) draw_dot(list, body->motion.position, 4, style);
}

void draw_ghost(draw_list *list, const trace_scene *ghost) {
    draw_style style = {color_with_alpha(COLOR_GHOST, 0x18), color_with_alpha(COLOR_GHOST, 0xd0), list->eye.density};
    for (size_t i = 0; i < ghost->live_bodies.count; i++)
        if (scene_live_body(ghost, i)->type != TP_STATIC) outline_body(list, scene_live_body(ghost, i), style);
}

void picture_highlight_body(draw_list *list, const scene_body *body, rgba color) {
    outline_body(list, body, (draw_style){color_with_alpha(color, 0x30), color, 2 * list->eye.density});
}
