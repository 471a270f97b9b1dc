#include "timing/gate.h"

#include "file/path.h"
#include "timing/fields.h"

#include <math.h>
#include <string.h>

enum { BASELINE_FORMAT = 1, LARGEST_BASELINE = 64 << 20 };

static bool is_list_of_times(const json_t *times) {
    for (size_t i = 0; i < json_array_size(times); i++)
        if (!(json_number_value(json_array_get(times, i)) > 0)) return false;
    return json_array_size(times) > 0;
}

static bool is_sound(json_t *result) {
    const char *name;
    int number;
    if (json_unpack(result, "{s:s, s:s, s:i}", "label", &name, "engine", &name, "threads", &number) != 0) return false;
    const json_t *times = json_object_get(result, "steady_ms"), *yardstick = json_object_get(result, "yardstick_ms");
    return flag_at(result, "skipped") || (is_list_of_times(times) && is_list_of_times(yardstick) &&
                                          json_array_size(times) == json_array_size(yardstick));
}

static exit_status check_baseline(const char *path, json_t *file) {
    int format = 0;
    json_t *results = NULL;
    if (json_unpack(file, "{s:i, s:o}", "format", &format, "results", &results) != 0 || !json_is_array(results))
        return complain(EXIT_INVALID, "%s is not a baseline; `topple bench --save` writes one", path);
    if (format > BASELINE_FORMAT)
        return complain(EXIT_INVALID, "%s is a baseline of format %d, from a later release", path, format);
    for (size_t i = 0; i < json_array_size(results); i++)
        if (!is_sound(json_array_get(results, i)))
            return complain(EXIT_INVALID, "%s: result %zu is not one that `topple bench` wrote", path, i + 1);
    return EXIT_OK;
}

// What results are matched by. To be freed.
static char *key_of(const json_t *result) {
    const char *label = text_at(result, "label");
    while (string_starts_with(label, "./")) label += 2;
    return string_printf("%.0f %s %s", number_at(result, "threads"), text_at(result, "engine"), label);
}

static json_t *index_by_key(const json_t *list) {
    json_t *index = json_object();
    for (size_t i = 0; i < json_array_size(list); i++) {
        json_t *result = json_array_get(list, i);
        char *key = key_of(result);
        if (!flag_at(result, "skipped") && !json_object_get(index, key)) json_object_set(index, key, result);
        free(key);
    }
    return index;
}

exit_status baseline_read(const char *path, json_t **results) {
    static const char byte_order_mark[] = "\xEF\xBB\xBF";
    text_buffer bytes = {0};
    int cause = path_read(path, LARGEST_BASELINE, &bytes);
    size_t mark = string_starts_with(text_string(&bytes), byte_order_mark) ? strlen(byte_order_mark) : 0;
    json_error_t error;
    json_t *file = json_loadb(text_string(&bytes) + mark, bytes.length - mark, 0, &error);
    exit_status status = cause   ? complain(path_failure_status(cause), "cannot read %s: %s", path, strerror(cause))
                         : !file ? complain(EXIT_INVALID, "%s:%d:%d: %s", path, error.line, error.column, error.text)
                                 : check_baseline(path, file);
    *results = status == EXIT_OK ? index_by_key(json_object_get(file, "results")) : NULL;
    json_decref(file);
    text_free(&bytes);
    return status;
}

json_t *baseline_find(const json_t *results, const json_t *like) {
    char *key = key_of(like);
    json_t *found = json_object_get(results, key);
    free(key);
    return found;
}

// Each repeat's time, in milliseconds or in yardsticks. To be freed.
static double *read_times(const json_t *result, bool in_yardsticks, size_t *count) {
    const json_t *steady = json_object_get(result, "steady_ms"), *yardstick = json_object_get(result, "yardstick_ms");
    *count = json_array_size(steady);
    double *times = memory_zeroed(*count, sizeof *times);
    for (size_t i = 0; i < *count; i++)
        times[i] = json_number_value(json_array_get(steady, i)) /
                   (in_yardsticks ? json_number_value(json_array_get(yardstick, i)) : 1);
    return times;
}

static time_ratio ratio_between(const json_t *result, const json_t *earlier, bool paired, bool in_yardsticks) {
    size_t count, other_count;
    double *times = read_times(result, in_yardsticks, &count),
           *others = read_times(earlier, in_yardsticks, &other_count);
    time_ratio ratio = paired ? paired_ratio(times, others, count) : unpaired_ratio(times, count, others, other_count);
    free(times);
    free(others);
    return ratio;
}

// The machine's speed may have changed since the baseline, and the yardstick corrects for that only roughly. So the
// interval covers both the plain ratio and the corrected one.
static time_ratio ratio_to_baseline(const json_t *result, const json_t *earlier) {
    time_ratio plain = ratio_between(result, earlier, false, false),
               scaled = ratio_between(result, earlier, false, true);
    return (time_ratio){sqrt(plain.value * scaled.value), fmin(plain.low, scaled.low), fmax(plain.high, scaled.high)};
}

// The phase whose time rose most if the run is slower, or fell most if it is faster.
static json_t *changed_phase(json_t *result, const json_t *earlier, bool slower) {
    const char *name, *found = NULL;
    json_t *value;
    double furthest = 0, before = 0, after = 0;
    json_object_foreach(json_object_get(result, "phases"), name, value) {
        double now = json_number_value(value);
        double then = json_number_value(json_object_get(json_object_get(earlier, "phases"), name));
        if ((slower ? now - then : then - now) <= furthest) continue;
        furthest = fabs(now - then);
        found = name, before = then, after = now;
    }
    return found ? json_pack("{s:s, s:f, s:f}", "name", found, "before_ms", before, "after_ms", after) : json_null();
}

static json_t *changed_counters(json_t *result, const json_t *earlier) {
    json_t *changes = json_object(), *now;
    const char *name;
    json_object_foreach(json_object_get(result, "counters"), name, now) {
        json_t *then = json_object_get(json_object_get(earlier, "counters"), name);
        if (json_is_integer(then) && !json_equal(then, now))
            json_object_set_new(changes, name, json_pack("{s:O, s:O}", "before", then, "after", now));
    }
    return changes;
}

gate_verdict gate_judge(json_t *result, json_t *earlier, bool interleaved, double tolerance) {
    const char *obstacle = !earlier                                  ? "not in the baseline"
                           : !fields_agree(result, earlier, "steps") ? "the baseline ran another number of steps"
                                                                     : NULL;
    if (obstacle) {
        json_object_set_new(
            result, "gate",
            json_pack("{s:s, s:s}", "verdict", gate_verdict_name(GATE_INCONCLUSIVE), "reason", obstacle));
        return GATE_INCONCLUSIVE;
    }
    time_ratio ratio = interleaved ? ratio_between(result, earlier, true, false) : ratio_to_baseline(result, earlier);
    gate_verdict judged = verdict_of_ratio(ratio, tolerance);
    bool changed = judged == GATE_SLOWER || judged == GATE_FASTER;
    // clang-format off
    json_object_set_new(result, "gate", json_pack("{s:s, s:o, s:O?, s:o, s:o}",
        "verdict", gate_verdict_name(judged),
        "ratio", json_from_ratio(ratio),
        "before_ms", json_object_get(earlier, "ms_per_step"),
        "phase", changed ? changed_phase(result, earlier, judged == GATE_SLOWER) : json_null(),
        "counters", changed_counters(result, earlier)));
    // clang-format on
    return judged;
}
