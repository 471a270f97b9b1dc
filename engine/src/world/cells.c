/* Edits single cells of a grid. The block that holds the cell is split into the cell and at most four others, so the
 * work is the same in a grid of any size. */
#include "world/world.h"

enum { MOST_REMNANTS = 4 };

typedef struct digging {
    tp_world *world;
    uint32_t shape;
    tp_geometry_def grid;
    placement where;
    cell_block cell;
    uint32_t found; /* the piece that holds it */
} digging;

static bool needs_own_copy(const tp_world *world, uint32_t index) {
    const geometry_record *grid = &world->geometries.records[world->shapes.records[index].geometry];
    return grid->named || grid->users > 1;
}

tp_status tpi_cells_reserve(tp_world *world, uint32_t index, uint32_t count, size_t corners) {
    blueprint plan = tpi_geometry_blueprint(world, world->shapes.records[index].geometry);
    size_t most = capped_size((uint64_t)count * MOST_REMNANTS);
    outline_size size = {.hulls = most < cell_count(&plan.def) + count ? most : cell_count(&plan.def) + count};
    size.corners = corners + 4 * size.hulls + 2 * (size_t)TP_MAX_POLYGON_POINTS; /* and two hulls that may move */
    TP_TRY(needs_own_copy(world, index) ? tpi_geometries_reserve(world, &plan, 2 * size.corners) : TP_OK);
    TP_TRY(tpi_pairs_reserve_handover(world, world->shapes.records[index].body));
    return tpi_pieces_reserve(world, size);
}

static bool is_elsewhere(void *context, uint32_t index) {
    digging *dig = context;
    if (dig->world->pieces.records[index].shape != dig->shape) {
        return true;
    }
    cell_block block = block_of(&dig->grid, dig->world->pieces.sources[index]);
    bool holds = block.left <= dig->cell.left && dig->cell.left < block.right && block.top <= dig->cell.top &&
                 dig->cell.top < block.bottom;
    dig->found = holds ? index : dig->found;
    return !holds;
}

/* The pieces of a disabled body are in no index. */
static uint32_t find_block(digging *dig, uint8_t cell) {
    tp_world *world = dig->world;
    uint32_t body = world->shapes.records[dig->shape].body;
    if (set_of_body(world, body) != SET_DISABLED) {
        uint32_t which = set_of_body(world, body) == SET_STATIC ? IN_STATIC : IN_MOVING;
        corner corners[TP_MAX_POLYGON_POINTS];
        hull part = tpi_grid_cut(&dig->grid, dig->where, dig->cell, cell, corners).hull;
        tpi_indexes_prepare(world, which);
        tpi_indexes_visit(world, which, hull_bounds(part, world->bodies.poses[body]), is_elsewhere, dig);
    }
    for (uint32_t each = world->shapes.records[dig->shape].first_piece;
         dig->found == NONE && is_elsewhere(dig, each);) {
        each = world->pieces.nodes[each].next;
    }
    return dig->found;
}

static void set_block(const digging *dig, uint32_t index, cell_block block, uint8_t cell) {
    corner corners[TP_MAX_POLYGON_POINTS];
    fragment cut = tpi_grid_cut(&dig->grid, dig->where, block, cell, corners);
    tpi_piece_set_hull(dig->world, index, &cut);
}

static uint32_t add_block(const digging *dig, cell_block block, uint8_t cell) {
    shape_record *owner = edit_shape(dig->world, dig->shape);
    owner->last_piece = tpi_pieces_insert(dig->world, dig->shape, owner->last_piece);
    owner->first_piece = owner->piece_count++ == 0 ? owner->last_piece : owner->first_piece;
    dig->world->pieces.records[owner->last_piece].level = true;
    set_block(dig, owner->last_piece, block, cell);
    return owner->last_piece;
}

/* Leaves the piece with the one cell. The rows above and below stay whole, so floors keep few seams. */
static void split_block(const digging *dig, uint32_t index, uint8_t cell) {
    cell_block whole = block_of(&dig->grid, dig->world->pieces.sources[index]);
    cell_block one = dig->cell;
    const cell_block remnants[MOST_REMNANTS] = {{whole.left, whole.top, whole.right, one.top},
                                                {whole.left, one.top, one.left, one.bottom},
                                                {one.right, one.top, whole.right, one.bottom},
                                                {whole.left, one.bottom, whole.right, whole.bottom}};
    uint32_t heirs[MOST_REMNANTS];
    uint32_t count = 0;
    for (const cell_block *each = remnants; each < remnants + MOST_REMNANTS; each++) {
        if (each->left < each->right && each->top < each->bottom) {
            heirs[count++] = add_block(dig, *each, cell);
        }
    }
    if (count > 0) {
        tpi_pairs_hand_over(dig->world, index, heirs, count);
        set_block(dig, index, one, cell);
    }
}

static void remove_block(const digging *dig, uint32_t index) {
    shape_record *owner = edit_shape(dig->world, dig->shape);
    if (--owner->piece_count == 0) {
        owner->first_piece = owner->last_piece = NONE;
    } else if (index == owner->last_piece) {
        owner->last_piece = dig->world->pieces.nodes[index].previous;
    } else if (index == owner->first_piece) {
        owner->first_piece = dig->world->pieces.nodes[index].next;
    }
    tpi_pieces_retire(dig->world, index);
}

static void replace_cell(digging *dig, uint8_t old, uint8_t cell, bool wakes) {
    uint32_t index = old != TP_CELL_EMPTY ? find_block(dig, old) : add_block(dig, dig->cell, cell);
    split_block(dig, index, old);
    if (wakes) {
        tpi_wake_around_piece(dig->world, index);
    }
    if (cell == TP_CELL_EMPTY) {
        remove_block(dig, index);
    } else if (old != TP_CELL_EMPTY) {
        set_block(dig, index, dig->cell, cell);
        if (wakes) {
            tpi_wake_around_piece(dig->world, index);
        }
    }
}

bool tpi_cells_put(tp_world *world, uint32_t index, uint32_t place, uint8_t cell, bool wakes) {
    const shape_record *owner = &world->shapes.records[index];
    uint8_t old = tpi_geometry_def_of(world, owner->geometry).cells[place];
    if (old == cell) {
        return false;
    }
    if (needs_own_copy(world, index)) {
        tpi_shape_set_geometry_row(world, index, tpi_geometries_copy(world, owner->geometry), true);
    }
    tpi_geometry_set_cell(world, owner->geometry, place, cell);
    edit_shape(world, index)->dug = true;
    digging dig = {world, index, tpi_geometry_def_of(world, owner->geometry),
                   tpi_shape_placement(owner, world->bodies.records[owner->body].scale)};
    dig.cell = block_of_cell(&dig.grid, place);
    replace_cell(&dig, old, cell, wakes);
    return true;
}
