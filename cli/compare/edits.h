// What has been edited in a scenario since its golden was accepted.
#ifndef TOPPLE_COMPARE_EDITS_H
#define TOPPLE_COMPARE_EDITS_H

#include "trace/inputs.h"

// Empty when zeroed.
typedef struct edit_list {
    size_t count;
    string_list first;  // of the first few: "crate.12.31: friction is 0.1, was 0.6"
    string_list params; // those that differ, which may be the reason: "odd is 0.1, was 0.6"
} edit_list;

edit_list edits_between(const scenario_inputs *old, const scenario_inputs *new);

// Appends the lines of an explanation; nothing if there are no edits.
void edits_describe(const edit_list *edits, text_buffer *out);

void edits_free(edit_list *edits);

#endif
