#include "world/world.h"

tp_status tpi_pieces_reserve(tp_world *world, outline_size size) {
    size_t rows = world->pieces.table.head.used + size.hulls;
    TP_TRY(tpi_table_reserve(&world->memory, &world->pieces.table, size.hulls));
    TP_TRY(tpi_heap_reserve(&world->memory, &world->heap,
                            2 * size.corners)); /* a run's footprint is under twice its size */
    TP_TRY(array_reserve(&world->memory, &world->movers, rows));
    TP_TRY(array_reserve(&world->memory, &world->refreshed, rows));
    return tpi_indexes_reserve(world);
}

static list pieces_of(tp_world *world, uint32_t body_index) {
    return (list){&world->pieces.table, world->pieces.nodes, 1, &edit_status(world, body_index)->first_piece};
}

uint32_t tpi_pieces_insert(tp_world *world, uint32_t shape_index, uint32_t after) {
    uint32_t owner = world->shapes.records[shape_index].body;
    uint32_t index = tpi_table_insert(&world->pieces.table);
    world->pieces.records[index] = (piece){.shape = shape_index, .body = owner};
    list_insert_after(pieces_of(world, owner), after, index);
    tpi_indexes_enter(world, index, set_of_body(world, owner));
    return index;
}

static void release_hull(tp_world *world, uint32_t index) {
    piece_hull *stored = &world->pieces.hulls[index];
    if (!world->pieces.records[index].shares_hull) {
        tpi_heap_release(&world->heap, stored->corners, stored->count * sizeof(corner));
    }
    *stored = (piece_hull){0};
}

void tpi_pieces_retire(tp_world *world, uint32_t index) {
    uint32_t owner = world->pieces.records[index].body;
    tpi_indexes_leave(world, index, set_of_body(world, owner));
    list_remove(pieces_of(world, owner), index);
    release_hull(world, index);
    tpi_piece_refresh(world, index);
    world->pieces.records[index].sides = SOLID_ALL_ROUND;
    world->pieces.boxes[index] = NO_BOUNDS;
    tpi_table_retire(&world->pieces.table, index);
}

void tpi_piece_store_hull(tp_world *world, uint32_t index, hull part, sidedness sides) {
    tp_bounds own = hull_bounds(part, (tp_pose){{0, 0}, NO_ROTATION});
    float size = maxf(own.max.x - own.min.x, own.max.y - own.min.y);
    edit_piece(world, index)->sides = (uint8_t)sides;
    release_hull(world, index);
    uint32_t shared = tpi_geometry_share_hull(world, shape_of_piece(world, index)->geometry, part);
    uint32_t corners =
        shared != NONE ? shared : tpi_heap_insert(&world->heap, part.corners, part.count * sizeof(corner));
    world->pieces.records[index].shares_hull = shared != NONE;
    world->pieces.hulls[index] = (piece_hull){corners, part.count, part.radius, size / 8};
}

void tpi_piece_set_hull(tp_world *world, uint32_t index, hull part, sidedness sides) {
    tpi_piece_store_hull(world, index, part, sides);
    tpi_piece_refit(world, index);
}

void tpi_piece_refresh(tp_world *world, uint32_t index) {
    piece_table *pieces = &world->pieces;
    table_touch(&pieces->table, index);
    pieces->old_boxes[index] = NO_BOUNDS;
    if (!pieces->listed[index]) {
        pieces->listed[index] = true;
        array_push(&world->refreshed, index);
    }
}

void tpi_piece_refit(tp_world *world, uint32_t index) {
    uint32_t owner = world->pieces.records[index].body;
    solver_set where = set_of_body(world, owner);
    posed_hull posed = posed_piece(world, index);
    world->pieces.boxes[index] = where == SET_DISABLED
                                     ? NO_BOUNDS
                                     : bounds_grown(hull_bounds(posed.hull, posed.pose), world->measures.margin / 2);
    if (is_active(where)) {
        expire_bounds(world, owner);
    }
    tpi_indexes_update(world, index, where);
    tpi_piece_refresh(world, index);
}
