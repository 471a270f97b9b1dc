// What a profile says of the islands at the end of a run. An engine without debug geometry has none.
#ifndef TOPPLE_TIMING_ISLANDS_H
#define TOPPLE_TIMING_ISLANDS_H

#include "run/run.h"
#include "timing/advice.h"

// The "islands" of a profile.
json_t *list_islands(const run *watched);

// Adds to `awake`, `resting` and `sleepless`, by `facts->settings`.
void count_resting_bodies(backend_world *world, advice_facts *facts);

#endif
