/* What the files of event/ share. */
#ifndef TOPPLE_EVENT_SCRATCH_H
#define TOPPLE_EVENT_SCRATCH_H

#include "collide/collide.h"
#include "event/event.h"

/* Nothing in it outlives a phase. */
typedef struct event_scratch {
    mark_array marks;
    key_array keys;
    index_array rows;
} event_scratch;

/* level_contacts.c: for the marked pairs, which are those with something to report. It may mark more. */
tp_status tpi_continue_level_contacts(step_context *step);

/* report_hits.c. Of a pair whose impulse is fresh. */
float tpi_impulse_to_come(const tp_world *world, uint32_t row);

#endif
