#include "text/json.h"

#include "base/memory.h"
#include "base/terminal.h"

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

// Jansson leaves DEL, the C1 controls and the "##" of CI commands as they are. They occur only within strings.
void json_print(FILE *stream, json_t *value) {
    char *text = value ? json_dumps(value, JSON_INDENT(2) | JSON_REAL_PRECISION(PRINTED_DIGITS)) : NULL;
    if (!text) memory_exhausted();
    const char *pending = text;
    for (const char *at = text; *at; at++) {
        size_t length = *at == '\n' ? 0 : at[0] == '#' && at[1] == '#' ? 1 : terminal_control_length(at);
        if (!length) continue;
        fwrite(pending, 1, (size_t)(at - pending), stream);
        at += length - 1;
        fprintf(stream, "\\u%04x", (unsigned char)*at);
        pending = at + 1;
    }
    fputs(pending, stream);
    fputc('\n', stream);
    free(text);
    json_decref(value);
}
