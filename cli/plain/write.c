#include "plain/plain.h"

#include "text/number.h"
#include "text/spelling.h"

#include <yaml.h>

// ---- One line, by libyaml

static int take_bytes(void *out, unsigned char *bytes, size_t count) {
    text_append_bytes(out, bytes, count);
    return 1;
}

// libyaml fails only for lack of memory, since Jansson's strings are valid UTF-8.
static int added(int id) {
    if (!id) memory_exhausted();
    return id;
}

static int add_text(yaml_document_t *document, const char *text) {
    bool needs_quotes = !*text || strcmp(text, "~") == 0 || words_match(text, "null") || strchr(text, '\n');
    yaml_scalar_style_t style = needs_quotes ? YAML_DOUBLE_QUOTED_SCALAR_STYLE : YAML_ANY_SCALAR_STYLE;
    return added(yaml_document_add_scalar(document, NULL, (const yaml_char_t *)text, -1, style));
}

static int add_value(yaml_document_t *document, json_t *value) {
    const char *key;
    size_t index;
    json_t *inner;
    switch (json_typeof(value)) {
    case JSON_STRING: return add_text(document, json_string_value(value));
    case JSON_INTEGER: return add_text(document, format_integer(json_integer_value(value)).chars);
    case JSON_REAL: return add_text(document, format_double(json_real_value(value)).chars);
    case JSON_NULL:
        return added(yaml_document_add_scalar(document, NULL, (const yaml_char_t *)"~", -1, YAML_PLAIN_SCALAR_STYLE));
    case JSON_ARRAY: {
        int list = added(yaml_document_add_sequence(document, NULL, YAML_FLOW_SEQUENCE_STYLE));
        json_array_foreach(value, index, inner)
            added(yaml_document_append_sequence_item(document, list, add_value(document, inner)));
        return list;
    }
    case JSON_OBJECT: {
        int mapping = added(yaml_document_add_mapping(document, NULL, YAML_FLOW_MAPPING_STYLE));
        json_object_foreach(value, key, inner) {
            int word = add_text(document, key);
            added(yaml_document_append_mapping_pair(document, mapping, word, add_value(document, inner)));
        }
        return mapping;
    }
    default: return add_text(document, json_is_true(value) ? "true" : "false");
    }
}

// Writes "key: value", or with no key just the value, which must then be a collection.
static void write_line(text_buffer *out, const char *indent, const char *key, json_t *value) {
    yaml_document_t document;
    added(yaml_document_initialize(&document, NULL, NULL, NULL, true, true));
    int root = key ? added(yaml_document_add_mapping(&document, NULL, YAML_BLOCK_MAPPING_STYLE)) : 0;
    int word = key ? add_text(&document, key) : 0, content = add_value(&document, value);
    if (key) added(yaml_document_append_mapping_pair(&document, root, word, content));
    yaml_emitter_t emitter;
    added(yaml_emitter_initialize(&emitter));
    yaml_emitter_set_output(&emitter, take_bytes, out);
    yaml_emitter_set_width(&emitter, -1);
    yaml_emitter_set_unicode(&emitter, true);
    text_append(out, indent);
    added(yaml_emitter_dump(&emitter, &document));
    yaml_emitter_delete(&emitter);
}

// ---- Sections

// Each run of bodies after the first that passes through itself is a group with no name, which keeps their order.
static void write_bodies(text_buffer *out, const json_t *bodies) {
    json_int_t last_group = 0;
    bool in_groups = false;
    size_t index;
    json_t *body;
    json_array_foreach(bodies, index, body) {
        json_int_t group = json_integer_value(json_object_get(body, PASSING_GROUP));
        if (!index && !group) text_append(out, "bodies:\n");
        if (group != last_group)
            text_printf(out, "%s  - %sbodies:\n", in_groups ? "" : "groups:\n", group ? "collide: false\n    " : "");
        in_groups |= group != 0;
        last_group = group;
        json_t *own = json_copy(body);
        json_object_del(own, PASSING_GROUP);
        write_line(out, in_groups ? "      - " : "  - ", NULL, own);
        json_decref(own);
    }
}

static void write_entries(text_buffer *out, const char *key, const json_t *list) {
    size_t index;
    json_t *entry;
    json_array_foreach(list, index, entry) {
        if (!index) text_printf(out, "%s:\n", key);
        write_line(out, "  - ", NULL, entry);
    }
}

static bool is_mentioned(const json_t *plain, const char *word) {
    return plain_mentions(json_object_get(plain, "script"), word) ||
           plain_mentions(json_object_get(plain, "expect"), word);
}

static bool is_in_mentioned_material(const json_t *plain, const char *word) {
    const char *name;
    json_t *properties;
    json_object_foreach(json_object_get(plain, "materials"), name, properties) {
        if (is_mentioned(plain, name) && plain_mentions(properties, word)) return true;
    }
    return false;
}

static void write_mentioned(text_buffer *out, const json_t *plain, const char *key, json_t *named) {
    json_t *used = json_object(), *value;
    const char *name;
    json_object_foreach(named, name, value) {
        if (is_mentioned(plain, name) || is_in_mentioned_material(plain, name)) json_object_set(used, name, value);
    }
    if (json_object_size(used)) write_line(out, "", key, used);
    json_decref(used);
}

void plain_write(json_t *plain, text_buffer *out) {
    const char *key;
    json_t *value;
    json_object_foreach(plain, key, value) {
        bool is_empty =
            (json_is_array(value) || json_is_object(value)) && !json_array_size(value) && !json_object_size(value);
        if (is_empty || (strcmp(key, "seed") == 0 && !is_mentioned(plain, "random"))) continue;
        if (strcmp(key, "bodies") == 0)
            write_bodies(out, value);
        else if (json_is_object(json_array_get(value, 0)))
            write_entries(out, key, value);
        else if (strcmp(key, "params") == 0 || strcmp(key, "materials") == 0)
            write_mentioned(out, plain, key, value);
        else
            write_line(out, "", key, value);
    }
}
