#include "compare/judge.h"

#include "trace/live.h"

enum { MOST_FAILURES_SHOWN = 10 };

static void judge_expectations(run *finished, verdict *result) {
    run_outcome outcome = run_get_outcome(finished);
    result->expectations_met = outcome.passed;
    for (size_t i = 0; i < outcome.failed; i++) {
        const run_failure *failure = &outcome.failures[i];
        verdict_find(result, VERDICT_BROKE_EXPECT, "step %d, %s", failure->step, failure->message);
        ARRAY_PUSH(&result->failures,
                   (expect_failure){string_copy(failure->place), string_copy(failure->message),
                                    failure->note ? string_copy(failure->note) : NULL, failure->step});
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
