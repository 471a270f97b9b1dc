// Characters for kinds of tile.
#ifndef TOPPLE_IMPORT_MARKS_H
#define TOPPLE_IMPORT_MARKS_H

#include <stdint.h>

// A different letter or digit for each index below TP_MAX_CELL_KINDS, as its UTF-8 with the first byte lowest.
static inline uint32_t spare_mark(uint32_t index) {
    static const char plain[] = "123456789abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    if (index < sizeof plain - 1) return (uint32_t)plain[index];
    uint32_t code = 0x100 + index; // Latin Extended
    return (0xc0 | code >> 6) | (0x80 | (code & 0x3f)) << 8;
}

#endif
