#include "compare/worlds.h"

#include "compare/difference.h"
#include "scenario/body.h"
#include "scenario/joint.h"
#include "scenario/world.h"

enum { MOST_LINES = 8, FLOAT_DIGITS = 9 };

// Each adds whole mappings of keys, by the name of what they describe.

static void add_shapes(json_t *all, const backend_world *world, body_index body, const char *name) {
    for (uint32_t i = 0; i < backend_shape_count(world, body); i++) {
        tp_geometry_def geometry = backend_get_geometry(world, body, i);
        shape_draft shape = {backend_get_shape(world, body, i), outline_of(&geometry)};
        char *title = string_printf("shape %u of %s", i, name);
        json_object_set_new_nocheck(all, title, write_keys(&shape_type, &shape));
        free(title);
    }
}

static void add_bodies(json_t *all, const backend_world *world) {
    for (uint32_t i = 0, order = 0; i < backend_body_limit(world); i++) {
        if (!backend_has_body(world, i)) continue;
        tp_body_def def = backend_get_body(world, i);
        const char *given = backend_body_name(world, i);
        char *name = string_printf("#%u%s%s", order++, *given ? " " : "", given);
        json_object_set_new_nocheck(all, name, write_keys(&body_def_type, &def));
        add_shapes(all, world, i, name);
        free(name);
    }
}

static void add_joints(json_t *all, const backend_world *world) {
    for (uint32_t i = 0, order = 0; i < backend_joint_limit(world); i++) {
        if (!backend_has_joint(world, i)) continue;
        char *name = string_printf("joint #%u", order++);
        json_object_set_new(all, name,
                            write_keys(&joint_edit_type, &(scenario_joint){.def = backend_get_joint(world, i)}));
        free(name);
    }
}

static json_t *contents_of(const backend_world *world) {
    json_t *all = json_object();
    json_object_set_new(all, "world",
                        write_keys(&world_type, &(world_settings){backend_get_settings(world), DEFAULT_DT}));
    add_bodies(all, world);
    add_joints(all, world);
    return all;
}

static void describe_key(const char *owner, const char *label, json_t *old, json_t *new, size_t *lines,
                         text_buffer *out) {
    if (json_equal(old, new) || ++*lines > MOST_LINES) return;
    size_t flags = JSON_ENCODE_ANY | JSON_REAL_PRECISION(FLOAT_DIGITS);
    char *was = json_dumps(old, flags), *now = json_dumps(new, flags);
    describe_line(out, "saved", "%s: %s is %.60s, was %.60s", owner, label, now ? now : "absent", was ? was : "absent");
    free(was);
    free(now);
}

static void describe_keys(const char *owner, json_t *old, json_t *new, size_t *lines, text_buffer *out) {
    const char *label;
    json_t *value;
    if (!old || !new) {
        if (++*lines <= MOST_LINES) describe_line(out, "saved", "%s is %s", owner, new ? "new" : "gone");
        return;
    }
    json_object_foreach(new, label, value) describe_key(owner, label, json_object_get(old, label), value, lines, out);
    json_object_foreach(old, label, value) {
        if (!json_object_get(new, label)) describe_key(owner, label, value, NULL, lines, out);
    }
}

void worlds_describe(const backend_world *expected, const backend_world *actual, text_buffer *out) {
    json_t *old = contents_of(expected), *new = contents_of(actual), *keys;
    const char *owner;
    size_t lines = 0;
    json_object_foreach(new, owner, keys) describe_keys(owner, json_object_get(old, owner), keys, &lines, out);
    json_object_foreach(old, owner, keys) {
        if (!json_object_get(new, owner)) describe_keys(owner, keys, NULL, &lines, out);
    }
    if (lines > MOST_LINES) describe_line(out, "", "and %zu more", lines - MOST_LINES);
    if (!lines)
        describe_line(out, "saved", "only in what no key says, such as tags, contacts or the order of earlier calls");
    json_decref(old);
    json_decref(new);
}
