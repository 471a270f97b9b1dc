// The pass that gives each number as few digits as it can have.
#include "shrink/search.h"

#include "text/number.h"

#include <math.h>

enum { MOST_DIGITS = 4 }; // a number that needs more than this gains little from losing the rest

// Where a value is kept: under a key, or else at an index.
typedef struct slot {
    json_t *owner;
    const char *key;
    size_t index;
} slot;

static void put(slot where, json_t *value) {
    if (where.key)
        json_object_set(where.owner, where.key, value);
    else
        json_array_set(where.owner, where.index, value);
}

static bool try_number(search *self, slot where, json_t *old, double number) {
    json_t *kept = json_incref(old), *rounded = json_real(number);
    put(where, rounded);
    bool fails = still_fails(self);
    if (!fails) put(where, kept);
    json_decref(kept);
    json_decref(rounded);
    return fails;
}

// A small coordinate or angle may as well be zero, but not a size or a mass.
static bool round_number(search *self, slot where, json_t *value) {
    double exact = json_number_value(value), tried = NAN;
    if (json_is_string(value) && !parse_double(json_string_value(value), &exact)) return false;
    if (exact == 0 || !isfinite(exact)) return false;
    bool may_vanish = !where.key || strcmp(where.key, "angle") == 0;
    if (may_vanish && fabs(exact) < 0.1 && try_number(self, where, value, 0)) return true;
    for (int digits = 1; digits <= MOST_DIGITS; digits++) {
        double rounded = exact;
        parse_double(format_rounded(exact, digits).chars, &rounded);
        if (rounded == exact) break;
        if (rounded != tried && try_number(self, where, value, rounded)) return true;
        tried = rounded;
    }
    return false;
}

// Names that look like numbers, and steps, which are as round as they need be.
static bool is_exact(const char *key) {
    static const char *const keys[] = {"name",    "a",     "b",          "body", "joint", "layer", "mask",
                                       "at",      "from",  "until",      "when", "for",   "note",  "units_per_meter",
                                       "couples", "group", PASSING_GROUP};
    for (size_t i = 0; i < COUNT_OF(keys); i++)
        if (strcmp(key, keys[i]) == 0) return true;
    return false;
}

static bool round_within(search *self, slot where, json_t *value) {
    if (!json_is_array(value) && !json_is_object(value)) return value && round_number(self, where, value);
    bool changed = false;
    const char *key;
    size_t index;
    json_t *inner;
    json_array_foreach(value, index, inner) {
        if (!where.owner) self->share = (double)index / (double)json_array_size(value);
        changed |= round_within(self, (slot){value, NULL, index}, inner);
    }
    json_object_foreach(value, key, inner) {
        if (!is_exact(key)) changed |= round_within(self, (slot){value, key}, inner);
    }
    return changed;
}

bool round_numbers(search *self) {
    static const char *const sections[] = {"world", "bodies", "joints", "script"};
    bool changed = false;
    for (size_t i = 0; i < COUNT_OF(sections); i++)
        changed |= round_within(self, (slot){0}, json_object_get(self->best, sections[i]));
    return changed;
}
