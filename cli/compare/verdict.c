#include "compare/verdict.h"

#include <string.h>

static const struct {
    const char *word, *title;
} kinds[VERDICT_KINDS] = {
    [VERDICT_ERROR] = {"error", "could not be checked"},
    [VERDICT_BROKE_EXPECT] = {"broke_expect", "broke expect"},
    [VERDICT_NOT_DETERMINISTIC] = {"not_deterministic", "did not repeat bit for bit"},
    [VERDICT_CHANGED] = {"diverged", "diverged by a change"},
    [VERDICT_CAUSE_UNKNOWN] = {"diverged_cause_unknown", "diverged for a cause that cannot be told"},
    [VERDICT_ROUNDING] = {"diverged_after_horizon", "diverged by rounding"},
    [VERDICT_IMAGE_DIFFERS] = {"image_differs", "changed only in an image"},
    [VERDICT_HASH_DIFFERS] = {"hash_differs", "changed only within tolerance"},
    [VERDICT_NO_GOLDEN] = {"no_golden", "with no golden"},
    [VERDICT_SKIPPED] = {"skipped", "skipped"},
    [VERDICT_PASSED] = {"passed", "passed"},
};

const char *const picture_role_words[] = {"expected", "actual", "difference"};

const char *verdict_word(verdict_kind kind) {
    return kinds[kind].word;
}

const char *verdict_title(verdict_kind kind) {
    return kinds[kind].title;
}

verdict verdict_begin(const char *label, const char *engine) {
    return (verdict){.kind = VERDICT_PASSED, .label = label, .engine = engine};
}

void verdict_find(verdict *result, verdict_kind kind, const char *format, ...) {
    if (kind >= result->kind) return;
    text_buffer headline = {0};
    va_list values;
    va_start(values, format);
    text_vprintf(&headline, format, values);
    va_end(values);
    free(result->headline);
    result->headline = text_release(&headline);
    result->kind = kind;
    if (verdict_failed(result)) result->status = worse_status(result->status, EXIT_FAILED);
}

void verdict_error(verdict *result, exit_status status, const char *problem) {
    verdict_find(result, VERDICT_ERROR, "%.*s", (int)strcspn(problem, "\n"), problem);
    text_printf(&result->explanation, "%s%s", problem, string_ends_with(problem, "\n") ? "" : "\n");
    result->status = worse_status(result->status, status);
}

void verdict_add_pictures(verdict *result, int32_t step, picture_moment moment, const image pictures[PICTURE_ROLES]) {
    picture_set set = {.step = step, .moment = moment};
    for (int role = 0; role < PICTURE_ROLES; role++) image_encode(&pictures[role], &set.png[role]);
    ARRAY_PUSH(&result->pictures, set);
}

size_t verdicts_count(const verdict_list *results, verdict_kind kind) {
    size_t count = 0;
    for (size_t i = 0; i < results->count; i++) count += results->items[i].kind == kind;
    return count;
}

size_t verdicts_count_failed(const verdict_list *results) {
    return results->count - verdicts_count(results, VERDICT_PASSED) - verdicts_count(results, VERDICT_SKIPPED);
}

static void free_pictures(picture_set *set) {
    for (int role = 0; role < PICTURE_ROLES; role++) {
        text_free(&set->png[role]);
        free(set->paths[role]);
    }
}

void verdict_free(verdict *result) {
    arena_free(&result->failure_text);
    for (size_t i = 0; i < result->pictures.count; i++) free_pictures(&result->pictures.items[i]);
    ARRAY_FREE(&result->failures);
    ARRAY_FREE(&result->pictures);
    ARRAY_FREE(&result->plot);
    edits_free(&result->edits);
    difference_free(&result->difference);
    text_free(&result->explanation);
    free(result->headline);
    free(result->golden);
}
