#include "law/outline.h"

#include "geometry/arrays.h"
#include "geometry/piece.h"
#include "geometry/plane.h"

typedef struct outline_reading {
    body_outline *outline;
    outline_piece shared; // by the pieces of the present shape
    tp_vec2 center;       // of mass
} outline_reading;

static void add_piece(const convex_piece *piece, void *context) {
    const outline_reading *reading = context;
    body_outline *self = reading->outline;
    outline_piece made = reading->shared;
    made.first_point = (uint32_t)self->points.count;
    made.point_count = piece->count;
    made.radius = piece->radius;
    made.one_way |= piece->one_way_cell;
    made.one_sided = piece->one_sided;
    for (uint32_t i = 0; i < piece->count; i++) {
        tp_vec2 point = piece->points[i];
        ARRAY_PUSH(&self->points, point);
        made.bounds = plane_enclose(made.bounds, point, piece->radius);
        self->reach = fmaxf(self->reach, tp_length(tp_sub(point, reading->center)) + piece->radius);
    }
    ARRAY_PUSH(&self->pieces, made);
}

static void find_core(body_outline *self, tp_vec2 center) {
    for (size_t i = 0; i < self->pieces.count && !self->core; i++) {
        const outline_piece *piece = &self->pieces.items[i];
        if (!piece->one_way && overlap_depth((rounded_hull){&center, 1, 0}, outline_hull(self, piece)) > 0)
            self->core = piece;
    }
}

static void note_material(body_outline *self, tp_material material) {
    self->has_belt |= material.surface_speed != 0;
    self->is_lossless &= material.friction == 0 && material.restitution == 1 && material.rolling_resistance == 0;
    self->is_explosive |= material.restitution > 1;
}

// Points of a chain that are nearer together than the slop count as the first of them, or as its end.
static void cut_welded_chain(tp_geometry_def chain, float slop, const piece_cutter *cutter) {
    ARRAY(tp_vec2) kept = {0};
    uint32_t last = chain.point_count - !chain.loop;
    for (uint32_t i = 0; i <= last; i++) {
        tp_vec2 point = chain.points[i % chain.point_count];
        tp_vec2 way = tp_sub(point, kept.count ? kept.items[kept.count - 1] : point);
        bool is_welded = kept.count && hypotf(way.x * cutter->scale.x, way.y * cutter->scale.y) < slop;
        kept.count -= is_welded && i == last && kept.count > 1;
        if (!is_welded || i == last) ARRAY_PUSH(&kept, point);
    }
    tp_geometry_def welded = tp_chain(kept.items, (uint32_t)kept.count);
    welded.one_sided = chain.one_sided;
    cut_into_pieces(&welded, cutter);
    ARRAY_FREE(&kept);
}

static void read_shapes(body_outline *self, const backend_world *world, body_index body, bool sensors) {
    outline_free(self);
    self->is_lossless = true;
    tp_body_state state;
    backend_body_state(world, body, &state);
    tp_vec2 scale = backend_get_body(world, body).scale;
    outline_reading reading = {self, .center = tp_to_local(state.pose, state.center)};
    for (uint32_t i = 0, count = backend_shape_count(world, body); i < count; i++) {
        tp_shape_def shape = backend_get_shape(world, body, i);
        self->has_field |= field_acts(&shape.field);
        self->has_fluid |= shape.field.density > 0;
        if ((shape.sensor != TP_SENSOR_OFF) != sensors) continue;
        self->evades_sensors |= !shape.sensor_events;
        tp_geometry_def geometry = backend_get_geometry(world, body, i);
        note_material(self, shape.material);
        for (uint32_t k = 0; k < geometry.kind_count; k++)
            note_material(self, material_of_kind(shape.material, &geometry.kinds[k]));
        reading.shared = (outline_piece){NO_BOUNDS,
                                         shape.filter,
                                         i,
                                         .one_way_normal = shape.one_way_normal,
                                         .one_way = shape.one_way,
                                         .in_loop = geometry.kind == TP_CHAIN && geometry.loop};
        piece_cutter cutter = {shape.offset, shape.rotation, scale, true, add_piece, &reading};
        if (geometry.kind == TP_CHAIN)
            cut_welded_chain(geometry, backend_get_settings(world).slop, &cutter);
        else
            cut_into_pieces(&geometry, &cutter);
    }
    find_core(self, reading.center);
}

void outline_read(body_outline *self, const backend_world *world, body_index body) {
    read_shapes(self, world, body, false);
}

void outline_read_sensors(body_outline *self, const backend_world *world, body_index body) {
    read_shapes(self, world, body, true);
}

void outline_free(body_outline *self) {
    ARRAY_FREE(&self->pieces);
    ARRAY_FREE(&self->points);
    *self = (body_outline){0};
}

bool filters_meet(tp_filter a, tp_filter b, const uint64_t *matrix) {
    if (!(a.mask & b.layer) || !(b.mask & a.layer) || (a.group && a.group == b.group)) return false;
    for (uint64_t layers = a.layer; matrix && layers; layers >>= 1, matrix++)
        if (layers & 1 && *matrix & b.layer) return true;
    return !matrix;
}

bool outline_faces(const body_outline *self, const outline_piece *piece, tp_vec2 point) {
    const tp_vec2 *ends = &self->points.items[piece->first_point];
    return !piece->one_sided || tp_cross(tp_sub(ends[1], ends[0]), tp_sub(point, ends[0])) > 0;
}

// With no `seen_from`, every piece is solid all round.
static float find_depth(const body_outline *self, rounded_hull hull, const tp_vec2 *seen_from, tp_filter filter,
                        const uint64_t *matrix) {
    tp_bounds bounds = NO_BOUNDS;
    for (uint32_t i = 0; i < hull.count; i++) bounds = plane_enclose(bounds, hull.points[i], hull.radius);
    float deepest = 0;
    for (size_t i = 0; i < self->pieces.count; i++) {
        const outline_piece *piece = &self->pieces.items[i];
        if (tp_bounds_overlap(bounds, piece->bounds) && filters_meet(filter, piece->filter, matrix) &&
            (!seen_from || (!piece->one_way && outline_faces(self, piece, *seen_from))))
            deepest = fmaxf(deepest, overlap_depth(hull, outline_hull(self, piece)));
    }
    return deepest;
}

float outline_depth(const body_outline *self, rounded_hull hull, tp_vec2 seen_from, tp_filter filter,
                    const uint64_t *matrix) {
    return find_depth(self, hull, &seen_from, filter, matrix);
}

float outline_depth_all_round(const body_outline *self, rounded_hull hull, tp_filter filter, const uint64_t *matrix) {
    return find_depth(self, hull, NULL, filter, matrix);
}
