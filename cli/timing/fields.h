// Reading a result's fields. One that is missing reads as NULL, 0 or false.
#ifndef TOPPLE_TIMING_FIELDS_H
#define TOPPLE_TIMING_FIELDS_H

#include "text/escape.h"
#include "text/json.h"

#include <stdbool.h>

static inline const char *text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
}

// The same on one line, for a string that users wrote. It lasts until `scratch` next changes.
static inline const char *plain_text_at(const json_t *object, const char *key, text_buffer *scratch) {
    text_truncate(scratch, 0);
    if (text_at(object, key)) text_append_plain(scratch, text_at(object, key));
    return text_string(scratch);
}

// For lining up columns: the characters of UTF-8 text.
static inline int count_characters(const char *text) {
    int count = 0;
    for (; *text; text++) count += (*text & 0xc0) != 0x80;
    return count;
}

static inline double number_at(const json_t *object, const char *key) {
    return json_number_value(json_object_get(object, key));
}

static inline bool flag_at(const json_t *object, const char *key) {
    return json_is_true(json_object_get(object, key));
}

static inline bool fields_agree(const json_t *a, const json_t *b, const char *key) {
    return json_equal(json_object_get(a, key), json_object_get(b, key));
}

#endif
