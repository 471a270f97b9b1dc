// The names of bodies and joints, as a tree with a level for each part, so that a pattern costs only what it matches.
#ifndef TOPPLE_SCENARIO_NAMES_H
#define TOPPLE_SCENARIO_NAMES_H

#include "base/map.h"
#include "scenario/scenario.h"
#include "yaml/node.h"

struct reader;

enum { MOST_MATCHES = 50000000 }; // names that all the patterns of a scenario may visit

// A body and a joint may share a name.
typedef enum name_kind { BODY_NAME, JOINT_NAME, NAME_KIND_COUNT } name_kind;

typedef struct name_node {
    const char *full; // "doll.3.head"; NULL for the root
    struct name_node *first_child, *last_child, *next_sibling;
    uint32_t owners[NAME_KIND_COUNT]; // one more than the index, or 0
} name_node;

// What a pattern matched, for the next copy of a loop if the pattern uses none of its variables.
typedef struct recent_match {
    const node *patterns;
    const char *loop; // the name of the innermost variable, whose address tells one `for` from another
    name_kind kind;
    index_list found;
} recent_match;

// Empty when zeroed. It changes only while the scenario loads.
typedef struct name_tree {
    name_node root;
    string_map by_full_name;
    text_buffer scratch;
    recent_match recent[16]; // by node id
} name_tree;

// The groups in which a reference is looked up, from the innermost out to the root.
typedef struct name_scope {
    name_node *group;
    const struct name_scope *outer;
} name_scope;

// Refuses a `name` that references could not spell.
bool is_valid_name(const struct reader *in, const node *value, const name_node *group);

// The place in the tree for a copy of an entry: its `name` and its loop's values, or else "#index".
name_node *name_of_entry(const struct reader *in, const node *entry, name_node *group, size_t index);

// The same, claimed for a body or joint. Returns the name to print.
const char *claim_name(const struct reader *in, const node *entry, name_node *group, name_kind kind, size_t index);

// Lets references reach a body or a joint that a game has named.
void adopt_name(scenario *scene, const char *full, name_kind kind, uint32_t index);

// All that the patterns under a key match; each must match something. True if the key is absent.
bool resolve_key(const struct reader *in, const node *mapping, const char *word_given, name_kind kind, index_list *out);

// The same for bodies, where `event.a` and `event.b` give EVENT_A and EVENT_B if `has_event`.
bool resolve_bodies(const struct reader *in, const node *mapping, const char *word_given, bool has_event,
                    index_list *out);

// A NULL scope is the root.
bool resolve_body(struct reader *in, const node *reference, const name_scope *scope, body_index *out);
bool resolve_joint(struct reader *in, const node *reference, const name_scope *scope, joint_index *out);

// Sorts the indices, drops repeats, and keeps them with the scenario.
index_list keep_indices(const struct reader *in, uint32_t *indices, size_t count);

name_node *name_child(name_tree *tree, const name_node *parent, const char *part,
                      size_t length); // NULL if there is none
void name_tree_free(name_tree *tree);

#endif
