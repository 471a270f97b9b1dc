/* query/ owns everything that looks at a world without changing it: read-backs, rays, casts and overlaps. It writes no
 * column, though it has world/ bring its indexes and masses up to date. Each call that returns a status checks its
 * arguments, and does what the public call does. */
#ifndef TOPPLE_QUERY_QUERY_H
#define TOPPLE_QUERY_QUERY_H

#include "query/bulk.h"
#include "query/mover.h"
#include "query/read.h"
#include "query/tags.h"

/* ray.c */
/* For a ray that was checked, over prepared indexes. */
tp_hit tpi_nearest_along_ray(const tp_world *world, const tp_ray *ray, const query_filter *filter);
tp_status tpi_shape_cast_ray(const tp_world *world, uint32_t shape_index, const tp_ray *ray, tp_hit *out);
tp_status tpi_world_cast_rays(const tp_world *world, const tp_ray *rays, uint32_t count, const tp_query_filter *filter,
                              tp_hit *out);
tp_status tpi_world_cast_ray_all(const tp_world *world, const tp_ray *ray, const tp_query_filter *filter, tp_hit *hits,
                                 uint32_t capacity, uint32_t *count);

/* overlap.c */
typedef struct party_buffer {
    tp_party *items;
    uint32_t capacity, *count;
} party_buffer;

tp_status tpi_world_overlap_point(const tp_world *world, vec2 point, const tp_query_filter *filter, party_buffer found);
tp_status tpi_world_overlap_box(const tp_world *world, tp_bounds box, const tp_query_filter *filter,
                                party_buffer found);
tp_status tpi_world_overlap_shape(const tp_world *world, const tp_geometry_def *geometry, tp_pose pose,
                                  const tp_query_filter *filter, party_buffer found);
tp_status tpi_world_overlap_bounds(const tp_world *world, tp_bounds box, const tp_query_filter *filter,
                                   party_buffer found);

/* geometries.c */
tp_status tpi_geometry_mass(const tp_geometry_def *def, float density, tp_mass *out);
tp_status tpi_geometry_separation(const tp_geometry_def *a, tp_pose pose_a, const tp_geometry_def *b, tp_pose pose_b,
                                  tp_separation *out);

/* nearest.c */
/* A miss only for a shape with no pieces. */
tp_hit tpi_nearest_on_shape(const tp_world *world, uint32_t shape_index, vec2 point);
tp_status tpi_world_find_nearest(const tp_world *world, vec2 point, float reach, const tp_query_filter *filter,
                                 tp_hit *out);

/* sweep.c */
tp_status tpi_world_cast_shape_all(const tp_world *world, const tp_geometry_def *geometry, tp_pose start, vec2 shift,
                                   const tp_query_filter *filter, tp_hit *hits, uint32_t capacity, uint32_t *count);
tp_status tpi_world_cast_shape(const tp_world *world, const tp_geometry_def *geometry, tp_pose start, vec2 shift,
                               const tp_query_filter *filter, tp_hit *out);
tp_status tpi_body_sweep(const tp_world *world, tp_body handle, const tp_sweep_def *sweep,
                         const tp_query_filter *filter, tp_hit *out);

#endif
