#include "scenario/expand.h"

#include "base/terminal.h"
#include "scenario/expect.h"
#include "scenario/joint.h"
#include "scenario/law.h"
#include "scenario/measure.h"
#include "scenario/script.h"
#include "scenario/world.h"
#include "text/number.h"

enum { FLOAT_DIGITS = 9 };

// JSON is YAML too. Takes the reference.
static void print_line(FILE *out, const char *start, json_t *value) {
    char *text = json_dumps(value, JSON_ENCODE_ANY | JSON_REAL_PRECISION(FLOAT_DIGITS));
    if (!text) memory_exhausted();
    terminal_printf(out, "%s%s\n", start, text);
    free(text);
    json_decref(value);
}

static json_t *shape_json(const tp_shape_def *def) {
    shape_draft shape = {*def, outline_of(def->inline_geometry)}, usual = default_body().shape;
    json_t *object = write_changed_keys(&shape_type, &shape, &usual);
    if (is_implied_group(def->filter.group))
        json_object_set_new(object, "passes_through_group", json_integer(def->filter.group));
    return object;
}

json_t *expand_body(const scenario_body *body) {
    body_draft usual = default_body(), draft = {body->def, body->color, usual.shape, body->life};
    json_t *object = json_pack("{s:s}", "name", body->name), *shapes = json_array();
    json_object_update_new(object, write_changed_keys(&body_entry_type, &draft, &usual));
    for (uint32_t i = 0; i < body->shape_count; i++) json_array_append_new(shapes, shape_json(&body->shapes[i]));
    if (body->shape_count == 1) json_object_update(object, json_array_get(shapes, 0));
    if (body->shape_count > 1) json_object_set(object, "shapes", shapes);
    json_decref(shapes);
    return object;
}

static void name_couples(const scenario *scene, const tp_joint_def *def, json_t *object) {
    json_object_del(object, "a");
    json_object_del(object, "b");
    json_object_set_new(object, "couples",
                        json_pack("[s, s]", scene->joints.items[def->couples[0].bits].name,
                                  scene->joints.items[def->couples[1].bits].name));
}

// A def keeps a groove's ends and a pulley's ground points in one place.
static void separate_grounds(const tp_joint_def *def, json_t *object) {
    static const char *const grounds[] = {"ground_a", "ground_b"};
    for (size_t i = 0; i < COUNT_OF(grounds); i++)
        if (def->type == TP_JOINT_PULLEY)
            json_object_set_new(object, grounds[i], write_vector(&vector_type, &def->groove[i]));
        else
            json_object_del(object, grounds[i]);
    if (def->type != TP_JOINT_GROOVE) json_object_del(object, "groove");
    if (def->type == TP_JOINT_GROOVE) json_object_del(object, "length");
}

json_t *expand_joint(const scenario *scene, const scenario_joint *joint) {
    scenario_joint usual = {.def = tp_joint_def_default(joint->def.type), .life = {0, FOREVER}};
    usual.def.type = TP_JOINT_TYPE_COUNT;
    if (joint->def.use_anchor) usual.def.anchor.x = joint->def.anchor.x == 0 ? 1 : 0; // so that [0, 0] is shown too
    json_t *object = json_pack("{s:s, s:s*, s:s}", "name", joint->name, "a",
                               joint->a == NO_BODY ? NULL : scene->bodies.items[joint->a].name, "b",
                               scene->bodies.items[joint->b].name);
    json_object_update_new(object, write_changed_keys(&joint_entry_type, joint, &usual));
    if (joint->def.type == TP_JOINT_GEAR) name_couples(scene, &joint->def, object);
    separate_grounds(&joint->def, object);
    return object;
}

json_t *expand_node(const node *value) {
    if (value->kind <= NODE_SCALAR) return value->kind == NODE_EMPTY ? json_null() : json_from_string(value->text);
    json_t *collection = value->kind == NODE_LIST ? json_array() : json_object();
    for (uint32_t i = 0; i < value->count; i++) {
        if (value->kind == NODE_LIST)
            json_array_append_new(collection, expand_node(value->items[i]));
        else if (!json_object_get(collection, value->pairs[i].word))
            json_object_set_new(collection, value->pairs[i].word, expand_node(value->pairs[i].value));
    }
    return collection;
}

static json_t *steps_json(const schedule *when) {
    json_t *list = json_array();
    for (const step_span *span = when->spans; span < when->spans + when->span_count; span++)
        json_array_append_new(list, span->first == span->last && span->every == 1
                                        ? json_integer(span->first)
                                        : json_sprintf("%d..%d", span->first, span->last));
    json_t *steps = json_incref(when->span_count == 1 ? json_array_get(list, 0) : list);
    json_decref(list);
    return steps;
}

// Its values may depend on the step, so they stay as they were written, beside those of its loop.
static json_t *entry_json(const kept_entry *entry, const schedule *when) {
    json_t *object = expand_node(entry->mapping), *values = json_object();
    for (const variable *each = entry->variables; each; each = each->outer)
        json_object_set_new(values, each->name,
                            each->value == (double)each->label ? json_sprintf("%.0f..%.0f", each->value, each->value)
                                                               : json_pack("[o]", json_from_number(each->value)));
    if (entry->variables) json_object_set(object, "for", values);
    json_decref(values);
    json_object_set_new(object, "at", steps_json(when));
    return object;
}

static const char *subject_name(const scenario *scene, uint32_t subject, bool of_joints) {
    if (subject >= EVENT_A) return subject == EVENT_A ? "event.a" : "event.b";
    return of_joints ? scene->joints.items[subject].name : scene->bodies.items[subject].name;
}

static void name_subjects(json_t *object, const scenario *scene, index_list subjects, bool of_joints) {
    json_t *names = json_array();
    for (uint32_t i = 0; i < subjects.count; i++)
        json_array_append_new(names, json_string(subject_name(scene, subjects.items[i], of_joints)));
    json_object_set_new(object, of_joints ? "joint" : "body", names);
}

static json_t *probe_json(const scenario *scene, uint32_t number, const schedule *when) {
    const probe *source = &scene->probes.items[number];
    json_t *object = entry_json(&source->source, when);
    if (source->subject == PROBE_BODY || source->subject == PROBE_JOINT)
        name_subjects(object, scene, source->subjects, source->subject == PROBE_JOINT);
    return object;
}

static void print_timed_entries(FILE *out, const scenario *scene) {
    for (size_t i = 0; i < scene->script.count; i++) {
        const script_entry *entry = &scene->script.items[i];
        json_t *object = entry_json(&entry->source, &entry->when);
        if (entry->subjects.count) name_subjects(object, scene, entry->subjects, entry->subject == SCRIPT_JOINT);
        print_line(out, i ? "  - " : "script:\n  - ", object);
    }
    for (size_t i = 0; i < scene->expect.count; i++) {
        const expectation *entry = &scene->expect.items[i];
        print_line(out, i ? "  - " : "expect:\n  - ", probe_json(scene, entry->probe, &entry->when));
    }
    for (size_t i = 0; i < scene->laws.count; i++)
        print_line(out, i || scene->expect.count ? "  - " : "expect:\n  - ", expand_node(scene->laws.items[i].mapping));
    for (size_t i = 0; i < scene->measures.count; i++) {
        const measure_entry *entry = scene->measures.items[i].entry;
        print_line(out, i ? "  - " : "measure:\n  - ", probe_json(scene, entry->probe, &entry->when));
    }
}

static json_t *strings_json(const char *const *strings, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++) json_array_append_new(list, json_from_string(strings[i]));
    return list;
}

static void print_header(FILE *out, const scenario *scene) {
    if (*scene->description) print_line(out, "description: ", json_from_string(scene->description));
    if (scene->tags.count) print_line(out, "tags: ", strings_json(scene->tags.items, scene->tags.count));
    for (size_t i = 0; i < scene->params.count; i++)
        fprintf(out, "%s  %s: %s\n", i ? "" : "params:\n", scene->params.items[i].name,
                format_double(scene->params.items[i].value).chars);
    fprintf(out, "steps: %d\n", scene->steps);
    print_line(out, "world: ", write_keys(&world_type, &scene->world));
    if (scene->layers.count) print_line(out, "layers: ", strings_json(scene->layers.items, scene->layers.count));
    for (size_t i = 0; scene->layer_matrix && i < scene->layers.count; i++) {
        fputs(i ? "  " : "collide:\n  ", out);
        json_t *layer = json_from_string(scene->layers.items[i]);
        json_dumpf(layer, out, JSON_ENCODE_ANY);
        json_decref(layer);
        print_line(out, ": ", layers_type.write(&layers_type, &scene->layer_matrix[i]));
    }
}

void scenario_print_expanded(FILE *out, const scenario *scene) {
    print_header(out, scene);
    for (size_t i = 0; i < scene->bodies.count && !ferror(out); i++)
        print_line(out, i ? "  - " : "bodies:\n  - ", expand_body(&scene->bodies.items[i]));
    for (size_t i = 0; i < scene->joints.count && !ferror(out); i++)
        print_line(out, i ? "  - " : "joints:\n  - ", expand_joint(scene, &scene->joints.items[i]));
    print_timed_entries(out, scene);
}
