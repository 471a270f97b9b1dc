/* Every convex shape is a hull: a few corners, grown by a radius. */
#ifndef TOPPLE_GEOMETRY_HULL_H
#define TOPPLE_GEOMETRY_HULL_H

#include "base/base.h"

/* `normal` is the outward unit normal of the face from this corner to the next. */
typedef struct corner {
    vec2 point, normal;
} corner;

/* One corner is a circle, and has no face. Two are a capsule or a segment. More run counter-clockwise. */
typedef struct hull {
    const corner *corners;
    uint32_t count;
    float radius;
} hull;

/* Fills in the normals of corners whose points are set. */
hull tpi_hull_from_points(corner *corners, uint32_t count, float radius);
hull tpi_point_hull(void);

static inline uint32_t next_corner(hull of, uint32_t i) {
    return i + 1 < of.count ? i + 1 : 0;
}

/* It turns by less than that of any regular polygon that a shape can be. */
static inline bool is_flat_corner(hull of, uint32_t i) {
    const float flattest = 0.998f; /* the cosine of 3.6 degrees */
    return of.count > 3 && dot(of.corners[i].normal, of.corners[i > 0 ? i - 1 : of.count - 1].normal) > flattest;
}

static inline tp_bounds hull_bounds(hull of, tp_pose pose) {
    tp_bounds bounds = NO_BOUNDS;
    for (uint32_t i = 0; i < of.count; i++) {
        vec2 point = rotate(pose.rotation, of.corners[i].point);
        bounds = bounds_union(bounds, (tp_bounds){point, point});
    }
    bounds = bounds_grown(bounds, of.radius);
    return (tp_bounds){add(bounds.min, pose.position), add(bounds.max, pose.position)};
}

/* How far the outline moves when it turns one radian about `center`. The radius plays no part in that. */
float tpi_hull_max_extent(hull of, vec2 center);
/* The mean of its corners, which is inside it. */
vec2 tpi_hull_middle(hull of);
/* Half of its least width. */
float tpi_hull_min_extent(hull of);
/* The face whose normal is closest to `direction`. */
uint32_t tpi_hull_face_towards(hull of, vec2 direction);

typedef struct mass_data {
    float mass;
    vec2 center;
    float inertia; /* about `center` */
} mass_data;

/* Exact, rounding included. */
mass_data tpi_hull_mass(hull of, float density);
mass_data tpi_add_masses(mass_data a, mass_data b);

#endif
