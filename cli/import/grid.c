#include "import/grid.h"

#include "import/marks.h"
#include "scenario/kinds.h"

enum { LONGEST_SIDE = 32768, MOST_CELLS = 4096 * 4096, MOST_CELLS_IN_ALL = 3 * MOST_CELLS, LEAST_BACKDROP = 8 };

static bool is_empty(cell_box box) {
    return box.right <= box.left || box.bottom <= box.top;
}

static int64_t lesser(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static int64_t greater(int64_t a, int64_t b) {
    return a > b ? a : b;
}

cell_box cell_box_join(cell_box a, cell_box b) {
    if (is_empty(a) || is_empty(b)) return is_empty(a) ? b : a;
    return (cell_box){lesser(a.left, b.left), lesser(a.top, b.top), greater(a.right, b.right),
                      greater(a.bottom, b.bottom)};
}

bool cells_fit(importer *self, cell_box box) {
    long long columns = box.right - box.left, rows = box.bottom - box.top;
    if (columns < 0 || rows < 0) return import_refuse(self, "a size cannot be %lld by %lld cells", columns, rows);
    return (columns <= LONGEST_SIDE && rows <= LONGEST_SIDE && columns * rows <= MOST_CELLS) ||
           import_refuse(self, "%lld by %lld cells is past the limit of %d cells, and %d on a side", columns, rows,
                         MOST_CELLS, LONGEST_SIDE);
}

bool spend_cells(importer *self, size_t count) {
    self->cells += count;
    return self->cells <= MOST_CELLS_IN_ALL ||
           import_refuse(self, "its layers together pass the limit of %d cells; pick some with --layer",
                         MOST_CELLS_IN_ALL);
}

number_grid number_grid_open(importer *self, cell_box box) {
    if (self->status != EXIT_OK || !cells_fit(self, box) || !spend_cells(self, cell_count(box)))
        return (number_grid){0};
    return (number_grid){box, memory_zeroed(cell_count(box), sizeof(uint32_t))};
}

uint32_t number_grid_backdrop(const number_grid *layer, cell_box whole, uint32_t mask, size_t *variety) {
    enum { COUNTED = 1 << 16 };
    cell_box joined = cell_box_join(whole, layer->box);
    if (whole.right - whole.left < LEAST_BACKDROP || whole.bottom - whole.top < LEAST_BACKDROP ||
        !memory_matches(&joined, &layer->box, sizeof joined))
        return 0;
    uint32_t *counts = memory_zeroed(COUNTED, sizeof *counts), commonest = 0;
    for (int64_t row = whole.top; row < whole.bottom && !counts[0]; row++) {
        for (int64_t column = whole.left; column < whole.right; column++) {
            uint32_t number = layer->numbers[cell_index(layer->box, column, row)] & mask;
            if (number < COUNTED && ++counts[number] > counts[commonest]) commonest = number;
        }
    }
    for (size_t i = 0; i < COUNTED; i++) *variety += counts[i] > 0;
    if (counts[0]) commonest = 0;
    free(counts);
    return commonest;
}

// ---- Tiles

tile_grid tile_grid_open(cell_box box) {
    return (tile_grid){box, .cells = memory_zeroed(cell_count(box), 1), .kinds = json_array()};
}

void tile_grid_close(tile_grid *grid) {
    free(grid->cells);
    json_decref(grid->kinds);
}

static bool has_mark(const tile_grid *grid, uint32_t mark) {
    for (size_t i = 0; i < json_array_size(grid->kinds); i++)
        if (grid->marks[i] == mark) return true;
    return false;
}

uint8_t tile_grid_kind(tile_grid *grid, json_t *kind, uint32_t wanted) {
    size_t place = 0, count = json_array_size(grid->kinds);
    while (place < count && !json_equal(kind, json_array_get(grid->kinds, place))) place++;
    bool is_plain = !json_object_size(kind);
    if (!is_plain && place == count && count < TP_MAX_CELL_KINDS) {
        while (has_mark(grid, spare_mark(wanted % TP_MAX_CELL_KINDS))) wanted++;
        grid->marks[place] = spare_mark(wanted % TP_MAX_CELL_KINDS);
        json_array_append(grid->kinds, kind);
    }
    json_decref(kind);
    return is_plain ? TP_CELL_SOLID : place < TP_MAX_CELL_KINDS ? (uint8_t)(TP_CELL_KIND + place) : TP_CELL_EMPTY;
}

void tile_grid_set(tile_grid *grid, int64_t column, int64_t row, uint8_t cell) {
    grid->cells[cell_index(grid->box, column, row)] = cell;
    grid->used = cell_box_join(grid->used, (cell_box){column, row, column + 1, row + 1});
}

static json_t *rows_of(const tile_grid *grid, cell_box shown) {
    json_t *rows = json_array();
    text_buffer line = {0};
    for (int64_t row = shown.top; row < shown.bottom; row++) {
        text_truncate(&line, 0);
        for (int64_t column = shown.left; column < shown.right; column++) {
            uint8_t cell = grid->cells[cell_index(grid->box, column, row)];
            if (cell < TP_CELL_KIND)
                text_append_char(&line, ".#-"[cell]);
            else
                text_append(&line, text_of_mark(grid->marks[cell - TP_CELL_KIND]).chars);
        }
        json_array_append_new(rows, json_string(text_string(&line)));
    }
    text_free(&line);
    return rows;
}

json_t *tile_grid_shape(const tile_grid *grid, cell_box shown, spot size) {
    json_t *kinds = json_array_size(grid->kinds) ? json_object() : NULL;
    for (size_t i = 0; i < json_array_size(grid->kinds); i++)
        json_object_set(kinds, text_of_mark(grid->marks[i]).chars, json_array_get(grid->kinds, i));
    // Not rounded, since an error would add up along the rows.
    json_t *sides = size.x != size.y ? json_pack("[f, f]", size.x, size.y) : size.x != 1 ? json_real(size.x) : NULL;
    return json_pack("{s:{s:o*, s:o*, s:o}}", "tiles", "size", sides, "kinds", kinds, "rows", rows_of(grid, shown));
}
