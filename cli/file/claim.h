// Which files an output may replace. A path is claimed for one kind of output before it is written, best before any
// time is spent. An output that was not claimed replaces nothing.
#ifndef TOPPLE_FILE_CLAIM_H
#define TOPPLE_FILE_CLAIM_H

#include "base/status.h"

#include <stdbool.h>

typedef struct output_kind {
    const char *noun;                      // completes "it is not ...": "a CSV file"
    bool (*may_replace)(const char *path); // asked only of an ordinary file that is not empty
} output_kind;

// From now on no output may replace this file, under any of its names. "-" is standard input.
void output_protect_input(const char *path);

// Refuses, with a message and EXIT_INVALID, an input, a path already claimed for another kind, and a file that `kind`
// may not replace. Devices, pipes and streams that the program inherited are written in place, and need no claim.
exit_status output_claim(const char *path, const output_kind *kind);

// For output_open: refuses a file with contents, unless it was claimed or this process wrote it.
exit_status output_check_claimed(const char *path);

// The descriptor through which this process can already write to the file or pipe, as for /dev/stdout; or -1.
int output_inherited_descriptor(const char *path);

#endif
