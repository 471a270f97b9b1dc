// Compares images. An edge may shift by a fraction of a pixel; anything else that the eye could see is a difference.
#ifndef TOPPLE_COMPARE_PIXELS_H
#define TOPPLE_COMPARE_PIXELS_H

#include "picture/image.h"

typedef struct pixel_difference {
    bool sizes_differ;
    size_t wrong, faint;          // pixels beyond what is tolerated, and those that differ within it
    int left, top, right, bottom; // the wrong pixels are within these, all included
} pixel_difference;

pixel_difference pixels_compare(const image *expected, const image *actual);

static inline bool pixels_match(pixel_difference found) {
    return !found.sizes_differ && !found.wrong;
}

// Appends a phrase.
void pixels_describe(const image *expected, const image *actual, pixel_difference found, text_buffer *out);

// `actual`, dimmed, with the pixels that differ marked and the wrong ones framed.
image pixels_show_difference(const image *expected, const image *actual);

#endif
