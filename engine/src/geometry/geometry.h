/* geometry/ owns pure functions of shapes: mass, manifolds, casts and times of impact. It knows nothing of the world.
 */
#ifndef TOPPLE_GEOMETRY_GEOMETRY_H
#define TOPPLE_GEOMETRY_GEOMETRY_H

#include "geometry/arrays.h"
#include "geometry/cast.h"
#include "geometry/grid.h"
#include "geometry/intersection.h"
#include "geometry/manifold.h"
#include "geometry/manifold_lanes.h"
#include "geometry/outline.h"
#include "geometry/sweep.h"

#endif
