#include "plain/plain.h"

#include "text/spelling.h"

#include <ctype.h>

static bool is_in_word(char character) {
    return isalnum((unsigned char)character) || character == '_';
}

static bool text_mentions(const char *text, const char *word) {
    for (const char *at = text; *word && (at = strstr(at, word)); at++)
        if ((at == text || !is_in_word(at[-1])) && !is_in_word(at[strlen(word)])) return true;
    return false;
}

bool plain_mentions(json_t *value, const char *word) {
    const char *key;
    size_t index;
    json_t *inner;
    json_array_foreach(value, index, inner) {
        if (plain_mentions(inner, word)) return true;
    }
    json_object_foreach(value, key, inner) {
        if (strcmp(key, "note") != 0 && plain_mentions(inner, word)) return true;
    }
    return json_is_string(value) && text_mentions(json_string_value(value), word);
}

typedef struct name_sets {
    json_t *bodies, *joints;
} name_sets;

static json_t *names_in(const json_t *list) {
    json_t *names = json_pack("{s:b, s:b}", "event.a", true, "event.b", true), *entry;
    size_t index;
    json_array_foreach(list, index, entry)
        json_object_set(names, json_string_value(json_object_get(entry, "name")), json_true());
    return names;
}

// Returns whether it still refers to something, if it ever did.
static bool trim_reference(json_t *entry, const char *word, const json_t *known) {
    json_t *names = json_object_get(entry, word);
    if (json_is_string(names))
        return json_object_get(known, json_string_value(names)) ||
               (*word == 'h' && words_match(json_string_value(names), "none"));
    if (!json_array_size(names)) return true;
    for (size_t i = json_array_size(names); i--;)
        if (!json_object_get(known, json_string_value(json_array_get(names, i)))) json_array_remove(names, i);
    size_t left = json_array_size(names);
    if (left == 1) json_object_set(entry, word, json_array_get(names, 0));
    return left > 0;
}

static bool trim_entry(json_t *entry, const name_sets *known) {
    static const char *const body_words[] = {"body", "a", "b", "relative_to", "hit", "hits"};
    bool is_whole = trim_reference(entry, "joint", known->joints);
    for (size_t i = 0; i < COUNT_OF(body_words); i++) is_whole &= trim_reference(entry, body_words[i], known->bodies);
    json_t *when = json_object_get(entry, "when"), *condition;
    size_t index;
    json_array_foreach(when, index, condition) is_whole &= trim_entry(condition, known);
    return is_whole && (!json_is_object(when) || trim_entry(when, known));
}

static void trim_list(json_t *list, const name_sets *known) {
    for (size_t i = json_array_size(list); i--;)
        if (!trim_entry(json_array_get(list, i), known)) json_array_remove(list, i);
}

static void drop_loose_gears(json_t *joints) {
    json_t *known = names_in(joints);
    for (size_t i = json_array_size(joints); i--;) {
        json_t *gear = json_array_get(joints, i);
        if (!json_object_get(gear, "couples")) continue;
        trim_reference(gear, "couples", known);
        if (json_array_size(json_object_get(gear, "couples")) != 2) json_array_remove(joints, i);
    }
    json_decref(known);
}

void plain_drop_dangling(json_t *plain) {
    name_sets known = {names_in(json_object_get(plain, "bodies"))};
    trim_list(json_object_get(plain, "joints"), &known);
    drop_loose_gears(json_object_get(plain, "joints"));
    known.joints = names_in(json_object_get(plain, "joints"));
    trim_list(json_object_get(plain, "script"), &known);
    trim_list(json_object_get(plain, "expect"), &known);
    json_decref(known.bodies);
    json_decref(known.joints);
}
