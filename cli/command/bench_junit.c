#include "command/bench_junit.h"

#include "backend/backend.h"
#include "timing/fields.h"
#include "timing/statistics.h"
#include "timing/table.h"

#include <string.h>

static bool missed_expect(const json_t *result) {
    return json_is_false(json_object_get(result, "passed")) && backend_find(text_at(result, "engine")) == backend_at(0);
}

static bool is_slower(const json_t *gate) {
    return gate && strcmp(text_at(gate, "verdict"), gate_verdict_name(GATE_SLOWER)) == 0;
}

// A gate that had nothing to compare with is skipped, since it has not passed.
static junit_outcome outcome_of(const json_t *result) {
    const json_t *gate = json_object_get(result, "gate");
    if (missed_expect(result) || is_slower(gate)) return JUNIT_FAILURE;
    return flag_at(result, "skipped") || text_at(gate, "reason") ? JUNIT_SKIPPED : JUNIT_PASSED;
}

void bench_junit_add(junit_suite *suite, json_t *result) {
    double threads = number_at(result, "threads");
    char *name = string_printf("%s on %s, %.0f thread%s", text_at(result, "label"), text_at(result, "engine"), threads,
                               threads == 1 ? "" : "s");
    text_buffer remark = {0}, notes = {0};
    table_describe_remark(result, &remark);
    table_describe_notes(result, "", &notes);
    const char *missed = text_at(json_array_get(json_object_get(result, "failures"), 0), "message");
    junit_add(suite, &(junit_case){.name = name,
                                   .path = text_at(result, "scenario"),
                                   .seconds = 1e-3 * number_at(result, "ms_per_step") * number_at(result, "steps"),
                                   .outcome = outcome_of(result),
                                   .type = missed_expect(result) ? "broke_expect" : gate_verdict_name(GATE_SLOWER),
                                   .message = missed_expect(result) ? missed : text_string(&remark),
                                   .details = text_string(&notes)});
    text_free(&remark);
    text_free(&notes);
    free(name);
}
