#include "report/report.h"

static junit_outcome outcome_of(const verdict *result) {
    if (verdict_failed(result)) return result->kind == VERDICT_ERROR ? JUNIT_ERROR : JUNIT_FAILURE;
    return result->kind == VERDICT_SKIPPED ? JUNIT_SKIPPED : JUNIT_PASSED;
}

void report_add_junit_case(junit_suite *suite, const verdict *result, const char *path) {
    string_list pictures = {0};
    for (size_t i = 0; i < result->pictures.count; i++) {
        const char *saved = result->pictures.items[i].paths[PICTURE_DIFFERENCE];
        if (saved) ARRAY_PUSH(&pictures, string_copy(saved));
    }
    junit_add(suite, &(junit_case){result->label, path, result->seconds, outcome_of(result), verdict_word(result->kind),
                                   result->headline, text_string(&result->explanation), &pictures});
    string_list_free(&pictures);
}
