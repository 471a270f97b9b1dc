#include "report/report.h"

#include "text/number.h"

#include <inttypes.h>

json_t *json_from_step(int32_t step) {
    return step == NO_STEP ? json_null() : json_integer(step);
}

// Converts through the shortest decimal text, so that 0.1f prints as 0.1.
static json_t *json_from_float(double value) {
    parse_double(format_float((float)value).chars, &value);
    return json_from_number(value);
}

static json_t *json_from_mismatch(const body_mismatch *mismatch) {
    if (mismatch->step == NO_STEP) return json_null();
    return json_pack("{s:i, s:o, s:s, s:o, s:o, s:o}", "step", mismatch->step, "body", json_from_string(mismatch->body),
                     "quantity", mismatch->is_detour ? "detour" : mismatch_quantity_word(mismatch->quantity),
                     "expected", json_from_float(mismatch->expected), "actual", json_from_float(mismatch->actual),
                     "tolerances", json_from_float(mismatch->error));
}

static json_t *json_from_first_event(const trace_difference *found) {
    if (found->first_event.step == NO_STEP) return json_null();
    return json_pack("{s:i, s:o, s:b}", "step", found->first_event.step, "event",
                     json_from_string(found->first_event.text), "missing", found->first_event.missing);
}

static json_t *json_from_furthest(const trace_difference *found) {
    if (found->furthest.step == NO_STEP) return json_null();
    return json_pack("{s:i, s:o, s:o}", "step", found->furthest.step, "body", json_from_string(found->furthest.body),
                     "distance", json_from_float(found->furthest.distance));
}

json_t *json_from_difference(const trace_difference *found) {
    json_t *object = json_object();
    const char *growth = found->first.step == NO_STEP ? NULL : difference_jumped(found) ? "jumped" : "grew";
    json_object_set_new(object, "step", json_from_step(difference_step(found)));
    json_object_set_new(object, "first_hash", json_from_step(found->first_hash));
    json_object_set_new(object, "first_bodies", json_from_strings(&found->first_bodies.names));
    json_object_set_new(object, "first_error", json_from_mismatch(&found->first));
    json_object_set_new(object, "growth", json_from_string(growth));
    json_object_set_new(object, "first_event", json_from_first_event(found));
    json_object_set_new(object, "worst_error", json_from_mismatch(&found->worst));
    json_object_set_new(object, "furthest", json_from_furthest(found));
    json_object_set_new(object, "expected_steps", json_from_step(found->expected_steps.last));
    json_object_set_new(object, "actual_steps", json_from_step(found->actual_steps.last));
    return object;
}

json_t *json_from_summary(const trace_summary *summary) {
    return json_pack("{s:o, s:o, s:o, s:o}", "penetration", json_from_float(summary->penetration), "joint_error",
                     json_from_float(summary->joint_error), "energy", json_from_float(summary->energy), "asleep",
                     json_from_step(summary->asleep));
}

static json_t *json_from_pictures(const verdict *result) {
    json_t *array = json_array();
    for (size_t i = 0; i < result->pictures.count; i++) {
        const picture_set *set = &result->pictures.items[i];
        json_t *object = json_pack("{s:i}", "step", set->step);
        for (int role = 0; role < PICTURE_ROLES; role++)
            json_object_set_new(object, picture_role_words[role], json_from_string(set->paths[role]));
        json_array_append_new(array, object);
    }
    return array;
}

static json_t *json_from_golden(const verdict *result) {
    if (!result->compared) return json_null();
    json_t *object = json_pack("{s:o, s:o, s:b, s:o, s:o, s:o}", "path", json_from_string(result->golden), "horizon",
                               json_from_step(result->old.horizon), "scenario_changed", result->source_changed,
                               "difference", json_from_difference(&result->difference), "old",
                               json_from_summary(&result->old), "new", json_from_summary(&result->new));
    json_object_set_new(object, "horizon_body", json_from_string(result->old.horizon_body));
    json_object_set_new(object, "simulation",
                        result->old_simulation ? json_integer(result->old_simulation) : json_null());
    json_object_set_new(object, "edits", json_from_strings(&result->edits.first));
    return object;
}

json_t *json_from_verdict(const verdict *result, const char *path, const string_list *overrides) {
    json_t *object = json_object();
    json_object_set_new(object, "scenario", json_from_string(path));
    json_object_set_new(object, "overrides", json_from_strings(overrides));
    json_object_set_new(object, "engine", json_from_string(result->engine));
    json_object_set_new(object, "passed", json_boolean(!verdict_failed(result)));
    json_object_set_new(object, "status", json_integer(result->status));
    json_object_set_new(object, "verdict", json_string(verdict_word(result->kind)));
    json_object_set_new(object, "message", json_from_string(result->headline));
    json_object_set_new(object, "steps", json_integer(result->steps));
    json_object_set_new(object, "bodies", json_integer((json_int_t)result->bodies));
    json_object_set_new(object, "hash", result->ran ? json_sprintf("%016" PRIx64, result->hash) : json_null());
    json_object_set_new(object, "ms_per_step", json_from_number(verdict_ms_per_step(result)));
    json_object_set_new(object, "seconds", json_from_number(result->seconds));
    json_object_set_new(object, "met", json_integer((json_int_t)result->expectations_met));
    json_object_set_new(
        object, "failures",
        run_failures_json(&(run_outcome){.failed = result->failures.count, .failures = result->failures.items}));
    json_object_set_new(object, "golden", json_from_golden(result));
    json_object_set_new(object, "pictures", json_from_pictures(result));
    return object;
}
