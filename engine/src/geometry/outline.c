#include "geometry/outline.h"

static bool mirrors(placement where) {
    return (where.scale.x < 0) != (where.scale.y < 0);
}

/* `points` run counter-clockwise unless `reversed`. */
static hull place_points(const vec2 *points, uint32_t count, float radius, bool reversed, placement where,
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
    return place_points(points, 4, radius, false, where, corners);
}

static hull place_capsule(const tp_geometry_def *def, placement where, corner *corners) {
    float width = minf(def->size.x, def->size.y);
    vec2 end = {(def->size.x - width) / 2, (def->size.y - width) / 2};
    vec2 points[] = {negate(end), end};
    hull placed = place_points(points, 2, width / 2 + def->radius, false, where, corners);
    return same_vector(corners[0].point, corners[1].point) ? tpi_hull_from_points(corners, 1, placed.radius) : placed;
}

hull tpi_outline_hull(const tp_geometry_def *def, placement where, corner corners[TP_MAX_POLYGON_POINTS]) {
    const vec2 *points = def->points;
    switch (def->kind) {
    case TP_CIRCLE: return place_points(&(vec2){0, 0}, 1, def->radius, false, where, corners);
    case TP_BOX: return place_box(mul(def->size, -0.5f), mul(def->size, 0.5f), def->radius, where, corners);
    case TP_CAPSULE: return place_capsule(def, where, corners);
    default: {
        bool clockwise = def->point_count > 2 && cross(sub(points[1], points[0]), sub(points[2], points[1])) < 0;
        return place_points(points, def->point_count, def->radius, clockwise, where, corners);
    }
    }
}

typedef struct walk {
    const tp_geometry_def *def;
    placement where;
    hull_visitor *visit;
    void *context;
} walk;

/* The first face is the segment's left side. */
static void visit_segment(const walk *on, vec2 from, vec2 to, sidedness sides) {
    corner corners[2];
    on->visit(on->context, place_points((vec2[]){from, to}, 2, 0, true, on->where, corners), sides);
}

static void visit_segments(const walk *on) {
    const tp_geometry_def *def = on->def;
    bool chain = def->kind == TP_CHAIN;
    for (uint32_t i = 0; i + !(chain && def->loop) < def->point_count; i += chain ? 1 : 2) {
        visit_segment(on, def->points[i], def->points[(i + 1) % def->point_count],
                      chain && def->one_sided ? SOLID_FROM_FIRST_FACE : SOLID_ALL_ROUND);
    }
}

/* Where the run of like cells that begins at this one ends. */
static uint32_t run_end(const tp_geometry_def *def, uint32_t row, uint32_t first) {
    const uint8_t *cells = def->cells + (size_t)row * def->columns;
    uint32_t end = first;
    while (end < def->columns && cells[end] == cells[first]) {
        end++;
    }
    return end;
}

static bool is_solid_run(const tp_geometry_def *def, uint32_t row, uint32_t first, uint32_t end) {
    const uint8_t *cells = def->cells + (size_t)row * def->columns;
    return cells[first] == TP_CELL_SOLID && (first == 0 || cells[first - 1] != TP_CELL_SOLID) &&
           run_end(def, row, first) == end;
}

static vec2 cell_corner(const tp_geometry_def *def, uint32_t row, uint32_t column) {
    return (vec2){(float)column * def->size.x, (float)(def->rows - row) * def->size.y};
}

/* Equal runs of solid cells in consecutive rows become one box, which leaves few seams and few hulls. */
static void visit_run(const walk *on, uint32_t row, uint32_t first, uint32_t end) {
    const tp_geometry_def *def = on->def;
    uint8_t cell = def->cells[(size_t)row * def->columns + first];
    if (cell == TP_CELL_ONE_WAY) {
        visit_segment(on, cell_corner(def, row, first), cell_corner(def, row, end), SOLID_FROM_UP);
    } else if (cell == TP_CELL_SOLID && (row == 0 || !is_solid_run(def, row - 1, first, end))) {
        uint32_t below = row + 1;
        while (below < def->rows && is_solid_run(def, below, first, end)) {
            below++;
        }
        corner corners[4];
        hull box = place_box(cell_corner(def, below, first), cell_corner(def, row, end), 0, on->where, corners);
        on->visit(on->context, box, SOLID_ALL_ROUND);
    }
}

static void visit_tiles(const walk *on) {
    for (uint32_t row = 0; row < on->def->rows; row++) {
        for (uint32_t first = 0, end; first < on->def->columns; first = end) {
            end = run_end(on->def, row, first);
            visit_run(on, row, first, end);
        }
    }
}

void tpi_outline_visit(const tp_geometry_def *def, placement where, hull_visitor *visit, void *context) {
    walk on = {def, where, visit, context};
    if (def->kind == TP_TILES) {
        visit_tiles(&on);
    } else if (is_level_geometry(def->kind)) {
        visit_segments(&on);
    } else {
        corner corners[TP_MAX_POLYGON_POINTS];
        visit(context, tpi_outline_hull(def, where, corners), SOLID_ALL_ROUND);
    }
}

typedef struct survey {
    outline_size size;
    bool rounded, too_large, flattened;
} survey;

static void survey_hull(void *context, hull part, sidedness sides) {
    (void)sides;
    survey *found = context;
    found->size.hulls++;
    found->size.corners += part.count;
    found->rounded |= part.radius > 0;
    for (uint32_t i = 0; i < part.count; i++) {
        vec2 point = part.corners[i].point;
        found->too_large |= !(fabsf(point.x) + fabsf(point.y) + part.radius <= 4 * LARGEST_LENGTH);
        found->flattened |= part.count > 1 && same_vector(point, part.corners[next_corner(part, i)].point);
    }
}

tp_status tpi_outline_measure(const tp_geometry_def *def, placement where, outline_size *size) {
    survey found = {0};
    tpi_outline_visit(def, where, survey_hull, &found);
    vec2 scale = where.scale;
    TP_REQUIRE(!found.rounded || fabsf(scale.x) == fabsf(scale.y),
               "scale must have equal magnitudes on a shape with a radius, got (%g, %g)", scale.x, scale.y);
    TP_REQUIRE(!found.too_large && !found.flattened, "offset (%g, %g) and scale (%g, %g) make the shape too %s",
               where.offset.x, where.offset.y, scale.x, scale.y,
               found.too_large ? "large" : "small for a float to hold its corners apart");
    *size = found.size;
    return TP_OK;
}
