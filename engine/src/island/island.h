/* island/ owns the islands of awake bodies: which are solved together and how, and when they sleep.
 *
 * It writes the bodies' slots and sleep times, puts bodies to sleep, and fills the step's `plan`. */
#ifndef TOPPLE_ISLAND_ISLAND_H
#define TOPPLE_ISLAND_ISLAND_H

#include "world/world.h"

tp_status tpi_island_create(step_context *step);

/* Phases. */
tp_status tpi_update_schedule(step_context *step);
tp_status tpi_sleep_islands(step_context *step);

#endif
