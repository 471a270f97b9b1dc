// What `topple fuzz` says about each scene, and about them all.
#ifndef TOPPLE_COMMAND_FUZZ_REPORT_H
#define TOPPLE_COMMAND_FUZZ_REPORT_H

#include "run/run.h"

#include <stdio.h>

typedef struct fuzzed_scene {
    const char *source; // its kind, or the scenario that it varies
    bool is_variation;
    uint64_t seed;
    text_buffer yaml; // with no `expect`
    exit_status status;
    bool skipped; // the engine lacks something that it needs
    law_verdict verdicts[LAW_COUNT];
    char *kept[LAW_COUNT]; // paths, or NULL
} fuzzed_scene;

typedef struct clause_count {
    const char *clause;
    uint64_t count;
} clause_count;

// Start it zeroed, with `laws`, and with an array in `results` for --json.
typedef struct fuzz_report {
    law_set laws;
    json_t *results;
    uint64_t scenes, failed, skipped, errors;
    struct law_count {
        uint64_t tested, broken;
        ARRAY(clause_count) clauses;
    } counts[LAW_COUNT];
} fuzz_report;

// Counts the scene, and prints a line for each law that it breaks.
void fuzz_report_scene(fuzz_report *self, const fuzzed_scene *scene);

// Prints the table or the JSON, and frees the report.
void fuzz_report_finish(fuzz_report *self, const backend *engine, bool quiet);

#endif
