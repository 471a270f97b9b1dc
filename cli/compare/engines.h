// Runs one scenario on several engines.
#ifndef TOPPLE_COMPARE_ENGINES_H
#define TOPPLE_COMPARE_ENGINES_H

#include "compare/verdict.h"
#include "run/run.h"

// How one engine did. Its `result.difference` is from the reference.
typedef struct engine_result {
    verdict result;
    const backend *reference; // the first engine that ran; NULL for that engine itself, and for one that did not run
    int32_t parts_at;         // the first step at which a body is further from the reference's than the tolerance
} engine_result;

// Fills `out`, which has a place for each engine. `label` stays the caller's.
void compare_engines(const scenario *setup, const char *label, run_options running, const backend *const *engines,
                     size_t count, engine_result *out);

#endif
