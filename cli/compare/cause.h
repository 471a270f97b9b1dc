// Finds why a run does not match its golden.
#ifndef TOPPLE_COMPARE_CAUSE_H
#define TOPPLE_COMPARE_CAUSE_H

#include "compare/check.h"

// Records the failure that `result->difference` holds, with its cause and its explanation. It may run the scenario
// several more times.
void explain_difference(const check_request *request, const trace_header *golden, verdict *result);

#endif
