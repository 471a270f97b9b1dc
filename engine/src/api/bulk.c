#include "api/api.h"
tp_status tp_bulk_set_order(tp_world *world, const tp_body *bodies, uint32_t count) {
    ENTER_RECORDED(tp_bulk_set_order, world, bodies, count);
    return tpi_bulk_set_order(world, bodies, count);
}

tp_status tp_bulk_skip_destroyed(tp_world *world, bool skip) {
    ENTER_RECORDED(tp_bulk_skip_destroyed, world, skip);
    world->order.skips_lost = skip;
    return TP_OK;
}

tp_status tp_bulk_read_poses(const tp_world *world, float *rows, size_t length) {
    ENTER(world);
    return tpi_bulk_read_poses(world, rows, length);
}

tp_status tp_bulk_read_blended_poses(const tp_world *world, float blend, float *rows, size_t length) {
    ENTER(world);
    return tpi_bulk_read_blended_poses(world, blend, rows, length);
}

tp_status tp_bulk_read_velocities(const tp_world *world, float *rows, size_t length) {
    ENTER(world);
    return tpi_bulk_read_velocities(world, rows, length);
}

tp_status tp_bulk_read_moved(const tp_world *world, uint32_t *places, float *rows, uint32_t capacity, uint32_t *count) {
    ENTER(world);
    return tpi_bulk_read_moved(world, places, rows, capacity, count);
}

tp_status tp_bulk_read_joints(const tp_world *world, const tp_joint *joints, uint32_t count, float *rows,
                              size_t length) {
    ENTER(world);
    return tpi_bulk_read_joints(world, joints, count, rows, length);
}

tp_status tp_bulk_set_motors(tp_world *world, const tp_joint *joints, uint32_t count, const float *rows,
                             size_t length) {
    ENTER_RECORDED(tp_bulk_set_motors, world, joints, count, rows, length);
    return tpi_bulk_set_motors(world, joints, count, rows, length);
}

tp_status tp_world_find_bodies(const tp_world *world, const uint64_t *tags, uint32_t count, tp_body *out) {
    ENTER(world);
    return tpi_world_find_tags(world, TAGGED_BODIES, tags, count, out);
}

tp_status tp_world_find_shapes(const tp_world *world, const uint64_t *tags, uint32_t count, tp_shape *out) {
    ENTER(world);
    return tpi_world_find_tags(world, TAGGED_SHAPES, tags, count, out);
}

tp_status tp_world_find_joints(const tp_world *world, const uint64_t *tags, uint32_t count, tp_joint *out) {
    ENTER(world);
    return tpi_world_find_tags(world, TAGGED_JOINTS, tags, count, out);
}
