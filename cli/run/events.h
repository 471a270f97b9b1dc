// Finds the probes that each event of a step concerns, at a cost that follows the events rather than the probes.
#ifndef TOPPLE_RUN_EVENTS_H
#define TOPPLE_RUN_EVENTS_H

#include "scenario/probe.h"

// What `event.a` and `event.b` stand for. Either may be NO_BODY.
typedef struct event_sides {
    body_index a, b;
} event_sides;
#define NO_SIDES ((event_sides){NO_BODY, NO_BODY})

typedef struct event_match {
    uint32_t probe, order;
    event_sides sides; // in the order that the probe names them
    float impulse;
} event_match;

// Empty when zeroed.
typedef struct event_index {
    ARRAY(struct event_listener) listeners; // sorted
    ARRAY(event_match) matches;             // of the last step, by probe and then in the engine's order
} event_index;

// Leaves out the probes of `expect` and `measure` if `script_only`.
void event_index_build(event_index *index, const scenario *scene, bool script_only);
void event_index_match(event_index *index, const scenario *scene, backend_world *world);
const event_match *event_matches_of(const event_index *index, uint32_t probe_number, size_t *count);
void event_index_free(event_index *index);

#endif
