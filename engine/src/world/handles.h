/* Between the caller's handles and the world's rows. */
#ifndef TOPPLE_WORLD_HANDLES_H
#define TOPPLE_WORLD_HANDLES_H

#include "world/stores.h"

static inline tp_geometry geometry_handle(const tp_world *world, uint32_t index) {
    return (tp_geometry){table_handle(&world->geometries.table, index, world->id)};
}
static inline tp_body body_handle(const tp_world *world, uint32_t index) {
    return (tp_body){table_handle(&world->bodies.table, index, world->id)};
}
static inline tp_shape shape_handle(const tp_world *world, uint32_t index) {
    return (tp_shape){table_handle(&world->shapes.table, index, world->id)};
}
static inline tp_joint joint_handle(const tp_world *world, uint32_t index) {
    return (tp_joint){table_handle(&world->joints.table, index, world->id)};
}

/* NONE unless the handle is alive. */
static inline uint32_t find_body(const tp_world *world, tp_body handle) {
    return table_find(&world->bodies.table, handle.bits, world->id);
}
static inline uint32_t find_shape(const tp_world *world, tp_shape handle) {
    return table_find(&world->shapes.table, handle.bits, world->id);
}
static inline uint32_t find_joint(const tp_world *world, tp_joint handle) {
    return table_find(&world->joints.table, handle.bits, world->id);
}

static inline uint32_t find_geometry(const tp_world *world, tp_geometry handle) {
    uint32_t index = table_find(&world->geometries.table, handle.bits, world->id);
    return world->geometries.records[index].named ? index : NONE;
}

/* Fails with TP_ERROR_STALE, and says which way the handle is wrong. */
tp_status tpi_refuse_handle(const tp_world *world, const char *kind, uint64_t bits);
/* For a destroy that found nothing: a null or stale handle is let pass, and one from another world is not. */
tp_status tpi_excuse_handle(const tp_world *world, const char *kind, uint64_t bits);

/* Declares `index` as the row of a live handle, or returns the failure. `kind` is geometry, body, shape or joint. */
#define RESOLVE(kind, index, world, handle)                                                                            \
    uint32_t index = find_##kind(world, handle);                                                                       \
    if ((index) == NONE) {                                                                                             \
        return tpi_refuse_handle(world, #kind, (handle).bits);                                                         \
    }

#endif
