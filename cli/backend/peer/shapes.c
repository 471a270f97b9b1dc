// Shapes, and the queries that take one.
#include "backend/peer/parts.h"

static void record(peer_world *self, peer_shape *shape, const tp_shape_def *def) {
    const tp_geometry_def *given = def->inline_geometry;
    shape->def = *def;
    shape->def.inline_geometry = NULL;
    if (given) shape->geometry = copy_geometry(&self->storage, given);
}

void peer_record_shape(peer_world *self, body_index body, const tp_shape_def *def) {
    ARRAY_PUSH(&self->ledger.shapes, (peer_shape){.body = body});
    record(self, &ARRAY_LAST(&self->ledger.shapes), def);
}

typedef struct building {
    peer_world *self;
    uint32_t shape;
    bool refused;
} building;

static void add_piece(const convex_piece *outline, void *context) {
    building *job = context;
    peer_world *self = job->self;
    ARRAY_PUSH(&self->ledger.pieces, (peer_piece){.shape = job->shape,
                                                  .cell = outline->cell,
                                                  .one_way_cell = outline->one_way_cell,
                                                  .sensor = self->ledger.shapes.items[job->shape].def.sensor});
    start_clock(&self->base);
    bool created = self->engine->create_piece(self, (piece_index)self->ledger.pieces.count - 1, outline);
    stop_clock(&self->base);
    if (created) return;
    self->ledger.pieces.count--;
    job->refused = true;
}

tp_status peer_build_shape(peer_world *self, uint32_t shape) {
    peer_shape *built = &self->ledger.shapes.items[shape];
    for (piece_index piece = built->first_piece; piece < built->end_piece; piece++) TIMED(self, destroy_piece, piece);
    building job = {self, shape, false};
    tp_vec2 scale = self->ledger.bodies.items[built->body].def.scale;
    built->first_piece = (piece_index)self->ledger.pieces.count;
    cut_into_pieces(&built->geometry,
                    &(piece_cutter){built->def.offset, built->def.rotation, scale, true, add_piece, &job});
    built->end_piece = (piece_index)self->ledger.pieces.count;
    return job.refused ? backend_fail(TP_ERROR_INVALID, "a shape is too small for %s", self->base.engine->name) : TP_OK;
}

uint32_t peer_shape_count(const backend_world *world, body_index body) {
    const peer_body *owner = &LEDGER(world)->bodies.items[body];
    return owner->end_shape - owner->first_shape;
}

static peer_shape *shape_at(const backend_world *world, body_index body, uint32_t shape) {
    return &LEDGER(world)->shapes.items[LEDGER(world)->bodies.items[body].first_shape + shape];
}

tp_shape_def peer_get_shape(const backend_world *world, body_index body, uint32_t shape) {
    return shape_at(world, body, shape)->def;
}

tp_geometry_def peer_get_geometry(const backend_world *world, body_index body, uint32_t shape) {
    return shape_at(world, body, shape)->geometry;
}

tp_status peer_set_shape(backend_world *world, body_index body, uint32_t shape, const tp_shape_def *def,
                         tp_edit_flags flags) {
    (void)flags;
    peer_world *self = peer_enter(world);
    peer_body *owner = &self->ledger.bodies.items[body];
    peer_shape *edited = shape_at(world, body, shape);
    tp_shape_def old = edited->def;
    record(self, edited, def);
    bool rebuilt = def->inline_geometry || !plane_equal(def->offset, old.offset) || def->rotation != old.rotation ||
                   def->sensor != old.sensor;
    tp_status status = rebuilt ? peer_build_shape(self, owner->first_shape + shape) : TP_OK;
    for (piece_index piece = edited->first_piece; piece < edited->end_piece && !rebuilt; piece++)
        TIMED(self, tune_piece, piece);
    owner->mass_is_stale |= rebuilt || def->density != old.density;
    if (owner->mass_is_stale && owner->first_shape + shape + 1 == owner->end_shape) {
        TIMED(self, update_mass, owner);
        owner->mass_is_stale = false;
    }
    return peer_leave(self, status);
}

// A peer has no grid of its own to edit, so the whole shape is built anew.
tp_status peer_set_cells(backend_world *world, body_index body, uint32_t shape, const tp_cell_edit *edits,
                         uint32_t count, tp_edit_flags flags) {
    tp_geometry_def grid = peer_get_geometry(world, body, shape);
    uint8_t *cells = memory_copy(grid.cells, grid.rows, grid.columns);
    for (uint32_t i = 0; i < count; i++) cells[edits[i].row * grid.columns + edits[i].column] = (uint8_t)edits[i].cell;
    grid.cells = cells;
    tp_shape_def def = peer_get_shape(world, body, shape);
    def.inline_geometry = &grid;
    tp_status status = peer_set_shape(world, body, shape, &def, flags);
    free(cells);
    return status;
}

tp_status peer_cast(backend_world *world, const tp_geometry_def *geometry, float angle, tp_vec2 from, tp_vec2 to,
                    query_filter filter, query_hit *out) {
    if (geometry && backend_lacks(world->engine, CAN(CAP_CASTS))) return backend_refuse(world, CAP_CASTS);
    peer_world *self = peer_enter(world);
    convex_piece outline;
    if (geometry) outline = only_piece(geometry, angle);
    self->engine->cast(self, geometry ? &outline : NULL, from, tp_sub(to, from), filter, out);
    return peer_leave(self, TP_OK);
}

tp_status peer_overlap(backend_world *world, const tp_geometry_def *geometry, tp_vec2 position, float angle,
                       query_filter filter) {
    peer_world *self = peer_enter(world);
    convex_piece outline = only_piece(geometry, angle);
    self->engine->overlap(self, &outline, position, filter);
    return peer_leave(self, TP_OK);
}
