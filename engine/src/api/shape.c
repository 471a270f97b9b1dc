#include "api/api.h"

tp_shape_def tp_shape_def_default(void) {
    return tpi_default_shape_def();
}

tp_status tp_shape_create(tp_world *world, tp_body body, const tp_shape_def *def, tp_shape *out) {
    ENTER_RECORDED(tp_shape_create, world, body, def, out);
    return tpi_shape_create(world, body, def, out);
}

tp_status tp_shape_destroy(tp_world *world, tp_shape shape) {
    ENTER_RECORDED(tp_shape_destroy, world, shape);
    return tpi_shape_destroy(world, shape);
}

bool tp_shape_is_alive(const tp_world *world, tp_shape shape) {
    return world != NULL && find_shape(world, shape) != NONE;
}

tp_status tp_shape_get_body(const tp_world *world, tp_shape shape, tp_body *out) {
    READ(shape, world, shape, out, body_handle(world, world->shapes.records[index].body));
}

tp_status tp_shape_get_def(const tp_world *world, tp_shape shape, tp_shape_def *out) {
    READ(shape, world, shape, out, tpi_shape_def_of(world, index));
}

tp_status tp_shape_get_geometry(const tp_world *world, tp_shape shape, tp_geometry_def *out) {
    READ(shape, world, shape, out, tpi_geometry_def_of(world, world->shapes.records[index].geometry));
}

tp_status tp_shape_get_area(const tp_world *world, tp_shape shape, float *out) {
    READ(shape, world, shape, out, tpi_shape_patch(world, index).area);
}

tp_status tp_shape_get_bounds(const tp_world *world, tp_shape shape, tp_bounds *out) {
    READ(shape, world, shape, out, tpi_shape_bounds(world, index));
}

tp_status tp_shape_replace(tp_world *world, tp_shape shape, const tp_shape_def *def, tp_edit_flags flags) {
    ENTER_RECORDED(tp_shape_replace, world, shape, def, flags);
    return tpi_shape_replace(world, shape, def, flags);
}

tp_status tp_shape_set_geometry(tp_world *world, tp_shape shape, tp_geometry geometry, tp_edit_flags flags) {
    ENTER_RECORDED(tp_shape_set_geometry, world, shape, geometry, flags);
    return tpi_shape_set_geometry(world, shape, geometry, flags);
}

tp_status tp_shape_set_filter(tp_world *world, tp_shape shape, const tp_filter *filter, tp_edit_flags flags) {
    ENTER_RECORDED(tp_shape_set_filter, world, shape, filter, flags);
    return tpi_shape_set_filter(world, shape, filter, flags);
}

tp_status tp_shape_set_material(tp_world *world, tp_shape shape, const tp_material *material) {
    ENTER_RECORDED(tp_shape_set_material, world, shape, material);
    return tpi_shape_set_material(world, shape, material);
}

tp_status tp_shape_set_field(tp_world *world, tp_shape sensor, const tp_field *def, tp_edit_flags flags) {
    ENTER_RECORDED(tp_shape_set_field, world, sensor, def, flags);
    return tpi_shape_set_field(world, sensor, def, flags);
}

tp_status tp_shape_set_cells(tp_world *world, tp_shape shape, const tp_cell_edit *edits, uint32_t count,
                             tp_edit_flags flags) {
    ENTER_RECORDED(tp_shape_set_cells, world, shape, edits, count, flags);
    return tpi_shape_set_cells(world, shape, edits, count, flags);
}

tp_status tp_body_list_shapes(const tp_world *world, tp_body body, tp_shape *shapes, uint32_t capacity,
                              uint32_t *count) {
    ENTER_LISTING(world, shapes, capacity, count);
    RESOLVE(body, index, world, body)
    FOR_EACH_SHAPE (each, world, index) {
        LIST_ITEM(shapes, capacity, count, shape_handle(world, each));
    }
    return TP_OK;
}

tp_status tp_body_set_one_way(tp_world *world, tp_body body, bool one_way, tp_vec2 normal) {
    ENTER_RECORDED(tp_body_set_one_way, world, body, one_way, normal);
    return tpi_body_set_one_way(world, body, one_way, normal);
}
