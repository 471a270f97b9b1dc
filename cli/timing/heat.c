#include "timing/heat.h"

#include "timing/fields.h"
#include "timing/gate.h"
#include "timing/profile.h"

static capability_set lacks(const race *track, const run_options *entrant) {
    return run_lacks(track->scene, entrant) | (entrant->threads > entrant->engine->max_threads ? CAN(CAP_THREADS) : 0);
}

// With a rival build, each entrant is two neighbours in the field. Both are child processes, so neither is favoured.
static size_t places_per_entrant(const heat_plan *plan) {
    return plan->rival ? 2 : 1;
}

static void pick_field(const heat_plan *plan, race *track) {
    for (size_t i = 0; i < plan->entrants.count; i++) {
        run_options entrant = plan->entrants.items[i];
        if (lacks(track, &entrant)) continue;
        ARRAY_PUSH(&track->field, (contestant){.options = entrant, .program = plan->rival ? plan->program : NULL});
        if (plan->rival) ARRAY_PUSH(&track->field, (contestant){.options = entrant, .program = plan->rival});
    }
}

// The first engine at the same thread count; or, for that engine, itself at the first thread count.
static const contestant *find_reference(const race *track, const contestant *one) {
    const contestant *first = track->field.items;
    for (const contestant *other = first; other < one; other++)
        if (other->options.threads == one->options.threads) return other;
    return one != first && one->options.engine == first->options.engine ? first : NULL;
}

static json_t *judged_result(const heat_plan *plan, const race *track, const contestant *one, pace *judged) {
    json_t *result = contestant_json(track, one);
    const contestant *reference = find_reference(track, one);
    if (reference) json_object_set_new(result, "ratio", contestant_ratio_json(one, reference));
    *judged = PACE_SAME;
    if (plan->rival) {
        json_t *rivals = contestant_json(track, one + 1);
        *judged = gate_judge(result, rivals, true, plan->tolerance);
        json_decref(rivals);
    }
    if (plan->baseline) *judged = gate_judge(result, baseline_find(plan->baseline, result), false, plan->tolerance);
    return result;
}

static bool more_repeats_could_decide(const heat_plan *plan, const race *track) {
    bool could = false;
    for (size_t i = 0; i < track->field.count && !could; i += places_per_entrant(plan)) {
        pace judged;
        json_t *result = judged_result(plan, track, &track->field.items[i], &judged);
        could = judged == PACE_INCONCLUSIVE && !text_at(json_object_get(result, "gate"), "reason");
        json_decref(result);
    }
    return could;
}

static exit_status run_repeats(const heat_plan *plan, race *track) {
    exit_status status = EXIT_OK;
    track->planned_repeats = plan->least_repeats;
    for (size_t done = 0; done < plan->most_repeats && track->field.count && status == EXIT_OK; done++) {
        if (done >= plan->least_repeats && !more_repeats_could_decide(plan, track)) break;
        status = race_repeat(track);
    }
    return status;
}

// Detail slows the step, so it gets a run of its own, outside the race.
static exit_status observe(const heat_plan *plan, const race *track, run_options options, json_t *result) {
    options.detailed_profile = options.skip_expectations = true;
    run *running = NULL;
    exit_status status = run_open(track->scene, &options, &running);
    if (status != EXIT_OK) return status;
    profiler *watching = plan->profile ? profiler_open(running) : NULL;
    timeline_begin_run(plan->timeline, running, track->label);
    while (!run_is_finished(running) && (status = run_step(running)) == EXIT_OK) {
        profiler_step(watching);
        timeline_step(plan->timeline, running);
    }
    if (watching) json_object_set_new(result, "profile", profiler_report(watching));
    profiler_close(watching);
    run_close(running);
    return status;
}

static json_t *skipped_result(const race *track, const run_options *entrant) {
    char *missing = capability_names(lacks(track, entrant));
    json_t *result = entrant_json(track, entrant);
    json_object_set_new(result, "skipped", json_true());
    json_object_set_new(result, "lacks", json_string(missing));
    free(missing);
    return result;
}

static exit_status add_result(const heat_plan *plan, const race *track, const contestant *one, json_t *results) {
    pace judged;
    json_t *result = judged_result(plan, track, one, &judged);
    json_array_append_new(results, result);
    bool missed = one->options.engine == backend_at(0) && !flag_at(result, "passed");
    exit_status status = missed || judged == PACE_SLOWER ? EXIT_FAILED : EXIT_OK;
    if (!plan->profile && !plan->timeline->file.stream) return status;
    return worse_status(status, observe(plan, track, one->options, result));
}

exit_status heat_run(const heat_plan *plan, race *track, json_t *results) {
    int32_t steps = plan->entrants.items[0].steps;
    if ((steps == SCENARIO_STEPS ? track->scene->steps : steps) == 0)
        return complain(EXIT_INVALID, "%s has no steps to time", track->label);
    pick_field(plan, track);
    exit_status status = run_repeats(plan, track);
    if (status != EXIT_OK) return status;
    for (size_t i = 0, place = 0; i < plan->entrants.count; i++) {
        if (lacks(track, &plan->entrants.items[i])) {
            json_array_append_new(results, skipped_result(track, &plan->entrants.items[i]));
            continue;
        }
        status = worse_status(status, add_result(plan, track, &track->field.items[place], results));
        place += places_per_entrant(plan);
    }
    return status;
}
