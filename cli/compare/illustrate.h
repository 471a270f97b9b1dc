// Pictures and a plot of a run that left its golden.
#ifndef TOPPLE_COMPARE_ILLUSTRATE_H
#define TOPPLE_COMPARE_ILLUSTRATE_H

#include "compare/check.h"

// Runs the scenario again, now that the body and the step to show are known. It does nothing unless a body diverged.
void illustrate_divergence(const check_request *request, verdict *result);

#endif
