/* collide/ owns collision detection: boxes, pairs, manifolds, and the rules of surfaces that modify a contact.
 *
 * It writes the bodies' forecasts, bounds margins and extents, the pieces' boxes, and the pairs with their contacts and
 * colours. It wakes the sleepers that are about to be touched. */
#ifndef TOPPLE_COLLIDE_COLLIDE_H
#define TOPPLE_COLLIDE_COLLIDE_H

#include "collide/level.h"
#include "collide/surface.h"

tp_status tpi_collide_create(step_context *step);

/* Phases. */
tp_status tpi_apply_edits(step_context *step);
tp_status tpi_forecast_bounds(step_context *step);
tp_status tpi_update_pairs(step_context *step);
tp_status tpi_update_contacts(step_context *step);
tp_status tpi_follow_contacts(step_context *step);
tp_status tpi_tidy_pairs(step_context *step);

/* Each marks, among some live pairs, those that are solved or that have something to report. */
void tpi_mark_solved_pairs(const tp_world *world, mark_array *marks, task part);
void tpi_mark_pairs_with_events(const tp_world *world, mark_array *marks, task part);

/* The share of its forecast that its boxes cover. */
float tpi_covered_share(const tp_world *world, uint32_t body);

/* The strips that the broad phase last swept. */
const strips *tpi_last_strips(const step_context *step);

#endif
