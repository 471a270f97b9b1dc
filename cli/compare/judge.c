#include "compare/judge.h"

#include "trace/live.h"

#include <string.h>

enum { MOST_FAILURES_SHOWN = 10 };

static const char *kept_copy(verdict *result, const char *text) {
    return text ? arena_string(&result->failure_text, text, strlen(text)) : NULL;
}

static void judge_expectations(run *finished, verdict *result) {
    run_outcome outcome = run_get_outcome(finished);
    result->expectations_met = outcome.passed;
    for (size_t i = 0; i < outcome.failed; i++) {
        run_failure failure = outcome.failures[i];
        verdict_find(result, VERDICT_BROKE_EXPECT, "step %d, %s", failure.step, failure.message);
        failure.place = kept_copy(result, failure.place);
        failure.message = kept_copy(result, failure.message);
        failure.note = kept_copy(result, failure.note);
        ARRAY_PUSH(&result->failures, failure);
    }
    run_describe_failures(&outcome, MOST_FAILURES_SHOWN, "", &result->explanation);
}

void judge_run(const trace *live, verdict *result) {
    if (live->status != EXIT_OK) {
        verdict_error(result, live->status, live->problem);
        return;
    }
    result->ran = true;
    result->new = live->summary;
    result->steps = live->scene.step;
    result->hash = live->scene.hash;
    result->bodies = live->scene.bodies.count;
    result->engine_seconds = backend_seconds(run_world(trace_run(live)));
    judge_expectations(trace_run(live), result);
}

bool judge_skipped(const scenario *setup, const run_options *running, verdict *result) {
    capability_set lacking = run_lacks(setup, running);
    if (!lacking) return false;
    char *names = capability_names(lacking);
    verdict_find(result, VERDICT_SKIPPED, "%s lacks %s", running->engine->name, names);
    free(names);
    return true;
}
