// Bodies that have fallen out of the world, and cost a step's work for ever.
#ifndef TOPPLE_TIMING_FALLEN_H
#define TOPPLE_TIMING_FALLEN_H

#include "backend/backend.h"

// The level is the box round all that is solid and not dynamic, and all that sleeps, touches it or is jointed to it.
// A dynamic body has fallen when its whole island is past a side of that box and moving on, and gravity will not bring
// it back. A world with no level has none, and nor has an engine without debug geometry.
void visit_fallen_bodies(backend_world *world, void (*visit)(body_index body, void *context), void *context);

#endif
