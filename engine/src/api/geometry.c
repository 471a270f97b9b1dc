#include "api/api.h"

tp_geometry_def tp_circle(float radius) {
    return (tp_geometry_def){.kind = TP_CIRCLE, .radius = radius};
}
tp_geometry_def tp_box(float width, float height) {
    return (tp_geometry_def){.kind = TP_BOX, .size = {width, height}};
}
tp_geometry_def tp_capsule(float width, float height) {
    return (tp_geometry_def){.kind = TP_CAPSULE, .size = {width, height}};
}

static tp_geometry_def through_points(tp_geometry_kind kind, const tp_vec2 *points, uint32_t count) {
    return (tp_geometry_def){.kind = kind, .points = points, .point_count = count};
}

tp_geometry_def tp_segment(const tp_vec2 points[2]) {
    return through_points(TP_SEGMENT, points, 2);
}
tp_geometry_def tp_polygon(const tp_vec2 *points, uint32_t count) {
    return through_points(TP_POLYGON, points, count);
}
tp_geometry_def tp_chain(const tp_vec2 *points, uint32_t count) {
    return through_points(TP_CHAIN, points, count);
}
tp_geometry_def tp_edges(const tp_vec2 *points, uint32_t count) {
    return through_points(TP_EDGES, points, count);
}
tp_geometry_def tp_hull(const tp_vec2 *points, uint32_t count) {
    return through_points(TP_HULL, points, count);
}
tp_geometry_def tp_outline(const tp_vec2 *points, uint32_t count) {
    return through_points(TP_OUTLINE, points, count);
}

tp_geometry_def tp_tiles(const uint8_t *cells, uint32_t columns, uint32_t rows, float cell_size) {
    return (tp_geometry_def){
        .kind = TP_TILES, .size = {cell_size, cell_size}, .cells = cells, .columns = columns, .rows = rows};
}

tp_status tp_geometry_validate(const tp_geometry_def *def) {
    USE_STANDARD_FLOAT_MODE();
    return tpi_geometry_cut(def, NULL, NULL);
}

tp_status tp_geometry_cut(const tp_geometry_def *def, void (*visit)(void *context, const tp_piece *piece),
                          void *context) {
    REQUIRE_GIVEN(visit);
    USE_STANDARD_FLOAT_MODE();
    return tpi_geometry_cut(def, visit, context);
}

tp_status tp_geometry_get_mass(const tp_geometry_def *def, float density, tp_mass *out) {
    ENTER(out);
    return tpi_geometry_mass(def, density, out);
}

tp_status tp_geometry_create(tp_world *world, const tp_geometry_def *def, tp_geometry *out) {
    ENTER_RECORDED(tp_geometry_create, world, def, out);
    return tpi_geometry_create(world, def, out);
}

tp_status tp_geometry_destroy(tp_world *world, tp_geometry geometry) {
    ENTER_RECORDED(tp_geometry_destroy, world, geometry);
    return tpi_geometry_destroy(world, geometry);
}

bool tp_geometry_is_alive(const tp_world *world, tp_geometry geometry) {
    return world != NULL && find_geometry(world, geometry) != NONE;
}

tp_status tp_geometry_get_def(const tp_world *world, tp_geometry geometry, tp_geometry_def *out) {
    READ(geometry, world, geometry, out, tpi_geometry_def_of(world, index));
}
