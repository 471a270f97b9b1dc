// The scenarios that a command line selects: its PATHs searched, --tag applied, a copy for each point of --sweep, and
// of all those the --shard, which may be empty.
#ifndef TOPPLE_COMMAND_SELECTION_H
#define TOPPLE_COMMAND_SELECTION_H

#include "command/command.h"

typedef struct selected {
    char *path;
    char *label;                   // the path, then any swept values: "a/b.yaml rows=20"
    string_list overrides;         // from --set and --sweep; with several files, those that this one has a param for
    size_t swept_count;            // of the overrides, which come last
    const argument_list *measures; // from --measure
} selected;

// "NAME=VALUE"
static inline const char *selected_swept(const selected *one, size_t index) {
    return one->overrides.items[one->overrides.count - one->swept_count + index];
}

typedef ARRAY(selected) selection;

// With no operands it searches `fallback`, such as "scenarios". Finding nothing is reported, as EXIT_INVALID.
exit_status select_scenarios(const command_line *line, const char *fallback, selection *out);
void selection_free(selection *chosen);

load_options selected_options(const selected *one); // they borrow its overrides

// scenario_load, with the overrides.
exit_status selected_load(const selected *one, scenario **out);

#endif
