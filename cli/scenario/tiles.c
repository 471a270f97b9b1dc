#include "scenario/tiles.h"

#include "scenario/kinds.h"

#include <string.h>

enum { CELLS_PER_POINT = 64 }; // against the limit on points, which keeps a loop from copying a grid without end

static bool refuse_mark(const reader *in, const node *where, const tp_geometry_def *grid, size_t column,
                        uint32_t mark) {
    return refuse(in, where, "column %zu of row %u is not '#', '-' or '.'%s", column, grid->rows,
                  mark == ' ' ? "; for several lines, write 'rows: |'" : ", and is not in 'kinds'");
}

static bool add_row(const reader *in, const node *where, const char *row, size_t length, tp_geometry_def *grid,
                    text_buffer *cells) {
    size_t first = cells->length;
    grid->rows++;
    for (const char *at = row; at < row + length;) {
        uint32_t mark = take_mark(&at);
        uint8_t cell;
        if (!find_mark(grid, mark, &cell)) return refuse_mark(in, where, grid, cells->length - first + 1, mark);
        text_append_char(cells, (char)cell);
    }
    size_t count = cells->length - first;
    if (grid->rows == 1) grid->columns = (uint32_t)count;
    return count == grid->columns || refuse(in, where, "row %u has %zu cells and the first has %u; rows must be equal",
                                            grid->rows, count, grid->columns);
}

// Spaces at the ends of lines cannot be seen, so they do not count.
static bool add_rows(const reader *in, const node *block, tp_geometry_def *grid, text_buffer *cells) {
    if (block->kind != NODE_SCALAR) return refuse_type(in, block, "a row of '#', '-' and '.'");
    for (const char *row = block->text; row[strspn(row, " \t\n")];) {
        size_t length = strcspn(row, "\n"), seen = length;
        while (seen && (row[seen - 1] == ' ' || row[seen - 1] == '\t')) seen--;
        if (!add_row(in, block, row, seen, grid, cells)) return false;
        row += length + (row[length] == '\n');
    }
    return true;
}

// After the kinds, whichever key came first.
static bool read_rows(const reader *outer, const node *mapping, tp_geometry_def *grid) {
    reader keyed, *in = &keyed;
    const node *value = enter_key(outer, mapping, "rows", in);
    text_buffer cells = {0};
    bool valid = true;
    for (uint32_t i = 0; i < node_length(value); i++) valid &= add_rows(in, node_item(value, i), grid, &cells);
    grid->cells = arena_copy(in->scratch, cells.chars, cells.length, 1);
    double cost = (double)cells.length / CELLS_PER_POINT;
    text_free(&cells);
    return valid && (!in->budget || spend(in, value, &in->budget->points, cost));
}

static bool read_cell_size(reader *in, const node *value, const value_type *type, void *field) {
    (void)type;
    tp_vec2 *size = field;
    if (value->kind == NODE_LIST) return read_vector(in, value, &size_type, size);
    bool valid = read_real(in, value, &positive_real, &size->x);
    size->y = size->x;
    return valid;
}

static const value_type rows_type = {"rows", .schema = SCHEMA_TEXTS};
static const value_type cell_size_type = {"cell_size", read_cell_size,
                                          .schema = SCHEMA_EITHER(SCHEMA_NUMBER, SCHEMA_VECTOR)};

const key tile_keys[] = {
    {"size", &cell_size_type, offsetof(tp_geometry_def, size), "A cell's side, or its [width, height]; 1"},
    {"rows", &rows_type, 0, "From the top: '#' is solid, '-' one-way and '.' empty"},
    {"kinds", &tile_kinds_type, 0, "What each further character of the rows stands for"},
    {0}};

// How many cells begin the text, which is moved past them.
static size_t skip_marks(const tp_geometry_def *grid, const char **text) {
    size_t count = 0;
    for (const char *next = *text; *next && find_mark(grid, take_mark(&next), &(uint8_t){0}); count++) *text = next;
    return count;
}

// Looks through the comments and blank lines from `number` on for a row: one as wide as the grid, or indented past
// the key's `label`. A line of '#' that is further left is a rule between sections.
static bool refuse_commented_row(const reader *in, const node *label, size_t number, const tp_geometry_def *grid) {
    for (; number <= label->file->line_count; number++) {
        const char *line = source_line(label->file, number), *start = line + strspn(line, " \t");
        if (line_length(start) && *start != '#') return true;
        const char *end = start;
        size_t width = skip_marks(grid, &end), column = (size_t)(start - line) + 1;
        bool is_marks = width && !line_length(end + strspn(end, " \t"));
        if (is_marks && (width == grid->columns ? column > 1 : width > 1 && column > label->column)) {
            node place = {.file = label->file, .line = (uint32_t)number, .column = (uint32_t)column, .id = label->id};
            return refuse(in, &place, "YAML takes this row for a comment; write 'rows: |', and indent every row alike");
        }
    }
    return true;
}

static size_t last_line_of(const node *rows) {
    size_t last = rows->line;
    for (const char *at = rows->is_block ? rows->text : ""; *at; at++) last += *at == '\n' || !at[1];
    return last;
}

static bool has_every_row(const reader *in, const node *mapping, const tp_geometry_def *grid) {
    const node_pair *pair = mapping->pairs;
    while (strcmp(pair->word, "rows") != 0) pair++;
    const node *label = pair->key, *rows = pair->value;
    if (rows->line > label->line && !refuse_commented_row(in, label, label->line + 1, grid)) return false;
    for (uint32_t i = 0; i < node_length(rows); i++)
        if (!refuse_commented_row(in, label, last_line_of(node_item(rows, i)) + 1, grid)) return false;
    return true;
}

bool read_tiles(reader *in, const node *value, tp_geometry_def *out) {
    out->size = (tp_vec2){1, 1};
    return read_keys(in, value, &(value_type){.keys = tile_keys}, out) && require_key(in, value, "rows", "a grid") &&
           read_rows(in, value, out) && has_every_row(in, value, out);
}

json_t *write_tiles(const tp_geometry_def *grid) {
    json_t *rows = json_array();
    text_buffer marks = {0};
    const uint8_t *cell = grid->cells;
    for (uint32_t row = 0; row < grid->rows; row++) {
        text_truncate(&marks, 0);
        for (uint32_t column = 0; column < grid->columns; column++)
            text_append(&marks, text_of_mark(mark_of_cell(grid, *cell++)).chars);
        json_array_append_new(rows, json_string(text_string(&marks)));
    }
    text_free(&marks);
    return json_pack("{s:o, s:o*, s:o}", "size", write_vector(&size_type, &grid->size), "kinds",
                     tile_kinds_type.write(&tile_kinds_type, grid), "rows", rows);
}
