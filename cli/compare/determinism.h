// Tests that a run gives the same bits however it is made.
#ifndef TOPPLE_COMPARE_DETERMINISM_H
#define TOPPLE_COMPARE_DETERMINISM_H

#include "compare/verdict.h"
#include "run/run.h"

// Repeats the run as it is, and then with each thing that the engine offers: other thread counts, every instruction set
// of this machine, rollbacks, and saves that are loaded into a new world. Each step's hash and events must be the same.
void check_determinism(const scenario *setup, const run_options *running, verdict *result);

#endif
