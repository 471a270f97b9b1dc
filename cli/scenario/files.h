// The documents that make up a scenario: its includes, the file itself, and then each override as one more.
#ifndef TOPPLE_SCENARIO_FILES_H
#define TOPPLE_SCENARIO_FILES_H

#include "scenario/source.h"

enum { LARGEST_FILE = 64 << 20, DEEPEST_INCLUDE = 16 };

// Mappings, in the order in which they apply, so a later one wins.
typedef ARRAY(const node *) root_list;

// Adds the document's includes, and then the document. Returns the status of an include that could not be read.
exit_status gather_files(const reader *in, const char *path, const void *bytes, size_t size, root_list *roots);

// Adds "rows=20", "seed=3" or "world.substeps=8".
void gather_override(const reader *in, const char *setting, root_list *roots);

// Adds one entry of `measure`, whose braces may be left out.
void gather_measure(const reader *in, const char *entry, root_list *roots);

#endif
