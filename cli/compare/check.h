// Checks one scenario: its expectations, and its run against its golden trace and images. It writes nothing.
#ifndef TOPPLE_COMPARE_CHECK_H
#define TOPPLE_COMPARE_CHECK_H

#include "compare/place.h"
#include "compare/verdict.h"
#include "run/run.h"

typedef struct check_request {
    const scenario *setup;
    const golden_place *place; // NULL tests no golden
    run_options running;       // with `steps` given, only the steps that both runs have are compared
    bool overridden;           // by --set or --sweep
    bool exact;                // differing hashes fail
    bool illustrated;          // a failure gets pictures and a plot
} check_request;

void check_scenario(const check_request *request, verdict *result);

#endif
