#include "geometry/outline.h"

#include "geometry/arrays.h"
#include "geometry/convex.h"

enum { MOST_PARTS = 1 << 24 };

tp_status tpi_check_length(const char *field, vec2 value) {
    TP_TRY(tpi_check_vector(field, value));
    TP_REQUIRE(maxf(fabsf(value.x), fabsf(value.y)) <= LARGEST_LENGTH, "%s must be within %g of 0, got (%g, %g)", field,
               LARGEST_LENGTH, value.x, value.y);
    return TP_OK;
}

static tp_status check_size(vec2 size) {
    TP_REQUIRE(size.x > 0 && size.y > 0, "size must be above 0, got (%g, %g)", size.x, size.y);
    return tpi_check_length("size", size);
}

static tp_status check_points(const tp_geometry_def *def, uint32_t least, uint32_t most) {
    TP_TRY(tpi_check_range("point_count", def->point_count, least, most));
    TP_REQUIRE(def->points != NULL, "points must not be null");
    for (uint32_t i = 0; i < def->point_count; i++) {
        TP_TRY(tpi_check_length("each of points", def->points[i]));
    }
    return TP_OK;
}

static tp_status check_segments(const tp_geometry_def *def) {
    for (uint32_t i = 0; i < def->point_count; i += 2) {
        vec2 point = def->points[i];
        TP_REQUIRE(!same_vector(point, def->points[i + 1]),
                   "points %u and %u are both (%g, %g), which makes a segment of zero length", i, i + 1, point.x,
                   point.y);
    }
    return TP_OK;
}

static tp_status check_material(const tp_material *material) {
    TP_TRY(tpi_check_not_negative("friction", material->friction));
    TP_TRY(tpi_check_not_negative("restitution", material->restitution));
    TP_TRY(tpi_check_range("friction_combine", material->friction_combine, TP_COMBINE_DEFAULT, TP_COMBINE_MAX));
    TP_TRY(tpi_check_range("restitution_combine", material->restitution_combine, TP_COMBINE_DEFAULT, TP_COMBINE_MAX));
    TP_TRY(tpi_check_finite("surface_speed", material->surface_speed));
    TP_TRY(tpi_check_not_negative("rolling_resistance", material->rolling_resistance));
    TP_REQUIRE(material->break_impulse == 0, "break_impulse must be 0, since only a whole shape can break, got %g",
               material->break_impulse);
    return tpi_check_reserved("tp_material", material->reserved, sizeof material->reserved);
}

static tp_status check_cell_polygon(const tp_geometry_def *def, const tp_cell_kind *kind) {
    TP_TRY(tpi_check_range("first_point", kind->first_point, 0, def->point_count));
    TP_TRY(tpi_check_range("point_count", kind->point_count, 3, def->point_count - kind->first_point));
    const vec2 *points = def->points + kind->first_point;
    for (uint32_t i = 0; i < kind->point_count; i++) {
        TP_REQUIRE(minf(points[i].x, points[i].y) >= 0 && maxf(points[i].x, points[i].y) <= 1,
                   "point %u must be in the cell, from (0, 0) to (1, 1), got (%g, %g)", i, points[i].x, points[i].y);
    }
    return tpi_check_polygon(points, kind->point_count);
}

static tp_status check_kind(const tp_geometry_def *def, const tp_cell_kind *kind) {
    TP_TRY(tpi_check_reserved("tp_cell_kind", kind->reserved, sizeof kind->reserved));
    TP_TRY(tpi_check_range("one_way", *(const uint8_t *)&kind->one_way, 0, 1)); /* a save may hold any byte */
    TP_TRY(tpi_check_range("overrides", kind->overrides, 0, 2 * TP_MATERIAL_ROLLING_RESISTANCE - 1));
    TP_TRY(check_material(&kind->material));
    TP_REQUIRE(def->kind == TP_TILES || (kind->point_count == 0 && !kind->one_way),
               "an edge takes only a material, with no points and no one_way");
    return kind->point_count > 0 ? check_cell_polygon(def, kind) : TP_OK;
}

static tp_status check_kinds_and_cells(const tp_geometry_def *def) {
    TP_TRY(tpi_check_range("kind_count", def->kind_count, 0, TP_MAX_CELL_KINDS));
    TP_REQUIRE(def->kinds != NULL || def->kind_count == 0, "kinds must not be null");
    for (uint32_t i = 0; i < def->kind_count; i++) {
        TP_TRY(tpi_blame(check_kind(def, &def->kinds[i]), "kinds[%u]", i));
    }
    size_t count = cell_count(def);
    TP_REQUIRE(def->cells != NULL || count == 0, "cells must not be null");
    for (size_t i = 0; i < count; i++) {
        uint8_t cell = def->cells[i];
        TP_REQUIRE(cell < TP_CELL_KIND + def->kind_count,
                   "cells[%zu] must be a TP_CELL_ value or one of %u kinds, got %u", i, def->kind_count, cell);
        TP_REQUIRE(def->kind == TP_TILES || cell == TP_CELL_SOLID || cell >= TP_CELL_KIND,
                   "cells[%zu] is an edge's, so it must be TP_CELL_SOLID or a kind, got %u", i, cell);
    }
    return TP_OK;
}

static tp_status check_chain(const tp_geometry_def *def) {
    TP_TRY(check_points(def, def->loop ? 3 : 2, MOST_PARTS));
    uint32_t edges = 0;
    for (uint32_t i = 0; i < edge_count(def); i++) {
        edges += !same_vector(def->points[i], def->points[(i + 1) % def->point_count]);
    }
    TP_REQUIRE(edges > 0, "the chain has zero length, since all of its points are (%g, %g)", def->points[0].x,
               def->points[0].y);
    TP_REQUIRE(edges >= 3 || !def->loop, "a loop must have 3 points that are not repeats, got %u", edges);
    return check_kinds_and_cells(def);
}

static tp_status check_edges(const tp_geometry_def *def) {
    TP_TRY(check_points(def, 2, MOST_PARTS));
    TP_REQUIRE(def->point_count % 2 == 0, "point_count must be even for edges, got %u", def->point_count);
    TP_TRY(check_segments(def));
    return check_kinds_and_cells(def);
}

static tp_status check_tiles(const tp_geometry_def *def) {
    TP_TRY(check_size(def->size));
    TP_TRY(tpi_check_range("columns", def->columns, 1, MOST_PARTS));
    TP_TRY(tpi_check_range("rows", def->rows, 1, 4 * MOST_PARTS / def->columns));
    TP_TRY(def->kind_count > 0 && def->point_count > 0 ? check_points(def, 1, MOST_PARTS) : TP_OK);
    return check_kinds_and_cells(def);
}

static tp_status check_rings(const tp_geometry_def *def) {
    TP_TRY(check_points(def, 3, TP_MAX_OUTLINE_POINTS));
    TP_REQUIRE(def->holes != NULL || def->hole_count == 0, "holes must not be null");
    for (uint32_t i = 0, before = 0; i < def->hole_count; before = def->holes[i++]) {
        TP_REQUIRE(def->holes[i] >= before + 3 && def->holes[i] <= def->point_count - 3,
                   "holes[%u] must leave 3 points or more to the outline and to each hole, got %u", i, def->holes[i]);
    }
    return TP_OK;
}

static tp_status check_common_fields(const tp_geometry_def *def) {
    TP_TRY(tpi_check_reserved("tp_geometry_def", def->unused, sizeof def->unused));
    TP_TRY(tpi_check_reserved("tp_geometry_def", def->reserved, sizeof def->reserved));
    TP_TRY(tpi_check_range("kind", def->kind, TP_CIRCLE, TP_OUTLINE));
    TP_TRY(def->kind == TP_CIRCLE ? tpi_check_positive("radius", def->radius)
                                  : tpi_check_not_negative("radius", def->radius));
    TP_REQUIRE(def->radius <= LARGEST_LENGTH, "radius must be at most %g, got %g", LARGEST_LENGTH, def->radius);
    TP_REQUIRE(def->radius == 0 || is_convex_kind(def->kind), "level geometry or an outline takes no radius, got %g",
               def->radius);
    TP_REQUIRE(def->hole_count == 0 || def->kind == TP_OUTLINE, "only an outline has holes, got a hole_count of %u",
               def->hole_count);
    TP_REQUIRE(def->kind_count == 0 || is_level_geometry(def->kind),
               "only level geometry has kinds, got a kind_count of %u", def->kind_count);
    return TP_OK;
}

tp_status tpi_outline_check(const tp_geometry_def *def) {
    TP_REQUIRE(def != NULL, "the geometry's def must not be null");
    TP_TRY(check_common_fields(def));
    switch (def->kind) {
    case TP_BOX:
    case TP_CAPSULE: return check_size(def->size);
    case TP_SEGMENT: TP_TRY(check_points(def, 2, 2)); return check_segments(def);
    case TP_POLYGON: TP_TRY(check_points(def, 3, MOST_PARTS)); return tpi_check_polygon(def->points, def->point_count);
    case TP_HULL: TP_TRY(check_points(def, 3, MOST_PARTS)); return tpi_check_hull(def->points, def->point_count);
    case TP_OUTLINE: return check_rings(def);
    case TP_CHAIN: return check_chain(def);
    case TP_EDGES: return check_edges(def);
    case TP_TILES: return check_tiles(def);
    default: return TP_OK;
    }
}
