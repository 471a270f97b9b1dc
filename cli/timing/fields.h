// Reading a result's fields. One that is missing reads as NULL, 0 or false.
#ifndef TOPPLE_TIMING_FIELDS_H
#define TOPPLE_TIMING_FIELDS_H

#include "text/json.h"

#include <stdbool.h>

static inline const char *text_at(const json_t *object, const char *key) {
    return json_string_value(json_object_get(object, key));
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
