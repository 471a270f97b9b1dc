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

/* An empty grid has none. */
static uint32_t first_piece_after(const tp_world *world, uint32_t shape_index) {
    FOR_EACH_NODE (each, world->shapes.nodes, world->shapes.nodes[shape_index].next) {
        if (world->shapes.records[each].piece_count > 0) {
            return world->shapes.records[each].first_piece;
        }
    }
    return NONE;
}

uint32_t tpi_pieces_insert(tp_world *world, uint32_t shape_index, uint32_t after) {
    uint32_t owner = world->shapes.records[shape_index].body;
    uint32_t index = tpi_table_insert(&world->pieces.table);
    world->pieces.records[index] = (piece){.shape = shape_index, .body = owner};
    world->pieces.serials[index] = world->next_serial++;
    list_insert_before(pieces_of(world, owner),
                       after != NONE ? world->pieces.nodes[after].next : first_piece_after(world, shape_index), index);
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
    world->pieces.sources[index].cell = world->pieces.sources[index].inner_faces = 0;
    world->pieces.boxes[index] = NO_BOUNDS;
    tpi_table_retire(&world->pieces.table, index);
}

void tpi_piece_store_hull(tp_world *world, uint32_t index, const fragment *cut) {
    hull part = cut->hull;
    tp_bounds own = hull_bounds(part, (tp_pose){{0, 0}, NO_ROTATION});
    float size = maxf(own.max.x - own.min.x, own.max.y - own.min.y);
    edit_piece(world, index)->sides = (uint8_t)cut->sides;
    world->pieces.records[index].has_flat_corners = false;
    for (uint32_t i = 0; i < part.count; i++) {
        world->pieces.records[index].has_flat_corners |= is_flat_corner(part, i);
    }
    world->pieces.sources[index] = cut->source;
    release_hull(world, index);
    uint32_t shared = tpi_geometry_share_hull(world, shape_of_piece(world, index)->geometry, part);
    uint32_t corners =
        shared != NONE ? shared : tpi_heap_insert(&world->heap, part.corners, part.count * sizeof(corner));
    world->pieces.records[index].shares_hull = shared != NONE;
    world->pieces.hulls[index] = (piece_hull){corners, part.count, part.radius, size / 8};
}

void tpi_piece_set_hull(tp_world *world, uint32_t index, const fragment *cut) {
    tpi_piece_store_hull(world, index, cut);
    tpi_piece_refit(world, index);
}

fragment tpi_piece_fragment(const tp_world *world, uint32_t index) {
    return (fragment){hull_of_piece(world, index), world->pieces.records[index].sides, world->pieces.sources[index]};
}

static const tp_cell_kind *kind_of_piece(const tp_world *world, uint32_t index) {
    uint8_t cell = world->pieces.records[index].level ? world->pieces.sources[index].cell : TP_CELL_SOLID;
    return cell >= TP_CELL_KIND
               ? &tpi_geometry_def_of(world, shape_of_piece(world, index)->geometry).kinds[cell - TP_CELL_KIND]
               : NULL;
}

#define OVERRIDE(field, bit) own.field = kind->overrides & (bit) ? kind->material.field : own.field

static NEVER_INLINE void override_by_kind(const tp_cell_kind *kind, tp_material *material) {
    tp_material own = *material;
    OVERRIDE(friction, TP_MATERIAL_FRICTION);
    OVERRIDE(restitution, TP_MATERIAL_RESTITUTION);
    OVERRIDE(friction_combine, TP_MATERIAL_FRICTION_COMBINE);
    OVERRIDE(restitution_combine, TP_MATERIAL_RESTITUTION_COMBINE);
    OVERRIDE(surface_speed, TP_MATERIAL_SURFACE_SPEED);
    OVERRIDE(rolling_resistance, TP_MATERIAL_ROLLING_RESISTANCE);
    *material = own;
}

void tpi_read_piece_material(const tp_world *world, uint32_t index, tp_material *out) {
    const shape_record *of = shape_of_piece(world, index);
    const shape_extra *rare = &world->shape_extras.records[of->extra];
    *out = (tp_material){of->friction,      of->restitution,          of->friction_combine, of->restitution_combine,
                         of->surface_speed, rare->rolling_resistance, rare->break_impulse};
    const tp_cell_kind *kind = kind_of_piece(world, index);
    if (kind != NULL) {
        override_by_kind(kind, out);
    }
}

tp_material tpi_piece_material(const tp_world *world, uint32_t index) {
    tp_material read;
    tpi_read_piece_material(world, index, &read);
    return read;
}

uint32_t tpi_piece_part(const tp_world *world, uint32_t index, vec2 point) {
    const piece *of = &world->pieces.records[index];
    if (!of->level) {
        return 0;
    }
    hull_source source = world->pieces.sources[index];
    if (source.first == source.last || !table_is_alive(&world->pieces.table, index)) {
        return source.first;
    }
    const shape_record *owner = shape_of_piece(world, index);
    tp_geometry_def grid = tpi_geometry_fields_of(&world->geometries.records[owner->geometry]);
    return tpi_grid_cell_near(&grid, tpi_shape_placement(owner, world->bodies.records[of->body].scale),
                              block_of(&grid, source), to_local(world->bodies.poses[of->body], point));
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
