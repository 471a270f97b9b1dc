// `for`, which repeats an entry of a list.
#ifndef TOPPLE_KEYS_LOOP_H
#define TOPPLE_KEYS_LOOP_H

#include "keys/reader.h"

// `in` has the values of the entry's loop in scope.
typedef void entry_visitor(reader *in, const node *entry, void *context);

// Visits each copy of a mapping that is an item of the list under `in->key`.
void repeat_entry(const reader *in, const node *list, uint32_t index, entry_visitor *visit, void *context);

// Visits each copy of each entry of the list under `word`, if there is one.
void repeat_entries(const reader *in, const node *mapping, const char *word, entry_visitor *visit, void *context);

// Charges every loop below `root` to the budget before anything is built, so too large a scene fails at once.
bool loops_fit_budget(const reader *in, const node *root);

#endif
