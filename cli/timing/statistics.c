#include "timing/statistics.h"

#include "base/memory.h"

#include <math.h>

static int compare_values(const void *first, const void *second) {
    double a = *(const double *)first, b = *(const double *)second;
    return (a > b) - (a < b);
}

double quantile(const double *values, size_t count, double share) {
    if (count == 0) return 0;
    double *sorted = memory_copy(values, count, sizeof *values);
    qsort(sorted, count, sizeof *sorted, compare_values);
    double place = share * (double)(count - 1);
    size_t below = (size_t)place, above = below + 1 < count ? below + 1 : below;
    double value = sorted[below] + (place - (double)below) * (sorted[above] - sorted[below]);
    free(sorted);
    return value;
}

double median(const double *values, size_t count) {
    return quantile(values, count, 0.5);
}

// Two-sided, at 95%.
static double student_t(size_t freedom) {
    static const double table[] = {INFINITY, 12.706, 4.303, 3.182, 2.776, 2.571, 2.447, 2.365, 2.306, 2.262, 2.228};
    return freedom < COUNT_OF(table) ? table[freedom] : 1.96 + 2.6 / (double)freedom;
}

typedef struct estimate {
    double mean, variance; // the variance is of the mean
} estimate;

// Of the logarithms of `times`, each divided by its partner in `others` unless that is NULL.
static estimate estimate_logarithm(const double *times, const double *others, size_t count) {
    double mean = 0, squares = 0;
    for (size_t i = 0; i < count; i++) {
        double value = log(others ? times[i] / others[i] : times[i]), off = value - mean;
        mean += off / (double)(i + 1);
        squares += off * (value - mean);
    }
    return (estimate){mean, count > 1 ? squares / (double)(count * (count - 1)) : 0};
}

static time_ratio ratio_from(estimate logarithm, size_t count) {
    double reach = count > 1 ? student_t(count - 1) * sqrt(logarithm.variance) : INFINITY;
    return (time_ratio){exp(logarithm.mean), exp(logarithm.mean - reach), exp(logarithm.mean + reach)};
}

time_ratio paired_ratio(const double *times, const double *others, size_t count) {
    return ratio_from(estimate_logarithm(times, others, count), count);
}

// The smaller sample's degrees of freedom are never more than Welch's, so the interval errs on the wide side.
time_ratio unpaired_ratio(const double *times, size_t count, const double *others, size_t other_count) {
    estimate a = estimate_logarithm(times, NULL, count), b = estimate_logarithm(others, NULL, other_count);
    return ratio_from((estimate){a.mean - b.mean, a.variance + b.variance}, count < other_count ? count : other_count);
}

json_t *json_from_ratio(time_ratio ratio) {
    return json_pack("{s:o, s:o, s:o}", "value", json_from_number(ratio.value), "low", json_from_number(ratio.low),
                     "high", json_from_number(ratio.high));
}

gate_verdict verdict_of_ratio(time_ratio ratio, double tolerance) {
    double most = 1 + tolerance, least = 1 / most;
    if (ratio.low > most) return GATE_SLOWER;
    if (ratio.high < least) return GATE_FASTER;
    return ratio.low >= least && ratio.high <= most ? GATE_SAME : GATE_INCONCLUSIVE;
}

const char *gate_verdict_name(gate_verdict judged) {
    return (const char *[]){"inconclusive", "faster", "same", "slower"}[judged];
}
