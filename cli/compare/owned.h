// Tells the files that `accept` wrote from those that only look like them.
#ifndef TOPPLE_COMPARE_OWNED_H
#define TOPPLE_COMPARE_OWNED_H

#include <stdbool.h>

// Whether the file is a golden trace, or an image that the golden trace beside it lists.
bool golden_owns_file(const char *path);

#endif
