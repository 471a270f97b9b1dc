#include "timing/benchmark.h"

#include "timing/fields.h"
#include "timing/gate.h"
#include "timing/profile.h"

static capability_set lacks(const race *racing, const run_options *variant) {
    return run_lacks(racing->scene, variant) | (variant->threads > variant->engine->max_threads ? CAN(CAP_THREADS) : 0);
}

// With --against, a variant has two adjacent contestants, one for each build. Both are child processes, for fairness.
static size_t builds_raced(const benchmark_plan *plan) {
    return plan->other_build ? 2 : 1;
}

static void add_contestants(const benchmark_plan *plan, race *racing) {
    for (size_t i = 0; i < plan->variants.count; i++) {
        run_options variant = plan->variants.items[i];
        if (lacks(racing, &variant)) continue;
        ARRAY_PUSH(&racing->contestants,
                   (contestant){.options = variant, .program = plan->other_build ? plan->program : NULL});
        if (plan->other_build)
            ARRAY_PUSH(&racing->contestants, (contestant){.options = variant, .program = plan->other_build});
    }
}

// The first engine at the same thread count; or, for that engine, itself at the first thread count.
static const contestant *find_reference(const race *racing, const contestant *one) {
    const contestant *first = racing->contestants.items;
    for (const contestant *other = first; other < one; other++)
        if (other->options.threads == one->options.threads) return other;
    return one != first && one->options.engine == first->options.engine ? first : NULL;
}

static json_t *judged_result(const benchmark_plan *plan, const race *racing, const contestant *one,
                             gate_verdict *judged) {
    json_t *result = contestant_json(racing, one);
    const contestant *reference = find_reference(racing, one);
    if (reference) json_object_set_new(result, "ratio", contestant_ratio_json(one, reference));
    *judged = GATE_SAME;
    if (plan->other_build) {
        json_t *earlier = contestant_json(racing, one + 1);
        *judged = gate_judge(result, earlier, true, plan->tolerance);
        json_decref(earlier);
    }
    if (plan->baseline) *judged = gate_judge(result, baseline_find(plan->baseline, result), false, plan->tolerance);
    return result;
}

static bool more_repeats_could_decide(const benchmark_plan *plan, const race *racing) {
    bool could = false;
    for (size_t i = 0; i < racing->contestants.count && !could; i += builds_raced(plan)) {
        gate_verdict judged;
        json_t *result = judged_result(plan, racing, &racing->contestants.items[i], &judged);
        could = judged == GATE_INCONCLUSIVE && !text_at(json_object_get(result, "gate"), "reason");
        json_decref(result);
    }
    return could;
}

static exit_status run_repeats(const benchmark_plan *plan, race *racing) {
    exit_status status = EXIT_OK;
    racing->planned_repeats = plan->least_repeats;
    for (size_t done = 0; done < plan->most_repeats && racing->contestants.count && status == EXIT_OK; done++) {
        if (done >= plan->least_repeats && !more_repeats_could_decide(plan, racing)) break;
        status = race_repeat(racing);
    }
    return status;
}

// A detailed profile slows the step, so it gets a run of its own, outside the race.
static exit_status observe(const benchmark_plan *plan, const race *racing, run_options options, json_t *result) {
    options.detailed_profile = options.skip_expectations = true;
    run *running = NULL;
    exit_status status = run_open(racing->scene, &options, &running);
    if (status != EXIT_OK) return status;
    profiler *watching = plan->profile ? profiler_open(running) : NULL;
    timeline_begin_run(plan->timeline, running, racing->label);
    while (!run_is_finished(running) && (status = run_step(running)) == EXIT_OK) {
        profiler_step(watching);
        timeline_step(plan->timeline, running);
    }
    if (watching) json_object_set_new(result, "profile", profiler_report(watching));
    profiler_close(watching);
    run_close(running);
    return status;
}

static json_t *skipped_result(const race *racing, const run_options *variant) {
    char *missing = capability_names(lacks(racing, variant));
    json_t *result = variant_json(racing, variant);
    json_object_set_new(result, "skipped", json_true());
    json_object_set_new(result, "lacks", json_string(missing));
    free(missing);
    return result;
}

static exit_status add_result(const benchmark_plan *plan, const race *racing, const contestant *one, json_t *results) {
    gate_verdict judged;
    json_t *result = judged_result(plan, racing, one, &judged);
    json_array_append_new(results, result);
    bool missed = one->options.engine == backend_at(0) && !flag_at(result, "passed");
    exit_status status = missed || judged == GATE_SLOWER ? EXIT_FAILED : EXIT_OK;
    if (!plan->profile && !plan->timeline->file.stream) return status;
    return worse_status(status, observe(plan, racing, one->options, result));
}

exit_status benchmark_run(const benchmark_plan *plan, race *racing, json_t *results) {
    int32_t steps = plan->variants.items[0].steps;
    if ((steps == SCENARIO_STEPS ? racing->scene->steps : steps) == 0)
        return complain(EXIT_INVALID, "%s has no steps to time", racing->label);
    add_contestants(plan, racing);
    exit_status status = run_repeats(plan, racing);
    if (status != EXIT_OK) return status;
    for (size_t i = 0, place = 0; i < plan->variants.count; i++) {
        if (lacks(racing, &plan->variants.items[i])) {
            json_array_append_new(results, skipped_result(racing, &plan->variants.items[i]));
            continue;
        }
        status = worse_status(status, add_result(plan, racing, &racing->contestants.items[place], results));
        place += builds_raced(plan);
    }
    return status;
}
