// What `topple run` says about one run.
#ifndef TOPPLE_COMMAND_RUN_RESULT_H
#define TOPPLE_COMMAND_RUN_RESULT_H

#include "command/selection.h"
#include "text/json.h"

typedef struct run_result {
    const selected *source;
    const backend *engine;
    exit_status status; // nothing below is set if it is worse than EXIT_FAILED
    run_outcome outcome;
    int32_t steps;
    uint32_t bodies;
    uint64_t hash, engine_bytes;
    double ms_per_step;
    json_t *profile; // or NULL
} run_result;

void run_result_print(FILE *out, const run_result *result);
json_t *run_result_json(const run_result *result);

#endif
