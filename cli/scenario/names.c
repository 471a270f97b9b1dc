#include "scenario/names.h"

#include "scenario/source.h"
#include "text/number.h"

#include <stdio.h>
#include <string.h>

enum { LONGEST_NAME = 1000 }; // in bytes, groups included; every copy of a loop keeps its own

// Leaves the child's full name in `tree->scratch`.
name_node *name_child(name_tree *tree, const name_node *parent, const char *part, size_t length) {
    text_truncate(&tree->scratch, 0);
    text_append(&tree->scratch, parent->full ? parent->full : "");
    if (tree->scratch.length) text_append_char(&tree->scratch, '.');
    text_append_bytes(&tree->scratch, part, length);
    return map_find(&tree->by_full_name, tree->scratch.chars, tree->scratch.length);
}

static name_node *add_child(scenario_source *source, name_node *parent, const char *part) {
    name_tree *tree = &source->names;
    name_node *child = name_child(tree, parent, part, strlen(part));
    if (child) return child;
    child = arena_allocate(&source->pool, 1, sizeof *child);
    child->full = arena_string(&source->pool, tree->scratch.chars, tree->scratch.length);
    *(parent->last_child ? &parent->last_child->next_sibling : &parent->first_child) = child;
    parent->last_child = child;
    map_put(&tree->by_full_name, child->full, child);
    return child;
}

static name_node *add_loop_values(const reader *in, name_node *base, const variable *innermost) {
    if (innermost == in->inherited) return base;
    name_node *parent = add_loop_values(in, base, innermost->outer);
    return add_child(in->scene->source, parent, format_integer(innermost->label).chars);
}

bool is_valid_name(const reader *in, const node *value, const name_node *group) {
    reader named = *in;
    named.key = "name";
    if (value->kind != NODE_SCALAR || !*value->text) return refuse_type(&named, value, "text");
    const char *text = value->text;
    size_t length = strnlen(text, LONGEST_NAME + 1);
    if (length + (group->full ? strlen(group->full) : 0) > LONGEST_NAME)
        return refuse(&named, value, "with its groups, this passes the limit of %d bytes", LONGEST_NAME);
    for (const char *at = text; *at; at++)
        if ((unsigned char)*at < ' ' || strchr(".*()", *at))
            return refuse(&named, value, "a name cannot hold '.', '*', '(', ')' or a control character");
    if (*text == '#' && length > 1 && strspn(text + 1, "0123456789") == length - 1)
        return refuse(&named, value, "'#' and a number is how what has no name is printed");
    return true;
}

// An entry with no valid name leaves `*named` false.
static name_node *place_entry(const reader *in, const node *entry, name_node *group, size_t index, bool *named) {
    const node *given = node_get(entry, "name");
    *named = given && is_valid_name(in, given, group);
    if (*named) return add_loop_values(in, add_child(in->scene->source, group, given->text), in->variables);
    char number[sizeof(number_text) + 1] = "#";
    memcpy(number + 1, format_integer((long long)index).chars, sizeof(number_text));
    return add_child(in->scene->source, group, number);
}

name_node *name_of_entry(const reader *in, const node *entry, name_node *group, size_t index) {
    bool named;
    return place_entry(in, entry, group, index, &named);
}

const char *claim_name(const reader *in, const node *entry, name_node *group, name_kind kind, size_t index) {
    bool named;
    name_node *place = place_entry(in, entry, group, index, &named);
    if (place->owners[kind])
        refuse(in, node_place(entry, "name"), "another %s is already named '%s'", kind == BODY_NAME ? "body" : "joint",
               place->full);
    else
        place->owners[kind] = (uint32_t)index + 1;
    return named ? place->full : strrchr(place->full, '#');
}

void adopt_name(scenario *scene, const char *full, name_kind kind, uint32_t index) {
    char *parts = string_copy(full), *rest = NULL;
    name_node *place = &scene->source->names.root;
    for (char *part = strtok_r(parts, ".", &rest); part; part = strtok_r(NULL, ".", &rest))
        place = add_child(scene->source, place, part);
    if (place->full && !place->owners[kind]) place->owners[kind] = index + 1;
    free(parts);
}

body_index scenario_find_body(const scenario *scene, const char *full_name) {
    long long number;
    if (*full_name == '#' && parse_integer(full_name + 1, &number) && number >= 0)
        return (size_t)number < scene->bodies.count ? (body_index)number : NO_BODY;
    const name_node *found = map_find(&scene->source->names.by_full_name, full_name, strlen(full_name));
    return found && found->owners[BODY_NAME] ? found->owners[BODY_NAME] - 1 : NO_BODY;
}

void name_tree_free(name_tree *tree) {
    map_free(&tree->by_full_name);
    text_free(&tree->scratch);
}
