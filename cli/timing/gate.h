// Regression gates. They compare two results as `bench --json` gives them, which is also what a baseline file holds.
#ifndef TOPPLE_TIMING_GATE_H
#define TOPPLE_TIMING_GATE_H

#include "base/status.h"
#include "timing/statistics.h"

#include <stdbool.h>

// Gives the file's results in a form for baseline_find, or reports why not.
exit_status baseline_read(const char *path, json_t **results);

// The result for the same scenario, engine and thread count; NULL if there is none.
json_t *baseline_find(const json_t *results, const json_t *like);

// Sets the "gate" of `result`, and returns its verdict. `interleaved` says that the two were raced against each other.
gate_verdict gate_judge(json_t *result, json_t *earlier, bool interleaved, double tolerance);

#endif
