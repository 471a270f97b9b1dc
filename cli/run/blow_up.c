// Notices bodies whose state has gone non-finite, which fails a run whatever it expects.
#include "run/state.h"

#include <math.h>

static void note_blow_up(run *self, body_index body) {
    run_progress *progress = &self->progress;
    if (body >= progress->bodies.count || progress->bodies.items[body].blew_up) return;
    progress->bodies.items[body].blew_up = true;
    if (progress->blow_ups.count++) return;
    progress->blow_ups.first = body;
    progress->blow_ups.step = progress->step;
}

void note_blow_ups(run *self) {
    const tp_world *own = backend_topple_world(self->world);
    tp_events events = {0};
    if (own) tp_world_get_events(own, &events);
    for (uint32_t i = 0; i < events.quarantine_count; i++)
        note_blow_up(self, backend_body_of(self->world, events.quarantines[i].body));
}

// Such an engine leaves the NaN in place, so it is enough to look before the body goes and when the run is judged.
void note_if_not_finite(run *self, body_index body) {
    if (backend_topple_world(self->world)) return;
    tp_body_state state;
    backend_body_state(self->world, body, &state);
    tp_vec2 position = state.pose.position;
    if (!isfinite((double)position.x + position.y + state.angle + state.velocity.x + state.velocity.y + state.spin))
        note_blow_up(self, body);
}
