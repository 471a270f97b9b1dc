/* How two hulls meet, one pair at a time. The step's own pairs run the same formulas in lanes. */
#ifndef TOPPLE_GEOMETRY_MANIFOLD_H
#define TOPPLE_GEOMETRY_MANIFOLD_H

#include "geometry/hull.h"

#define SAME_NORMAL 0.99999f /* the cosine of a quarter of a degree */

typedef struct posed_hull {
    hull hull;
    tp_pose pose;
} posed_hull;

static inline vec2 face_normal_towards(posed_hull of, vec2 direction) {
    uint32_t face = tpi_hull_face_towards(of.hull, unrotate(of.pose.rotation, direction));
    return rotate(of.pose.rotation, of.hull.corners[face].normal);
}

/* In the frame of the poses. Gaps are negative where the hulls overlap. */
typedef struct manifold {
    vec2 normal;      /* from a to b */
    vec2 points[2];   /* midway between the two surfaces */
    float gaps[2];    /* with one point, the second repeats the first, and its gap is FAR */
    float separation; /* the signed distance, to within the tolerance and never above it */
    bool on_faces;    /* the normal is that of a face, and the two faces are side by side */
} manifold;

static inline uint32_t manifold_count(const manifold *met) {
    return met->gaps[1] < FAR / 2 ? 2 : 1;
}
static inline uint32_t deeper_point(const manifold *met) {
    return met->gaps[1] < met->gaps[0];
}

/* `tolerance`, which is above 0, is the length below which two answers are equally good. */
manifold tpi_collide(posed_hull a, posed_hull b, float tolerance);
/* With a given normal, whether or not that is the shortest way apart. */
manifold tpi_collide_along(posed_hull a, posed_hull b, vec2 normal, float tolerance);
/* The same manifold with a and b exchanged. */
manifold tpi_manifold_flipped(manifold met);

#endif
