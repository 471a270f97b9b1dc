/* Cuts tiles into blocks of like cells. */
#ifndef TOPPLE_GEOMETRY_GRID_H
#define TOPPLE_GEOMETRY_GRID_H

#include "geometry/outline.h"

/* A rectangle of cells, which does not hold its right column or its bottom row. Rows count from the top. */
typedef struct cell_block {
    uint32_t left, top, right, bottom;
} cell_block;

static inline cell_block block_of(const tp_geometry_def *grid, hull_source source) {
    uint32_t columns = grid->columns;
    return (cell_block){source.first % columns, source.first / columns, source.last % columns + 1,
                        source.last / columns + 1};
}

static inline cell_block block_of_cell(const tp_geometry_def *grid, uint32_t place) {
    return block_of(grid, (hull_source){place, place});
}

void tpi_grid_visit(const tp_geometry_def *grid, placement where, hull_visitor *visit, void *context);
/* The piece that a block makes when its cells are `cell`, which is not empty. */
fragment tpi_grid_cut(const tp_geometry_def *grid, placement where, cell_block block, uint8_t cell,
                      corner corners[TP_MAX_POLYGON_POINTS]);
/* The place of the block's cell that is nearest to a point in the body's frame. */
uint32_t tpi_grid_cell_near(const tp_geometry_def *grid, placement where, cell_block block, vec2 point);
/* Flags the cells of a source that may be forged. False unless they can be one piece, and none was flagged. */
bool tpi_grid_claim(const tp_geometry_def *grid, hull_source source, bool *covered);

#endif
