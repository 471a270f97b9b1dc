/* The exact area and centroid of what two hulls share. */
#ifndef TOPPLE_GEOMETRY_INTERSECTION_H
#define TOPPLE_GEOMETRY_INTERSECTION_H

#include "geometry/manifold.h"

typedef struct patch {
    float area;
    vec2 moment; /* the area times its centroid */
} patch;

/* In the hull's own frame. */
patch tpi_hull_patch(hull of);

/* The part of `visitor`, at `pose`, that is within `region`, moved by `shift`. A visitor near the origin
 * loses no precision to a large region. */
patch tpi_hull_intersection(hull visitor, tp_pose pose, hull region, vec2 shift);

#endif
