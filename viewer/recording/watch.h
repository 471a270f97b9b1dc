// Notices when files are saved. It polls, which works on every system and however an editor replaces a file.
#ifndef TOPPLE_RECORDING_WATCH_H
#define TOPPLE_RECORDING_WATCH_H

#include "text/text.h"

#include <stdint.h>

typedef struct file_stamp {
    uint64_t inode, size, seconds, nanoseconds; // all zero for a file that is missing
} file_stamp;

typedef struct watched_file {
    char *path;
    file_stamp stamp;
} watched_file;

// Empty when zeroed.
typedef struct file_watch {
    ARRAY(watched_file) files;
    bool unsettled;
} file_watch;

// Does nothing to a path that is watched already.
void watch_add(file_watch *watch, const char *path);

// True once for each change, at the first poll that finds no further change, so a file is not read half written.
bool watch_poll(file_watch *watch);

void watch_free(file_watch *watch);

#endif
