// The scenarios of a folder, and a search among them.
#ifndef TOPPLE_STATE_BROWSER_H
#define TOPPLE_STATE_BROWSER_H

#include "command/selection.h"
#include "recording/viewed_run.h"

typedef struct listing {
    const char *path, *title; // the second is within the folder
    const string_list *overrides;
    char *about; // its description
    char *words; // all that a search looks through, folded
} listing;

// Empty when zeroed.
typedef struct browser {
    selection files;
    ARRAY(listing) all;
    ARRAY(size_t) found; // places in `all`
    text_buffer search;
    int32_t steps; // of --steps
    bool is_open;  // it shows, and takes what is typed
} browser;

// Finds what `topple list` would, with each override going to the files that take it. It reports its own failure.
exit_status browser_fill(browser *self, const char *folder, const viewed_run_options *options);
void browser_free(browser *self);

// Keeps those whose path, description or tags hold every word of `search`, in any case.
void browser_search(browser *self);

// Its place in `found`, or their count.
size_t browser_place_of(const browser *self, const char *path);

#endif
