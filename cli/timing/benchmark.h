// All that `bench` does with one scenario: it lists the contestants, races them, and compares their times.
#ifndef TOPPLE_TIMING_BENCHMARK_H
#define TOPPLE_TIMING_BENCHMARK_H

#include "timing/race.h"
#include "timing/timeline.h"

typedef struct benchmark_plan {
    ARRAY(run_options) variants; // each engine at each thread count; ratios are to the first
    size_t least_repeats;
    size_t most_repeats;               // those past the least are run while a gate is inconclusive
    const char *program, *other_build; // this `topple`, and with --against the other
    const json_t *baseline;            // its results, or NULL
    double tolerance;                  // of a gate
    bool profile;
    timeline *timeline;
} benchmark_plan;

// Appends a result for each variant. The race arrives with no contestants. EXIT_FAILED means that Topple missed an
// expectation or a gate said slower; a peer's miss is only shown.
exit_status benchmark_run(const benchmark_plan *plan, race *racing, json_t *results);

#endif
