// Writes and removes goldens. Each function reports its own failure.
#ifndef TOPPLE_COMPARE_ACCEPT_H
#define TOPPLE_COMPARE_ACCEPT_H

#include "compare/place.h"
#include "run/run.h"

// Runs the scenario and replaces its golden. No file changes until the run is over, and the trace changes last.
exit_status golden_write(const scenario *setup, const run_options *running, const golden_place *place,
                         int32_t *horizon);

// The images and the trace.
exit_status golden_remove(const golden_place *place);

// The names of the goldens in `place->goldens` that have no scenario in `place->scenarios`.
string_list golden_list_orphans(const golden_place *place);

#endif
