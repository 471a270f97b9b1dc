#include "compare/check.h"

#include "compare/cause.h"
#include "compare/golden.h"
#include "compare/illustrate.h"
#include "compare/image_check.h"
#include "compare/judge.h"
#include "file/path.h"

static bool same_sampling(const trace_header *a, const trace_header *b) {
    return a->every == b->every && a->partial == b->partial && a->tolerance.position == b->tolerance.position &&
           a->tolerance.angle == b->tolerance.angle && a->tolerance.velocity == b->tolerance.velocity;
}

// Format 1 took any differing event for chaos, so its horizon, which names no body, is dropped.
static void keep_summary(const trace_summary *summary, verdict *result) {
    const char *body = summary->horizon_body;
    result->old = *summary;
    result->old.horizon = body ? summary->horizon : NO_STEP;
    result->old.horizon_body = body ? arena_string(&result->failure_text, body, strlen(body)) : NULL;
}

static void judge_golden(const check_request *request, const trace *golden, const trace *live, verdict *result) {
    if (golden->status != EXIT_OK) verdict_error(result, golden->status, golden->problem);
    if (golden->status != EXIT_OK || live->status != EXIT_OK) return;
    result->compared = true;
    result->source_changed = golden->header.source && golden->header.source != live->header.source;
    result->settings_changed |= !same_sampling(&golden->header, &live->header);
    result->old_simulation = trace_simulation_version(&golden->header);
    result->new_simulation = live->header.simulation;
    result->outdated = result->source_changed || golden->header.format < TRACE_FORMAT ||
                       result->old_simulation != result->new_simulation;
    keep_summary(&golden->summary, result);
    if (!difference_passes(&result->difference, request->exact)) explain_difference(request, &golden->header, result);
    if (result->source_changed && verdict_failed(result))
        text_append(&result->explanation, "scenario      the file has changed since the golden was accepted\n");
}

// NULL if there is none to compare with.
static trace *open_golden(const check_request *request, verdict *result) {
    if (!request->place || !request->setup->golden.enabled) return NULL;
    result->golden = golden_trace_path(request->place);
    if (path_exists(result->golden)) return trace_open(result->golden);
    verdict_find(result, VERDICT_NO_GOLDEN, "there is no %s", result->golden);
    text_printf(&result->explanation, "there is no %s\n", result->golden);
    return NULL;
}

void check_scenario(const check_request *request, verdict *result) {
    if (judge_skipped(request->setup, &request->running, result)) return;
    trace *golden = open_golden(request, result);
    trace *live = golden_simulate(request->setup, &request->running, golden != NULL);
    comparison walk = comparison_begin(golden, live, request->setup->golden.tolerance);
    walk.any_length = request->running.steps != SCENARIO_STEPS;
    image_check images = {.request = request, .result = result};
    while (comparison_next(&walk)) image_check_step(&images, &walk);
    result->difference = comparison_end(&walk);
    judge_run(live, result);
    if (golden) judge_golden(request, golden, live, result);
    image_check_end(&images);
    trace_close(live);
    trace_close(golden);
    if (request->illustrated && result->compared) illustrate_divergence(request, result);
}
