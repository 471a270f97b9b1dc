// Keeps two entries from drawing the same random number.
//
// random() is a hash of names, keys and loop values, so that editing one entry never reshuffles another. Entries that
// are alike in all of those would get one value: the first to draw keeps it, and the rest add their place in the file.
#ifndef TOPPLE_KEYS_DRAWS_H
#define TOPPLE_KEYS_DRAWS_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

// Empty when zeroed.
typedef struct draw_claims {
    struct draw_claim *slots;
    size_t count, capacity;
} draw_claims;

// True if `entry` is, or was, the first to ask for `stream`. Both are hashes.
bool claim_stream(draw_claims *claims, uint64_t stream, uint64_t entry);

void draw_claims_free(draw_claims *claims);

#endif
