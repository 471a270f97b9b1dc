/* Searches along a line, near boxes first, so that each hit cuts the rest of the search short. */
#ifndef TOPPLE_BROADPHASE_BEAM_H
#define TOPPLE_BROADPHASE_BEAM_H

#include "broadphase/forest.h"

/* A box that travels. */
typedef struct beam {
    vec2 front, back; /* the corners of the box that lead and that trail */
    vec2 slowness;    /* the inverse of the direction */
    float reach;      /* a visitor may lower it */
} beam;

/* `direction` has unit length, and `reach` may be infinite. */
beam tpi_beam_from(tp_bounds start, vec2 direction, float reach);

typedef void beam_visitor(void *context, uint32_t item);

/* Visits every item whose box the beam meets within its reach, and perhaps a few more. */
void tpi_forest_cast(const forest *woods, const tp_bounds *boxes, const beam *along, beam_visitor *visit,
                     void *context);

#endif
