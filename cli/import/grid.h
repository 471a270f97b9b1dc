// Grids of cells, and their `tiles` in a scenario.
#ifndef TOPPLE_IMPORT_GRID_H
#define TOPPLE_IMPORT_GRID_H

#include "import/figure.h"

#include <topple/geometry.h>

// In cells, with rows from the top. The ends are one past the last.
typedef struct cell_box {
    int64_t left, top, right, bottom;
} cell_box;

cell_box cell_box_join(cell_box a, cell_box b); // either may be empty

// A layer of a level, with a number for each cell and 0 for none.
typedef struct number_grid {
    cell_box box;
    uint32_t *numbers; // by rows; to be freed
} number_grid;

static inline size_t cell_count(cell_box box) {
    return (size_t)(box.right - box.left) * (size_t)(box.bottom - box.top);
}

static inline size_t cell_index(cell_box box, int64_t column, int64_t row) {
    return (size_t)((row - box.top) * (box.right - box.left) + column - box.left);
}

// Whether a layer may be this large. If not, it refuses.
bool cells_fit(importer *self, cell_box box);

// False, after a refusal, once the layers together have passed their limit.
bool spend_cells(importer *self, size_t count);

// All zeros, or with no numbers after a refusal.
number_grid number_grid_open(importer *self, cell_box box);

// The commonest number of a layer that has no gaps within `whole`, as the floor of a game seen from above has none.
// Otherwise 0, as for a layer of under 8 by 8 cells. `variety` gains how many different numbers it has.
uint32_t number_grid_backdrop(const number_grid *layer, cell_box whole, uint32_t mask, size_t *variety);

typedef struct tile_grid {
    cell_box box, used;
    uint8_t *cells; // TP_CELL_*
    json_t *kinds;
    uint32_t marks[TP_MAX_CELL_KINDS];
} tile_grid;

tile_grid tile_grid_open(cell_box box);
void tile_grid_close(tile_grid *grid);

// The cell for a kind, which is added if it is new, or TP_CELL_EMPTY if there are too many. `wanted` is an index for
// spare_mark, and the next that is free is taken. Takes the reference.
uint8_t tile_grid_kind(tile_grid *grid, json_t *kind, uint32_t wanted);

void tile_grid_set(tile_grid *grid, int64_t column, int64_t row, uint8_t cell);

// A shape of the cells within `shown`, whose lower left corner is its origin. `size` is a cell's, in metres.
json_t *tile_grid_shape(const tile_grid *grid, cell_box shown, spot size);

#endif
