/* event/ owns what a step reports. It writes the world's events and the pairs' flags of what has been reported, and it
 * removes the joints that break. */
#ifndef TOPPLE_EVENT_EVENT_H
#define TOPPLE_EVENT_EVENT_H

#include "world/world.h"

tp_status tpi_event_create(step_context *step);

/* Phases. */
tp_status tpi_break_joints(step_context *step);
tp_status tpi_report_moves(step_context *step);
tp_status tpi_report_pairs(step_context *step);

#endif
