/* Rays, casts, overlaps and sweeps. They see every edit at once, and change nothing. Points, lengths and motions
 * are in m, in the world. A call that lists hits or shapes can give MEMORY once it finds more than 256 convex pieces.
 */
#ifndef TOPPLE_QUERY_H
#define TOPPLE_QUERY_H

#include "events.h"
#include "geometry.h"

TP_BEGIN_C

/* Wherever a filter is null, the default is used. */
typedef struct tp_query_filter {
    uint64_t mask;   /* all; the layers to look at */
    uint64_t layer;  /* 0; unless 0, a shape's mask and the layer matrix must accept it too */
    tp_body ignore;  /* a body to pass over; a destroyed one is no error */
    bool sensors;    /* look at sensors too */
    bool hit_inside; /* a ray that starts inside a shape hits it, at distance 0 and facing back along the ray */
    uint8_t reserved[22];
} tp_query_filter;

TP_API tp_query_filter tp_query_filter_default(void);

typedef struct tp_ray {
    tp_vec2 origin;
    tp_vec2 direction; /* of any length but 0 */
    float length;      /* may be infinite */
} tp_ray;

/* A miss has `hit` false and nothing else set. */
typedef struct tp_hit {
    tp_party target;
    tp_vec2 point;
    tp_vec2 normal; /* unit length, out of the target */
    float distance; /* m travelled */
    float fraction; /* of the whole ray or motion; 0 along an infinite ray */
    bool hit;
    uint8_t reserved[3];
    /* Which part of the target: a grid's cell, as row * columns + column; the edge of a chain or edges, from 0; the
     * piece of an outline, as tp_geometry_cut numbers them; otherwise 0. */
    uint32_t part;
} tp_hit;

/* The nearest hit. INVALID: a direction of zero, or a negative length. */
TP_API tp_status tp_world_cast_ray(const tp_world *world, const tp_ray *ray, const tp_query_filter *filter,
                                   tp_hit *out);
/* The nearest hit of each of `count` rays. INVALID: any ray that tp_world_cast_ray refuses. */
TP_API tp_status tp_world_cast_rays(const tp_world *world, const tp_ray *rays, uint32_t count,
                                    const tp_query_filter *filter, tp_hit *out);
/* Where it hits one shape, which may be a sensor. INVALID: a ray that tp_world_cast_ray refuses. */
TP_API tp_status tp_shape_cast_ray(const tp_world *world, tp_shape shape, const tp_ray *ray, tp_hit *out);
/* The first hit on every shape, nearest first. INVALID: a ray that tp_world_cast_ray refuses. */
TP_API tp_status tp_world_cast_ray_all(const tp_world *world, const tp_ray *ray, const tp_query_filter *filter,
                                       tp_hit *hits, uint32_t capacity, uint32_t *count);

/* Where a convex geometry first touches a shape. One that it touches at the start is hit only if it is in the way.
 * INVALID: level geometry, an outline, or what tp_geometry_validate refuses; a rotation that is not of unit length. */
TP_API tp_status tp_world_cast_shape(const tp_world *world, const tp_geometry_def *geometry, tp_pose start,
                                     tp_vec2 motion, const tp_query_filter *filter, tp_hit *out);

/* The first touch on every shape, nearest first. INVALID: what tp_world_cast_shape refuses. */
TP_API tp_status tp_world_cast_shape_all(const tp_world *world, const tp_geometry_def *geometry, tp_pose start,
                                         tp_vec2 motion, const tp_query_filter *filter, tp_hit *hits, uint32_t capacity,
                                         uint32_t *count);

/* The nearest point on any shape within `reach`, which may be infinite. From inside a shape the `distance` is negative,
 * and the point is on the convex piece that holds it. INVALID: a negative `reach`. */
TP_API tp_status tp_world_find_nearest(const tp_world *world, tp_vec2 point, float reach, const tp_query_filter *filter,
                                       tp_hit *out);
/* The same for one shape, at any distance, and even on a disabled body. */
TP_API tp_status tp_shape_find_nearest(const tp_world *world, tp_shape shape, tp_vec2 point, tp_hit *out);

/* The shapes that have a convex piece whose bounds meet the box, as for culling. It tests no outlines, so it is
 * cheaper than tp_world_overlap_box and lists more, in the same order. INVALID: a `min` above its `max`. */
TP_API tp_status tp_world_overlap_bounds(const tp_world *world, tp_bounds box, const tp_query_filter *filter,
                                         tp_party *found, uint32_t capacity, uint32_t *count);

/* Overlaps are exact, and sharing only an edge is not overlapping. Results are ordered by body handle, then shape. */
TP_API tp_status tp_world_overlap_point(const tp_world *world, tp_vec2 point, const tp_query_filter *filter,
                                        tp_party *found, uint32_t capacity, uint32_t *count);
/* INVALID: a `min` above its `max`. */
TP_API tp_status tp_world_overlap_box(const tp_world *world, tp_bounds box, const tp_query_filter *filter,
                                      tp_party *found, uint32_t capacity, uint32_t *count);
/* INVALID: a geometry or a pose that tp_world_cast_shape refuses. */
TP_API tp_status tp_world_overlap_shape(const tp_world *world, const tp_geometry_def *geometry, tp_pose pose,
                                        const tp_query_filter *filter, tp_party *found, uint32_t capacity,
                                        uint32_t *count);

typedef struct tp_separation {
    float distance;           /* m; negative in an overlap, which moving b that far along the normal would end */
    tp_vec2 normal;           /* unit length, from a to b */
    tp_vec2 point_a, point_b; /* the nearest on each, or the deepest; where two faces meet, in the middle */
    uint8_t reserved[20];
} tp_separation;

/* How two convex geometries lie. Needs no world. INVALID: a geometry or a pose that tp_world_cast_shape refuses. */
TP_API tp_status tp_geometry_get_separation(const tp_geometry_def *a, tp_pose pose_a, const tp_geometry_def *b,
                                            tp_pose pose_b, tp_separation *out);

typedef struct tp_sweep_def {
    tp_vec2 motion;
    tp_pose start; /* with `use_start`, in place of the body's own pose */
    float skin;    /* m; -1; a negative skin means the world's */
    bool use_start;
    uint8_t reserved[19];
} tp_sweep_def;

TP_API tp_sweep_def tp_sweep_def_default(void);

/* How far a body's solid shapes could move, less the skin. A blocker is solid, passes both shapes' filters, the
 * query filter and the one-way rule, and opposes the motion. A hit at distance 0 still has the true normal. INVALID:
 * a body with solid level geometry; a `start` whose rotation is not of unit length. */
TP_API tp_status tp_body_sweep(const tp_world *world, tp_body body, const tp_sweep_def *sweep,
                               const tp_query_filter *filter, tp_hit *out);

TP_END_C

#endif
