/* broadphase/ owns the search for boxes that overlap. It knows only boxes, and the integers that name them. */
#ifndef TOPPLE_BROADPHASE_BROADPHASE_H
#define TOPPLE_BROADPHASE_BROADPHASE_H

#include "broadphase/beam.h"
#include "broadphase/forest.h"
#include "broadphase/strips.h"

#endif
