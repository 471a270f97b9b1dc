// What `topple run` says about one run. It outlives the run and its scenario.
#ifndef TOPPLE_COMMAND_RUN_RESULT_H
#define TOPPLE_COMMAND_RUN_RESULT_H

#include "command/selection.h"
#include "lint/lint.h"
#include "text/json.h"

typedef struct measured {
    char *name, *unit;
    double value; // NaN if it has none
} measured;

typedef struct run_result {
    const selected *source;
    const backend *engine;
    exit_status status;
    warning_list warnings;

    // The rest is set only if the status is no worse than EXIT_FAILED.
    size_t met, failed, not_reached; // expectations
    text_buffer failure_lines;
    json_t *failures, *measures_json;
    ARRAY(measured) measures;
    int32_t steps;
    uint32_t bodies;
    uint64_t hash, engine_bytes;
    double ms_per_step;
    json_t *profile; // or NULL
} run_result;

// Takes the status and all that follows from a run that has ended, but for its time and its profile.
void run_result_take(run_result *result, run *ended);

void run_result_print(FILE *out, const run_result *result);
void run_result_print_measures(FILE *out, const run_result *result);
json_t *run_result_json(const run_result *result);
void run_result_free(run_result *result);

#endif
