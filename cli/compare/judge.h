// The part of a verdict that needs no golden.
#ifndef TOPPLE_COMPARE_JUDGE_H
#define TOPPLE_COMPARE_JUDGE_H

#include "compare/verdict.h"
#include "run/run.h"

// Whether the engine lacks something that the scenario needs. If so, the verdict says what.
bool judge_skipped(const scenario *setup, const run_options *running, verdict *result);

// Records how a live trace ended, and which expectations it met.
void judge_run(const trace *live, verdict *result);

#endif
