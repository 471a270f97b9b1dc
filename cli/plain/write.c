#include "plain/plain.h"

#include "text/number.h"
#include "text/spelling.h"

#include <yaml.h>

// ---- One entry, by libyaml

static int take_bytes(void *out, unsigned char *bytes, size_t count) {
    text_append_bytes(out, bytes, count);
    return 1;
}

// libyaml fails only for lack of memory, since Jansson's strings are valid UTF-8.
static int added(int id) {
    if (!id) memory_exhausted();
    return id;
}

static bool is_one_of(const char *word, const char *const *words) {
    for (; word && *words; words++)
        if (words_match(word, *words)) return true;
    return false;
}

// Other readers of YAML would take a bare name such as 12 or yes for a number or a flag.
static bool needs_quotes(const char *key, const char *text) {
    static const char *const naming_keys[] = {"name", "description", "a", "b", "couples", "material", "layers", NULL};
    static const char *const flags[] = {"true", "false", "yes", "no", "on", "off", NULL};
    if (!*text || strcmp(text, "~") == 0 || words_match(text, "null") || strchr(text, '\n')) return true;
    return is_one_of(key, naming_keys) && (strchr("0123456789+-.<=", *text) || is_one_of(text, flags));
}

static int add_scalar(yaml_document_t *document, const char *text, yaml_scalar_style_t style) {
    return added(yaml_document_add_scalar(document, NULL, (const yaml_char_t *)text, -1, style));
}

static int add_text(yaml_document_t *document, const char *key, const char *text) {
    return add_scalar(document, text,
                      needs_quotes(key, text) ? YAML_DOUBLE_QUOTED_SCALAR_STYLE : YAML_ANY_SCALAR_STYLE);
}

static int add_rows(yaml_document_t *document, const json_t *rows) {
    text_buffer block = {0};
    for (size_t i = 0; i < json_array_size(rows); i++)
        text_printf(&block, "%s\n", json_string_value(json_array_get(rows, i)));
    int id = add_scalar(document, text_string(&block), YAML_LITERAL_SCALAR_STYLE);
    text_free(&block);
    return id;
}

static bool takes_lines(const char *key, json_t *value) {
    static const char *const lists[] = {"bodies", "joints", "groups", "shapes", "rows", NULL};
    if (json_is_array(value)) return is_one_of(key, lists);
    if (key && strcmp(key, "kinds") == 0) return true;
    const char *inner_key;
    json_t *inner;
    json_object_foreach(value, inner_key, inner) {
        if (takes_lines(inner_key, inner)) return true;
    }
    return false;
}

static int add_value(yaml_document_t *document, const char *key, json_t *value);

static int add_list(yaml_document_t *document, const char *key, json_t *list) {
    if (key && strcmp(key, "rows") == 0 && json_is_string(json_array_get(list, 0))) return add_rows(document, list);
    yaml_sequence_style_t style = takes_lines(key, list) ? YAML_BLOCK_SEQUENCE_STYLE : YAML_FLOW_SEQUENCE_STYLE;
    int id = added(yaml_document_add_sequence(document, NULL, style));
    for (size_t i = 0; i < json_array_size(list); i++)
        added(yaml_document_append_sequence_item(document, id, add_value(document, key, json_array_get(list, i))));
    return id;
}

static int add_mapping(yaml_document_t *document, const char *key, json_t *mapping) {
    static const char *const keyed_by_names[] = {"materials", "kinds", "collide", NULL};
    yaml_mapping_style_t style = takes_lines(key, mapping) ? YAML_BLOCK_MAPPING_STYLE : YAML_FLOW_MAPPING_STYLE;
    int id = added(yaml_document_add_mapping(document, NULL, style));
    const char *inner_key;
    json_t *inner;
    json_object_foreach(mapping, inner_key, inner) {
        int word = add_text(document, is_one_of(key, keyed_by_names) ? "name" : NULL, inner_key);
        added(yaml_document_append_mapping_pair(document, id, word, add_value(document, inner_key, inner)));
    }
    return id;
}

// `key` is the nearest one above the value, or NULL.
static int add_value(yaml_document_t *document, const char *key, json_t *value) {
    switch (json_typeof(value)) {
    case JSON_STRING: return add_text(document, key, json_string_value(value));
    case JSON_INTEGER: return add_text(document, NULL, format_integer(json_integer_value(value)).chars);
    case JSON_REAL: return add_text(document, NULL, format_double(json_real_value(value)).chars);
    case JSON_NULL: return add_scalar(document, "~", YAML_PLAIN_SCALAR_STYLE);
    case JSON_ARRAY: return add_list(document, key, value);
    case JSON_OBJECT: return add_mapping(document, key, value);
    default: return add_text(document, NULL, json_is_true(value) ? "true" : "false");
    }
}

static void append_indented(text_buffer *out, const char *indent, const char *lines) {
    for (const char *at = lines; *at;) {
        size_t length = strcspn(at, "\n");
        text_printf(out, "%*s", (int)strlen(indent), at == lines ? indent : "");
        text_append_bytes(out, at, length);
        text_append_char(out, '\n');
        at += length + (at[length] == '\n');
    }
}

// Writes "key: value", or with no key just the value, which must then be a collection.
static void write_line(text_buffer *out, const char *indent, const char *key, json_t *value) {
    yaml_document_t document;
    added(yaml_document_initialize(&document, NULL, NULL, NULL, true, true));
    int root = key ? added(yaml_document_add_mapping(&document, NULL, YAML_BLOCK_MAPPING_STYLE)) : 0;
    int word = key ? add_text(&document, NULL, key) : 0, content = add_value(&document, key, value);
    if (key) added(yaml_document_append_mapping_pair(&document, root, word, content));
    text_buffer lines = {0};
    yaml_emitter_t emitter;
    added(yaml_emitter_initialize(&emitter));
    yaml_emitter_set_output(&emitter, take_bytes, &lines);
    yaml_emitter_set_width(&emitter, -1);
    yaml_emitter_set_unicode(&emitter, true);
    added(yaml_emitter_dump(&emitter, &document));
    yaml_emitter_delete(&emitter);
    append_indented(out, indent, text_string(&lines));
    text_free(&lines);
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

static void write_sections(json_t *plain, bool whole, text_buffer *out) {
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
        else if (!whole && (strcmp(key, "params") == 0 || strcmp(key, "materials") == 0))
            write_mentioned(out, plain, key, value);
        else
            write_line(out, "", key, value);
    }
}

void plain_write(json_t *plain, text_buffer *out) {
    write_sections(plain, false, out);
}

void plain_write_whole(json_t *plain, text_buffer *out) {
    write_sections(plain, true, out);
}
