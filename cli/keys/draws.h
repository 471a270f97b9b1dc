// Keeps two entries from drawing the same random number.
//
// random() is a hash of names, keys and loop values, so that editing one entry never reshuffles another. Entries that
// are alike in all of those would get one value: the first to draw keeps it, and the rest add their place in the file.
#ifndef TOPPLE_KEYS_DRAWS_H
#define TOPPLE_KEYS_DRAWS_H

#include "base/map.h"

// True if `entry` is, or was, the first to ask for `stream`. Both are hashes.
static inline bool claim_stream(integer_map *claims, uint64_t stream, uint64_t entry) {
    return integer_map_add(claims, stream | 1, entry) || integer_map_find(claims, stream | 1) == entry;
}

#endif
