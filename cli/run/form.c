#include "run/form.h"

#include "run/plane.h"

#include <string.h>

// Cuts one shape into pieces.
typedef struct cutter {
    body_form *form;
    const form_shape *shape;
    tp_pose placement;
} cutter;

static void reverse(tp_vec2 *points, uint32_t count) {
    for (uint32_t i = 0; i < count / 2; i++) {
        tp_vec2 first = points[i];
        points[i] = points[count - 1 - i];
        points[count - 1 - i] = first;
    }
}

static bool is_clockwise(const tp_vec2 *points, uint32_t count) {
    float area = 0;
    for (uint32_t i = 2; i < count; i++)
        area += plane_dot(plane_left(plane_subtract(points[i - 1], points[0])), plane_subtract(points[i], points[0]));
    return area < 0;
}

static void measure(body_form *form, form_piece *piece) {
    tp_bounds bounds = form_piece_bounds(form, piece, (tp_pose){.rotation = {1, 0}});
    piece->center = plane_mix(bounds.min, bounds.max, 0.5f);
    piece->reach = plane_length(plane_subtract(bounds.max, piece->center));
    form->reach = fmaxf(form->reach, plane_length(piece->center) + piece->reach);
}

static form_piece *add_piece(const cutter *cut, const tp_vec2 *points, uint32_t count, float radius) {
    body_form *form = cut->form;
    form_piece piece = {.first_point = (uint32_t)form->points.count,
                        .point_count = count,
                        .shape = (uint32_t)(cut->shape - form->shapes),
                        .radius = radius * fabsf(form->scale.x),
                        .normal = cut->shape->normal,
                        .sensor = cut->shape->sensor,
                        .one_way = cut->shape->one_way,
                        .one_sided = cut->shape->geometry.one_sided && count == 2};
    for (uint32_t i = 0; i < count; i++) {
        tp_vec2 point = plane_place(cut->placement, points[i]);
        ARRAY_PUSH(&form->points, (tp_vec2){point.x * form->scale.x, point.y * form->scale.y});
    }
    tp_vec2 *placed = form->points.items + piece.first_point;
    bool mirrored = form->scale.x * form->scale.y < 0;
    if (count == 2 ? mirrored : is_clockwise(placed, count)) reverse(placed, count);
    measure(form, &piece);
    ARRAY_PUSH(&form->pieces, piece);
    return &ARRAY_LAST(&form->pieces);
}

static void add_box(const cutter *cut, tp_vec2 min, tp_vec2 max, float radius) {
    add_piece(cut, (tp_vec2[]){min, {max.x, min.y}, max, {min.x, max.y}}, 4, radius);
}

static void add_capsule(const cutter *cut, tp_vec2 half, float rounding) {
    float radius = fminf(half.x, half.y);
    tp_vec2 end = {half.x - radius, half.y - radius};
    add_piece(cut, (tp_vec2[]){plane_scale(end, -1), end}, half.x == half.y ? 1 : 2, radius + rounding);
}

static void add_edges(const cutter *cut, const tp_geometry_def *edges, uint32_t stride) {
    uint32_t count = edges->point_count;
    for (uint32_t i = 0; i + (edges->loop ? 0 : 1) < count; i += stride)
        add_piece(cut, (tp_vec2[]){edges->points[i], edges->points[(i + 1) % count]}, 2, edges->radius);
}

static void add_tiles(const cutter *cut, const tp_geometry_def *grid) {
    const uint8_t *cell = grid->cells;
    for (uint32_t row = grid->rows; row-- > 0;) {
        for (uint32_t column = 0; column < grid->columns; column++, cell++) {
            tp_vec2 min = {(float)column * grid->size.x, (float)row * grid->size.y}, max = plane_add(min, grid->size);
            if (*cell == TP_CELL_SOLID) add_box(cut, min, max, 0);
            if (*cell == TP_CELL_ONE_WAY) add_piece(cut, (tp_vec2[]){{min.x, max.y}, max}, 2, 0)->one_way = true;
        }
    }
}

static void add_shape(body_form *form, const form_shape *shape) {
    cutter cut = {form, shape, {shape->offset, tp_rotation_from_angle(shape->rotation)}};
    const tp_geometry_def *geometry = &shape->geometry;
    tp_vec2 half = plane_scale(geometry->size, 0.5f);
    switch (geometry->kind) {
    case TP_CIRCLE: add_piece(&cut, &(tp_vec2){0, 0}, 1, geometry->radius); break;
    case TP_BOX: add_box(&cut, plane_scale(half, -1), half, geometry->radius); break;
    case TP_CAPSULE: add_capsule(&cut, half, geometry->radius); break;
    case TP_CHAIN: add_edges(&cut, geometry, 1); break;
    case TP_EDGES: add_edges(&cut, geometry, 2); break;
    case TP_TILES: add_tiles(&cut, geometry); break;
    default: add_piece(&cut, geometry->points, geometry->point_count, geometry->radius); break;
    }
}

static size_t point_bytes(const tp_geometry_def *geometry) {
    return geometry->point_count * sizeof(tp_vec2);
}

static size_t cell_bytes(const tp_geometry_def *geometry) {
    return (size_t)geometry->rows * geometry->columns;
}

static const void *move_into(char **room, const void *bytes, size_t count) {
    *room += count;
    return count ? memcpy(*room - count, bytes, count) : NULL;
}

// All the points come first, so that they stay aligned.
static void copy_outlines(body_form *form) {
    form_shape *shapes = form->shapes;
    size_t bytes = 0;
    for (size_t i = 0; i < form->shape_count; i++)
        bytes += point_bytes(&shapes[i].geometry) + cell_bytes(&shapes[i].geometry);
    char *room = form->outlines = memory_zeroed(bytes, 1);
    for (size_t i = 0; i < form->shape_count; i++)
        shapes[i].geometry.points = move_into(&room, shapes[i].geometry.points, point_bytes(&shapes[i].geometry));
    for (size_t i = 0; i < form->shape_count; i++)
        shapes[i].geometry.cells = move_into(&room, shapes[i].geometry.cells, cell_bytes(&shapes[i].geometry));
}

body_form *form_create(const form_shape *shapes, size_t count, tp_vec2 scale) {
    body_form *form = memory_zeroed(1, sizeof *form);
    *form = (body_form){.shapes = memory_copy(shapes, count, sizeof *shapes), .shape_count = count, .scale = scale};
    copy_outlines(form);
    for (size_t i = 0; i < count; i++) add_shape(form, &form->shapes[i]);
    return form_hold(form);
}

// Zero where that is the way up that a picture assumes.
static tp_vec2 solid_side(const backend_world *world, const tp_shape_def *shape) {
    if (!shape->one_way || plane_length(shape->one_way_normal) > 0) return shape->one_way_normal;
    tp_settings settings = backend_get_settings(world);
    return plane_length(settings.up) > 0 ? settings.up : plane_unit(plane_subtract((tp_vec2){0}, settings.gravity));
}

body_form *form_of_body(const backend_world *world, body_index body, tp_vec2 scale) {
    uint32_t count = backend_shape_count(world, body);
    form_shape *shapes = memory_zeroed(count, sizeof *shapes);
    for (uint32_t i = 0; i < count; i++) {
        tp_shape_def shape = backend_get_shape(world, body, i);
        shapes[i] = (form_shape){.geometry = backend_get_geometry(world, body, i),
                                 .offset = shape.offset,
                                 .rotation = shape.rotation,
                                 .normal = solid_side(world, &shape),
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

tp_bounds form_piece_bounds(const body_form *form, const form_piece *piece, tp_pose pose) {
    tp_bounds bounds = NO_BOUNDS;
    for (uint32_t i = 0; i < piece->point_count; i++)
        bounds = plane_enclose(bounds, plane_place(pose, form->points.items[piece->first_point + i]), piece->radius);
    return bounds;
}

tp_bounds form_bounds(const body_form *form, tp_pose pose) {
    tp_bounds bounds = form->pieces.count ? NO_BOUNDS : plane_enclose(NO_BOUNDS, pose.position, 0);
    for (size_t i = 0; i < form->pieces.count; i++)
        bounds = plane_join(bounds, form_piece_bounds(form, &form->pieces.items[i], pose));
    return bounds;
}
