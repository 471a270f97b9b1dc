#include "command/run_result.h"

#include "command/measure_table.h"
#include "report/report.h"
#include "run/measure.h"
#include "text/escape.h"
#include "text/number.h"

#include <inttypes.h>
#include <math.h>

enum { MOST_FAILURES_SHOWN = 20 };

void run_result_take(run_result *result, run *ended) {
    run_outcome outcome = run_get_outcome(ended);
    result->status = outcome.failed ? EXIT_FAILED : EXIT_OK;
    result->met = outcome.passed;
    result->failed = outcome.failed - outcome.blew_up;
    result->not_reached = outcome.not_reached;
    run_describe_failures(&outcome, MOST_FAILURES_SHOWN, "  ", &result->failure_lines);
    result->failures = outcome.failed ? run_failures_json(&outcome) : NULL;
    result->steps = run_step_number(ended);
    result->bodies = measure_totals(ended).bodies;
    result->hash = backend_hash(run_world(ended));
    result->engine_bytes = backend_peak_bytes(run_world(ended));
    result->measures_json = run_measures_json(ended);
    const scenario *scene = run_scenario(ended);
    for (size_t i = 0; i < scene->measures.count; i++) {
        const scenario_measure *each = &scene->measures.items[i];
        ARRAY_PUSH(&result->measures,
                   (measured){string_copy(each->name), string_copy(each->unit), run_measure(ended, i)});
    }
}

static void append_counts(text_buffer *text, const run_result *result) {
    size_t all = result->met + result->failed + result->not_reached;
    if (all) text_printf(text, "%zu of %zu expectation%s met, ", result->met, all, all == 1 ? "" : "s");
    if (result->not_reached) text_printf(text, "%zu not reached, ", result->not_reached);
}

void run_result_print(FILE *out, const run_result *result) {
    static const char *const verdicts[] = {"PASS", "FAIL", "ERROR", "ERROR"};
    text_style style = result->status != EXIT_OK             ? STYLE_RED
                       : result->not_reached && !result->met ? STYLE_YELLOW
                                                             : STYLE_GREEN;
    report_print_plain(out, style, verdicts[result->status]);
    text_buffer text = {0};
    text_append_char(&text, ' ');
    text_append_plain(&text, result->source->label);
    if (result->status <= EXIT_FAILED) {
        text_append(&text, ": ");
        append_counts(&text, result);
        text_printf(&text, "%d step%s, %u bod%s, %s ms a step, hash %016" PRIx64, result->steps,
                    result->steps == 1 ? "" : "s", result->bodies, result->bodies == 1 ? "y" : "ies",
                    format_rounded(result->ms_per_step, 3).chars, result->hash);
    }
    terminal_printf(out, "%s\n%s", text.chars, text_string(&result->failure_lines));
    text_free(&text);
}

void run_result_print_measures(FILE *out, const run_result *result) {
    for (size_t i = 0; i < result->measures.count; i++) {
        const measured *each = &result->measures.items[i];
        const char *unit = isnan(each->value) ? "" : each->unit;
        fputs("  ", out);
        report_print_plain(out, STYLE_PLAIN, each->name);
        fprintf(out, " = %s%s%s\n", format_measure(each->value).chars, *unit ? " " : "", unit);
    }
}

json_t *run_result_json(const run_result *result) {
    json_t *hash = result->status <= EXIT_FAILED ? json_sprintf("%016" PRIx64, result->hash) : json_null();
    // clang-format off
    return json_pack("{s:o, s:o, s:s, s:b, s:i, s:i, s:I, s:o, s:o, s:I, s:I, s:I, s:o, s:o, s:o, s:O*}",
                     "scenario", json_from_string(result->source->path),
                     "overrides", json_from_strings(&result->source->overrides),
                     "engine", result->engine->name,
                     "passed", result->status == EXIT_OK,
                     "status", (int)result->status,
                     "steps", result->steps,
                     "bodies", (json_int_t)result->bodies,
                     "hash", hash,
                     "ms_per_step", json_from_number(result->ms_per_step),
                     "engine_bytes", (json_int_t)result->engine_bytes,
                     "met", (json_int_t)result->met,
                     "not_reached", (json_int_t)result->not_reached,
                     "failures", result->failures ? json_incref(result->failures) : json_array(),
                     "measures", result->measures_json ? json_incref(result->measures_json) : json_object(),
                     "warnings", warnings_json(&result->warnings),
                     "profile", result->profile);
    // clang-format on
}

void run_result_free(run_result *result) {
    for (size_t i = 0; i < result->measures.count; i++) {
        free(result->measures.items[i].name);
        free(result->measures.items[i].unit);
    }
    ARRAY_FREE(&result->measures);
    warnings_free(&result->warnings);
    text_free(&result->failure_lines);
    json_decref(result->failures);
    json_decref(result->measures_json);
    json_decref(result->profile);
}
