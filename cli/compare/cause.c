#include "compare/cause.h"

#include "compare/rounding.h"
#include "text/number.h"

static bool is_of_other_engine(const trace_header *golden, const verdict *result) {
    return golden->engine && strcmp(golden->engine, result->engine) != 0;
}

// What, besides the engine's code, is not as it was; or NULL.
static const char *known_change(const check_request *request, const trace_header *golden, const verdict *result) {
    if (request->overridden) return "the run has overrides";
    if (is_of_other_engine(golden, result)) return "the golden is from another engine";
    if (result->edits.count && !result->source_changed) return "this release reads the scenario differently";
    if (result->edits.count) return "the scene was edited";
    if (result->source_changed && !golden->inputs)
        return "the scenario was edited, and this golden is too old to say how";
    if (result->difference.lengths_differ) return "the run has another length";
    int quantity = result->difference.first.quantity;
    return quantity == BODY_SHAPES || quantity == BODY_TYPE ? "the scene differs" : NULL;
}

static void describe_misfit(const char *conclusion, const rounding_evidence *found, const char *later,
                            text_buffer *out) {
    describe_line(out, "cause", "%s: at step %d the %s of %s is off by %s, and that of nudged twins by at most %s%s",
                  conclusion, found->step, found->of_velocity ? "velocity" : "pose", found->body,
                  format_rounded(found->error, 2).chars, format_rounded(found->spread, 2).chars, later);
}

static verdict_kind judge_by_twins(const check_request *request, verdict *result, text_buffer *out) {
    const trace_difference *difference = &result->difference;
    int32_t first = difference->first_hash, step = difference_step(difference);
    if (first == NO_STEP || first > step) {
        describe_line(out, "cause", "a change: at step %d the state is still the same to the bit", step);
        return VERDICT_CHANGED;
    }
    rounding_evidence found = rounding_test(request->setup, &request->running, result->golden, first);
    switch (found.fit) {
    case ROUNDING_FITS:
        describe_line(out, "cause", "rounding: from step %d, every body's error grows as a nudged twin's does", first);
        return VERDICT_ROUNDING;
    case ROUNDING_UNTESTED: describe_line(out, "cause", "cannot tell: a nudged twin did not run to the end"); break;
    case ROUNDING_MISSES_EVENT:
        describe_line(out, "cause",
                      "cannot tell: at step %d an event or the sleep of %s differs, and in no nudged twin", found.step,
                      found.body);
        break;
    case ROUNDING_ONSET_UNSEEN:
        describe_line(out, "cause",
                      "cannot tell: %s is chaotic by step %d, and no earlier sample shows its error growing",
                      found.body, found.step);
        break;
    case ROUNDING_LAGS: describe_misfit("cannot tell", &found, ", but they come close or may catch up", out); break;
    case ROUNDING_FALLS_SHORT: describe_misfit("a change", &found, "", out); return VERDICT_CHANGED;
    }
    return VERDICT_CAUSE_UNKNOWN;
}

static verdict_kind find_cause(const check_request *request, const trace_header *golden, verdict *result,
                               text_buffer *out) {
    if (difference_step(&result->difference) == NO_STEP) return VERDICT_HASH_DIFFERS;
    const char *change = known_change(request, golden, result);
    if (!change) return judge_by_twins(request, result, out);
    describe_line(out, "cause", "a change: %s", change);
    return VERDICT_CHANGED;
}

static void find_edits(const check_request *request, const trace_header *golden, verdict *result) {
    if (!golden->inputs) return;
    scenario_inputs inputs = inputs_of_scenario(request->setup);
    result->edits = edits_between(golden->inputs, &inputs);
    inputs_free(&inputs);
}

void explain_difference(const check_request *request, const trace_header *golden, verdict *result) {
    find_edits(request, golden, result);
    text_buffer headline = {0}, *out = &result->explanation;
    verdict_kind kind = find_cause(request, golden, result, out);
    difference_headline(&result->difference, &headline);
    if (result->edits.count) text_printf(&headline, "; %s", result->edits.first.items[0]);
    if (result->old_simulation && result->old_simulation != result->new_simulation && result->new_simulation) {
        text_printf(&headline, "; the golden is from simulation version %d", result->old_simulation);
        describe_versions(result->old_simulation, result->new_simulation, out);
    }
    verdict_find(result, kind, "%s", headline.chars);
    text_free(&headline);
    edits_describe(&result->edits, out);
    difference_describe(&result->difference, out);
    if (kind == VERDICT_HASH_DIFFERS) return;
    if (kind != VERDICT_CHANGED && result->old.horizon_body)
        describe_line(out, "horizon", "step %d, set by %s", result->old.horizon, result->old.horizon_body);
    summaries_describe(&result->old, &result->new, out);
}
