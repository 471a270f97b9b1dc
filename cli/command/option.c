#include "command/option.h"

#include "scenario/scenario.h"
#include "text/number.h"
#include "text/spelling.h"

#include <string.h>

enum { MOST_THREADS = 64 };

const char *option_flag(const char *text, void *field) {
    (void)text;
    *(bool *)field = true;
    return NULL;
}

const char *option_text(const char *text, void *field) {
    *(const char **)field = text;
    return *text ? NULL : "some text";
}

const char *option_repeated(const char *text, void *field) {
    ARRAY_PUSH((argument_list *)field, text);
    return NULL;
}

static bool read_between(const char *text, int32_t least, int32_t most, void *field) {
    double value;
    if (!parse_double(text, &value) || !(value >= least && value <= most) || value != (int32_t)value) return false;
    *(int32_t *)field = (int32_t)value;
    return true;
}

const char *option_step(const char *text, void *field) {
    return read_between(text, 0, MOST_STEPS, field) ? NULL : "a whole number from 0 to the limit of 100000000";
}

const char *option_count(const char *text, void *field) {
    return read_between(text, 1, MOST_STEPS, field) ? NULL : "a whole number from 1 to the limit of 100000000";
}

const char *option_threads(const char *text, void *field) {
    return read_between(text, 1, MOST_THREADS, field) ? NULL : "a whole number from 1 to 64";
}

// Its result lasts until the next call. Options are read on one thread.
static const char *one_of(const char *what, char *names) {
    static text_buffer phrase;
    text_truncate(&phrase, 0);
    text_printf(&phrase, "%s (%s)", what, names);
    free(names);
    return phrase.chars;
}

const char *option_engine(const char *text, void *field) {
    const backend *engine = backend_find(text);
    if (engine) *(const backend **)field = engine;
    return engine ? NULL : one_of("an engine that is built in", backend_names());
}

const char *option_simd(const char *text, void *field) {
    text_buffer names = {0};
    bool found = false;
    for (tp_simd simd = TP_SIMD_AUTO; simd < TP_SIMD_COUNT; simd++) {
        if (!tp_simd_is_available(simd)) continue;
        text_printf(&names, "%s%s", names.length ? ", " : "", tp_simd_name(simd));
        if (!words_match(text, tp_simd_name(simd))) continue;
        *(tp_simd *)field = simd;
        found = true;
    }
    const char *wanted = one_of("an instruction set that this machine has", text_release(&names));
    return found ? NULL : wanted;
}

typedef struct unit {
    const char *suffix; // NULL ends a list
    double size;
} unit;

// 0 unless it is a number and one of the units.
static double read_amount(const char *text, const unit *units) {
    double number = 0;
    const char *suffix = text + scan_decimal(text, &number);
    while (units->suffix && !words_match(suffix + strspn(suffix, " "), units->suffix)) units++;
    return number * units->size;
}

const char *option_bytes(const char *text, void *field) {
    static const unit units[] = {{"", 1},         {"b", 1},       {"k", 0x1p10},   {"kb", 0x1p10},
                                 {"kib", 0x1p10}, {"m", 0x1p20},  {"mb", 0x1p20},  {"mib", 0x1p20},
                                 {"g", 0x1p30},   {"gb", 0x1p30}, {"gib", 0x1p30}, {0}};
    double bytes = read_amount(text, units);
    if (!(bytes >= 1 && bytes < 0x1p63)) return "a size such as 512M or 4GiB";
    *(uint64_t *)field = (uint64_t)bytes;
    return NULL;
}

const char *option_seconds(const char *text, void *field) {
    static const unit units[] = {{"", 1}, {"ms", 0.001}, {"s", 1}, {"m", 60}, {"min", 60}, {"h", 3600}, {0}};
    double seconds = *(double *)field = read_amount(text, units);
    return seconds > 0 ? NULL : "a time such as 30, 500ms or 2m";
}

const char *option_shard(const char *text, void *field) {
    shard *part = field;
    char *number = string_copy(text), *slash = strchr(number, '/');
    if (slash) *slash = '\0';
    bool valid = slash && read_between(slash + 1, 1, MOST_STEPS, &part->count) &&
                 read_between(number, 1, (int32_t)part->count, &part->number);
    free(number);
    return valid ? NULL : "K/N, with K from 1 to N";
}
