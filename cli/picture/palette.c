// Our pictures are a few flat colours, and blends of those along edges. So the commonest colour is taken first, and
// then always the one that is worst served, by its distance from those taken and by how common it is (Gonzalez's
// farthest points, weighted). Nothing is dithered, which would make a still background flicker.
#include "picture/palette.h"

#include <math.h>

enum { CELL_BITS = 6, CELL_COUNT = 1 << 3 * CELL_BITS };

// Of colour space.
typedef struct color_cell {
    uint64_t pixels;
    uint64_t lead; // of `color` over the cell's other colours, in Boyer and Moore's majority vote
    rgba color;
    uint32_t error; // the squared distance to the colour at `index`
    uint8_t index;
} color_cell;

static color_cell *cell_of(const palette *self, rgba color) {
    uint32_t place = 0;
    for (int i = 0; i < 3; i++) place = place << CELL_BITS | color_channel(color, i) >> (8 - CELL_BITS);
    return &self->cells[place];
}

void palette_take_note(palette *self, const image *picture) {
    if (!self->cells) self->cells = memory_zeroed(CELL_COUNT, sizeof *self->cells);
    for (size_t i = 0; i < (size_t)picture->width * (size_t)picture->height; i++) {
        color_cell *cell = cell_of(self, picture->pixels[i]);
        if (!cell->lead) cell->color = picture->pixels[i];
        cell->lead = cell->color == picture->pixels[i] ? cell->lead + 1 : cell->lead - 1;
        cell->pixels++;
    }
}

static uint32_t squared_distance(rgba first, rgba second) {
    int sum = 0;
    for (int i = 0; i < 3; i++) {
        int apart = (int)color_channel(first, i) - (int)color_channel(second, i);
        sum += apart * apart;
    }
    return (uint32_t)sum;
}

typedef ARRAY(color_cell *) cell_list;

// NULL if each has its own colour.
static const color_cell *worst_served(const cell_list *used) {
    const color_cell *worst = NULL;
    double most = 0;
    for (size_t i = 0; i < used->count; i++) {
        double need = sqrt((double)used->items[i]->pixels) * used->items[i]->error;
        if (need > most) worst = used->items[i];
        most = fmax(most, need);
    }
    return worst;
}

static void add_color(palette *self, const cell_list *used, rgba color) {
    for (size_t i = 0; i < used->count; i++) {
        color_cell *cell = used->items[i];
        uint32_t error = squared_distance(cell->color, color);
        if (error >= cell->error) continue;
        cell->error = error;
        cell->index = (uint8_t)self->count;
    }
    for (int i = 0; i < 3; i++) self->colors[self->count][i] = (uint8_t)color_channel(color, i);
    self->count++;
}

void palette_choose(palette *self) {
    cell_list used = {0};
    for (size_t i = 0; self->cells && i < CELL_COUNT; i++) {
        self->cells[i].error = UINT32_MAX;
        if (self->cells[i].pixels) ARRAY_PUSH(&used, &self->cells[i]);
    }
    for (const color_cell *next; self->count < MOST_PALETTE_COLORS && (next = worst_served(&used));)
        add_color(self, &used, next->color);
    ARRAY_FREE(&used);
}

void palette_index(const palette *self, const image *picture, uint8_t *indices) {
    for (size_t i = 0; i < (size_t)picture->width * (size_t)picture->height; i++)
        indices[i] = cell_of(self, picture->pixels[i])->index;
}

void palette_free(palette *self) {
    free(self->cells);
    *self = (palette){0};
}
