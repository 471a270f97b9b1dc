// JSON Schema, made from key tables.
#ifndef TOPPLE_KEYS_JSON_SCHEMA_H
#define TOPPLE_KEYS_JSON_SCHEMA_H

#include "keys/key.h"

// Takes the reference to `title`.
json_t *json_schema_of(const value_type *root, json_t *title);

#endif
