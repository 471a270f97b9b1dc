// `bench --junit`: a case for each result, which fails when that result makes the exit status 1.
#ifndef TOPPLE_COMMAND_BENCH_JUNIT_H
#define TOPPLE_COMMAND_BENCH_JUNIT_H

#include "report/junit.h"
#include "text/json.h"

void bench_junit_add(junit_suite *suite, json_t *result);

#endif
