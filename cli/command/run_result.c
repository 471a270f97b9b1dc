#include "command/run_result.h"

#include "report/report.h"
#include "text/escape.h"
#include "text/number.h"

#include <inttypes.h>

enum { MOST_FAILURES_SHOWN = 20 };

static void append_counts(text_buffer *text, const run_outcome *outcome) {
    size_t all = outcome->passed + outcome->failed + outcome->not_reached;
    if (all) text_printf(text, "%zu of %zu expectation%s met, ", outcome->passed, all, all == 1 ? "" : "s");
    if (outcome->not_reached) text_printf(text, "%zu not reached, ", outcome->not_reached);
}

void run_result_print(FILE *out, const run_result *result) {
    static const char *const verdicts[] = {"PASS", "FAIL", "ERROR", "ERROR"};
    text_buffer text = {0};
    report_print_plain(out, result->status == EXIT_OK ? STYLE_GREEN : STYLE_RED, verdicts[result->status]);
    text_append_char(&text, ' ');
    text_append_plain(&text, result->source->label);
    if (result->status <= EXIT_FAILED) {
        text_append(&text, ": ");
        append_counts(&text, &result->outcome);
        text_printf(&text, "%d step%s, %u bod%s, %s ms a step, hash %016" PRIx64, result->steps,
                    result->steps == 1 ? "" : "s", result->bodies, result->bodies == 1 ? "y" : "ies",
                    format_rounded(result->ms_per_step, 3).chars, result->hash);
    }
    text_append_char(&text, '\n');
    run_describe_failures(&result->outcome, MOST_FAILURES_SHOWN, "  ", &text);
    terminal_write(out, text.chars);
    text_free(&text);
}

json_t *run_result_json(const run_result *result) {
    const run_outcome *outcome = &result->outcome;
    json_t *hash = result->status <= EXIT_FAILED ? json_sprintf("%016" PRIx64, result->hash) : json_null();
    // clang-format off
    return json_pack("{s:o, s:o, s:s, s:b, s:i, s:i, s:I, s:o, s:o, s:I, s:I, s:I, s:o, s:O*}",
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
                     "met", (json_int_t)outcome->passed,
                     "not_reached", (json_int_t)outcome->not_reached,
                     "failures", run_failures_json(outcome),
                     "profile", result->profile);
    // clang-format on
}
