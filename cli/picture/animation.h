// Animated GIF files, which loop.
#ifndef TOPPLE_PICTURE_ANIMATION_H
#define TOPPLE_PICTURE_ANIMATION_H

#include "file/output.h"
#include "picture/palette.h"

// A GIF counts time in ticks, and browsers slow down a frame of under two.
enum { TICKS_A_SECOND = 100, FEWEST_TICKS = 2 };

// Empty when zeroed. Fill in `colors` before the first frame.
typedef struct animation {
    palette colors;
    output_file file;
    struct st_gif *encoder;
    uint8_t *pending;    // the last frame, which waits to learn how long it lasts
    double tick, lasted; // at which it begins; for which the one before it showed
} animation;

// These report their own failures. All frames are of one size, and come at rising times.
exit_status animation_open(animation *self, const char *path);
void animation_add(animation *self, const image *frame, double seconds);

// Puts the file in place if `status` is EXIT_OK, and frees it all either way.
exit_status animation_close(animation *self, exit_status status);

#endif
