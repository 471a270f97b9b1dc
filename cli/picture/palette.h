// A palette of at most 255 colours for a series of pictures. The same pictures give the same palette on every machine.
#ifndef TOPPLE_PICTURE_PALETTE_H
#define TOPPLE_PICTURE_PALETTE_H

#include "picture/image.h"

enum { MOST_PALETTE_COLORS = 255 }; // a GIF's last index stands for a pixel that has not changed

// Empty when zeroed.
typedef struct palette {
    struct color_cell *cells;
    uint8_t colors[MOST_PALETTE_COLORS][3];
    int count;
} palette;

// Show it every picture, then choose, and then it can index them.
void palette_take_note(palette *self, const image *picture);
void palette_choose(palette *self);
void palette_index(const palette *self, const image *picture, uint8_t *indices);

void palette_free(palette *self);

#endif
