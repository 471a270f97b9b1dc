#include "trace/inputs.h"

#include "scenario/body.h"
#include "scenario/expand.h"
#include "scenario/world.h"
#include "text/number.h"

#include <inttypes.h>

enum { LONGEST_VALUE = 60 };

static const char *kept(scenario_inputs *inputs, const char *text) {
    return arena_string(&inputs->text, text, strlen(text));
}

void inputs_add_entry(scenario_inputs *inputs, input_kind kind, const char *name) {
    ARRAY_PUSH(&inputs->entries, (input_entry){kind, kept(inputs, name), inputs->values.count, 0});
}

void inputs_add_value(scenario_inputs *inputs, const char *name, const char *text) {
    ARRAY_PUSH(&inputs->values, (input_value){kept(inputs, name), kept(inputs, text)});
    ARRAY_LAST(&inputs->entries).count++;
}

static void add_digest(scenario_inputs *inputs, const char *name, uint64_t digest) {
    char *text = string_printf("%c%016" PRIx64, INPUT_DIGEST_MARK, digest);
    inputs_add_value(inputs, name, text);
    free(text);
}

void inputs_add_abridged(scenario_inputs *inputs, const char *name, const char *text) {
    if (*text && strlen(text) <= LONGEST_VALUE)
        inputs_add_value(inputs, name, text);
    else
        add_digest(inputs, name, hash_string(0, text));
}

const char *inputs_find(const scenario_inputs *inputs, const input_entry *entry, const char *name) {
    for (size_t i = entry->first; i < entry->first + entry->count; i++)
        if (strcmp(inputs->values.items[i].key, name) == 0) return inputs->values.items[i].text;
    return NULL;
}

void inputs_free(scenario_inputs *inputs) {
    ARRAY_FREE(&inputs->entries);
    ARRAY_FREE(&inputs->values);
    arena_free(&inputs->text);
}

static void append_json(text_buffer *out, const json_t *value) {
    if (json_is_number(value)) text_append(out, format_double(json_number_value(value)).chars);
    if (json_is_string(value)) text_append(out, json_string_value(value));
    if (json_is_boolean(value)) text_append(out, json_is_true(value) ? "true" : "false");
    if (!json_is_array(value)) return;
    text_append_char(out, '[');
    for (size_t i = 0; i < json_array_size(value); i++) {
        if (i) text_append_char(out, ',');
        append_json(out, json_array_get(value, i));
    }
    text_append_char(out, ']');
}

// A nested key is joined to `path` with a dot.
static void add_json(scenario_inputs *inputs, text_buffer *path, json_t *value) {
    if (!json_is_object(value)) {
        text_buffer text = {0};
        append_json(&text, value);
        inputs_add_abridged(inputs, text_string(path), text_string(&text));
        text_free(&text);
        return;
    }
    size_t length = path->length;
    for (void *each = json_object_iter(value); each; each = json_object_iter_next(value, each)) {
        text_printf(path, "%s%s", length ? "." : "", json_object_iter_key(each));
        add_json(inputs, path, json_object_iter_value(each));
        text_truncate(path, length);
    }
}

// Takes the reference.
static void add_object(scenario_inputs *inputs, input_kind kind, const char *name, json_t *object) {
    text_buffer path = {0};
    inputs_add_entry(inputs, kind, name);
    add_json(inputs, &path, object);
    text_free(&path);
    json_decref(object);
}

static void add_world(scenario_inputs *inputs, const scenario *setup) {
    world_settings usual = {tp_settings_default(setup->world.settings.units_per_meter), DEFAULT_DT};
    usual.settings.units_per_meter = 1;
    add_object(inputs, INPUT_WORLD, "world", write_changed_keys(&world_type, &setup->world, &usual));
    uint64_t matrix = 0;
    for (size_t i = 0; setup->layer_matrix && i < MOST_LAYERS; i++)
        matrix = hash_integer(matrix, setup->layer_matrix[i]);
    if (setup->layer_matrix) add_digest(inputs, "collide", matrix);
    uint64_t presses = 0;
    for (size_t i = 0; i < setup->key_presses.count; i++) {
        key_change change = setup->key_presses.items[i];
        presses = hash_integer(hash_integer(presses, (uint64_t)change.step), change.down);
    }
    if (setup->key_presses.count) add_digest(inputs, "keys", presses);
    if (setup->save.length)
        add_digest(inputs, setup->recording ? "recording" : "save",
                   hash_bytes(0, setup->save.chars, setup->save.length));
}

static void add_body_and_shapes(scenario_inputs *inputs, const scenario_body *body) {
    json_t *object = expand_body(body), *shapes = json_incref(json_object_get(object, "shapes"));
    json_object_del(object, "name");
    json_object_del(object, "shapes");
    add_object(inputs, INPUT_BODY, body->name, object);
    for (size_t i = 0; i < json_array_size(shapes); i++) {
        char *name = string_printf("%s[%zu]", body->name, i);
        add_object(inputs, INPUT_SHAPE, name, json_incref(json_array_get(shapes, i)));
        free(name);
    }
    json_decref(shapes);
}

static void add_scene(scenario_inputs *inputs, const scenario *setup) {
    for (size_t i = 0; i < setup->bodies.count; i++) add_body_and_shapes(inputs, &setup->bodies.items[i]);
    for (size_t i = 0; i < setup->joints.count; i++) {
        json_t *object = expand_joint(setup, &setup->joints.items[i]);
        json_object_del(object, "name");
        add_object(inputs, INPUT_JOINT, setup->joints.items[i].name, object);
    }
}

scenario_inputs inputs_of_scenario(const scenario *setup) {
    scenario_inputs inputs = {0};
    add_world(&inputs, setup);
    if (!setup->save.length) add_scene(&inputs, setup);
    inputs_add_script(&inputs, setup);
    if (setup->params.count) inputs_add_entry(&inputs, INPUT_PARAMS, "params");
    for (size_t i = 0; i < setup->params.count; i++)
        inputs_add_value(&inputs, setup->params.items[i].name, format_double(setup->params.items[i].value).chars);
    return inputs;
}

scenario_inputs inputs_defaults(const scenario_inputs *given) {
    const char *scale = given->entries.count ? inputs_find(given, given->entries.items, "units_per_meter") : NULL;
    float units = 1;
    if (scale) parse_float(scale, &units);
    world_settings world = {tp_settings_default(units), DEFAULT_DT};
    body_draft body = default_body();
    scenario_inputs defaults = {0};
    add_object(&defaults, INPUT_WORLD, "world", write_keys(&world_type, &world));
    add_object(&defaults, INPUT_BODY, "body", write_keys(&body_entry_type, &body));
    return defaults;
}
