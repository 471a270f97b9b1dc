#include "import/figure.h"

#include "geometry/trigonometry.h"
#include "text/number.h"

#include <math.h>
#include <topple/geometry.h>

enum { ELLIPSE_CORNERS = 24, POINTS_PER_SHAPE = 8 };
static const double LEAST_LENGTH = 1e-4;

mapping mapping_of(double scale_x, double scale_y, double shift_x, double shift_y) {
    return (mapping){{scale_x, 0}, {0, scale_y}, {shift_x, shift_y}};
}

mapping mapping_turn(double degrees) {
    double angle = fmod(degrees, 360) * PI / 180, cosine = portable_cos(angle), sine = portable_sin(angle);
    return (mapping){{cosine, sine}, {-sine, cosine}};
}

static spot map_direction(mapping map, spot v) {
    return (spot){v.x * map.across.x + v.y * map.down.x, v.x * map.across.y + v.y * map.down.y};
}

spot mapping_apply(mapping map, spot point) {
    spot turned = map_direction(map, point);
    return (spot){map.origin.x + turned.x, map.origin.y + turned.y};
}

mapping mapping_then(mapping first, mapping second) {
    return (mapping){map_direction(second, first.across), map_direction(second, first.down),
                     mapping_apply(second, first.origin)};
}

static double rounded(double value) {
    return round(value * 1e5) / 1e5 + 0.0;
}

json_t *json_length(double metres) {
    double value = rounded(metres);
    return fabs(value) < 1e9 && value == floor(value) ? json_integer((json_int_t)value) : json_from_number(value);
}

json_t *json_spot(spot point) {
    return json_pack("[o, o]", json_length(point.x), json_length(point.y));
}

json_t *json_degrees(double degrees) {
    double turn = rounded(remainder(degrees, 360));
    return turn != 0 ? json_sprintf("%sdeg", format_double(turn).chars) : NULL;
}

// ---- Corners

static spot unmapped_corner(const figure *drawn, size_t i, size_t count) {
    spot size = drawn->size;
    if (drawn->kind >= FIGURE_POLYGON) return drawn->points[i];
    if (drawn->kind == FIGURE_BOX) return (spot){i == 1 || i == 2 ? size.x : 0, i >= 2 ? size.y : 0};
    double angle = 2 * PI * (double)i / (double)count, cosine = portable_cos(angle), sine = portable_sin(angle);
    if (drawn->kind == FIGURE_ELLIPSE) return (spot){size.x * (1 + cosine) / 2, size.y * (1 + sine) / 2};
    double radius = fmin(size.x, size.y) / 2;
    return (spot){(cosine > 0 ? size.x - radius : radius) + radius * cosine,
                  (sine > 0 ? size.y - radius : radius) + radius * sine};
}

static spot_list corners_of(const figure *drawn) {
    spot_list corners = {0};
    size_t count = drawn->kind >= FIGURE_POLYGON ? drawn->point_count : drawn->kind == FIGURE_BOX ? 4 : ELLIPSE_CORNERS;
    for (size_t i = 0; i < count; i++) {
        spot corner = mapping_apply(drawn->map, unmapped_corner(drawn, i, count));
        ARRAY_PUSH(&corners, (spot){rounded(corner.x), rounded(corner.y)});
    }
    return corners;
}

static bool make_valid(const spot *corners, size_t count, tp_geometry_kind kind, bool loop) {
    tp_vec2 *points = memory_zeroed(count, sizeof *points);
    for (size_t i = 0; i < count; i++)
        points[i] =
            (tp_vec2){(float)fmax(fmin(corners[i].x, 1e30), -1e30), (float)fmax(fmin(corners[i].y, 1e30), -1e30)};
    bool valid = tp_geometry_validate(
                     &(tp_geometry_def){kind, .points = points, .point_count = (uint32_t)count, .loop = loop}) == TP_OK;
    free(points);
    return valid;
}

static json_t *json_spots(const spot *corners, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) json_array_append_new(list, json_spot(corners[i]));
    return list;
}

json_t *figure_convex_corners(const figure *drawn) {
    if (drawn->kind != FIGURE_BOX && drawn->kind != FIGURE_POLYGON) return NULL;
    spot_list corners = corners_of(drawn);
    json_t *list =
        make_valid(corners.items, corners.count, TP_POLYGON, false) ? json_spots(corners.items, corners.count) : NULL;
    ARRAY_FREE(&corners);
    return list;
}

bool figure_is_upright_box(const figure *drawn, spot *least, spot *most) {
    if (drawn->kind != FIGURE_BOX && drawn->kind != FIGURE_POLYGON) return false;
    spot_list corners = corners_of(drawn);
    double twice_area = 0;
    *least = (spot){INFINITY, INFINITY};
    *most = (spot){-INFINITY, -INFINITY};
    for (size_t i = 0; i < corners.count; i++) {
        spot own = corners.items[i], next = corners.items[(i + 1) % corners.count];
        twice_area += own.x * next.y - own.y * next.x;
        *least = (spot){fmin(least->x, own.x), fmin(least->y, own.y)};
        *most = (spot){fmax(most->x, own.x), fmax(most->y, own.y)};
    }
    ARRAY_FREE(&corners);
    return twice_area != 0 && fabs(twice_area) / 2 >= (1 - 1e-6) * (most->x - least->x) * (most->y - least->y);
}

// ---- Shapes

// NULL for an ellipse that is no circle, and for what the mapping shears or flattens.
static json_t *exact_shape(const figure *drawn) {
    spot u = map_direction(drawn->map, (spot){drawn->size.x, 0}),
         v = map_direction(drawn->map, (spot){0, drawn->size.y});
    spot size = {sqrt(u.x * u.x + u.y * u.y), sqrt(v.x * v.x + v.y * v.y)};
    if (!(fmin(size.x, size.y) >= LEAST_LENGTH) || fabs(u.x * v.x + u.y * v.y) > 1e-6 * size.x * size.y) return NULL;
    bool is_circle = drawn->kind != FIGURE_BOX && fabs(size.x - size.y) <= 1e-3 * size.x;
    if (drawn->kind == FIGURE_ELLIPSE && !is_circle) return NULL;
    double degrees = portable_atan2(u.y, u.x) * 180 / PI, quarters = round(degrees / 90);
    if (fmod(quarters, 2) != 0) size = (spot){size.y, size.x};
    json_t *shape = is_circle ? json_pack("{s:o}", "circle", json_length((size.x + size.y) / 4))
                              : json_pack("{s:o, s:o*}", drawn->kind == FIGURE_BOX ? "box" : "capsule", json_spot(size),
                                          "rotation", json_degrees(degrees - 90 * quarters));
    spot center = mapping_apply(drawn->map, (spot){drawn->size.x / 2, drawn->size.y / 2});
    if (rounded(center.x) != 0 || rounded(center.y) != 0) json_object_set_new(shape, "offset", json_spot(center));
    return shape;
}

static bool add_as(json_t *shapes, const spot *corners, size_t count, tp_geometry_kind kind, bool loop) {
    static const char *const keys[] = {[TP_SEGMENT] = "segment",
                                       [TP_POLYGON] = "polygon",
                                       [TP_CHAIN] = "chain",
                                       [TP_HULL] = "hull",
                                       [TP_OUTLINE] = "outline"};
    if (!make_valid(corners, count, kind, loop)) return false;
    json_array_append_new(
        shapes, json_pack("{s:o, s:o*}", keys[kind], json_spots(corners, count), "loop", loop ? json_true() : NULL));
    return true;
}

static bool add_line(json_t *shapes, const spot_list *line, bool is_dynamic) {
    if (!is_dynamic) {
        size_t count = line->count;
        bool is_closed = count > 3 && line->items[0].x == ARRAY_LAST(line).x && line->items[0].y == ARRAY_LAST(line).y;
        return (is_closed && add_as(shapes, line->items, count - 1, TP_CHAIN, true)) ||
               add_as(shapes, line->items, count, TP_CHAIN, false);
    }
    bool added = false;
    for (size_t i = 0; i + 1 < line->count; i++) added |= add_as(shapes, line->items + i, 2, TP_SEGMENT, false);
    return added;
}

static bool add_area(importer *self, json_t *shapes, spot_list *rim, bool is_dynamic, const char *owner) {
    if (add_as(shapes, rim->items, rim->count, TP_POLYGON, false) ||
        add_as(shapes, rim->items, rim->count, TP_OUTLINE, false))
        return true;
    if (!rim->count) return false;
    bool has_area = make_valid(rim->items, rim->count, TP_HULL, false);
    if (has_area) import_leave_out(self, "the insides of polygons that cross themselves", "%s", owner);
    spot first = rim->items[0];
    ARRAY_PUSH(rim, first);
    return add_line(shapes, rim, is_dynamic);
}

void figure_add_shapes(importer *self, const figure *drawn, bool is_dynamic, const char *owner, json_t *shapes) {
    json_t *exact = drawn->kind < FIGURE_POLYGON ? exact_shape(drawn) : NULL;
    spot_list corners = exact ? (spot_list){0} : corners_of(drawn);
    if (exact) json_array_append_new(shapes, exact);
    if (import_spend_points(self, POINTS_PER_SHAPE + corners.count * (is_dynamic ? 2 : 1)) && !exact &&
        !(drawn->kind == FIGURE_LINE ? add_line(shapes, &corners, is_dynamic)
                                     : add_area(self, shapes, &corners, is_dynamic, owner)))
        import_leave_out(self, "shapes with no size, or far out of range", "%s", owner);
    ARRAY_FREE(&corners);
}

void add_body_with_shapes(importer *self, json_t *body, json_t *shapes) {
    if (json_array_size(shapes) == 1) json_object_update(body, json_array_get(shapes, 0));
    if (json_array_size(shapes) > 1) json_object_set(body, "shapes", shapes);
    if (json_array_size(shapes)) json_array_append(self->bodies, body);
    json_decref(body);
    json_decref(shapes);
}
