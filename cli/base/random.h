// Seeded random numbers that are the same on every machine.
//
// C leaves open the order of a call's arguments and of an operator's operands, so draw at most once in an expression.
#ifndef TOPPLE_BASE_RANDOM_H
#define TOPPLE_BASE_RANDOM_H

#include "base/map.h"

// Start it as {seed}.
typedef struct random_stream {
    uint64_t seed, draws;
} random_stream;

// From `low` up to `high`, which is left out.
static inline double random_between(random_stream *stream, double low, double high) {
    uint64_t bits = hash_integer(hash_integer(0, stream->seed), stream->draws++);
    return low + (high - low) * ((double)(bits >> 11) * 0x1p-53);
}

#endif
