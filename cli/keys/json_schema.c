#include "keys/json_schema.h"

static json_t *reference_to(const value_type *type, json_t *definitions);

// A key that two tables both bring in keeps the first one's description, and must have the same form in both.
static void add_properties(const key *table, json_t *properties, json_t *definitions) {
    for (const key *row = table; row->type; row++) {
        if (!row->name) {
            add_properties(row->type->keys, properties, definitions);
        } else if (!json_object_get(properties, row->name)) {
            json_t *forms = json_pack("[o]", reference_to(row->type, definitions));
            if (row->type->is_section) json_array_append_new(forms, json_pack("{s:s}", "type", "null"));
            json_object_set_new(properties, row->name,
                                json_pack("{s:s, s:o}", "description", row->help, "anyOf", forms));
        }
    }
}

static json_t *describe_keys(const key *table, json_t *definitions) {
    json_t *properties = json_object();
    add_properties(table, properties, definitions);
    return json_pack("{s:s, s:o, s:b}", "type", "object", "properties", properties, "additionalProperties", false);
}

static json_t *describe_words(const word *words) {
    json_t *choices = json_array();
    for (; words->text; words++) json_array_append_new(choices, json_string(words->text));
    return json_pack("{s:o}", "enum", choices);
}

static json_t *describe(const value_type *type, json_t *definitions) {
    json_t *literal = type->schema ? json_loads(type->schema, 0, NULL) : NULL;
    if (literal && type->keys) return json_pack("{s:[o, o]}", "anyOf", literal, describe_keys(type->keys, definitions));
    if (literal) return literal;
    if (type->keys && type->item)
        return json_pack("{s:[o, {s:s, s:o}]}", "anyOf", reference_to(type->item, definitions), "type", "array",
                         "items", reference_to(type->item, definitions));
    if (type->words) return describe_words(type->words);
    if (type->keys) return describe_keys(type->keys, definitions);
    if (type->item) return json_pack("{s:s, s:o}", "type", "array", "items", reference_to(type->item, definitions));
    json_t *value = reference_to(type->named_item, definitions);
    return json_pack("{s:s, s:{s:[o, {s:s}]}}", "type", "object", "additionalProperties", "anyOf", value, "type",
                     "null");
}

// The name is taken before the type is described, since a group holds groups.
static json_t *reference_to(const value_type *type, json_t *definitions) {
    if (!json_object_get(definitions, type->name)) {
        json_object_set_new(definitions, type->name, json_null());
        json_object_set_new(definitions, type->name, describe(type, definitions));
    }
    return json_pack("{s:o}", "$ref", json_sprintf("#/definitions/%s", type->name));
}

json_t *json_schema_of(const value_type *root, json_t *title) {
    json_t *definitions = json_object();
    json_t *schema = json_pack("{s:s, s:o}", "$schema", "http://json-schema.org/draft-07/schema#", "title", title);
    json_object_update_new(schema, describe(root, definitions));
    json_object_set_new(schema, "definitions", definitions);
    return schema;
}
