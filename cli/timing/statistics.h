// Medians, ratios with their intervals, and what a gate makes of them.
#ifndef TOPPLE_TIMING_STATISTICS_H
#define TOPPLE_TIMING_STATISTICS_H

#include "text/json.h"

// The value that `share` (0 to 1) of the others lie below, interpolated. 0 if there are none.
double quantile(const double *values, size_t count, double share);
double median(const double *values, size_t count);

// With its 95% interval, which is 0 to infinity when there are too few times to tell.
typedef struct time_ratio {
    double value, low, high;
} time_ratio;

// Of `times` to `others`: the geometric mean, by Student's t. A pair was measured at the same time.
time_ratio paired_ratio(const double *times, const double *others, size_t count);
time_ratio unpaired_ratio(const double *times, size_t count, const double *others, size_t other_count);

// {"value", "low", "high"}
json_t *json_from_ratio(time_ratio ratio);

typedef enum gate_verdict { GATE_INCONCLUSIVE, GATE_FASTER, GATE_SAME, GATE_SLOWER } gate_verdict;

// Anything but inconclusive needs the whole interval on one side of `tolerance` (0.05 for 5%).
gate_verdict verdict_of_ratio(time_ratio ratio, double tolerance);
const char *gate_verdict_name(gate_verdict judged);

#endif
