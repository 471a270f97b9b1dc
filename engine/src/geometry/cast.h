/* Exact answers for points, lines, and hulls that move without turning. All but the contact point work in one hull's
 * own frame: a second hull is folded into the first, which leaves a point. */
#ifndef TOPPLE_GEOMETRY_CAST_H
#define TOPPLE_GEOMETRY_CAST_H

#include "geometry/manifold.h"

#include <topple/geometry.h>

typedef struct clearance {
    float gap;   /* negative inside */
    vec2 normal; /* the shortest way out, or away */
} clearance;

clearance tpi_hull_clearance(hull of, vec2 point);

/* Where a whole line enters a hull, which may be behind its origin. */
typedef struct crossing {
    float distance;
    vec2 normal;
    float from_corner; /* how far to the side of the nearest sharp corner */
} crossing;

/* `direction` has unit length. A line that only touches the hull enters it, so none slips between two that meet. */
bool tpi_hull_cross(hull of, vec2 origin, vec2 direction, crossing *out);

/* How far the hull reaches along a unit direction. */
float tpi_hull_extent(hull of, vec2 direction);

/* The visitor touches the obstacle exactly when `origin` touches `hull`. Both are in the obstacle's frame. */
typedef struct folded_pair {
    hull hull;
    vec2 origin;
    corner corners[2 * TP_MAX_POLYGON_POINTS];
} folded_pair;

void tpi_fold_pair(posed_hull obstacle, posed_hull visitor, folded_pair *out);

/* In the frame of the poses. The normal points out of the obstacle. */
clearance tpi_clearance_between(posed_hull obstacle, posed_hull visitor);
/* On the obstacle's surface, and in the middle of the part that touches where two faces do. */
vec2 tpi_touching_point(posed_hull obstacle, posed_hull visitor, float tolerance);

#endif
