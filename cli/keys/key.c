#include "keys/key.h"

#include <string.h>

enum { MOST_KEYS = 96 }; // in one table, with those that it brings in

typedef struct found_key {
    const key *row;
    size_t offset;
} found_key;

static found_key find_key(const key *table, const char *word_given) {
    for (const key *row = table; row->type; row++) {
        if (row->name) {
            if (*row->name == *word_given && strcmp(row->name, word_given) == 0) return (found_key){row, row->offset};
        } else {
            found_key inner = find_key(row->type->keys, word_given);
            if (inner.row) return (found_key){inner.row, row->offset + inner.offset};
        }
    }
    return (found_key){0};
}

static bool applies(const reader *in, const key *row) {
    return !row->variants || !in->variant || (row->variants & in->variant);
}

static void offer_keys(const reader *in, const key *table, suggestion *guess, text_buffer *names) {
    for (const key *row = table; row->type; row++) {
        if (!row->name) {
            offer_keys(in, row->type->keys, guess, names);
        } else if (applies(in, row)) {
            suggestion_offer(guess, row->name);
            text_printf(names, "%s%s", names->length ? ", " : "", row->name);
        }
    }
}

// In a {flow mapping}, the rest of a value that YAML split at a comma arrives as a key with no value.
static bool is_fragment(const node *mapping, const node_pair *pair, const key *table) {
    if (pair == mapping->pairs || pair == mapping->pairs + mapping->count || pair->value->kind != NODE_EMPTY)
        return false;
    return pair[-1].value->kind <= NODE_SCALAR && pair[-1].value->line == pair->key->line && !strchr(pair->word, ':') &&
           !find_key(table, pair->word).row;
}

static bool refuse_fragment(const reader *in, const node *fragment) {
    if (*fragment->text >= '0' && *fragment->text <= '9' && !strchr(fragment->text, ')'))
        return refuse(in, fragment, "write decimals with a point, not a comma");
    return refuse(in, fragment, "YAML split a value at the comma before %s, so quote it",
                  describe_node(fragment).chars);
}

static bool refuse_unknown_key(const reader *in, const node_pair *pair, const key *table) {
    if (problem_is_known(in->problems, pair->key)) return false;
    suggestion guess = {.typed = pair->word};
    text_buffer names = {0};
    offer_keys(in, table, &guess, &names);
    node_phrase typed = describe_node(pair->key);
    if (pair->value->kind == NODE_EMPTY && strchr(pair->word, ':'))
        refuse(in, pair->key, "unknown key %s; put a space after the colon", typed.chars);
    else if (guess.nearest)
        refuse(in, pair->key, "unknown key %s%s", typed.chars, suggestion_phrase(&guess));
    else
        refuse(in, pair->key, "unknown key %s; the keys here are %s", typed.chars, text_string(&names));
    text_free(&names);
    return false;
}

static reader keyed_reader(const reader *in, const char *key_name) {
    reader keyed = *in;
    keyed.key = key_name;
    keyed.key_stream = hash_string(in->key_stream, key_name);
    keyed.draws = 0;
    keyed.time_unit = NOT_A_TIME;
    return keyed;
}

static bool read_pair(const reader *in, const node_pair *pair, found_key found, void *target) {
    const value_type *type = found.row->type;
    if (!applies(in, found.row)) return refuse(in, pair->key, "%s takes no '%s'", in->variant_name, found.row->name);
    bool is_empty = pair->value->kind == NODE_EMPTY;
    if (is_empty ? type->is_section : !type->read) return true;
    reader keyed = keyed_reader(in, found.row->name);
    if (is_empty) return refuse_type(&keyed, pair->value, "a value");
    keyed.time_unit = type->time_unit;
    return type->read(&keyed, pair->value, type, (char *)target + found.offset);
}

bool read_keys(reader *in, const node *value, const value_type *type, void *field) {
    if (type->is_section && value->kind == NODE_LIST && !value->count) return true;
    if (value->kind != NODE_MAPPING) return refuse_type(in, value, "a mapping");
    const key *seen[MOST_KEYS];
    size_t seen_count = 0;
    bool valid = true;
    for (const node_pair *pair = value->pairs; pair < value->pairs + value->count; pair++) {
        found_key found = find_key(type->keys, pair->word);
        size_t earlier = 0;
        while (earlier < seen_count && seen[earlier] != found.row) earlier++;
        if (!found.row) {
            valid = is_fragment(value, pair, type->keys) ? refuse_fragment(in, pair->key)
                                                         : refuse_unknown_key(in, pair, type->keys);
        } else if (earlier == seen_count) {
            seen[seen_count++] = found.row;
            valid &= !is_fragment(value, pair + 1, type->keys) && read_pair(in, pair, found, field);
        } else if (!pair->merged) {
            valid = refuse(in, pair->key, "the key '%s' is repeated", found.row->name);
        }
    }
    return valid;
}

const node *enter_key(const reader *in, const node *mapping, const char *word_wanted, reader *keyed) {
    const node *value = node_get(mapping, word_wanted);
    if (value) *keyed = keyed_reader(in, word_wanted);
    return value;
}

void read_named_values(const reader *in, const node *mapping, const char *word_wanted, pair_visitor *visit) {
    reader keyed;
    const node *section = enter_key(in, mapping, word_wanted, &keyed);
    if (!node_length(section)) return;
    if (section->kind != NODE_MAPPING) {
        refuse_type(&keyed, section, "a mapping");
        return;
    }
    string_map seen = {0};
    for (const node_pair *pair = section->pairs; pair < section->pairs + section->count; pair++) {
        if (!map_find(&seen, pair->key->text, strlen(pair->key->text)))
            visit(&keyed, pair);
        else if (!pair->merged)
            refuse(&keyed, pair->key, "the key %s is repeated", describe_node(pair->key).chars);
        map_put(&seen, pair->key->text, &seen);
    }
    map_free(&seen);
}

bool read_key_early(const reader *in, const node *mapping, const char *word_wanted, const value_type *type,
                    void *field) {
    reader keyed;
    const node *value = enter_key(in, mapping, word_wanted, &keyed);
    keyed.time_unit = type->time_unit;
    return !value || type->read(&keyed, value, type, field);
}

bool gives_any_key(const node *mapping, const value_type *type) {
    for (uint32_t i = 0; mapping->kind == NODE_MAPPING && i < mapping->count; i++)
        if (find_key(type->keys, mapping->pairs[i].word).row) return true;
    return false;
}

const node_pair *find_unknown_key(const node *mapping, const value_type *type, suggestion *guess) {
    for (const node_pair *pair = mapping->pairs; pair < mapping->pairs + mapping->count; pair++) {
        if (find_key(type->keys, pair->word).row) continue;
        text_buffer names = {0};
        *guess = (suggestion){.typed = pair->word};
        offer_keys(&(reader){0}, type->keys, guess, &names);
        text_free(&names);
        return pair;
    }
    return NULL;
}

bool refuse_both(const reader *in, const node *mapping, const char *first, const char *second) {
    const node *clash = node_get(mapping, first) ? node_get(mapping, second) : NULL;
    return !clash || refuse(in, clash, "give '%s' or '%s', not both", first, second);
}

bool require_key(const reader *in, const node *mapping, const char *word_wanted, const char *owner) {
    return node_get(mapping, word_wanted) || refuse(in, mapping, "%s needs '%s'", owner, word_wanted);
}

json_t *write_changed_keys(const value_type *type, const void *target, const void *usual) {
    json_t *object = json_object();
    for (const key *row = type->keys; row->type; row++) {
        const char *field = (const char *)target + row->offset;
        const char *usual_field = usual ? (const char *)usual + row->offset : NULL;
        if (!row->name) {
            json_object_update_new(object, write_changed_keys(row->type, field, usual_field));
        } else if (row->type->write) {
            json_t *value = row->type->write(row->type, field);
            json_t *usual_value = usual ? row->type->write(row->type, usual_field) : NULL;
            if (value && !json_equal(value, usual_value)) json_object_set(object, row->name, value);
            json_decref(value);
            json_decref(usual_value);
        }
    }
    return object;
}

json_t *write_keys(const value_type *type, const void *field) {
    return write_changed_keys(type, field, NULL);
}
