// This folder owns YAML files as trees, and the messages that point into them.
//
// An alias is one more pointer to its anchor's node, and merges are already spliced in.
#ifndef TOPPLE_YAML_NODE_H
#define TOPPLE_YAML_NODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { MOST_NESTING = 64, MOST_EXPANSIONS = 5000000 };

typedef struct source_file {
    const char *name;
    char *text;            // UTF-8, with no byte order mark
    const uint32_t *lines; // where each starts in the text
    uint32_t line_count;
    size_t order;    // in which the files were opened
    bool is_private; // messages must not quote it
} source_file;

// From the start of a line, counted from 1, to the end of the text. Empty for a line that the file lacks.
const char *source_line(const source_file *file, size_t line);
size_t line_length(const char *line);

typedef enum node_kind { NODE_EMPTY, NODE_SCALAR, NODE_LIST, NODE_MAPPING } node_kind;

typedef struct node_pair {
    const struct node *key, *value;
    const char *word; // the key's text, folded as by fold_character
    bool merged;      // it came through `<<`, so it gives way to an earlier pair with the same key
} node_pair;

typedef struct node {
    const source_file *file;
    union {
        const char *text; // of a scalar; "", "~" or "null" for an empty node
        const struct node **items;
        const node_pair *pairs;
    };
    uint32_t line, column; // from 1, in characters
    uint32_t id;           // unique among the files of a scenario
    uint32_t count;        // of items or pairs
    uint32_t weight;       // nodes in this subtree, with aliases expanded
    uint32_t entries;      // mappings below it that are items of lists
    uint32_t points;       // lists of scalars below it that are items of lists
    uint8_t kind;          // a node_kind
    uint8_t height;
    bool is_block; // a scalar that is written after `|` or `>`
    bool has_loop; // a `for` key is in it or below it
} node;

// The value under a key, given in its folded form. NULL if it is absent or empty, or `mapping` is not a mapping.
const node *node_get(const node *mapping, const char *word);

// node_get, or else the mapping itself: the best place to point a message at.
const node *node_place(const node *mapping, const char *word);

// For messages: "a list", "a mapping", "nothing", or the start of the text in quotes.
typedef struct node_phrase {
    char chars[64];
} node_phrase;
node_phrase describe_node(const node *value);

// Where a list is wanted, a lone scalar stands for a list of one, and NULL for an empty one.
uint32_t node_length(const node *list);
const node *node_item(const node *list, uint32_t index);

#endif
