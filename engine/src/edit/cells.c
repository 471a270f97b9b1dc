#include "edit/edit.h"

/* Adds the corners of what it puts to `corners`. */
static tp_status check_edit(const tp_geometry_def *grid, placement where, tp_cell_edit edit, size_t *corners) {
    TP_TRY(tpi_check_range("column", edit.column, 0, grid->columns - 1));
    TP_TRY(tpi_check_range("row", edit.row, 0, grid->rows - 1));
    TP_TRY(tpi_check_range("cell", edit.cell, 0, TP_CELL_KIND + grid->kind_count - 1));
    corner room[TP_MAX_POLYGON_POINTS];
    cell_block block = {edit.column, edit.row, edit.column + 1, edit.row + 1};
    fragment cut =
        tpi_grid_cut(grid, where, block, edit.cell != TP_CELL_EMPTY ? (uint8_t)edit.cell : TP_CELL_SOLID, room);
    *corners += cut.hull.count;
    return tpi_check_fragment(&cut, where);
}

tp_status tpi_shape_set_cells(tp_world *world, tp_shape handle, const tp_cell_edit *edits, uint32_t count,
                              tp_edit_flags flags) {
    RESOLVE(shape, index, world, handle)
    TP_REQUIRE(edits != NULL || count == 0, "edits must not be null when count is %u", count);
    TP_TRY(check_edit_flags(flags));
    const shape_record *of = &world->shapes.records[index];
    tp_geometry_def grid = tpi_geometry_def_of(world, of->geometry);
    TP_REQUIRE(grid.kind == TP_TILES, "the shape's geometry must be tiles, got kind %d", grid.kind);
    placement where = tpi_shape_placement(of, world->bodies.records[of->body].scale);
    size_t corners = 0;
    for (uint32_t i = 0; i < count; i++) {
        TP_TRY(tpi_blame(check_edit(&grid, where, edits[i], &corners), "edits[%u]", i));
    }
    TP_TRY(tpi_cells_reserve(world, index, count, corners));

    bool changed = false;
    for (const tp_cell_edit *each = edits; each != NULL && each < edits + count; each++) {
        changed |=
            tpi_cells_put(world, index, each->row * grid.columns + each->column, (uint8_t)each->cell, may_wake(flags));
    }
    if (changed) {
        tpi_body_update_mass(world, of->body); /* a kinematic body's extents follow from it */
        tpi_world_trim_retired(world);
    }
    return TP_OK;
}
