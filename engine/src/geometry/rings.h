/* The boundary and the holes of a TP_OUTLINE, as a triangulation whose faces know whether they are inside. */
#ifndef TOPPLE_GEOMETRY_RINGS_H
#define TOPPLE_GEOMETRY_RINGS_H

#include "geometry/triangulation.h"

/* Every half-edge is left `marked`, with `inside` set, and each vertex's label is the index of its point. The caller
 * ends the mesh, after a failure too. */
tp_status tpi_triangulate_rings(memory *from, const tp_geometry_def *def, mesh *out);

#endif
