#include "compare/edits.h"

#include "base/map.h"
#include "compare/difference.h"

enum { MOST_EDITS_SHOWN = 6 };

// One of the two scenarios.
typedef struct version {
    const scenario_inputs *inputs;
    scenario_inputs defaults;
    ARRAY(const char *) identities; // by entry
    string_map entries;             // by identity
    arena text;
} version;

// A script entry has no name of its own, so it is known by its subject, its first step, and its place among the
// entries that share those.
static void identify(version *side, input_entry *entry, string_map *counts) {
    const char *step = entry->kind == INPUT_SCRIPT ? inputs_find(side->inputs, entry, "at") : NULL;
    text_buffer identity = {0};
    text_printf(&identity, "%d %s %s", entry->kind, step ? step : "", entry->name);
    size_t *count = map_find(counts, identity.chars, identity.length);
    if (!count) {
        count = arena_allocate(&side->text, 1, sizeof *count);
        map_put(counts, arena_string(&side->text, identity.chars, identity.length), count);
    }
    text_printf(&identity, " %zu", ++*count);
    ARRAY_PUSH(&side->identities, arena_string(&side->text, identity.chars, identity.length));
    map_put(&side->entries, ARRAY_LAST(&side->identities), entry);
    text_free(&identity);
}

static version version_of(const scenario_inputs *inputs) {
    version side = {.inputs = inputs, .defaults = inputs_defaults(inputs)};
    string_map counts = {0};
    for (size_t i = 0; i < inputs->entries.count; i++) identify(&side, &inputs->entries.items[i], &counts);
    map_free(&counts);
    return side;
}

static void version_free(version *side) {
    inputs_free(&side->defaults);
    ARRAY_FREE(&side->identities);
    map_free(&side->entries);
    arena_free(&side->text);
}

static const input_entry *counterpart(const version *own, size_t index, const version *other) {
    const char *identity = own->identities.items[index];
    return map_find(&other->entries, identity, strlen(identity));
}

// NULL if the entry does not give the key, and it has no default that can be written.
static const char *value_of(const version *side, const input_entry *entry, const char *key) {
    const char *given = inputs_find(side->inputs, entry, key);
    if (given || entry->kind > INPUT_SHAPE) return given;
    return inputs_find(&side->defaults, &side->defaults.entries.items[entry->kind != INPUT_WORLD], key);
}

// Takes `what`.
static void add_edit(edit_list *edits, const version *side, const input_entry *entry, char *what) {
    const char *step = entry->kind == INPUT_SCRIPT ? inputs_find(side->inputs, entry, "at") : NULL;
    if (entry->kind == INPUT_PARAMS) {
        if (edits->params.count < MOST_EDITS_SHOWN) ARRAY_PUSH(&edits->params, string_copy(what));
    } else if (edits->count++ < MOST_EDITS_SHOWN) {
        ARRAY_PUSH(&edits->first, step ? string_printf("%s: %s, in the script at step %s", entry->name, what, step)
                                       : string_printf("%s: %s", entry->name, what));
    }
    free(what);
}

static bool is_digest(const char *value) {
    return value && strchr(value, INPUT_DIGEST_MARK);
}

static char *describe_value(const char *key, const char *was, const char *is) {
    if (!is) return is_digest(was) ? string_printf("%s is gone", key) : string_printf("%s is unset, was %s", key, was);
    if (!was) return is_digest(is) ? string_printf("%s is new", key) : string_printf("%s is %s, was unset", key, is);
    if (is_digest(was) || is_digest(is)) return string_printf("%s has changed", key);
    return string_printf("%s is %s, was %s", key, is, was);
}

typedef struct entry_pair {
    const version *old_side, *new_side;
    const input_entry *old, *new;
} entry_pair;

static void compare_key(edit_list *edits, entry_pair pair, const char *key) {
    const char *was = value_of(pair.old_side, pair.old, key), *is = value_of(pair.new_side, pair.new, key);
    if (!was || !is || strcmp(was, is) != 0) add_edit(edits, pair.new_side, pair.new, describe_value(key, was, is));
}

static void compare_entries(edit_list *edits, entry_pair pair) {
    const scenario_inputs *old = pair.old_side->inputs, *new = pair.new_side->inputs;
    for (size_t i = 0; i < pair.new->count; i++) compare_key(edits, pair, new->values.items[pair.new->first + i].key);
    for (size_t i = 0; i < pair.old->count; i++) {
        const char *key = old->values.items[pair.old->first + i].key;
        if (!inputs_find(new, pair.new, key)) compare_key(edits, pair, key);
    }
}

static void add_lone_entry(edit_list *edits, const version *side, const input_entry *entry, const char *fate) {
    static const char *const nouns[] = {"the world", "the body", "the shape", "the joint", "an entry", "every one"};
    add_edit(edits, side, entry, string_printf("%s is %s", nouns[entry->kind], fate));
}

// The order of creation is the order of solving, so it is an input too.
static void compare_versions(edit_list *edits, const version *old, const version *new) {
    const input_entry *previous = NULL, *moved = NULL;
    for (size_t i = 0; i < new->identities.count; i++) {
        const input_entry *entry = &new->inputs->entries.items[i], *was = counterpart(new, i, old);
        if (!was) {
            add_lone_entry(edits, new, entry, "new");
            continue;
        }
        compare_entries(edits, (entry_pair){old, new, was, entry});
        if (previous && was < previous && !moved) moved = entry;
        previous = was;
    }
    for (size_t i = 0; i < old->identities.count; i++)
        if (!counterpart(old, i, new)) add_lone_entry(edits, old, &old->inputs->entries.items[i], "gone");
    if (moved) add_edit(edits, new, moved, string_copy("it comes in another order"));
}

edit_list edits_between(const scenario_inputs *old, const scenario_inputs *new) {
    edit_list edits = {0};
    version before = version_of(old), after = version_of(new);
    compare_versions(&edits, &before, &after);
    version_free(&before);
    version_free(&after);
    return edits;
}

void edits_describe(const edit_list *edits, text_buffer *out) {
    for (size_t i = 0; i < edits->first.count; i++) describe_line(out, i ? "" : "edited", "%s", edits->first.items[i]);
    if (edits->count > edits->first.count) describe_line(out, "", "and %zu more", edits->count - edits->first.count);
    for (size_t i = 0; edits->count && i < edits->params.count; i++)
        describe_line(out, i ? "" : "params", "%s", edits->params.items[i]);
}

void edits_free(edit_list *edits) {
    string_list_free(&edits->first);
    string_list_free(&edits->params);
}
