// The passes that take things away. Lists are cut by delta debugging (Zeller and Hildebrandt): halves first, and then
// ever smaller runs of items.
#include "shrink/search.h"

static bool try_steps(search *self, int32_t steps) {
    int32_t old = self->result->after.steps;
    if (steps < 0 || steps >= old) return false;
    json_object_set_new(self->best, "steps", json_integer(steps));
    if (still_fails(self)) return true;
    json_object_set_new(self->best, "steps", json_integer(old));
    return false;
}

// An expectation of the last step would fail at an earlier one for another reason, so that step stays. A law may be
// judged after any number of steps.
bool cut_steps(search *self) {
    bool is_law = json_object_get(json_array_get(json_object_get(self->best, "expect"), 0), "law") != NULL;
    bool changed = try_steps(self, self->result->step);
    for (int32_t cut = self->result->after.steps; is_law && cut > 0; cut /= 2)
        changed |= try_steps(self, self->result->after.steps - cut);
    return changed;
}

static json_t *without(const json_t *list, size_t first, size_t count) {
    json_t *rest = json_array(), *item;
    size_t index;
    json_array_foreach(list, index, item) {
        if (index < first || index >= first + count) json_array_append(rest, item);
    }
    return rest;
}

// Takes the reference. NULL removes the key.
static bool try_value(search *self, json_t *owner, const char *key, json_t *value) {
    json_t *old = json_copy(owner);
    if (value)
        json_object_set_new(owner, key, value);
    else
        json_object_del(owner, key);
    bool fails = still_fails(self);
    if (!fails) {
        json_object_clear(owner);
        json_object_update(owner, old);
    }
    json_decref(old);
    return fails;
}

// With the entries go all that refer to them, so this works on a copy of the whole.
static bool try_section(search *self, const char *section, json_t *list) {
    json_t *old = self->best, *shallow = json_copy(old);
    json_object_set_new(shallow, section, list);
    self->best = json_deep_copy(shallow);
    json_decref(shallow);
    plain_drop_dangling(self->best);
    bool fails = still_fails(self);
    json_decref(fails ? old : self->best);
    if (!fails) self->best = old;
    return fails;
}

// `owner` is NULL for a section.
static bool remove_items(search *self, json_t *owner, const char *key) {
    bool changed = false;
    for (size_t span = json_array_size(json_object_get(owner ? owner : self->best, key)); span;
         span = span > 1 ? (span + 1) / 2 : 0) {
        for (size_t first = 0; !self->result->timed_out;) {
            const json_t *list = json_object_get(owner ? owner : self->best, key);
            size_t count = json_array_size(list);
            if (first >= count || (owner && span >= count)) break;
            if (!owner) self->share = (double)first / (double)count;
            json_t *rest = without(list, first, span);
            bool is_gone = owner ? try_value(self, owner, key, rest) : try_section(self, key, rest);
            first += is_gone ? 0 : span;
            changed |= is_gone;
        }
    }
    return changed;
}

bool remove_entries(search *self, const char *section) {
    return remove_items(self, NULL, section);
}

static bool is_among(const char *word, const char *words) {
    json_t *text = json_string(words);
    bool found = plain_mentions(text, word);
    json_decref(text);
    return found;
}

// Keys that say what an entry is. Without one it would be something else, and often nothing that a game would hold.
static const char ESSENTIAL_KEYS[] =
    "name type position mass density circle box capsule segment polygon hull outline chain edges tiles "
    "shapes a b anchor anchor_a anchor_b couples ground_a ground_b at when body joint set units_per_meter";
static const char CUTTABLE_LISTS[] = "shapes chain edges polygon hull outline holes cells body joint";

static bool simplify(search *self, json_t *entry) {
    bool changed = false;
    json_t *keys = json_copy(entry), *value, *shape;
    const char *key;
    size_t index;
    json_object_foreach(keys, key, value) {
        bool is_thickness = strcmp(key, "radius") == 0 && json_object_get(entry, "segment");
        if (!is_among(key, ESSENTIAL_KEYS) && !is_thickness) changed |= try_value(self, entry, key, NULL);
        if (is_among(key, CUTTABLE_LISTS)) changed |= remove_items(self, entry, key);
    }
    json_decref(keys);
    json_array_foreach(json_object_get(entry, "shapes"), index, shape) changed |= simplify(self, shape);
    return changed;
}

bool simplify_entries(search *self) {
    static const char *const sections[] = {"bodies", "joints", "script"};
    bool changed = simplify(self, json_object_get(self->best, "world"));
    size_t index;
    json_t *entry;
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        const json_t *list = json_object_get(self->best, sections[i]);
        json_array_foreach(list, index, entry) {
            self->share = (double)index / (double)json_array_size(list);
            changed |= simplify(self, entry);
        }
    }
    json_array_foreach(json_object_get(self->best, "expect"), index, entry) {
        changed |= remove_items(self, entry, "body");
        changed |= remove_items(self, entry, "joint");
    }
    if (json_object_size(json_object_get(self->best, "collide")))
        changed |= try_value(self, self->best, "collide", NULL);
    if (json_object_get(self->best, "layers")) changed |= try_value(self, self->best, "layers", NULL);
    plain_drop_dangling(self->best);
    return changed;
}
