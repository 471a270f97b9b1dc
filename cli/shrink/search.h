// The smallest scenario so far that fails in the same way, and the passes that look for a smaller one.
#ifndef TOPPLE_SHRINK_SEARCH_H
#define TOPPLE_SHRINK_SEARCH_H

#include "plain/plain.h"
#include "shrink/shrink.h"

typedef struct search {
    json_t *best;    // a plain scenario
    char *signature; // the start of the failure's message, which says what fails and not by how much
    size_t mistakes; // overlaps and misfits that `best` starts with; a smaller scene may not add to them
    run_options options;
    double deadline; // or 0
    double share;    // of the present pass that is done
    shrinking *result;
    shrink_listener *listen;
    void *context;
} search;

// Runs `best` as it now is. If it still fails that is the result; if not, the caller undoes its change.
bool still_fails(search *self);

// Each returns whether it changed anything.
bool cut_steps(search *self);
bool remove_entries(search *self, const char *section);
bool simplify_entries(search *self); // removes their keys and the items of their lists
bool round_numbers(search *self);

#endif
