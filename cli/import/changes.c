#include "import/changes.h"

#include "scenario/body.h"

#include <string.h>

// The keys that differ. One that has gone takes its value from `defaults`, and it is NULL if that lacks it.
static json_t *changed_keys(json_t *old, json_t *new, json_t *defaults) {
    json_t *changed = json_object(), *value;
    const char *name;
    bool is_possible = true;
    json_object_foreach(new, name, value) {
        if (!json_equal(value, json_object_get(old, name))) json_object_set(changed, name, value);
    }
    json_object_foreach(old, name, value) {
        if (!json_object_get(new, name))
            is_possible &= !json_object_set(changed, name, json_object_get(defaults, name));
    }
    if (!is_possible) json_decref(changed);
    return is_possible ? changed : NULL;
}

static json_t *as_edit(json_t *set, json_t *cells, bool is_possible) {
    json_t *edit = is_possible ? json_object() : NULL;
    if (edit && json_object_size(set)) json_object_set(edit, "set", set);
    if (edit && json_array_size(cells)) json_object_set(edit, "cells", cells);
    json_decref(set);
    json_decref(cells);
    return edit;
}

static size_t character_length(const char *text) {
    size_t length = 1;
    while ((text[length] & 0xc0) == 0x80) length++;
    return length;
}

static bool add_dug_row(const char *old, const char *new, size_t row, json_t *cells) {
    for (json_int_t column = 0; *old && *new; column++, old += character_length(old), new += character_length(new)) {
        if (strncmp(old, new, character_length(new)) == 0) continue;
        json_array_append_new(cells, json_pack("{s:I, s:I, s:s%}", "column", column, "row", (json_int_t)row, "put", new,
                                               character_length(new)));
    }
    return !*old && !*new;
}

// False unless the two grids differ only in their cells.
static bool add_dug_cells(json_t *old, json_t *new, json_t *cells) {
    json_t *changed = changed_keys(old, new, NULL), *old_rows = json_object_get(old, "rows");
    json_t *new_rows = json_object_get(changed, "rows");
    bool is_dug = json_object_size(changed) == 1 && new_rows && json_array_size(old_rows) == json_array_size(new_rows);
    for (size_t row = 0; is_dug && row < json_array_size(new_rows); row++) {
        json_t *before = json_array_get(old_rows, row), *after = json_array_get(new_rows, row);
        is_dug =
            json_equal(before, after) || add_dug_row(json_string_value(before), json_string_value(after), row, cells);
    }
    json_decref(changed);
    return is_dug;
}

// `set` takes no default for a mass, which it cannot hand back to the shapes, or for a geometry.
static json_t *settable_defaults(void) {
    body_draft usual = default_body();
    json_t *defaults = write_keys(&body_edit_type, &usual);
    json_object_del(defaults, "mass");
    json_object_del(defaults, "inertia");
    for (const key *row = outline_type.keys; row->type; row++)
        if (row->name) json_object_del(defaults, row->name);
    return defaults;
}

static bool gains_geometry(json_t *old, json_t *set) {
    for (const key *row = outline_type.keys; row->type; row++)
        if (row->name && json_object_get(set, row->name) && !json_object_get(old, row->name)) return true;
    return false;
}

json_t *body_changes(json_t *old, json_t *new) {
    if (json_equal(old, new)) return json_object();
    json_t *defaults = settable_defaults(), *set = changed_keys(old, new, defaults), *cells = json_array();
    json_t *tiles = json_object_get(set, "tiles");
    bool is_possible = set && !json_object_get(set, "shapes") && !gains_geometry(old, set) &&
                       (!tiles || add_dug_cells(json_object_get(old, "tiles"), tiles, cells));
    json_object_del(set, "tiles");
    json_decref(defaults);
    return as_edit(set, cells, is_possible);
}

// A nested key changes only what it names, so a spring must name what has gone back to zero.
static bool complete_spring(json_t *old, json_t *set) {
    json_t *spring = json_object_get(set, "spring");
    if (!json_is_object(old) || !json_is_object(spring)) return true;
    json_t *zeros = json_pack("{s:i, s:i, s:i}", "target", 0, "damping_ratio", 0, "damping", 0);
    json_t *changed = changed_keys(old, spring, zeros);
    json_decref(zeros);
    return json_object_set_new(set, "spring", changed) == 0;
}

json_t *joint_changes(json_t *old, json_t *new) {
    json_t *defaults =
        json_pack("{s:b, s:b, s:b, s:b, s:[i, i]}", "limits", 0, "motor", 0, "spring", 0, "collide", 0, "target", 0, 0);
    json_t *set = changed_keys(old, new, defaults);
    json_decref(defaults);
    bool is_possible = set && !json_object_get(set, "type") && !json_object_get(set, "couples") &&
                       !json_object_get(set, "a") && !json_object_get(set, "b") &&
                       complete_spring(json_object_get(old, "spring"), set);
    return as_edit(set, NULL, is_possible);
}
