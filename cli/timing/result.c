// Turns a contestant's trials into figures.
#include "timing/fields.h"
#include "timing/race.h"
#include "timing/statistics.h"

#include <math.h>

// Every trial does the same work in a given step, so one that takes this many times as long as usual was interrupted.
static const double INTERRUPTED = 2;

typedef enum step_range { EVERY_STEP, RACED_STEPS } step_range;

static const step_seconds *seconds_of(const contestant *one, size_t repeat, step_range range) {
    const trial_record *record = &one->trials.items[repeat];
    return range == EVERY_STEP ? &record->seconds : &record->raced;
}

static size_t count_steps(const contestant *one, step_range range) {
    size_t steps = SIZE_MAX;
    for (size_t i = 0; i < one->trials.count; i++)
        if (seconds_of(one, i, range)->count < steps) steps = seconds_of(one, i, range)->count;
    return steps;
}

// For each step, its median over the trials. To be freed.
static double *usual_seconds(const contestant *one, step_range range) {
    size_t steps = count_steps(one, range);
    double *usual = memory_zeroed(steps, sizeof *usual), *column = memory_zeroed(one->trials.count, sizeof *column);
    for (size_t step = 0; step < steps; step++) {
        for (size_t i = 0; i < one->trials.count; i++) column[i] = seconds_of(one, i, range)->items[step];
        usual[step] = median(column, one->trials.count);
    }
    free(column);
    return usual;
}

// Each trial's mean, with no step counted as more than `most` times its usual time. To be freed.
static double *trial_means_ms(const contestant *one, step_range range, double most) {
    size_t steps = count_steps(one, range);
    double *usual = usual_seconds(one, range), *means = memory_zeroed(one->trials.count, sizeof *means);
    for (size_t i = 0; i < one->trials.count; i++)
        for (size_t step = 0; step < steps; step++)
            means[i] += 1e3 * fmin(seconds_of(one, i, range)->items[step], most * usual[step]) / (double)steps;
    free(usual);
    return means;
}

double *contestant_steady_ms(const contestant *one) {
    return trial_means_ms(one, EVERY_STEP, INTERRUPTED);
}

// The median over the trials of facts[group][name], or with no group of facts[name].
static json_t *median_fact(const contestant *one, const char *group, const char *name) {
    double *values = memory_zeroed(one->trials.count, sizeof *values);
    for (size_t i = 0; i < one->trials.count; i++) {
        const json_t *facts = one->trials.items[i].facts;
        values[i] = json_number_value(json_object_get(group ? json_object_get(facts, group) : facts, name));
    }
    json_t *middle = json_from_number(median(values, one->trials.count));
    free(values);
    return middle;
}

static json_t *median_phases(const contestant *one) {
    json_t *phases = json_object(), *first;
    const char *name;
    json_object_foreach(json_object_get(one->trials.items[0].facts, "phases"), name, first)
        json_object_set_new(phases, name, median_fact(one, "phases", name));
    return phases;
}

static json_t *json_from_numbers(const double *values, size_t count, double scale) {
    json_t *array = json_array();
    for (size_t i = 0; i < count; i++) json_array_append_new(array, json_from_number(scale * values[i]));
    return array;
}

static void add_times(json_t *result, const race *self, const contestant *one) {
    size_t repeats = one->trials.count, steps = count_steps(one, RACED_STEPS);
    double *means = trial_means_ms(one, RACED_STEPS, INFINITY), *steady = contestant_steady_ms(one),
           *usual = usual_seconds(one, RACED_STEPS);
    json_object_set_new(result, "ms_per_step", json_from_number(median(means, repeats)));
    json_object_set_new(result, "p99_ms", json_from_number(1e3 * quantile(usual, steps, 0.99)));
    json_object_set_new(result, "max_ms", json_from_number(1e3 * quantile(usual, steps, 1)));
    json_object_set_new(result, "repeats_ms", json_from_numbers(means, repeats, 1));
    json_object_set_new(result, "steady_ms", json_from_numbers(steady, repeats, 1));
    json_object_set_new(result, "yardstick_ms", json_from_numbers(self->yardstick.items, repeats, 1e3));
    free(means);
    free(steady);
    free(usual);
}

json_t *variant_json(const race *self, const run_options *options) {
    // clang-format off
    return json_pack("{s:o, s:o, s:o, s:s, s:i, s:b, s:n, s:n, s:n, s:n}",
        "scenario", json_from_string(self->scene->path),
        "label", json_from_string(self->label),
        "overrides", json_from_strings(self->overrides),
        "engine", options->engine->name,
        "threads", (int)options->threads,
        "skipped", false,
        "passed", "ms_per_step", "p99_ms", "engine_bytes");
    // clang-format on
}

json_t *contestant_json(const race *self, const contestant *one) {
    json_t *result = variant_json(self, &one->options);
    add_times(result, self, one);
    // Chipmunk's threads race each other, so its trials can differ. The first that fails is the one to show.
    json_t *facts = one->trials.items[0].facts;
    for (size_t i = 1; i < one->trials.count && flag_at(facts, "passed"); i++) facts = one->trials.items[i].facts;
    json_object_update(result, facts);
    json_object_set_new(result, "load_ms", median_fact(one, NULL, "load_ms"));
    json_object_set_new(result, "phases", median_phases(one));
    return result;
}

json_t *contestant_ratio_json(const contestant *one, const contestant *reference) {
    double *times = trial_means_ms(one, RACED_STEPS, INTERRUPTED);
    double *others = trial_means_ms(reference, RACED_STEPS, INTERRUPTED);
    json_t *ratio = json_from_ratio(paired_ratio(times, others, one->trials.count));
    free(times);
    free(others);
    json_object_set_new(ratio, "engine", json_string(reference->options.engine->name));
    json_object_set_new(ratio, "threads", json_integer(reference->options.threads));
    return ratio;
}
