#include "geometry/grid.h"

#include "geometry/arrays.h"
#include "geometry/convex.h"

static const tp_cell_kind *kind_of(const tp_geometry_def *grid, uint8_t cell) {
    static const tp_cell_kind plain[TP_CELL_KIND] = {[TP_CELL_ONE_WAY] = {.one_way = true}};
    return cell < TP_CELL_KIND ? &plain[cell] : &grid->kinds[cell - TP_CELL_KIND];
}

static bool joins_across(const tp_geometry_def *grid, uint8_t cell) {
    return kind_of(grid, cell)->point_count == 0;
}

static bool joins_down(const tp_geometry_def *grid, uint8_t cell) {
    return joins_across(grid, cell) && !kind_of(grid, cell)->one_way;
}

/* `within` is in the frame of the cell at that column, and above that row. */
static vec2 grid_point(const tp_geometry_def *grid, uint32_t column, uint32_t row, vec2 within) {
    return (vec2){((float)column + within.x) * grid->size.x, ((float)(grid->rows - row) + within.y) * grid->size.y};
}

static hull cut_polygon(const tp_geometry_def *grid, placement where, cell_block block, const tp_cell_kind *kind,
                        corner *corners) {
    vec2 points[TP_MAX_POLYGON_POINTS];
    uint32_t count = tpi_convex_corners(grid->points + kind->first_point, kind->point_count, false, points);
    for (uint32_t i = 0; i < count; i++) {
        points[i] = grid_point(grid, block.left, block.bottom, points[i]);
    }
    return tpi_place_points(points, count, 0, false, where, corners);
}

/* A plain one-way cell is its top edge, whose first face is the upper one. */
static hull cut_whole_cells(const tp_geometry_def *grid, placement where, cell_block block, uint8_t cell,
                            corner *corners) {
    vec2 min = grid_point(grid, block.left, block.bottom, (vec2){0, 0});
    vec2 max = grid_point(grid, block.right, block.top, (vec2){0, 0});
    if (cell == TP_CELL_ONE_WAY) {
        return tpi_place_points((vec2[]){{min.x, max.y}, max}, 2, 0, true, where, corners);
    }
    return tpi_place_points((vec2[]){min, {max.x, min.y}, max, {min.x, max.y}}, 4, 0, false, where, corners);
}

fragment tpi_grid_cut(const tp_geometry_def *grid, placement where, cell_block block, uint8_t cell,
                      corner corners[TP_MAX_POLYGON_POINTS]) {
    const tp_cell_kind *kind = kind_of(grid, cell);
    return (fragment){
        kind->point_count > 0 ? cut_polygon(grid, where, block, kind, corners)
                              : cut_whole_cells(grid, where, block, cell, corners),
        kind->one_way ? SOLID_FROM_UP : SOLID_ALL_ROUND,
        {block.top * grid->columns + block.left, (block.bottom - 1) * grid->columns + block.right - 1, cell}};
}

static const uint8_t *cells_of_row(const tp_geometry_def *grid, uint32_t row) {
    return grid->cells + (size_t)row * grid->columns;
}

/* Where the run of like cells that begins at this one ends. */
static uint32_t run_end(const tp_geometry_def *grid, uint32_t row, uint32_t first) {
    const uint8_t *cells = cells_of_row(grid, row);
    uint32_t end = first + 1;
    uint32_t limit = joins_across(grid, cells[first]) ? grid->columns : end;
    while (end < limit && cells[end] == cells[first]) {
        end++;
    }
    return end;
}

static bool has_same_run(const tp_geometry_def *grid, uint32_t row, cell_block run, uint8_t cell) {
    const uint8_t *cells = cells_of_row(grid, row);
    return joins_down(grid, cell) && cells[run.left] == cell && (run.left == 0 || cells[run.left - 1] != cell) &&
           run_end(grid, row, run.left) == run.right;
}

/* Equal runs in consecutive rows become one box, which leaves few seams and few hulls. */
void tpi_grid_visit(const tp_geometry_def *grid, placement where, hull_visitor *visit, void *context) {
    corner corners[TP_MAX_POLYGON_POINTS];
    for (uint32_t row = 0; row < grid->rows; row++) {
        for (cell_block run = {0}; run.right < grid->columns;) {
            run = (cell_block){run.right, row, run_end(grid, row, run.right), row + 1};
            uint8_t cell = cells_of_row(grid, row)[run.left];
            if (cell == TP_CELL_EMPTY || (row > 0 && has_same_run(grid, row - 1, run, cell))) {
                continue;
            }
            while (run.bottom < grid->rows && has_same_run(grid, run.bottom, run, cell)) {
                run.bottom++;
            }
            fragment cut = tpi_grid_cut(grid, where, run, cell, corners);
            visit(context, &cut);
        }
    }
}

static uint32_t clamp_to_cells(float place, uint32_t first, uint32_t end) {
    return place > (float)first ? min_u32((uint32_t)minf(place, (float)end), end - 1) : first;
}

uint32_t tpi_grid_cell_near(const tp_geometry_def *grid, placement where, cell_block block, vec2 point) {
    vec2 own = unrotate(where.rotation, sub((vec2){point.x / where.scale.x, point.y / where.scale.y}, where.offset));
    return clamp_to_cells((float)grid->rows - own.y / grid->size.y, block.top, block.bottom) * grid->columns +
           clamp_to_cells(own.x / grid->size.x, block.left, block.right);
}

bool tpi_grid_claim(const tp_geometry_def *grid, hull_source source, bool *covered) {
    cell_block block = block_of(grid, source);
    if (source.first > source.last || source.last >= cell_count(grid) || block.left >= block.right) {
        return false;
    }
    uint8_t cell = grid->cells[source.first];
    bool fits = cell != TP_CELL_EMPTY && (block.right - block.left == 1 || joins_across(grid, cell)) &&
                (block.bottom - block.top == 1 || joins_down(grid, cell));
    for (size_t row = block.top; fits && row < block.bottom; row++) {
        for (size_t place = row * grid->columns + block.left; place < row * grid->columns + block.right; place++) {
            fits &= grid->cells[place] == cell && !covered[place];
            covered[place] = true;
        }
    }
    return fits;
}
