/* Which contacts the soft passes would let sink, judged from masses and speeds before any load is felt. */
#ifndef TOPPLE_WORLD_PRESSING_H
#define TOPPLE_WORLD_PRESSING_H

#include "world/step_context.h"

/* In metres. A soft contact that sinks by more than about this is worth a stiffer solve. */
#define VISIBLE_SINK 1.8e-3f
/* The greater of two masses outweighs the lesser only past this ratio. */
#define LEAST_RATIO 3.0f
/* A soft contact's inverse effective mass is about this over the lighter mass, turning included. */
#define TYPICAL_MOBILITY 2.5f

/* Whether a near pair is PAIR_PRESSES. One that is stays so until the reason has fallen to a quarter. */
bool tpi_pair_presses(const step_context *step, uint32_t index);

#endif
