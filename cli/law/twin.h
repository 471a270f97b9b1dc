// Runs the scene again with something varied, and tells a real difference from chaos.
#ifndef TOPPLE_LAW_TWIN_H
#define TOPPLE_LAW_TWIN_H

#include "law/hearing.h"

// Of the scene as it is, for its first two seconds or all of a shorter run.
const track *reference_track(hearing *self);

// No longer than the reference. Free its `states`.
track record_twin(hearing *self, variation varied, double seconds);

static inline const tp_body_state *track_state(const hearing *self, const track *path, int32_t step, body_index body) {
    return &path->states[(size_t)step * self->seen.body_count + body];
}

typedef struct parting {
    int32_t step; // 0 if they stay together
    body_index body;
    float distance, allowed;
} parting;

// Where a twin first strays from the reference by more than steps of this length can account for. An engine
// may mend a deep overlap or an open joint in many ways, so only the observer's sound steps are compared.
parting find_parting(hearing *self, variation varied, double seconds);

// Whether slight jostling parts the scene from itself by then too, so that a parting proves nothing.
bool is_chaotic_by(hearing *self, int32_t step);

#endif
