// This folder owns the reading of YAML mappings into structs, with params, loops and expressions in scope.
//
// A key is declared once, in a table that drives parsing, `set`, messages,
// `validate --expand` and the JSON Schema.
#ifndef TOPPLE_KEYS_KEY_H
#define TOPPLE_KEYS_KEY_H

#include "keys/reader.h"
#include "text/json.h"
#include "text/spelling.h"

typedef struct value_type value_type;

// Stores the value in `field`. On failure the problem has been reported, and `field` still holds something valid.
typedef bool value_reader(reader *in, const node *value, const value_type *type, void *field);

// What reads back to the same field, or NULL if the key is better left out.
typedef json_t *value_writer(const value_type *type, const void *field);

typedef struct word {
    const char *text; // folded; NULL ends a list
    int32_t value;
} word;

// A row with no name brings in all the keys of its type. A row with no type ends the table.
typedef struct key {
    const char *name;
    const value_type *type;
    size_t offset;
    const char *help;
    unsigned variants; // the kinds of entry that take it, as bits to meet reader.variant; 0 for all
} key;

struct value_type {
    const char *name;   // in the schema
    value_reader *read; // NULL if whoever reads the mapping deals with the key itself
    value_writer *write;
    bool is_section; // it may be left empty
    // Its form, for the schema: the first of these that is set; or `keys`, beside `schema` or a list of `item`.
    const char *schema; // JSON text
    const word *words;
    const key *keys;
    const value_type *item;       // of a list
    const value_type *named_item; // of a mapping whose keys are the writer's own
    // For numbers.
    double least, most;
    bool nonzero;
    time_unit time_unit;
};

// Reads each key of the mapping into `target`, and refuses those that `type->keys` lacks.
value_reader read_keys;
value_writer write_keys;

// The keys whose values differ from those in `usual`.
json_t *write_changed_keys(const value_type *type, const void *target, const void *usual);

// A mapping whose keys are the writer's own, such as `params`. Visits each once, and refuses one that is repeated.
typedef void pair_visitor(reader *in, const node_pair *pair);
void read_named_values(const reader *in, const node *mapping, const char *word_wanted, pair_visitor *visit);

// Reads one key ahead of the rest, for a value that decides how the rest are read. True if it is absent.
bool read_key_early(const reader *in, const node *mapping, const char *word_wanted, const value_type *type,
                    void *field);

// The value under `word`, with `*keyed` made the context to read it in. NULL if it is absent.
const node *enter_key(const reader *in, const node *mapping, const char *word_wanted, reader *keyed);

// Whether the mapping has any of the type's keys.
bool gives_any_key(const node *mapping, const value_type *type);

// The first pair whose key the type lacks, or NULL. `guess` is offered the type's keys for it.
const node_pair *find_unknown_key(const node *mapping, const value_type *type, suggestion *guess);

// Refuses the second key if both are given.
bool refuse_both(const reader *in, const node *mapping, const char *first, const char *second);
bool require_key(const reader *in, const node *mapping, const char *word_wanted, const char *owner);

#endif
