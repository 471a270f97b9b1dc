#include "geometry/outline.h"

#include "geometry/arrays.h"
#include "geometry/convex.h"
#include "geometry/grid.h"

static bool mirrors(placement where) {
    return (where.scale.x < 0) != (where.scale.y < 0);
}

hull tpi_place_points(const vec2 *points, uint32_t count, float radius, bool reversed, placement where,
                      corner *corners) {
    for (uint32_t i = 0; i < count; i++) {
        vec2 point = add(where.offset, rotate(where.rotation, points[i]));
        corners[reversed != mirrors(where) ? count - 1 - i : i].point =
            (vec2){point.x * where.scale.x, point.y * where.scale.y};
    }
    return tpi_hull_from_points(corners, count, radius * fabsf(where.scale.x));
}

static hull place_box(vec2 min, vec2 max, float radius, placement where, corner *corners) {
    vec2 points[] = {min, {max.x, min.y}, max, {min.x, max.y}};
    return tpi_place_points(points, 4, radius, false, where, corners);
}

static hull place_capsule(const tp_geometry_def *def, placement where, corner *corners) {
    float width = minf(def->size.x, def->size.y);
    vec2 end = {(def->size.x - width) / 2, (def->size.y - width) / 2};
    vec2 points[] = {negate(end), end};
    hull placed = tpi_place_points(points, 2, width / 2 + def->radius, false, where, corners);
    return same_vector(corners[0].point, corners[1].point) ? tpi_hull_from_points(corners, 1, placed.radius) : placed;
}

static hull place_polygon(const tp_geometry_def *def, placement where, corner *corners) {
    vec2 points[TP_MAX_POLYGON_POINTS];
    uint32_t count = tpi_convex_corners(def->points, def->point_count, def->kind == TP_POLYGON, points);
    return tpi_place_points(points, count, def->radius, side_of(points[0], points[1], points[2]) < 0, where, corners);
}

hull tpi_outline_hull(const tp_geometry_def *def, placement where, corner corners[TP_MAX_POLYGON_POINTS]) {
    switch (def->kind) {
    case TP_CIRCLE: return tpi_place_points(&(vec2){0, 0}, 1, def->radius, false, where, corners);
    case TP_BOX: return place_box(mul(def->size, -0.5f), mul(def->size, 0.5f), def->radius, where, corners);
    case TP_CAPSULE: return place_capsule(def, where, corners);
    case TP_SEGMENT: return tpi_place_points(def->points, 2, def->radius, false, where, corners);
    default: return place_polygon(def, where, corners);
    }
}

/* The first face is the segment's left side. */
static void visit_edge(const tp_geometry_def *def, uint32_t edge, const vec2 ends[2], placement where,
                       hull_visitor *visit, void *context) {
    sidedness sides = def->kind == TP_CHAIN && def->one_sided ? SOLID_FROM_FIRST_FACE : SOLID_ALL_ROUND;
    hull_source source = {edge, edge, def->kind_count > 0 ? def->cells[edge] : TP_CELL_SOLID};
    corner corners[2];
    if (!same_vector(ends[0], ends[1])) {
        visit(context, &(fragment){tpi_place_points(ends, 2, 0, true, where, corners), sides, source});
    }
}

static bool are_welded(const blueprint *of, placement where, vec2 one, vec2 other) {
    return length((vec2){(one.x - other.x) * where.scale.x, (one.y - other.y) * where.scale.y}) < of->weld;
}

/* The first of some welded points stands for them all, but a chain still ends where it did. */
static void visit_chain(const blueprint *of, placement where, hull_visitor *visit, void *context) {
    const tp_geometry_def *def = &of->def;
    uint32_t last = edge_count(def);
    vec2 end = def->points[last % def->point_count];
    vec2 ends[2] = {def->points[0]};
    while (last > 1 && are_welded(of, where, def->points[last - 1], end)) {
        last--;
    }
    for (uint32_t edge = 0; edge < last; edge++) {
        ends[1] = edge + 1 == last ? end : def->points[edge + 1];
        if (edge + 1 == last || !are_welded(of, where, ends[0], ends[1])) {
            visit_edge(def, edge, ends, where, visit, context);
            ends[0] = ends[1];
        }
    }
}

static void visit_soup(const tp_geometry_def *def, placement where, hull_visitor *visit, void *context) {
    for (uint32_t edge = 0; edge < edge_count(def); edge++) {
        visit_edge(def, edge, def->points + 2 * (size_t)edge, where, visit, context);
    }
}

/* A mirror reverses the corners, so each face is then that of the corner at its other end. */
static uint8_t mirrored_faces(const convex_part *part) {
    uint32_t faces = 0;
    for (uint32_t i = 0; i < part->count; i++) {
        faces |= (part->inner_faces >> i & 1u) << (2u * part->count - 2 - i) % part->count;
    }
    return (uint8_t)faces;
}

static void visit_parts(const blueprint *of, placement where, hull_visitor *visit, void *context) {
    for (uint32_t index = 0; index < of->part_count; index++) {
        const convex_part *part = &of->parts[index];
        vec2 points[MOST_PART_CORNERS];
        corner corners[MOST_PART_CORNERS];
        for (uint32_t i = 0; i < part->count; i++) {
            points[i] = of->def.points[part->points[i]];
        }
        hull_source source = {index, index, .inner_faces = mirrors(where) ? mirrored_faces(part) : part->inner_faces};
        visit(context, &(fragment){tpi_place_points(points, part->count, 0, false, where, corners), .source = source});
    }
}

void tpi_outline_visit(const blueprint *of, placement where, hull_visitor *visit, void *context) {
    corner corners[TP_MAX_POLYGON_POINTS];
    switch (of->def.kind) {
    case TP_TILES: tpi_grid_visit(&of->def, where, visit, context); break;
    case TP_CHAIN: visit_chain(of, where, visit, context); break;
    case TP_EDGES: visit_soup(&of->def, where, visit, context); break;
    case TP_OUTLINE: visit_parts(of, where, visit, context); break;
    default: visit(context, &(fragment){.hull = tpi_outline_hull(&of->def, where, corners)});
    }
}

tp_status tpi_blueprint_of(memory *from, const tp_geometry_def *def, part_array *room, blueprint *out) {
    *out = (blueprint){tpi_used_fields(def)};
    if (def->kind == TP_OUTLINE) {
        TP_TRY(tpi_decompose(from, def, room));
        out->parts = room->items;
        out->part_count = room->count;
    }
    return TP_OK;
}

typedef struct survey {
    outline_size size;
    bool rounded, too_large, flattened;
} survey;

static void survey_hull(void *context, const fragment *cut) {
    survey *found = context;
    hull part = cut->hull;
    found->size.hulls++;
    found->size.corners += part.count;
    found->rounded |= part.radius > 0;
    for (uint32_t i = 0; i < part.count; i++) {
        vec2 point = part.corners[i].point;
        found->too_large |= !(fabsf(point.x) + fabsf(point.y) + part.radius <= 4 * LARGEST_LENGTH);
        found->flattened |= part.count > 1 && same_vector(point, part.corners[next_corner(part, i)].point);
    }
}

static tp_status check_survey(survey found, placement where) {
    vec2 scale = where.scale;
    TP_REQUIRE(!found.rounded || fabsf(scale.x) == fabsf(scale.y),
               "scale must have equal magnitudes on a shape with a radius, got (%g, %g)", scale.x, scale.y);
    TP_REQUIRE(!found.too_large && !found.flattened, "offset (%g, %g) and scale (%g, %g) make the shape too %s",
               where.offset.x, where.offset.y, scale.x, scale.y,
               found.too_large ? "large" : "small for a float to hold its corners apart");
    return TP_OK;
}

tp_status tpi_outline_measure(const blueprint *of, placement where, outline_size *size) {
    survey found = {0};
    tpi_outline_visit(of, where, survey_hull, &found);
    *size = found.size;
    return check_survey(found, where);
}

tp_status tpi_check_fragment(const fragment *cut, placement where) {
    survey found = {0};
    survey_hull(&found, cut);
    return check_survey(found, where);
}
