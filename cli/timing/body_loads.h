// The work that each body makes, and each group of bodies whose names differ only in their numbers. It is sampled
// from the engine's debug geometry, so it is empty for an engine that has none.
#ifndef TOPPLE_TIMING_BODY_LOADS_H
#define TOPPLE_TIMING_BODY_LOADS_H

#include "run/run.h"

typedef struct body_loads body_loads;

body_loads *body_loads_open(const run *watched);
void body_loads_close(body_loads *self);

// Reads the last step, at a cost that follows the size of the world. Only an `evenly_spaced` sample counts in means.
void body_loads_sample(body_loads *self, bool evenly_spaced);

// The "most_pairs", "most_sweeps", "groups" and "fallen" of a profile, which are set in `report`.
void body_loads_report(body_loads *self, json_t *report);

#endif
