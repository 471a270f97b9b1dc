// What is due at each step, at a cost that follows what is under way rather than all that is planned.
#ifndef TOPPLE_RUN_AGENDA_H
#define TOPPLE_RUN_AGENDA_H

#include "scenario/schedule.h"

typedef struct agenda_item {
    step_span when;
    uint32_t index;
} agenda_item;

// Empty when zeroed.
typedef struct agenda {
    ARRAY(agenda_item) planned; // by first step, once it is in use
    ARRAY(agenda_item) active;  // by index
    ARRAY(uint32_t) due;
    size_t started; // of `planned`
    int32_t next_step;
} agenda;

// All are added before any is asked for.
void agenda_add(agenda *plan, uint32_t index, step_span when);

// The indices, which last until the next call. Any step may be asked for, but going back costs a pass over the plan.
index_list agenda_due(agenda *plan, int32_t step);

void agenda_free(agenda *plan);

#endif
