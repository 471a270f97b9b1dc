#include "api/api.h"

tp_query_filter tp_query_filter_default(void) {
    return (tp_query_filter){.mask = UINT64_MAX};
}

tp_sweep_def tp_sweep_def_default(void) {
    return (tp_sweep_def){.start.rotation = NO_ROTATION, .skin = -1};
}

tp_status tp_world_cast_ray(const tp_world *world, const tp_ray *ray, const tp_query_filter *filter, tp_hit *out) {
    ENTER(world);
    REQUIRE_GIVEN(ray);
    REQUIRE_GIVEN(out);
    return tpi_world_cast_rays(world, ray, 1, filter, out);
}

tp_status tp_world_cast_rays(const tp_world *world, const tp_ray *rays, uint32_t count, const tp_query_filter *filter,
                             tp_hit *out) {
    ENTER(world);
    if (count > 0) {
        REQUIRE_GIVEN(rays);
        REQUIRE_GIVEN(out);
    }
    return tpi_world_cast_rays(world, rays, count, filter, out);
}

tp_status tp_shape_cast_ray(const tp_world *world, tp_shape shape, const tp_ray *ray, tp_hit *out) {
    ENTER(world);
    REQUIRE_GIVEN(ray);
    REQUIRE_GIVEN(out);
    RESOLVE(shape, index, world, shape)
    return tpi_shape_cast_ray(world, index, ray, out);
}

tp_status tp_world_cast_ray_all(const tp_world *world, const tp_ray *ray, const tp_query_filter *filter, tp_hit *hits,
                                uint32_t capacity, uint32_t *count) {
    ENTER_LISTING(world, hits, capacity, count);
    REQUIRE_GIVEN(ray);
    return tpi_world_cast_ray_all(world, ray, filter, hits, capacity, count);
}

tp_status tp_world_cast_shape(const tp_world *world, const tp_geometry_def *geometry, tp_pose start, tp_vec2 motion,
                              const tp_query_filter *filter, tp_hit *out) {
    ENTER(world);
    REQUIRE_GIVEN(out);
    return tpi_world_cast_shape(world, geometry, start, motion, filter, out);
}

tp_status tp_world_cast_shape_all(const tp_world *world, const tp_geometry_def *geometry, tp_pose start, tp_vec2 motion,
                                  const tp_query_filter *filter, tp_hit *hits, uint32_t capacity, uint32_t *count) {
    ENTER_LISTING(world, hits, capacity, count);
    return tpi_world_cast_shape_all(world, geometry, start, motion, filter, hits, capacity, count);
}

tp_status tp_world_find_nearest(const tp_world *world, tp_vec2 point, float reach, const tp_query_filter *filter,
                                tp_hit *out) {
    ENTER(world);
    REQUIRE_GIVEN(out);
    return tpi_world_find_nearest(world, point, reach, filter, out);
}

tp_status tp_shape_find_nearest(const tp_world *world, tp_shape shape, tp_vec2 point, tp_hit *out) {
    TP_TRY(tpi_check_length("point", point));
    READ(shape, world, shape, out, tpi_nearest_on_shape(world, index, point));
}

tp_status tp_world_overlap_bounds(const tp_world *world, tp_bounds box, const tp_query_filter *filter, tp_party *found,
                                  uint32_t capacity, uint32_t *count) {
    ENTER_LISTING(world, found, capacity, count);
    return tpi_world_overlap_bounds(world, box, filter, (party_buffer){found, capacity, count});
}

tp_status tp_world_overlap_point(const tp_world *world, tp_vec2 point, const tp_query_filter *filter, tp_party *found,
                                 uint32_t capacity, uint32_t *count) {
    ENTER_LISTING(world, found, capacity, count);
    return tpi_world_overlap_point(world, point, filter, (party_buffer){found, capacity, count});
}

tp_status tp_world_overlap_box(const tp_world *world, tp_bounds box, const tp_query_filter *filter, tp_party *found,
                               uint32_t capacity, uint32_t *count) {
    ENTER_LISTING(world, found, capacity, count);
    return tpi_world_overlap_box(world, box, filter, (party_buffer){found, capacity, count});
}

tp_status tp_world_overlap_shape(const tp_world *world, const tp_geometry_def *geometry, tp_pose pose,
                                 const tp_query_filter *filter, tp_party *found, uint32_t capacity, uint32_t *count) {
    ENTER_LISTING(world, found, capacity, count);
    return tpi_world_overlap_shape(world, geometry, pose, filter, (party_buffer){found, capacity, count});
}

tp_status tp_geometry_get_separation(const tp_geometry_def *a, tp_pose pose_a, const tp_geometry_def *b, tp_pose pose_b,
                                     tp_separation *out) {
    ENTER(out);
    return tpi_geometry_separation(a, pose_a, b, pose_b, out);
}

tp_status tp_body_sweep(const tp_world *world, tp_body body, const tp_sweep_def *sweep, const tp_query_filter *filter,
                        tp_hit *out) {
    ENTER(world);
    REQUIRE_GIVEN(out);
    return tpi_body_sweep(world, body, sweep, filter, out);
}
