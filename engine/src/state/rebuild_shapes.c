/* Geometries, shapes and pieces. The hulls are cut anew, so a save cannot hold a malformed one. */
#include "state/rebuild.h"

#include <string.h>

typedef struct unread {
    const uint8_t *bytes;
    size_t size;
} unread;

static tp_status rebuild_geometry(tp_world *world, uint32_t index, unread *data) {
    geometry_record *of = &world->geometries.records[index];
    size_t size = geometry_bytes(of);
    TP_REQUIRE(size <= data->size && (of->point_count == 0 || of->columns == 0), "its points or cells are missing");
    if (size > 0) {
        TP_TRY(tpi_heap_reserve(&world->memory, &world->heap, tpi_heap_footprint(quads_for(size))));
        of->data = tpi_heap_insert(&world->heap, data->bytes, size);
        *data = (unread){data->bytes + size, data->size - size};
    }
    tp_geometry_def def = tpi_geometry_def_of(world, index);
    TP_TRY(tpi_outline_check(&def));
    TP_REQUIRE(tpi_geometry_equals(world, index, &def) && !(of->named && of->was_inline), "its fields disagree");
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
    world->sensor_count += of->sensor != TP_SENSOR_OFF;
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

/* Pieces join their bodies' lists as they first did, in the order of their creation. `lasts` is by shape. */
static tp_status link_piece(tp_world *world, uint32_t index, uint32_t *lasts) {
    piece *of = &world->pieces.records[index];
    TP_REQUIRE(is_live_row(&world->shapes.table, of->shape), "shape %u does not exist", of->shape);
    shape_record *owner = &world->shapes.records[of->shape];
    of->body = owner->body;
    list of_body = {&world->pieces.table, world->pieces.nodes, 1, &world->bodies.statuses[of->body].first_piece};
    list_insert_after(of_body, lasts[of->shape], index);
    lasts[of->shape] = index;
    if (owner->piece_count++ == 0) {
        owner->first_piece = index;
    }
    return check_boxes(world, index, set_of_body(world, of->body));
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
    uint32_t *lasts = NULL; /* it goes with the bare world */
    TP_TRY(tpi_memory_grow(&world->memory, &lasts, world->shapes.table.head.used * sizeof *lasts, 0));
    memset(lasts, 0, world->shapes.table.head.used * sizeof *lasts);
    FOR_EACH_ROW (index, pieces) {
        TRY_ROW("piece", index, link_piece(world, index, lasts));
    }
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

static void store_hull(void *context, hull part, sidedness sides) {
    recutting *cut = context;
    tpi_piece_store_hull(cut->world, cut->piece, part, sides);
    cut->piece = cut->world->pieces.nodes[cut->piece].next;
}

static tp_status cut_hulls(tp_world *world, uint32_t index) {
    const shape_record *of = &world->shapes.records[index];
    placement where = tpi_shape_placement(of, world->bodies.records[of->body].scale);
    tp_geometry_def def = tpi_geometry_def_of(world, of->geometry);
    outline_size size;
    TP_TRY(tpi_outline_measure(&def, where, &size));
    TP_REQUIRE(size.hulls == of->piece_count, "it must have %zu pieces, and has %u", size.hulls, of->piece_count);
    TP_TRY(tpi_heap_reserve(&world->memory, &world->heap, 2 * size.corners));
    def = tpi_geometry_def_of(world, of->geometry); /* the heap may have moved */
    tpi_outline_visit(&def, where, store_hull, &(recutting){world, of->first_piece});
    return TP_OK;
}

static tp_status link_shapes(tp_world *world) {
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
    FOR_EACH_ROW (index, &world->geometries) {
        TRY_ROW("geometry", index, rebuild_geometry(world, index, &data));
    }
    TP_REQUIRE(data.size == 0, "%zu bytes of points or cells belong to no geometry", data.size);
    TP_TRY(link_shapes(world));
    TP_TRY(link_pieces(world));
    FOR_EACH_ROW (index, &world->shapes) {
        TRY_ROW("shape", index, cut_hulls(world, index));
    }
    return tpi_blame(rebuild_movers(world), "movers");
}
