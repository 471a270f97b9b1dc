// A progress bar on standard error, when that is a terminal.
#ifndef TOPPLE_TIMING_PROGRESS_H
#define TOPPLE_TIMING_PROGRESS_H

#include <stdbool.h>
#include <stddef.h>

typedef struct progress_bar {
    bool shown;
    size_t done, count; // scenarios
    double drawn_at;
} progress_bar;

progress_bar progress_start(size_t count, bool quiet);

// `share` is how much of the present scenario is done, from 0 to 1.
void progress_draw(progress_bar *bar, const char *label, double share);
void progress_erase(progress_bar *bar);

#endif
