#ifndef TOPPLE_EVENT_SCRATCH_H
#define TOPPLE_EVENT_SCRATCH_H

#include "event/event.h"

/* Nothing in it outlives a phase. */
typedef struct event_scratch {
    mark_array marks;
    key_array keys;
    index_array rows;
} event_scratch;

#endif
