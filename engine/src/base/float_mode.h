/* Shields results from the caller's rounding mode, flush-to-zero setting and traps. */
#ifndef TOPPLE_BASE_FLOAT_MODE_H
#define TOPPLE_BASE_FLOAT_MODE_H

#include "base/compiler.h"

static inline uint64_t enter_standard_float_mode(void) {
    uint64_t callers = read_float_mode();
    if ((callers & FLOAT_MODE_BITS) != STANDARD_FLOAT_MODE) {
        write_float_mode(STANDARD_FLOAT_MODE);
    }
    return callers;
}

static inline void leave_standard_float_mode(const uint64_t *callers) {
    if ((*callers & FLOAT_MODE_BITS) != STANDARD_FLOAT_MODE) {
        write_float_mode(*callers);
    }
}

/* Holds until the end of the block. The arithmetic itself belongs in a called function, since a compiler may move
 * its own across the switch. */
#define USE_STANDARD_FLOAT_MODE()                                                                                      \
    ON_LEAVING(leave_standard_float_mode) uint64_t callers_mode = enter_standard_float_mode()

#endif
