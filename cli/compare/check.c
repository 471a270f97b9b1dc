#include "compare/check.h"

#include "compare/golden.h"
#include "compare/illustrate.h"
#include "compare/image_check.h"
#include "compare/judge.h"
#include "file/path.h"

static void describe_horizon(int32_t horizon, int32_t diverged, text_buffer *out) {
    if (horizon == NO_STEP)
        text_append(out, "horizon       none: rounding alone does not move this scene out of tolerance\n");
    else if (diverged < horizon)
        text_printf(out, "horizon       step %d: rounding alone would not show this early\n", horizon);
    else
        text_printf(out, "horizon       step %d: from there on, rounding alone changes this scene\n", horizon);
}

static void judge_difference(bool exact, verdict *result) {
    const trace_difference *found = &result->difference;
    if (difference_passes(found, exact)) return;
    int32_t step = difference_step(found), horizon = result->old.horizon;
    bool late = horizon != NO_STEP && step >= horizon && !found->lengths_differ;
    text_buffer headline = {0};
    difference_headline(found, &headline);
    verdict_kind kind = step == NO_STEP ? VERDICT_HASH_DIFFERS
                        : late          ? VERDICT_DIVERGED_AFTER_HORIZON
                                        : VERDICT_DIVERGED;
    verdict_find(result, kind, "%s", headline.chars);
    text_free(&headline);
    difference_describe(found, &result->explanation);
    if (step == NO_STEP) return;
    describe_horizon(horizon, step, &result->explanation);
    summaries_describe(&result->old, &result->new, &result->explanation);
}

static bool same_sampling(const trace_header *a, const trace_header *b) {
    return a->every == b->every && a->partial == b->partial && a->tolerance.position == b->tolerance.position &&
           a->tolerance.angle == b->tolerance.angle && a->tolerance.velocity == b->tolerance.velocity;
}

static void judge_golden(const check_request *request, const trace *golden, const trace *live, verdict *result) {
    if (golden->status != EXIT_OK) verdict_error(result, golden->status, golden->problem);
    if (golden->status != EXIT_OK || live->status != EXIT_OK) return;
    result->compared = true;
    result->source_changed = golden->header.source && golden->header.source != live->header.source;
    result->settings_changed |= !same_sampling(&golden->header, &live->header);
    result->old = golden->summary;
    judge_difference(request->exact, result);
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
