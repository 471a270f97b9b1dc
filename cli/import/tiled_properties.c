// The custom properties that mean something to physics.
#include "import/tiled.h"

#include "text/number.h"
#include "text/spelling.h"

#include <math.h>

json_t *tiled_properties(const json_t *node) {
    json_t *given = json_object_get(node, "properties");
    if (json_is_object(given)) return json_copy(given); // as before Tiled 1.2
    json_t *properties = json_object();
    for (size_t i = 0; i < json_array_size(given); i++) {
        json_t *property = json_array_get(given, i), *value = json_object_get(property, "value");
        json_object_set(properties, text_at(property, "name"), value ? value : json_null());
    }
    return properties;
}

// Tiled 1.9 alone calls an object's or a tile's type its class.
const char *tiled_class(const json_t *node) {
    return *text_at(node, "class") ? text_at(node, "class") : text_at(node, "type");
}

// Whether it is one of the spellings, in any case and with or without '_', '-' or ' ' between its words.
static bool is_spelled(const char *name, const char *spellings) {
    char word[32] = " ";
    size_t length = 1;
    for (const char *at = name; *at; at++) {
        if (length + 2 == sizeof word) return false;
        if (fold_character(*at) != '_') word[length++] = fold_character(*at);
    }
    word[length] = ' ';
    return strstr(spellings, word) != NULL;
}

static const char *const spellings[] = {
    [SAYS_SOLID] = " collides collide collision collidable solid issolid blocked ",
    [SAYS_ONE_WAY] = " oneway isoneway ",
    [SAYS_SENSOR] = " sensor issensor trigger istrigger ",
    [SAYS_BODY_TYPE] = " bodytype ",
};

json_t *tiled_property(json_t *properties, property_kind kind) {
    const char *name;
    json_t *value, *last = NULL;
    json_object_foreach(properties, name, value) {
        if (is_spelled(name, spellings[kind])) last = value;
    }
    return last;
}

static const struct carried_property {
    const char *spellings, *key;
    bool is_of_body, is_flag;
    double least;
} carried[] = {
    {" friction ", "friction"},
    {" restitution bounce bounciness ", "restitution"},
    {" surfacespeed ", "surface_speed", .least = -INFINITY},
    {" density ", "density", true},
    {" mass ", "mass", true, .least = 1e-9},
    {" gravityscale ", "gravity_scale", true, .least = -INFINITY},
    {" lineardamping ", "linear_damping", true},
    {" angulardamping ", "angular_damping", true},
    {" fixedrotation isfixedrotation ", "fixed_rotation", true, true},
    {" bullet isbullet ", "bullet", true, true},
};

static bool carry(const struct carried_property *row, const json_t *value, json_t *entry) {
    double number = json_is_number(value) ? json_number_value(value) : (double)NAN;
    if (json_is_string(value) && !parse_double(json_string_value(value), &number)) number = NAN;
    if (row->is_flag)
        json_object_set_new(entry, row->key, json_boolean(flag_in(value, false)));
    else if (number >= row->least && fabs(number) < 1e9)
        json_object_set_new(entry, row->key, json_real(number));
    else
        return false;
    return true;
}

void tiled_apply_properties(importer *in, json_t *properties, bool of_body, json_t *entry) {
    const char *name;
    json_t *value;
    json_object_foreach(properties, name, value) {
        bool is_used = false;
        for (size_t i = 0; i < COUNT_OF(spellings); i++)
            is_used |= is_spelled(name, spellings[i]) && (of_body || i != SAYS_BODY_TYPE);
        for (const struct carried_property *row = carried; entry && row < carried + COUNT_OF(carried); row++)
            if ((of_body || !row->is_of_body) && is_spelled(name, row->spellings)) is_used = carry(row, value, entry);
        if (!is_used) import_leave_out(in, "custom properties", "%s", name);
    }
}
