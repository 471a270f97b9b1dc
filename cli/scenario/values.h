// The types of value that many keys share.
#ifndef TOPPLE_SCENARIO_VALUES_H
#define TOPPLE_SCENARIO_VALUES_H

#include "scenario/key.h"

// Pieces of JSON Schema.
#define SCHEMA_PAIR(item) "{\"type\": \"array\", \"minItems\": 2, \"maxItems\": 2, \"items\": " item "}"
#define SCHEMA_LIST(item) "{\"type\": \"array\", \"items\": " item "}"
#define SCHEMA_EITHER(first, second) "{\"anyOf\": [" first ", " second "]}"
#define SCHEMA_NUMBER "{\"type\": [\"number\", \"string\"]}"
#define SCHEMA_TEXT "{\"type\": [\"string\", \"number\", \"boolean\"]}"
#define SCHEMA_FLAG "{\"type\": \"boolean\"}"
#define SCHEMA_FALSE "{\"const\": false}"
#define SCHEMA_VECTOR SCHEMA_PAIR(SCHEMA_NUMBER)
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

// A tp_vec2, of two values of `type->item`.
value_reader read_vector;
value_writer write_vector;

extern const value_type any_real, non_negative_real, positive_real, nonzero_real; // float
extern const value_type flag_type;                                                // bool
extern const value_type vector_type, size_type, direction_type;                   // tp_vec2
extern const value_type segment_type;                                             // two different tp_vec2
extern const value_type step_type, step_count_type;                               // int32_t, from 0 and from 1
extern const value_type text_type;                                                // const char *
extern const value_type color_type;                                               // uint32_t
extern const value_type layers_type;                                              // uint64_t

// Left to whoever reads the mapping.
extern const value_type number_type, name_type, patterns_type, loop_type, span_type;

// `name` and `for`, and then `from` and `until`, which fill a `lifetime`.
extern const value_type identity_type, lifetime_type;

// Whether `value` is one of the words for true or false. Reports nothing.
bool match_flag(const node *value, bool *out);

// A layer's number, from its name.
bool read_layer(const reader *in, const node *value, uint32_t *out);

// `at` and `every`. An open end is left as `span` has it.
bool read_span(const reader *in, const node *entry, int32_t earliest, step_span *span);

#endif
