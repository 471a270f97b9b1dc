/* character/ owns how characters ride what they stand on. It writes their targets and poses. */
#ifndef TOPPLE_CHARACTER_CHARACTER_H
#define TOPPLE_CHARACTER_CHARACTER_H

#include "world/world.h"

/* Phases. */
tp_status tpi_plan_rides(step_context *step);
tp_status tpi_finish_rides(step_context *step);

#endif
