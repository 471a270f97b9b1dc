// JSON output, on Jansson.
#ifndef TOPPLE_TEXT_JSON_H
#define TOPPLE_TEXT_JSON_H

#include "text/text.h"

#include <jansson.h>
#include <stdio.h>

// Unlike Jansson's own constructors, these accept anything: NaN and infinity become null, as does a NULL string, and
// the bytes of a string that is not UTF-8 become question marks.
json_t *json_from_number(double value);
json_t *json_from_string(const char *string);
json_t *json_from_strings(const string_list *strings);

// Wraps an array as {"format": 1, "results": [...]}, the shape of every command's --json. Takes the reference.
json_t *json_wrap_results(json_t *results);

// Prints `value`, indented and with a final newline. Takes the reference.
void json_print(FILE *stream, json_t *value);

#endif
