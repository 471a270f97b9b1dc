#include "scenario/cells.h"

#include "keys/loop.h"
#include "scenario/kinds.h"
#include "scenario/source.h"

typedef struct marked_cell {
    int32_t column, row;
    uint32_t mark;
    const node *entry;
} marked_cell;

typedef ARRAY(marked_cell) cell_list;

static bool read_put(reader *in, const node *value, const value_type *type, void *field) {
    (void)type;
    return read_mark(in, value, field);
}

static const value_type place_type = {"cell_place", read_integer, .schema = SCHEMA_NUMBER, .most = INT32_MAX};
static const value_type mark_type = {"cell_mark", read_put, .schema = SCHEMA_TEXT};

static const key cell_keys[] = {{"for", &loop_type, 0, "Repeats the edit"},
                                {"column", &place_type, offsetof(marked_cell, column), "From 0 at the left"},
                                {"row", &place_type, offsetof(marked_cell, row), "From 0 at the top"},
                                {"put", &mark_type, offsetof(marked_cell, mark), "A character, as in the grid's rows"},
                                {0}};
static const value_type cell_type = MAPPING_TYPE("cell", cell_keys);
const value_type cells_type = LIST_TYPE("cells", &cell_type);

static void add_cell(reader *in, const node *entry, void *context) {
    marked_cell cell = {.entry = entry};
    if (read_keys(in, entry, &cell_type, &cell) && require_key(in, entry, "column", "a cell") &&
        require_key(in, entry, "row", "a cell") && require_key(in, entry, "put", "a cell"))
        ARRAY_PUSH((cell_list *)context, cell);
}

static marked_cell *read_cells(const reader *in, const script_entry *entry, arena *pool, uint32_t *count) {
    cell_list list = {0};
    repeat_entries(in, entry->source.mapping, "cells", add_cell, &list);
    marked_cell *kept = arena_copy(pool, list.items, list.count, sizeof *kept);
    *count = (uint32_t)list.count;
    ARRAY_FREE(&list);
    return kept;
}

static bool fit_cell(const reader *in, const tp_geometry_def *grid, const marked_cell *given, tp_cell_edit *out) {
    uint8_t cell;
    if ((uint32_t)given->column >= grid->columns)
        return refuse(in, node_get(given->entry, "column"), "column %d is past the grid's last, which is %u",
                      given->column, grid->columns - 1);
    if ((uint32_t)given->row >= grid->rows)
        return refuse(in, node_get(given->entry, "row"), "row %d is past the grid's last, which is %u", given->row,
                      grid->rows - 1);
    if (!find_mark(grid, given->mark, &cell))
        return refuse(in, node_get(given->entry, "put"), "'%s' is not '#', '-', '.' or one of the grid's kinds",
                      text_of_mark(given->mark).chars);
    *out = (tp_cell_edit){(uint32_t)given->column, (uint32_t)given->row, cell};
    return true;
}

static bool has_one_grid(const reader *in, const script_entry *entry, body_index body, uint32_t grids) {
    return grids == 1 || refuse(in, node_get(entry->source.mapping, "cells"),
                                "'cells' needs a body with one shape of tiles, and '%s' has %u",
                                in->scene->bodies.items[body].name, grids);
}

void prepare_cells(const reader *in, scenario *scene, script_entry *entry) {
    entry->first_cells = read_cells(in, entry, &scene->source->pool, &entry->first_cell_count);
    scene->needs |= CAN(CAP_CELL_EDITS);
    for (uint32_t i = 0; i < entry->first_cell_count; i++)
        if (entry->first_cells[i].mark == mark_of_cell(NULL, TP_CELL_ONE_WAY)) scene->needs |= CAN(CAP_ONE_WAY);
}

static void check_body(const reader *in, const script_entry *entry, body_index index) {
    const scenario_body *body = &in->scene->bodies.items[index];
    const tp_geometry_def *grid = NULL;
    uint32_t grids = 0;
    for (uint32_t i = 0; i < body->shape_count; i++) {
        if (body->shapes[i].inline_geometry->kind != TP_TILES) continue;
        grid = body->shapes[i].inline_geometry;
        grids++;
    }
    bool fits = has_one_grid(in, entry, index, grids);
    for (uint32_t i = 0; fits && grid && i < entry->first_cell_count; i++)
        fits = fit_cell(in, grid, &entry->first_cells[i], &(tp_cell_edit){0});
}

void check_cell_edits(const reader *in) {
    const script_entry *entries = in->scene->script.items;
    size_t count = in->scene->script.count;
    for (size_t i = 0; i < count; i++)
        if (entries[i].replaces_geometry) return;
    for (size_t i = 0; i < count && !in->scene->save.length; i++)
        for (uint32_t k = 0; entries[i].sets_cells && k < entries[i].subjects.count; k++)
            if (entries[i].subjects.items[k] < EVENT_A) check_body(in, &entries[i], entries[i].subjects.items[k]);
}

bool script_read_cells(evaluation *now, const script_entry *entry, const backend_world *world, body_index body,
                       cell_edits *out) {
    reader in = reader_at(now, &entry->source);
    uint32_t grids = 0;
    for (uint32_t i = 0; i < backend_shape_count(world, body); i++) {
        if (backend_get_geometry(world, body, i).kind != TP_TILES) continue;
        out->shape = i;
        grids++;
    }
    if (!has_one_grid(&in, entry, body, grids)) return false;
    size_t known_problems = in.problems->found.count;
    tp_geometry_def grid = backend_get_geometry(world, body, out->shape);
    const marked_cell *given = read_cells(&in, entry, in.scratch, &out->count);
    out->items = arena_allocate(in.scratch, out->count, sizeof *out->items);
    for (uint32_t i = 0; i < out->count; i++)
        if (!fit_cell(&in, &grid, &given[i], &out->items[i])) return false;
    return in.problems->found.count == known_problems;
}
