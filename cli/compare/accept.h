// Writes and removes goldens. Each function reports its own failure.
#ifndef TOPPLE_COMPARE_ACCEPT_H
#define TOPPLE_COMPARE_ACCEPT_H

#include "compare/place.h"
#include "compare/twin.h"

// Refuses, with a message, if the golden's files would replace any that `accept` did not write, or a golden of a later
// format.
exit_status golden_claim(const scenario *setup, const golden_place *place);

// Runs the scenario and replaces its golden, which has been claimed. No file changes until the run is over.
exit_status golden_write(const scenario *setup, const run_options *running, const golden_place *place, horizon *found);

// A trace that `accept` wrote, and the images that it lists.
exit_status golden_remove(const char *trace_path);

#endif
