// The context in which a node is read: the variables in scope, the step, and where problems go.
#ifndef TOPPLE_KEYS_READER_H
#define TOPPLE_KEYS_READER_H

#include "base/arena.h"
#include "base/map.h"
#include "expression/expression.h"
#include "keys/draws.h"
#include "yaml/problem.h"

// A loop variable, linked to those of the loops around it.
typedef struct variable {
    const char *name;
    double value;
    int64_t label; // in names: the value, or its place in a list that is not all whole numbers
    const struct variable *outer;
} variable;

typedef enum param_state { PARAM_PENDING, PARAM_BUSY, PARAM_READY, PARAM_BROKEN } param_state;

// Evaluated when first wanted, so that a file can override a param of an include in terms of its own.
typedef struct param {
    const char *name;
    const node *definition;
    double value;
    param_state state;
} param;

typedef struct param_table {
    string_map by_name;
    ARRAY(param *) in_order;
    param *dt, *seed;
} param_table;

typedef struct quota {
    double left;
    int limit;
    const char *unit;
} quota;

// How often expressions have used each thing. Two counts, before and after a read, tell what a value depends on.
typedef struct usage_counts {
    uint64_t variables, params, clock, random;
} usage_counts;

// What the suffix in "1.5s" turns seconds into.
typedef enum time_unit { NOT_A_TIME, IN_STEPS, IN_SECONDS } time_unit;

// What loading a scene may still cost, and what it has met so far.
typedef struct budget {
    quota iterations, points, matches;
    usage_counts used;
    problem_list *warnings;
    bool may_include;
} budget;

// Small, and copied to make an inner context.
typedef struct reader {
    const struct scenario *scene; // for the value types of cli/scenario; this folder only passes it on
    const param_table *params;
    problem_list *problems;
    arena *scratch; // holds points and cells until the value has been used
    budget *budget; // NULL once the scenario is loaded
    const variable *variables;
    const variable *inherited; // where the variables of the present entry's own `for` end
    uint64_t stream;           // seeds random(): a hash of the enclosing entries' names and loop values
    uint64_t key_stream;       // likewise of the enclosing keys; 0 in a loop's bounds, so counting and building agree
    uint64_t identity;         // a hash of the entry's place in the file, unique to each copy
    integer_map *claims;       // may be NULL
    uint32_t draws;            // calls of random() under the present key
    const char *key;           // being read, for messages
    unsigned variant;          // one bit for the kind of entry, such as a joint's type; see key.variants
    const char *variant_name;  // "a weld joint"
    bool timed;                // `step` and `t` are in scope
    int32_t step;
    time_unit time_unit;
    int param_depth; // params that are waiting for this one
} reader;

// Reports a problem, after the name of the key being read. Always false, so that a reader can return it.
bool refuse(const reader *in, const node *where, const char *format, ...) PRINTF_LIKE(3, 4);
bool refuse_type(const reader *in, const node *value, const char *wanted);

// Notes what is legal and probably a mistake. It does nothing once the scenario is loaded.
void warn_of(const reader *in, const node *where, const char *kind, const char *format, ...) PRINTF_LIKE(4, 5);

// Running out is fatal.
bool spend(const reader *in, const node *where, quota *from, double amount);

// These leave `out` alone when they fail.
bool read_text(const reader *in, const node *value, const char **out);
bool read_range(reader *in, const node *value, range *out);
bool read_number(reader *in, const node *value, double *out);
bool read_whole(reader *in, const node *value, double least, double most, double *out);

// For an expression that is only a part of the node's text. A count of steps that uses seconds is rounded.
bool read_range_in(reader *in, const node *where, const char *text, range *out);

// Rounds a number that is whole but for the error of its arithmetic, as 2/dt is. Infinity counts as whole.
bool make_whole(const reader *in, const node *where, double *value);

// A list of exactly `count` items.
bool expect_list(const reader *in, const node *value, uint32_t count, const char *wanted);

const variable *find_variable(const reader *in, const char *name, size_t length);
bool param_value(const reader *in, param *wanted, double *out);

#endif
