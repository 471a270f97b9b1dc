// An engine that stands in front of another, to vary what that one is asked or to listen in. A run sees no difference,
// so a twin needs no scenario of its own, and its script and its readings need no translation.
#ifndef TOPPLE_LAW_PROXY_H
#define TOPPLE_LAW_PROXY_H

#include "law/similarity.h"

typedef enum stepping {
    STEPS_AS_GIVEN,
    STEPS_FINE,   // each is cut into FINE_SLICES
    STEPS_UNEVEN, // each is cut in two, at a share that keeps changing
} stepping;
enum { FINE_SLICES = 20 };

// Any may be NULL.
typedef struct proxy_hooks {
    void *context;
    void (*opened)(void *context, backend_world *inner); // before anything is created
    void (*edited)(void *context, body_index body);      // NO_BODY for a joint or the settings
    void (*acted)(void *context, body_index body, const body_action *action);
    void (*overrode)(void *context, body_index a, body_index b); // their contact
    void (*before_step)(void *context, backend_world *inner, float dt);
    void (*after_step)(void *context, backend_world *inner, float dt); // of each slice
} proxy_hooks;

// Zeroed, it changes nothing.
typedef struct variation {
    const similarity *map;
    bool reversed; // the first bodies and joints are created in the opposite order
    stepping steps;
    proxy_hooks hooks;
} variation;

// Give `engine` to a run, which the proxy must outlive. Bodies that hooks add to the inner world past the run's own
// numbers are hidden from it.
typedef struct proxy {
    backend engine;
    const backend *inner;
    variation varied;
} proxy;

proxy proxy_for(const backend *inner, variation varied);

#endif
