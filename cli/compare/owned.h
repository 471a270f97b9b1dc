// Tells the files that `accept` wrote from those that only look like them.
#ifndef TOPPLE_COMPARE_OWNED_H
#define TOPPLE_COMPARE_OWNED_H

#include "base/memory.h"

#include <stdint.h>

typedef enum trace_origin {
    ORIGIN_OTHER,        // no trace, or no file
    ORIGIN_RUN,          // `run --trace`
    ORIGIN_ACCEPT,       // of this release or an earlier one
    ORIGIN_LATER_FORMAT, // so nothing more can be told
    ORIGIN_DAMAGED,      // in its header; likewise
} trace_origin;

trace_origin trace_origin_of(const char *path);

// The steps, rising, for which a golden trace lists an image, as far as it can be read.
typedef ARRAY(uint32_t) step_list;
step_list golden_image_steps(const char *path);

// Whether the file is or may be a golden trace, or an image that the golden trace beside it lists.
bool golden_owns_file(const char *path);

#endif
