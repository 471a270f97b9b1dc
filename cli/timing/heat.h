// A heat is all that `bench` does with one scenario: it picks the field, races it, and compares the times.
#ifndef TOPPLE_TIMING_HEAT_H
#define TOPPLE_TIMING_HEAT_H

#include "timing/race.h"
#include "timing/timeline.h"

typedef struct heat_plan {
    ARRAY(run_options) entrants; // each engine at each thread count; the first engine is the reference
    size_t least_repeats;
    size_t most_repeats;         // those past the least are run while a gate is inconclusive
    const char *program, *rival; // this `topple`, and with --against the other
    const json_t *baseline;      // its results, or NULL
    double tolerance;            // of a gate
    bool profile;
    timeline *timeline;
} heat_plan;

// Appends a result for each entrant. The race arrives with no field. EXIT_FAILED means that Topple missed an
// expectation or a gate said slower; a peer's miss is only shown.
exit_status heat_run(const heat_plan *plan, race *track, json_t *results);

#endif
