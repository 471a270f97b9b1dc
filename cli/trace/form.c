#include "trace/form.h"

#include "geometry/arrays.h"
#include "geometry/piece.h"
#include "geometry/plane.h"

// The form that takes the pieces of one of its shapes.
typedef struct form_filling {
    body_form *form;
    const form_shape *shape;
} form_filling;

static void measure(body_form *form, form_piece *piece) {
    tp_bounds bounds = form_piece_bounds(form, piece, (tp_pose){.rotation = {1, 0}});
    piece->center = plane_mix(bounds.min, bounds.max, 0.5f);
    piece->bounding_radius = tp_length(tp_sub(bounds.max, piece->center));
    form->bounding_radius = fmaxf(form->bounding_radius, tp_length(piece->center) + piece->bounding_radius);
}

static void add_piece(const convex_piece *cut, void *context) {
    const form_filling *filling = context;
    body_form *form = filling->form;
    form_piece piece = {.first_point = (uint32_t)form->points.count,
                        .point_count = cut->count,
                        .shape = (uint32_t)(filling->shape - form->shapes),
                        .radius = cut->radius,
                        .normal = filling->shape->normal,
                        .sensor = filling->shape->sensor,
                        .one_way = filling->shape->one_way || cut->one_way_cell,
                        .one_sided = cut->one_sided,
                        .inner_faces = cut->inner_faces};
    for (uint32_t i = 0; i < cut->count; i++) ARRAY_PUSH(&form->points, cut->points[i]);
    measure(form, &piece);
    ARRAY_PUSH(&form->pieces, piece);
}

static void add_shape(body_form *form, const form_shape *shape) {
    piece_cutter cutter = {.offset = shape->offset,
                           .rotation = shape->rotation,
                           .scale = form->scale,
                           .take = add_piece,
                           .context = &(form_filling){form, shape}};
    cut_into_pieces(&shape->geometry, &cutter);
}

// A form has no materials, and those are all that the kinds of edges give.
static void copy_outlines(body_form *form) {
    size_t bytes = 0;
    for (size_t i = 0; i < form->shape_count; i++) {
        tp_geometry_def *geometry = &form->shapes[i].geometry;
        if (geometry->kind != TP_TILES) geometry->kind_count = 0;
        bytes += geometry_array_bytes(geometry);
    }
    char *room = form->outlines = memory_zeroed(bytes, 1);
    for (size_t i = 0; i < form->shape_count; i++) {
        geometry_move_arrays(&form->shapes[i].geometry, room);
        room += geometry_array_bytes(&form->shapes[i].geometry);
    }
}

body_form *form_create(const form_shape *shapes, size_t count, tp_vec2 scale) {
    body_form *form = memory_zeroed(1, sizeof *form);
    *form = (body_form){.shapes = memory_copy(shapes, count, sizeof *shapes), .shape_count = count, .scale = scale};
    copy_outlines(form);
    for (size_t i = 0; i < count; i++) add_shape(form, &form->shapes[i]);
    return form_hold(form);
}

// The normal of a one-way shape's solid side, which defaults to the world's up.
static tp_vec2 solid_side(const backend_world *world, const tp_shape_def *shape) {
    if (!shape->one_way || tp_length(shape->one_way_normal) > 0) return shape->one_way_normal;
    tp_settings settings = backend_get_settings(world);
    return tp_length(settings.up) > 0 ? settings.up : plane_unit(tp_sub((tp_vec2){0}, settings.gravity));
}

body_form *form_of_body(const backend_world *world, body_index body, tp_vec2 scale) {
    uint32_t count = backend_shape_count(world, body);
    form_shape *shapes = memory_zeroed(count, sizeof *shapes);
    for (uint32_t i = 0; i < count; i++) {
        tp_shape_def shape = backend_get_shape(world, body, i);
        shapes[i] =
            (form_shape){.geometry = backend_get_geometry(world, body, i),
                         .offset = shape.offset,
                         .rotation = shape.rotation,
                         .normal = solid_side(world, &shape),
                         .field = {shape.field.gravity, shape.field.flow, shape.field.attraction, shape.field.density},
                         .sensor = shape.sensor != TP_SENSOR_OFF,
                         .one_way = shape.one_way};
    }
    body_form *form = form_create(shapes, count, scale);
    free(shapes);
    return form;
}

body_form *form_hold(body_form *form) {
    if (form) form->holders++;
    return form;
}

void form_release(body_form *form) {
    if (!form || --form->holders) return;
    ARRAY_FREE(&form->pieces);
    ARRAY_FREE(&form->points);
    free(form->outlines);
    free(form->shapes);
    free(form);
}

static bool points_match(tp_vec2 a, tp_vec2 b, float distance) {
    return fabsf(a.x - b.x) <= distance && fabsf(a.y - b.y) <= distance;
}

static bool kinds_match(const tp_cell_kind *a, const tp_cell_kind *b) {
    return a->point_count == b->point_count && a->one_way == b->one_way;
}

static bool outlines_match(const tp_geometry_def *a, const tp_geometry_def *b, float distance) {
    bool same = a->kind == b->kind && a->loop == b->loop && a->one_sided == b->one_sided && a->rows == b->rows &&
                a->columns == b->columns && a->point_count == b->point_count && a->hole_count == b->hole_count &&
                a->kind_count == b->kind_count &&
                memory_matches(a->holes, b->holes, a->hole_count * sizeof *a->holes) &&
                memory_matches(a->cells, b->cells, geometry_cell_count(a)) && fabsf(a->radius - b->radius) <= distance;
    for (uint32_t i = 0; same && i < a->kind_count; i++) same = kinds_match(&a->kinds[i], &b->kinds[i]);
    for (uint32_t i = 0; same && i < a->point_count; i++) same = points_match(a->points[i], b->points[i], distance);
    float cells_across = fmaxf(1, fmaxf((float)a->rows, (float)a->columns)); // a grid's size is that of one cell
    return same && points_match(a->size, b->size, distance / cells_across);
}

static bool fields_match(const form_field *a, const form_field *b) {
    return plane_equal(a->gravity, b->gravity) && plane_equal(a->flow, b->flow) && a->attraction == b->attraction &&
           a->density == b->density;
}

bool form_shapes_match(const form_shape *a, const form_shape *b, float distance, float angle) {
    return fields_match(&a->field, &b->field) && a->sensor == b->sensor && a->one_way == b->one_way &&
           points_match(a->normal, b->normal, angle) && points_match(a->offset, b->offset, distance) &&
           fabsf(a->rotation - b->rotation) <= angle && outlines_match(&a->geometry, &b->geometry, distance);
}

bool forms_match(const body_form *a, const body_form *b, float distance, float angle) {
    float stretch = fmaxf(fabsf(a->scale.x), fabsf(a->scale.y));
    bool same =
        a->shape_count == b->shape_count &&
        (plane_equal(a->scale, b->scale) || points_match(a->scale, b->scale, distance * stretch / a->bounding_radius));
    for (size_t i = 0; same && i < a->shape_count; i++)
        same = form_shapes_match(&a->shapes[i], &b->shapes[i], distance / stretch, angle);
    return same;
}

tp_bounds form_piece_bounds(const body_form *form, const form_piece *piece, tp_pose pose) {
    tp_bounds bounds = NO_BOUNDS;
    for (uint32_t i = 0; i < piece->point_count; i++)
        bounds = plane_enclose(bounds, tp_to_world(pose, form->points.items[piece->first_point + i]), piece->radius);
    return bounds;
}

tp_bounds form_bounds(const body_form *form, tp_pose pose) {
    tp_bounds bounds = form->pieces.count ? NO_BOUNDS : plane_enclose(NO_BOUNDS, pose.position, 0);
    for (size_t i = 0; i < form->pieces.count; i++)
        bounds = plane_join(bounds, form_piece_bounds(form, &form->pieces.items[i], pose));
    return bounds;
}
