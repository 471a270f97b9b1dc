// The general types of value: numbers, words, flags, vectors and text.
#ifndef TOPPLE_KEYS_TYPES_H
#define TOPPLE_KEYS_TYPES_H

#include "keys/key.h"

#include <topple/topple.h>

// Pieces of JSON Schema.
#define SCHEMA_PAIR(item) "{\"type\": \"array\", \"minItems\": 2, \"maxItems\": 2, \"items\": " item "}"
#define SCHEMA_LIST(item) "{\"type\": \"array\", \"items\": " item "}"
#define SCHEMA_EITHER(first, second) "{\"anyOf\": [" first ", " second "]}"
#define SCHEMA_NUMBER "{\"type\": [\"number\", \"string\"]}"
#define SCHEMA_TEXT "{\"type\": [\"string\", \"number\", \"boolean\"]}"
#define SCHEMA_FLAG "{\"type\": \"boolean\"}"
#define SCHEMA_FALSE "{\"const\": false}"
#define SCHEMA_VECTOR SCHEMA_PAIR(SCHEMA_NUMBER)
#define SCHEMA_NUMBERS SCHEMA_EITHER(SCHEMA_NUMBER, SCHEMA_LIST(SCHEMA_NUMBER))
#define SCHEMA_TEXTS SCHEMA_EITHER(SCHEMA_TEXT, SCHEMA_LIST(SCHEMA_TEXT))

#define MAPPING_TYPE(type_name, table)                                                                                 \
    { type_name, read_keys, write_keys, .keys = (table) }
#define LIST_TYPE(type_name, entry_type)                                                                               \
    { type_name, .is_section = true, .item = (entry_type) }

// A float, and an int32_t, within `type->least` and `type->most`.
value_reader read_real, read_integer;
value_writer write_real, write_integer;

// An int32_t, from `type->words`.
value_reader read_word;
value_writer write_word;

// The same for a key that its table leaves to the caller. True, and `out` is left alone, if the key is absent.
bool read_word_key(const reader *in, const node *mapping, const char *word_wanted, const word *words, int32_t *out);

// A tp_vec2, of two values of `type->item`.
value_reader read_vector;
value_writer write_vector;

extern const value_type any_real, non_negative_real, positive_real, nonzero_real, seconds_type; // float
extern const value_type angle_type;                             // float; it warns of degrees with no "deg"
extern const value_type flag_type;                              // bool
extern const value_type vector_type, size_type, direction_type; // tp_vec2
extern const value_type segment_type;                           // two different tp_vec2
extern const value_type text_type;                              // const char *
extern const value_type number_type, unread_flag_type;          // left to whoever reads the mapping

// Warns, and is true, if `value` is a plain whole number past a full turn, as an angle in degrees would be.
bool warn_of_degrees(const reader *in, const node *value);

// NULL if `value` is none of the words. Reports nothing.
const word *match_word(const node *value, const word *words);

// Whether `value` is one of the words for true or false. Reports nothing.
bool match_flag(const node *value, bool *out);

#endif
