#include "text/json.h"

#include "base/memory.h"

#include <math.h>

enum { JSON_FORMAT = 1, PRINTED_DIGITS = 12 };

json_t *json_from_number(double value) {
    return isfinite(value) ? json_real(value) : json_null();
}

json_t *json_from_string(const char *string) {
    if (!string) return json_null();
    json_t *value = json_string(string);
    if (value) return value;
    char *ascii = string_copy(string);
    for (char *at = ascii; *at; at++)
        if ((unsigned char)*at > 127) *at = '?';
    value = json_string(ascii);
    free(ascii);
    return value;
}

json_t *json_from_strings(const string_list *strings) {
    json_t *array = json_array();
    for (size_t i = 0; i < strings->count; i++) json_array_append_new(array, json_from_string(strings->items[i]));
    return array;
}

json_t *json_wrap_results(json_t *results) {
    return json_pack("{s:i, s:o}", "format", JSON_FORMAT, "results", results);
}

void json_print(FILE *stream, json_t *value) {
    if (!value) memory_exhausted();
    json_dumpf(value, stream, JSON_INDENT(2) | JSON_REAL_PRECISION(PRINTED_DIGITS));
    fputc('\n', stream);
    json_decref(value);
}
