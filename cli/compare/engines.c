#include "compare/engines.h"

#include "compare/comparison.h"
#include "compare/judge.h"
#include "trace/live.h"

static trace *simulate_reference(const scenario *setup, run_options running, const backend *reference) {
    running.engine = reference;
    running.skip_expectations = true;
    return reference ? trace_simulate(setup, &running, (live_options){0}) : NULL;
}

static void run_beside_reference(const scenario *setup, const run_options *running, const backend *reference,
                                 engine_result *out) {
    trace *expected = simulate_reference(setup, *running, reference);
    trace *live = trace_simulate(setup, running, (live_options){.measured = true});
    comparison walk = comparison_begin(expected, live, setup->golden.tolerance);
    while (comparison_next(&walk))
        if (out->parts_at == NO_STEP && walk.apart > setup->golden.tolerance.position) out->parts_at = live->scene.step;
    out->result.difference = comparison_end(&walk);
    judge_run(live, &out->result);
    if (out->result.ran) out->reference = reference;
    trace_close(live);
    trace_close(expected);
}

void compare_engines(const scenario *setup, const char *label, run_options running, const backend *const *engines,
                     size_t count, engine_result *out) {
    const backend *reference = NULL;
    for (size_t i = 0; i < count; i++) {
        running.engine = engines[i];
        out[i] = (engine_result){.result = verdict_begin(label, engines[i]->name), .parts_at = NO_STEP};
        if (!judge_skipped(setup, &running, &out[i].result)) run_beside_reference(setup, &running, reference, &out[i]);
        if (!reference && out[i].result.ran) reference = engines[i];
    }
}
