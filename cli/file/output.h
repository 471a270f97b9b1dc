// Files that are written whole or not at all. Bytes go to a hidden neighbour, which takes the name only when complete.
#ifndef TOPPLE_FILE_OUTPUT_H
#define TOPPLE_FILE_OUTPUT_H

#include "file/claim.h"

#include <stddef.h>
#include <stdio.h>

typedef struct output_file {
    FILE *stream;             // write errors need no checking: output_commit finds them
    char *path;               // as it was given
    char *target, *temporary; // NULL for an inherited stream, a pipe or a device, which are written in place
} output_file;

// "-" is standard output. Missing folders are made. Like the rest, it reports its own failure: EXIT_INVALID for a
// file that was not claimed (see claim.h), and otherwise EXIT_MACHINE.
exit_status output_open(output_file *file, const char *path);

// Puts every byte on the disk and closes the stream, but leaves the name to output_commit. Files that belong together
// are all sealed before any is committed, so that a full disk replaces none of them.
exit_status output_seal(output_file *file);

// Each closes the file, and does nothing to one that is zeroed or already closed.
exit_status output_commit(output_file *file);
void output_discard(output_file *file);

exit_status output_write_whole(const char *path, const void *bytes, size_t count);

// Flushes standard output, and reports a failure of this or of any earlier write to it.
exit_status output_flush(void);

// Makes SIGINT, SIGTERM and SIGHUP discard unfinished files, and a closed pipe or a size limit an ordinary write error.
void output_handle_signals(void);

#endif
