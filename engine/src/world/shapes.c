#include "world/world.h"

static const table_column GEOMETRY_COLUMNS[] = {COLUMN(geometry_table, records)};
static const table_column SHAPE_COLUMNS[] = {COLUMN(shape_table, records), COLUMN(shape_table, nodes)};
static const table_column EXTRA_COLUMNS[] = {COLUMN(shape_extra_table, records)};
static const table_column PIECE_COLUMNS[] = {COLUMN(piece_table, records), COLUMN(piece_table, hulls),
                                             COLUMN(piece_table, sources), COLUMN(piece_table, nodes),
                                             COLUMN(piece_table, boxes),   COLUMN(piece_table, old_boxes),
                                             COLUMN(piece_table, serials), COLUMN(piece_table, listed)};

tp_status tpi_shapes_init(tp_world *world) {
    TP_TRY(tpi_table_init(&world->memory, &world->geometries.table, GEOMETRY_COLUMNS, COUNT_OF(GEOMETRY_COLUMNS)));
    TP_TRY(tpi_table_init(&world->memory, &world->shapes.table, SHAPE_COLUMNS, COUNT_OF(SHAPE_COLUMNS)));
    TP_TRY(tpi_table_init(&world->memory, &world->shape_extras.table, EXTRA_COLUMNS, COUNT_OF(EXTRA_COLUMNS)));
    return tpi_table_init(&world->memory, &world->pieces.table, PIECE_COLUMNS, COUNT_OF(PIECE_COLUMNS));
}

placement tpi_shape_placement(const shape_record *of, vec2 scale) {
    return (placement){of->offset, tpi_rotation_of(of->rotation), scale};
}

tp_status tpi_shapes_reserve(tp_world *world, outline_size size) {
    TP_TRY(tpi_table_reserve(&world->memory, &world->shapes.table, 1));
    return tpi_pieces_reserve(world, size);
}

static list shapes_of(tp_world *world, uint32_t body_index) {
    return (list){&world->shapes.table, world->shapes.nodes, 1, &edit_body(world, body_index)->first_shape};
}

uint32_t tpi_shapes_insert(tp_world *world, uint32_t body_index, uint32_t geometry_index) {
    uint32_t index = tpi_table_insert(&world->shapes.table);
    world->shapes.records[index] = (shape_record){.body = body_index, .geometry = geometry_index};
    list_append(shapes_of(world, body_index), index);
    tpi_geometry_use(world, geometry_index);
    return index;
}

void tpi_shape_count(tp_world *world, uint32_t index, int32_t sign) {
    const shape_record *of = &world->shapes.records[index];
    uint32_t one = (uint32_t)sign;
    world->sensor_count += of->sensor != TP_SENSOR_OFF ? one : 0;
    world->features.hit_events += of->hit_events ? one : 0;
    if (of->extra != NONE) {
        world->features.fields += field_of_shape(world, index) != NULL ? one : 0;
        world->features.rolling_resistances += extra_of_shape(world, index)->rolling_resistance > 0 ? one : 0;
        world->features.break_impulses += extra_of_shape(world, index)->break_impulse > 0 ? one : 0;
    }
}

static void retire_pieces(tp_world *world, uint32_t first, uint32_t count) {
    for (uint32_t next; count > 0; count--, first = next) {
        next = world->pieces.nodes[first].next;
        tpi_pieces_retire(world, first);
    }
}

void tpi_shapes_retire(tp_world *world, uint32_t index) {
    shape_record *gone = edit_shape(world, index);
    retire_pieces(world, gone->first_piece, gone->piece_count);
    list_remove(shapes_of(world, gone->body), index);
    tpi_geometry_leave(world, gone->geometry);
    tpi_overrides_forget_shape(world, index);
    tpi_shape_count(world, index, -1);
    if (gone->extra != NONE) {
        tpi_table_remove(&world->shape_extras.table, gone->extra);
    }
    gone->first_piece = gone->last_piece = gone->piece_count = gone->geometry = gone->extra = NONE;
    tpi_table_retire(&world->shapes.table, index);
}

void tpi_shape_set_geometry_row(tp_world *world, uint32_t index, uint32_t geometry_index, bool keeps_pieces) {
    uint32_t old = world->shapes.records[index].geometry;
    edit_shape(world, index)->geometry = geometry_index;
    tpi_geometry_use(world, geometry_index);
    if (keeps_pieces && old != geometry_index) {
        FOR_EACH_SHAPE_PIECE (each, world, index) {
            if (world->pieces.records[each].shares_hull) { /* with the old geometry, which may be about to go */
                fragment kept = tpi_piece_fragment(world, each);
                tpi_piece_store_hull(world, each, &kept);
            }
        }
    }
    tpi_geometry_leave(world, old);
}

typedef struct cutting {
    tp_world *world;
    uint32_t shape;
    bool level;
    uint32_t last, count; /* of the pieces cut so far */
    uint32_t next_old, old_left;
} cutting;

static void cut_piece(void *context, const fragment *part) {
    cutting *cut = context;
    tp_world *world = cut->world;
    if (cut->old_left > 0) {
        cut->last = cut->next_old;
        cut->next_old = world->pieces.nodes[cut->last].next;
        cut->old_left--;
    } else {
        cut->last = tpi_pieces_insert(world, cut->shape, cut->last);
    }
    if (cut->count++ == 0) {
        world->shapes.records[cut->shape].first_piece = cut->last;
    }
    edit_piece(world, cut->last)->level |= cut->level;
    tpi_piece_set_hull(world, cut->last, part);
}

void tpi_shape_recut(tp_world *world, uint32_t index) {
    shape_record *of = edit_shape(world, index);
    blueprint plan = tpi_geometry_blueprint(world, of->geometry);
    cutting cut = {world, index, !is_convex_kind(plan.def.kind), .next_old = of->first_piece,
                   .old_left = of->piece_count};
    of->first_piece = NONE;
    tpi_outline_visit(&plan, tpi_shape_placement(of, world->bodies.records[of->body].scale), cut_piece, &cut);
    retire_pieces(world, cut.next_old, cut.old_left);
    of->last_piece = cut.last;
    of->piece_count = cut.count;
    of->dug = false;
}

void tpi_shape_refresh(tp_world *world, uint32_t index) {
    FOR_EACH_SHAPE_PIECE (each, world, index) {
        tpi_piece_refresh(world, each);
    }
}

patch tpi_shape_patch(const tp_world *world, uint32_t index) {
    double area = 0, x = 0, y = 0;
    FOR_EACH_SHAPE_PIECE (each, world, index) {
        patch part = tpi_hull_patch(hull_of_piece(world, each));
        area += part.area;
        x += part.moment.x;
        y += part.moment.y;
    }
    return (patch){(float)area, {(float)x, (float)y}};
}
