/* event/ owns what a step reports. It writes the world's events and the pairs' flags of what has been reported, and it
 * removes the joints and shapes that break. */
#ifndef TOPPLE_EVENT_EVENT_H
#define TOPPLE_EVENT_EVENT_H

#include "world/world.h"

tp_status tpi_event_create(step_context *step);

/* Reports that a blow from one piece has broken the shape of another, and destroys that shape unless it has gone
 * already. The normal is from `by` to `broken`. Only the lead thread may call it, and before the step's last
 * tpi_apply_edits. */
tp_status tpi_break_shape(tp_world *world, uint32_t broken, uint32_t by, vec2 point, vec2 normal, float impulse);

/* Phases. */
tp_status tpi_break_joints(step_context *step);
tp_status tpi_report_moves(step_context *step);
tp_status tpi_report_pairs(step_context *step);

#endif
