/* Cuts a TP_OUTLINE into convex parts. They use its own points alone, and two that meet share a whole face. */
#ifndef TOPPLE_GEOMETRY_DECOMPOSE_H
#define TOPPLE_GEOMETRY_DECOMPOSE_H

#include "base/base.h"

enum { MOST_PART_CORNERS = 8 };

typedef struct convex_part {
    uint16_t points[MOST_PART_CORNERS]; /* indices into the def's, counter-clockwise */
    uint8_t count;
    uint8_t inner_faces; /* bit i: another part lies against the face from corner i to the next */
} convex_part;

typedef ARRAY(convex_part) part_array;

/* `def` has passed tpi_outline_check. This refuses what that cannot see: crossings, and rings with no area. */
tp_status tpi_decompose(memory *from, const tp_geometry_def *def, part_array *out);

#endif
