#include "plain/plain.h"

#include "scenario/expand.h"
#include "scenario/expect.h"
#include "scenario/law.h"
#include "scenario/script.h"
#include "scenario/source.h"
#include "scenario/world.h"
#include "text/number.h"

#include <math.h>

typedef struct flattening {
    const scenario *scene;
    json_t *body_names, *joint_names; // by number
} flattening;

// "crate.2.5" becomes "crate_2_5", and "#7" "body7". `taken` is a set.
static json_t *plain_name(const char *full, const char *noun, json_t *taken) {
    text_buffer name = {0};
    for (const char *at = full; *at; at++) {
        if (*at == '#' && (at == full || at[-1] == '.'))
            text_append(&name, noun);
        else
            text_append_char(&name, (char)(*at == '.' ? '_' : *at));
    }
    bool is_changed = strcmp(full, text_string(&name)) != 0;
    while (is_changed && json_object_get(taken, name.chars)) text_append_char(&name, '_');
    json_t *made = json_from_string(text_string(&name));
    json_object_set(taken, text_string(&name), made);
    text_free(&name);
    return made;
}

static void choose_names(flattening *self) {
    const scenario *scene = self->scene;
    json_t *bodies = json_object(), *joints = json_object();
    for (size_t i = 0; i < scene->bodies.count; i++) json_object_set(bodies, scene->bodies.items[i].name, json_true());
    for (size_t i = 0; i < scene->joints.count; i++) json_object_set(joints, scene->joints.items[i].name, json_true());
    for (size_t i = 0; i < scene->bodies.count; i++)
        json_array_append_new(self->body_names, plain_name(scene->bodies.items[i].name, "body", bodies));
    for (size_t i = 0; i < scene->joints.count; i++)
        json_array_append_new(self->joint_names, plain_name(scene->joints.items[i].name, "joint", joints));
    json_decref(bodies);
    json_decref(joints);
}

// ---- Bodies and joints

// As a list of names, unless it has a bit that has none.
static json_t *layers_json(const scenario *scene, uint64_t bits) {
    if (scene->layers.count < MOST_LAYERS && bits >> scene->layers.count)
        return json_sprintf("0x%llx", (unsigned long long)bits);
    json_t *names = json_array();
    for (size_t i = 0; i < scene->layers.count; i++)
        if (bits >> i & 1) json_array_append_new(names, json_from_string(scene->layers.items[i]));
    return names;
}

static void tidy_shape(const scenario *scene, json_t *shape, tp_filter filter) {
    if (json_object_get(shape, "layer")) json_object_set_new(shape, "layer", layers_json(scene, filter.layer));
    if (json_object_get(shape, "mask")) json_object_set_new(shape, "mask", layers_json(scene, filter.mask));
    json_object_del(shape, PASSING_GROUP);
}

static json_t *body_json(const flattening *self, size_t index) {
    const scenario_body *body = &self->scene->bodies.items[index];
    json_t *made = expand_body(body), *shapes = json_object_get(made, "shapes");
    json_object_set(made, "name", json_array_get(self->body_names, index));
    uint32_t group = 0;
    for (uint32_t i = 0; i < body->shape_count; i++) {
        tidy_shape(self->scene, shapes ? json_array_get(shapes, i) : made, body->shapes[i].filter);
        if (is_implied_group(body->shapes[i].filter.group)) group = body->shapes[i].filter.group;
    }
    if (group) json_object_set_new(made, PASSING_GROUP, json_integer(group));
    return made;
}

json_t *plain_joint(const scenario *scene, const scenario_joint *joint) {
    json_t *rest = expand_joint(scene, joint);
    json_t *made =
        json_pack("{s:O, s:O}", "name", json_object_get(rest, "name"), "type", json_object_get(rest, "type"));
    json_object_update_missing_new(made, rest);
    if (joint->def.type == TP_JOINT_GROOVE || joint->def.type == TP_JOINT_TARGET) json_object_del(made, "anchor_a");
    // With no anchor at all, some types are anchored at b.
    bool has_anchor =
        json_object_get(made, "anchor") || json_object_get(made, "anchor_a") || json_object_get(made, "anchor_b");
    if (!has_anchor && !joint->anchored_at_b && joint->def.type != TP_JOINT_GEAR && joint->def.type != TP_JOINT_FILTER)
        json_object_set_new(made, "anchor_b", json_pack("[i, i]", 0, 0));
    return made;
}

static json_t *joint_json(const flattening *self, size_t index) {
    const scenario_joint *joint = &self->scene->joints.items[index];
    json_t *made = plain_joint(self->scene, joint);
    json_object_set(made, "name", json_array_get(self->joint_names, index));
    if (json_object_get(made, "a")) json_object_set(made, "a", json_array_get(self->body_names, joint->a));
    if (json_object_get(made, "b")) json_object_set(made, "b", json_array_get(self->body_names, joint->b));
    for (size_t i = 0; i < json_array_size(json_object_get(made, "couples")); i++)
        json_array_set(json_object_get(made, "couples"), i,
                       json_array_get(self->joint_names, joint->def.couples[i].bits));
    return made;
}

// ---- The script and the expectations

static void set_references(const flattening *self, json_t *entry, const char *field, index_list subjects) {
    if (!subjects.count) return;
    json_t *names = json_array();
    for (uint32_t i = 0; i < subjects.count; i++) {
        uint32_t subject = subjects.items[i];
        if (subject >= EVENT_A)
            json_array_append_new(names, json_string(subject == EVENT_A ? "event.a" : "event.b"));
        else
            json_array_append(
                names, json_array_get(strcmp(field, "joint") == 0 ? self->joint_names : self->body_names, subject));
    }
    json_object_set(entry, field, subjects.count == 1 ? json_array_get(names, 0) : names);
    json_decref(names);
}

static json_t *probe_json(const flattening *self, uint32_t number) {
    static const char *const words[PROBE_SUBJECT_COUNT] = {
        [PROBE_BODY] = "body", [PROBE_JOINT] = "joint", [PROBE_EVENT] = "a",
        [PROBE_RAY] = "hit",   [PROBE_CAST] = "hit",    [PROBE_OVERLAP] = "hits"};
    const probe *source = &self->scene->probes.items[number];
    json_t *made = expand_node(source->source.mapping);
    bool of_breaks = source->subject == PROBE_EVENT && source->event == EVENT_JOINT_BREAK;
    if (words[source->subject])
        set_references(self, made, of_breaks ? "joint" : words[source->subject], source->subjects);
    set_references(self, made, "b", source->partners);
    set_references(self, made, "relative_to", (index_list){&source->relative_to, source->relative_to != NO_BODY});
    return made;
}

// From the outermost, each with its one value.
static void add_variables(json_t *loop, json_t *entry, const variable *innermost) {
    if (!innermost) return;
    add_variables(loop, entry, innermost->outer);
    if (plain_mentions(entry, innermost->name) || plain_mentions(entry, "random"))
        json_object_set_new(loop, innermost->name, json_pack("[s]", format_double(innermost->value).chars));
}

// Values may depend on the step, so they stay as they were written.
static json_t *finish_entry(const flattening *self, json_t *entry, const kept_entry *source, const schedule *when) {
    json_t *conditions = json_array(), *loop = json_object();
    for (uint32_t i = 0; i < when->condition_count; i++)
        json_array_append_new(conditions, probe_json(self, when->first_condition + i));
    if (when->condition_count)
        json_object_set(entry, "when", when->condition_count == 1 ? json_array_get(conditions, 0) : conditions);
    json_object_del(entry, "for");
    add_variables(loop, entry, source->variables);
    if (json_object_size(loop)) json_object_set(entry, "for", loop);
    json_decref(conditions);
    json_decref(loop);
    return entry;
}

static json_t *script_json(const flattening *self) {
    json_t *list = json_array();
    for (size_t i = 0; i < self->scene->script.count; i++) {
        const script_entry *entry = &self->scene->script.items[i];
        json_t *made = expand_node(entry->source.mapping);
        set_references(self, made, entry->subject == SCRIPT_JOINT ? "joint" : "body", entry->subjects);
        set_references(self, json_object_get(made, "contact"), "with", entry->partners);
        json_array_append_new(list, finish_entry(self, made, &entry->source, &entry->when));
    }
    return list;
}

static json_t *expect_json(const flattening *self) {
    const scenario *scene = self->scene;
    json_t *list = json_array();
    for (size_t i = 0; i < scene->expect.count; i++) {
        const expectation *entry = &scene->expect.items[i];
        const kept_entry *source = &scene->probes.items[entry->probe].source;
        json_array_append_new(list, finish_entry(self, probe_json(self, entry->probe), source, &entry->when));
    }
    for (size_t i = 0; i < scene->laws.count; i++)
        json_array_append_new(list, expand_node(scene->laws.items[i].mapping));
    return list;
}

// ---- The top level

static json_t *exact_number(double value) {
    return json_string(format_double(value).chars);
}

json_t *plain_world(const world_settings *world) {
    world_settings usual = {tp_settings_default(world->settings.units_per_meter), DEFAULT_DT};
    usual.settings.units_per_meter = 1;
    json_t *made = write_changed_keys(&world_type, world, &usual);
    double rate = round(1 / world->dt);
    if (world->dt != DEFAULT_DT)
        json_object_set_new(made, "dt", world->dt == 1 / rate ? json_sprintf("1/%.0f", rate) : exact_number(world->dt));
    return made;
}

static void add_properties(json_t *properties, const material *latest) {
    if (latest->earlier) add_properties(properties, latest->earlier);
    json_object_update_new(properties, expand_node(latest->properties));
}

static void add_header(json_t *plain, const scenario *scene) {
    json_t *params = json_object(), *materials = json_object(), *layers = json_array(), *collide = json_object();
    for (size_t i = 0; i < scene->params.count; i++)
        json_object_set_new(params, scene->params.items[i].name, exact_number(scene->params.items[i].value));
    for (size_t i = 0; i < scene->source->material_order.count; i++) {
        const material *next = scene->source->material_order.items[i];
        json_object_set_new(materials, next->name, json_object());
        add_properties(json_object_get(materials, next->name), next);
    }
    for (size_t i = 0; i < scene->layers.count; i++) {
        json_array_append_new(layers, json_from_string(scene->layers.items[i]));
        if (scene->layer_matrix)
            json_object_set_new(collide, scene->layers.items[i], layers_json(scene, scene->layer_matrix[i]));
    }
    // Params of those names are only for the settings, which are given here as numbers.
    json_object_del(params, "seed");
    json_object_del(params, "dt");
    if (*scene->description) json_object_set_new(plain, "description", json_from_string(scene->description));
    json_object_update_new(plain, json_pack("{s:o, s:i, s:o, s:o, s:o, s:o, s:o}", "params", params, "steps",
                                            scene->steps, "seed", exact_number(scene->source->params.seed->value),
                                            "world", plain_world(&scene->world), "materials", materials, "layers",
                                            layers, "collide", collide));
}

json_t *plain_from_scenario(const scenario *scene) {
    flattening self = {scene, json_array(), json_array()};
    choose_names(&self);
    json_t *plain = json_object(), *bodies = json_array(), *joints = json_array();
    add_header(plain, scene);
    for (size_t i = 0; i < scene->bodies.count; i++) json_array_append_new(bodies, body_json(&self, i));
    for (size_t i = 0; i < scene->joints.count; i++) json_array_append_new(joints, joint_json(&self, i));
    json_object_update_new(plain, json_pack("{s:o, s:o, s:o, s:o}", "bodies", bodies, "joints", joints, "script",
                                            script_json(&self), "expect", expect_json(&self)));
    if (scene->key_presses.count) json_object_set_new(plain, "keys", key_log_json(&scene->key_presses, 0));
    json_decref(self.body_names);
    json_decref(self.joint_names);
    return plain;
}
