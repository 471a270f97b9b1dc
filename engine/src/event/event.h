/* event/ owns what a step reports. It writes the world's events and the pairs' flags of what has been reported, and it
 * removes the joints and shapes that break. Those may give some of a blow back to the bodies' velocities. */
#ifndef TOPPLE_EVENT_EVENT_H
#define TOPPLE_EVENT_EVENT_H

#include "world/world.h"

tp_status tpi_event_create(step_context *step);

static inline bool was_struck(uint32_t flags) {
    return (flags & (PAIR_STRUCK | PAIR_MET)) == (PAIR_STRUCK | PAIR_MET);
}

/* Whether a pair's contact holds the impulse of this slice: it was solved, or a sweep has struck it. */
static inline bool has_fresh_impulse(uint32_t flags) {
    return (flags & PAIR_SOLVED) || was_struck(flags);
}

/* Phases. */
tp_status tpi_break_joints(step_context *step);
tp_status tpi_break_shapes(step_context *step);
tp_status tpi_report_hits(step_context *step);
tp_status tpi_report_moves(step_context *step);
tp_status tpi_report_pairs(step_context *step);

#endif
