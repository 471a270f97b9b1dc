// Names that a scenario accepts, and the groups that give them their dots.
#include "import/importer.h"

enum { LONGEST_PART = 200, MOST_PARTS = 12 }; // so that groups nest within YAML's limit

// The value under a taken name is the last number that was put after it.
static const char *take(importer *self, json_t *taken, const char *wanted) {
    json_t *last = json_object_get(taken, wanted);
    const char *name = wanted;
    while (json_object_get(taken, name)) {
        json_integer_set(last, json_integer_value(last) + 1);
        name = import_text(self, "%s_%lld", wanted, (long long)json_integer_value(last));
    }
    json_object_set_new(taken, name, json_integer(1));
    return name;
}

static void append_part(text_buffer *name, const char *part, size_t length) {
    size_t kept = length < LONGEST_PART ? length : LONGEST_PART;
    while (kept && (part[kept] & 0xc0) == 0x80) kept--;
    while (kept && *part == ' ') part++, kept--;
    while (kept && part[kept - 1] == ' ') kept--;
    if (name->length) text_append_char(name, '.');
    if (!kept) text_append_char(name, '_');
    for (size_t i = 0; i < kept; i++)
        text_append_char(name, (char)(strchr(".*()", part[i]) || (!i && *part == '#') ? '_' : part[i]));
}

static const char *take_and_free(importer *self, json_t *taken, text_buffer *name) {
    const char *kept = take(self, taken, import_text(self, "%.800s", text_string(name)));
    text_free(name);
    return kept;
}

const char *import_name(importer *self, json_t *taken, const char *group, const char *wanted) {
    text_buffer name = {0};
    const char *part = import_text(self, "%s", wanted);
    text_append(&name, group ? group : "");
    append_part(&name, part, strlen(part));
    return take_and_free(self, taken, &name);
}

const char *import_dotted_name(importer *self, json_t *taken, const char *wanted) {
    text_buffer name = {0};
    const char *at = import_text(self, "%s", wanted);
    for (int parts = 1; at; parts++) {
        const char *dot = parts < MOST_PARTS && name.length < LONGEST_PART ? strchr(at, '.') : NULL;
        append_part(&name, at, dot ? (size_t)(dot - at) : strlen(at));
        at = dot ? dot + 1 : NULL;
    }
    return take_and_free(self, taken, &name);
}

// ---- Groups

static json_t *list_in(json_t *group, const char *key) {
    if (!json_object_get(group, key)) json_object_set_new(group, key, json_array());
    return json_object_get(group, key);
}

// The last group of `outer` if it has this name, or else a new one. Takes the name, which may be NULL.
static json_t *last_group(json_t *outer, json_t *name) {
    json_t *groups = list_in(outer, "groups"), *last = json_array_get(groups, json_array_size(groups) - 1);
    json_t *last_name = json_object_get(last, "name");
    if (!last || (last_name != name && !json_equal(last_name, name))) {
        last = json_pack("{s:O*}", "name", name);
        json_array_append_new(groups, last);
    }
    json_decref(name);
    return last;
}

// What a group lists is created before what its groups do, so an entry that follows those gets one with no name.
static void nest(json_t *root, const char *key, json_t *entry) {
    json_t *group = root;
    const char *at = json_string_value(json_object_get(entry, "name"));
    for (const char *dot; at && (dot = strchr(at, '.')); at = dot + 1)
        group = last_group(group, json_stringn(at, (size_t)(dot - at)));
    if (json_object_get(group, "groups")) group = last_group(group, NULL);
    if (at) json_object_set_new(entry, "name", json_string(at));
    json_array_append(list_in(group, key), entry);
}

// A reference is looked up in the groups round it first, so "car.axle" cannot refer to "floor" past a "car.floor".
static bool is_shadowed(importer *self, const json_t *taken, const char *name, const json_t *reference) {
    for (const char *dot = name; reference && (dot = strchr(dot, '.')); dot++)
        if (json_object_get(taken, import_text(self, "%.*s.%s", (int)(dot - name), name, json_string_value(reference))))
            return true;
    return false;
}

static bool has_shadowed_reference(importer *self, const char *name, const json_t *joint) {
    const json_t *couples = json_object_get(joint, "couples");
    return is_shadowed(self, self->body_names, name, json_object_get(joint, "a")) ||
           is_shadowed(self, self->body_names, name, json_object_get(joint, "b")) ||
           is_shadowed(self, self->joint_names, name, json_array_get(couples, 0)) ||
           is_shadowed(self, self->joint_names, name, json_array_get(couples, 1));
}

static void follow_renaming(const json_t *renamed, json_t *reference) {
    const json_t *name = json_is_string(reference) ? json_object_get(renamed, json_string_value(reference)) : NULL;
    if (name) json_string_set(reference, json_string_value(name));
}

// Such a joint leaves its groups.
static void lift_shadowed_joints(importer *self) {
    json_t *renamed = json_object(), *entry;
    size_t index;
    json_array_foreach(self->joints, index, entry) {
        const char *name = json_string_value(json_object_get(entry, "name"));
        if (!name || !has_shadowed_reference(self, name, entry)) continue;
        const char *flat = import_name(self, self->joint_names, NULL, name);
        import_leave_out(self, "joints that had to be renamed", "%s as %s", name, flat);
        json_object_set_new(renamed, name, json_string(flat));
        json_object_set_new(entry, "name", json_string(flat));
    }
    json_array_foreach(self->joints, index, entry) {
        for (size_t end = 0; end < 2; end++)
            follow_renaming(renamed, json_array_get(json_object_get(entry, "couples"), end));
    }
    json_array_foreach(json_object_get(self->scene, "script"), index, entry)
        follow_renaming(renamed, json_object_get(entry, "joint"));
    json_decref(renamed);
}

static void nest_list(const char *key, json_t *list, json_t *groups) {
    json_t *root = json_object();
    for (size_t i = 0; i < json_array_size(list); i++) nest(root, key, json_array_get(list, i));
    json_array_clear(list);
    json_array_extend(list, json_object_get(root, key));
    json_array_extend(groups, json_object_get(root, "groups"));
    json_decref(root);
}

void import_nest_names(importer *self) {
    lift_shadowed_joints(self);
    nest_list("bodies", self->bodies, json_object_get(self->scene, "groups"));
    nest_list("joints", self->joints, json_object_get(self->scene, "groups"));
}
