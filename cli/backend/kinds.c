#include "backend/backend.h"

#define AS_EVENT_TRAITS(constant, text, parties, needs) [constant] = {parties, needs},

static const struct {
    event_parties parties;
    capability_set needs;
} event_traits[EVENT_KIND_COUNT] = {EVENT_KINDS(AS_EVENT_TRAITS)};

event_parties parties_of_event(uint32_t kind) {
    return kind < EVENT_KIND_COUNT ? event_traits[kind].parties : BODIES_IN_ORDER;
}

capability_set needs_of_event(event_kind kind) {
    return event_traits[kind].needs;
}
