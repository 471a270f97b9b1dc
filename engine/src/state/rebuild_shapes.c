/* Geometries, shapes and pieces. The hulls are cut anew, so a save cannot hold a malformed one. */
#include "state/rebuild.h"

#include <string.h>

typedef struct unread {
    const uint8_t *bytes;
    size_t size;
} unread;

/* `aligned` is scratch, which goes with the bare world. */
static tp_status rebuild_geometry(tp_world *world, uint32_t index, unread *data, byte_array *aligned) {
    const geometry_record *of = &world->geometries.records[index];
    tp_geometry_def def = tpi_geometry_fields_of(of);
    size_t size = packed_bytes(&def);
    TP_REQUIRE(size <= data->size, "its points or cells are missing");
    TP_TRY(array_reserve(&world->memory, aligned, size + 1));
    if (size > 0) {
        memcpy(aligned->items, data->bytes, size);
        *data = (unread){data->bytes + size, data->size - size};
    }
    const vec2 *points = (const void *)aligned->items;
    tpi_point_at_arrays(&def, points, points + def.point_count);
    blueprint plan;
    TP_TRY(tpi_outline_check(&def));
    TP_TRY(tpi_geometry_draft(world, &def, &plan));
    TP_REQUIRE(tpi_same_geometry(&def, &plan.def) && !(of->named && of->was_inline), "its fields disagree");
    TP_TRY(tpi_geometries_reserve(world, &plan, 0));
    tpi_geometry_store(world, index, &plan);
    return TP_OK;
}

static tp_status rebuild_shape(tp_world *world, uint32_t index) {
    const shape_record *of = &world->shapes.records[index];
    TP_REQUIRE(is_live_row(&world->bodies.table, of->body), "body %u does not exist", of->body);
    TP_REQUIRE(is_live_row(&world->geometries.table, of->geometry), "geometry %u does not exist", of->geometry);
    tp_shape_def def = tpi_shape_def_of(world, index);
    TP_TRY(tpi_check_shape_def(&def));
    TP_REQUIRE(!is_level_geometry(world->geometries.records[of->geometry].kind) ||
                   type_of(world, of->body) != TP_DYNAMIC,
               "it is level geometry on a dynamic body");
    list_append((list){&world->shapes.table, world->shapes.nodes, 1, &world->bodies.records[of->body].first_shape},
                index);
    tpi_geometry_use(world, of->geometry);
    tpi_shape_count(world, index, 1);
    return TP_OK;
}

static bool is_box(tp_bounds box) {
    return box.min.x <= box.max.x && box.min.y <= box.max.y;
}

static tp_status check_boxes(const tp_world *world, uint32_t index, solver_set where) {
    bool takes_part = where != SET_DISABLED;
    const piece_table *pieces = &world->pieces;
    bool fresh = same_bounds(pieces->old_boxes[index], NO_BOUNDS);
    TP_REQUIRE(takes_part ? is_box(pieces->boxes[index]) : same_bounds(pieces->boxes[index], NO_BOUNDS),
               "its box is wrong");
    TP_REQUIRE(pieces->listed[index] || !takes_part ? fresh : is_box(pieces->old_boxes[index]), "its old box is wrong");
    TP_REQUIRE(fresh || is_active(where) || same_bounds(pieces->boxes[index], pieces->old_boxes[index]),
               "it rests, but its box has moved");
    return TP_OK;
}

static tp_status adopt_piece(tp_world *world, uint32_t index) {
    piece *of = &world->pieces.records[index];
    TP_REQUIRE(is_live_row(&world->shapes.table, of->shape), "shape %u does not exist", of->shape);
    shape_record *owner = &world->shapes.records[of->shape];
    of->body = owner->body;
    if (owner->piece_count++ == 0) {
        owner->first_piece = owner->last_piece = index;
    }
    return check_boxes(world, index, set_of_body(world, of->body));
}

static list pieces_of(tp_world *world, uint32_t body_index) {
    return (list){&world->pieces.table, world->pieces.nodes, 1, &world->bodies.statuses[body_index].first_piece};
}

/* A body's pieces are in the order of their shapes, and a shape's in the order of their creation. */
static void order_pieces(tp_world *world) {
    FOR_EACH_ROW (index, &world->shapes) {
        const shape_record *each = &world->shapes.records[index];
        if (each->piece_count > 0) {
            list_append(pieces_of(world, each->body), each->first_piece);
        }
    }
    FOR_EACH_ROW (index, &world->pieces) {
        shape_record *owner = &world->shapes.records[world->pieces.records[index].shape];
        if (index != owner->first_piece) {
            list_insert_after(pieces_of(world, owner->body), owner->last_piece, index);
            owner->last_piece = index;
        }
    }
}

static tp_status rebuild_retired_piece(tp_world *world, uint32_t index) {
    piece *of = &world->pieces.records[index];
    TP_REQUIRE(is_readable_row(&world->shapes.table, of->shape), "shape %u does not exist", of->shape);
    of->body = world->shapes.records[of->shape].body;
    return check_boxes(world, index, SET_DISABLED);
}

static tp_status link_pieces(tp_world *world) {
    piece_table *pieces = &world->pieces;
    for (uint32_t i = 0; i < world->refreshed.count; i++) {
        uint32_t index = world->refreshed.items[i];
        TP_REQUIRE(is_readable_row(&pieces->table, index) && !pieces->listed[index], "refreshed cannot list row %u",
                   index);
        pieces->listed[index] = true;
    }
    FOR_EACH_ROW (index, pieces) {
        TRY_ROW("piece", index, adopt_piece(world, index));
    }
    order_pieces(world);
    FOR_EACH_RETIRED_ROW (index, &pieces->table) {
        TRY_ROW("piece", index, rebuild_retired_piece(world, index));
    }
    return TP_OK;
}

static tp_status rebuild_movers(tp_world *world) {
    const index_array *movers = &world->movers;
    for (uint32_t place = 0; place < movers->count; place++) {
        uint32_t index = movers->items[place];
        TP_REQUIRE(is_live_row(&world->pieces.table, index), "it lists row %u, which is no piece", index);
        world->pieces.records[index].place = place;
    }
    uint32_t count = 0;
    FOR_EACH_ROW (index, &world->pieces) {
        const piece *each = &world->pieces.records[index];
        if (is_active(set_of_body(world, each->body))) {
            TP_REQUIRE(each->place < movers->count && movers->items[each->place] == index, "it lacks piece %u", index);
            count++;
        }
    }
    TP_REQUIRE(count == movers->count, "it must list %u pieces, and lists %u", count, movers->count);
    return TP_OK;
}

typedef struct recutting {
    tp_world *world;
    uint32_t piece;
} recutting;

static void store_hull(void *context, const fragment *part) {
    recutting *cut = context;
    tpi_piece_store_hull(cut->world, cut->piece, part);
    cut->piece = cut->world->pieces.nodes[cut->piece].next;
}

/* `covered` has a flag for each cell. */
static tp_status cut_block(tp_world *world, uint32_t index, placement where, bool *covered) {
    TP_TRY(tpi_heap_reserve(&world->memory, &world->heap, 2 * (size_t)TP_MAX_POLYGON_POINTS));
    tp_geometry_def grid = tpi_geometry_def_of(world, shape_of_piece(world, index)->geometry);
    hull_source source = world->pieces.sources[index];
    TP_REQUIRE(tpi_grid_claim(&grid, source, covered), "piece %u cannot be the cells from %u to %u", index,
               source.first, source.last);
    corner corners[TP_MAX_POLYGON_POINTS];
    fragment part = tpi_grid_cut(&grid, where, block_of(&grid, source), grid.cells[source.first], corners);
    TP_TRY(tpi_check_fragment(&part, where));
    tpi_piece_store_hull(world, index, &part);
    return TP_OK;
}

/* The pieces of a dug grid may be any blocks that cover its cells once. */
static tp_status cut_blocks(tp_world *world, uint32_t index, placement where) {
    uint32_t geometry = world->shapes.records[index].geometry;
    tp_geometry_def grid = tpi_geometry_def_of(world, geometry);
    TP_REQUIRE(grid.kind == TP_TILES, "it is dug, but has no tiles");
    bool *covered;
    TP_TRY(tpi_memory_zeroed(&world->memory, &covered, cell_count(&grid)));
    FOR_EACH_SHAPE_PIECE (each, world, index) {
        TP_TRY(cut_block(world, each, where, covered));
    }
    grid = tpi_geometry_def_of(world, geometry); /* the heap may have moved */
    for (size_t i = 0; i < cell_count(&grid); i++) {
        TP_REQUIRE(covered[i] || grid.cells[i] == TP_CELL_EMPTY, "no piece covers cell %zu", i);
    }
    tpi_memory_release(&world->memory, &covered);
    return TP_OK;
}

static tp_status cut_hulls(tp_world *world, uint32_t index) {
    const shape_record *of = &world->shapes.records[index];
    placement where = tpi_shape_placement(of, world->bodies.records[of->body].scale);
    if (of->dug) {
        return cut_blocks(world, index, where);
    }
    blueprint plan = tpi_geometry_blueprint(world, of->geometry);
    outline_size size;
    TP_TRY(tpi_outline_measure(&plan, where, &size));
    TP_REQUIRE(size.hulls == of->piece_count, "it must have %zu pieces, and has %u", size.hulls, of->piece_count);
    TP_TRY(tpi_heap_reserve(&world->memory, &world->heap, 2 * size.corners));
    plan = tpi_geometry_blueprint(world, of->geometry); /* the heap may have moved */
    tpi_outline_visit(&plan, where, store_hull, &(recutting){world, of->first_piece});
    return TP_OK;
}

static tp_status link_shapes(tp_world *world) {
    TP_TRY(tpi_blame(tpi_check_ownership(&world->memory, &world->shapes.table, &world->shapes.records->extra,
                                         sizeof(shape_record), &world->shape_extras.table),
                     "shapes"));
    FOR_EACH_ROW (index, &world->shapes) {
        TRY_ROW("shape", index, rebuild_shape(world, index));
    }
    FOR_EACH_RETIRED_ROW (index, &world->shapes.table) {
        const shape_record *gone = &world->shapes.records[index];
        TP_REQUIRE(is_readable_row(&world->bodies.table, gone->body) && gone->geometry == NONE,
                   "destroyed shape %u cannot have body %u and geometry %u", index, gone->body, gone->geometry);
    }
    FOR_EACH_ROW (index, &world->geometries) {
        const geometry_record *each = &world->geometries.records[index];
        TP_REQUIRE(each->named || each->users > 0, "geometry %u is neither named nor used", index);
    }
    return TP_OK;
}

tp_status tpi_rebuild_shapes(tp_world *world, const uint8_t *geometry_data, size_t size) {
    unread data = {geometry_data, size};
    byte_array aligned = {0};
    FOR_EACH_ROW (index, &world->geometries) {
        TRY_ROW("geometry", index, rebuild_geometry(world, index, &data, &aligned));
    }
    TP_REQUIRE(data.size == 0, "%zu bytes of points or cells belong to no geometry", data.size);
    TP_TRY(link_shapes(world));
    TP_TRY(link_pieces(world));
    FOR_EACH_ROW (index, &world->shapes) {
        TRY_ROW("shape", index, cut_hulls(world, index));
    }
    return tpi_blame(rebuild_movers(world), "movers");
}
