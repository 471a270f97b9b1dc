#include "query/mover.h"

#include "collide/collide.h"

static bool is_solid(const tp_world *world, uint32_t piece_index) {
    return shape_of_piece(world, piece_index)->sensor == TP_SENSOR_OFF;
}

tp_status tpi_check_movable(const tp_world *world, uint32_t body_index) {
    FOR_EACH_SHAPE (each, world, body_index) {
        const shape_record *of = &world->shapes.records[each];
        tp_geometry_kind kind = world->geometries.records[of->geometry].kind;
        TP_REQUIRE(of->sensor != TP_SENSOR_OFF || !is_level_geometry(kind),
                   "a swept body's solid shapes must be convex, not level geometry, got kind %d", kind);
    }
    return TP_OK;
}

mover tpi_mover_of(const tp_world *world, uint32_t body_index, tp_pose pose, query_filter filter) {
    float rounding = 2 * FLT_EPSILON * bounds_magnitude((tp_bounds){pose.position, pose.position});
    float sinking = type_of(world, body_index) == TP_DYNAMIC ? world->settings.slop : 0;
    filter.sensors &= body_index == NONE;
    return (mover){world,
                   body_index,
                   pose,
                   filter,
                   .indexes = set_of_body(world, body_index) != SET_DISABLED ? IN_ALL : 0,
                   .tolerance = maxf(maxf(world->measures.tolerance, rounding), sinking),
                   .min_normal_up = -FLT_MAX,
                   .yields_below = -FLT_MAX};
}

bool tpi_may_meet(const mover *of, uint32_t own_piece, uint32_t piece_index) {
    const tp_world *world = of->world;
    const shape_record *other = shape_of_piece(world, piece_index);
    if (other->body == of->body || other->body == of->passed || piece_index == of->dropped ||
        !filter_admits(world, &of->filter, other)) {
        return false;
    }
    bool jointed = flags_of(world, of->body) & flags_of(world, other->body) & BODY_JOINTED;
    return own_piece == NONE || (tpi_filters_agree(world, shape_of_piece(world, own_piece), other) &&
                                 !is_contact_disabled(world, own_piece, piece_index) &&
                                 !(jointed && tpi_bodies_are_exempt(world, of->body, other->body)));
}

static posed_hull own_hull(const mover *of, const mover_hit *at) {
    return (posed_hull){hull_of_piece(of->world, at->own_piece), {at->position, of->pose.rotation}};
}

clearance tpi_clearance_at(const mover *of, const mover_hit *at) {
    return tpi_clearance_between(posed_piece(of->world, at->piece), own_hull(of, at));
}

/* Unless a face of the mover lies against the surface, the point is its one corner that reaches furthest. */
vec2 tpi_hit_point(const mover *of, const mover_hit *at) {
    posed_hull own = own_hull(of, at);
    vec2 normal = unrotate(own.pose.rotation, at->met.normal), tip = {0, 0};
    float lowest = FLT_MAX, next = FLT_MAX;
    for (uint32_t i = 0; i < own.hull.count; i++) {
        float height = dot(own.hull.corners[i].point, normal);
        tip = height < lowest ? own.hull.corners[i].point : tip;
        next = minf(next, maxf(height, lowest));
        lowest = minf(lowest, height);
    }
    if (next - lowest > 2 * of->tolerance) {
        return add_scaled(to_world(own.pose, tip), at->met.normal, -own.hull.radius - at->met.gap);
    }
    return tpi_touching_point(posed_piece(of->world, at->piece), own, of->world->measures.tolerance);
}

tp_hit tpi_report_hit(const tp_world *world, const mover_hit *at, vec2 point, float distance, float whole) {
    return (tp_hit){tpi_party_of_piece(world, at->piece),
                    point,
                    at->met.normal,
                    distance,
                    .fraction = whole > 0 ? minf(distance / whole, 1) : 0,
                    .hit = true,
                    .part = tpi_piece_part(world, at->piece, point)};
}

/* The end of a one-sided edge is left to the next edge. */
static bool meets_solid_side(const tp_world *world, uint32_t piece_index, vec2 normal) {
    posed_hull edge = posed_piece(world, piece_index);
    return world->pieces.records[piece_index].sides != SOLID_FROM_FIRST_FACE ||
           dot(normal, rotate(edge.pose.rotation, edge.hull.corners[0].normal)) > 1e-3f;
}

bool tpi_meets_one_way(const tp_world *world, const mover_hit *at) {
    return tpi_is_one_way(world, at->piece) || tpi_is_one_way(world, at->own_piece);
}

bool tpi_sides_block(const mover *of, const mover_hit *at) {
    const tp_world *world = of->world;
    vec2 normal = at->met.normal;
    return meets_solid_side(world, at->piece, normal) &&
           tpi_blocks_from(world, at->piece, posed_piece(world, at->piece).pose.rotation, normal) &&
           tpi_blocks_from(world, at->own_piece, of->pose.rotation, negate(normal));
}

static float width_along(hull of, vec2 direction) {
    return tpi_hull_extent(of, direction) + tpi_hull_extent(of, negate(direction));
}

bool tpi_is_buried(const mover *of, const mover_hit *at) {
    vec2 normal = unrotate(of->pose.rotation, at->met.normal);
    return at->met.gap < -of->tolerance &&
           -at->met.gap > width_along(hull_of_piece(of->world, at->own_piece), normal) / 2 - of->tolerance;
}

float tpi_mover_extent(const mover *of, vec2 direction) {
    float most = -FAR;
    FOR_EACH_PIECE (each, of->world, of->body) {
        if (is_solid(of->world, each)) {
            most = maxf(most, tpi_hull_extent(hull_of_piece(of->world, each), unrotate(of->pose.rotation, direction)));
        }
    }
    return most;
}

typedef struct escape {
    const mover *of;
    const mover_hit *at;
    vec2 point;
} escape;

static bool is_no_escape(void *context, uint32_t other) {
    const escape *way = context;
    const mover *of = way->of;
    const tp_world *world = of->world;
    posed_hull neighbour = posed_piece(world, other);
    if (world->pieces.records[other].shape != world->pieces.records[way->at->piece].shape ||
        tpi_is_one_way(world, other) || other == way->at->piece || !tpi_may_meet(of, way->at->own_piece, other) ||
        tpi_hull_clearance(neighbour.hull, to_local(neighbour.pose, way->point)).gap > 4 * of->tolerance) {
        return true;
    }
    mover_hit inside = {other, way->at->own_piece, .met = tpi_clearance_between(neighbour, own_hull(of, way->at))};
    return !tpi_is_buried(of, &inside);
}

/* A contact leads a buried body out by the nearest surface. A character walks out of a grid or an outline by any. */
bool tpi_continues_escape(const mover *of, const mover_hit *at) {
    if (!of->escaping || !may_have_inner_faces(of->world, at->piece) || tpi_is_one_way(of->world, at->piece)) {
        return false;
    }
    vec2 point = tpi_hit_point(of, at);
    return !tpi_indexes_visit(of->world, of->indexes, (tp_bounds){point, point}, is_no_escape,
                              &(escape){of, at, point});
}

static bool is_on_a_face(posed_hull of, vec2 normal) {
    vec2 local = unrotate(of.pose.rotation, normal);
    return of.hull.count == 1 ||
           dot(of.hull.corners[tpi_hull_face_towards(of.hull, local)].normal, local) > SAME_NORMAL;
}

/* Only a corner is in doubt, and asking about every face would slow each step on a one-sided chain. */
static bool meets_real_surface(const mover *of, const mover_hit *at) {
    const tp_world *world = of->world;
    posed_hull obstacle = posed_piece(world, at->piece);
    if (is_on_a_face(obstacle, at->met.normal)) {
        return true;
    }
    piece_manifold found = {at->piece, at->own_piece, obstacle.pose, own_hull(of, at).pose, .swept = true};
    found.met = tpi_collide(hull_a(world, &found), hull_b(world, &found), world->measures.tolerance);
    vec2 first_normal = found.met.normal;
    return is_solid_verdict(tpi_find_surface(world, &found, &(remembered_side){0})) &&
           is_one_surface(found.met.normal, first_normal);
}

static bool blocks(const mover *of, const mover_hit *at) {
    const tp_world *world = of->world;
    bool inside = at->met.gap < -of->tolerance;
    if (at->own_piece == NONE) {
        return meets_solid_side(world, at->piece, at->met.normal) &&
               !(inside && world->pieces.records[at->piece].sides == SOLID_FROM_FIRST_FACE);
    }
    float normal_up = dot(at->met.normal, world->measures.up);
    uint32_t other = body_of_piece(world, at->piece);
    bool yields = normal_up < of->yields_below && is_movable(world, other) &&
                  !(of->minds_characters && type_of(world, other) == TP_KINEMATIC);
    return !yields && normal_up >= of->min_normal_up && tpi_sides_block(of, at) &&
           !((inside || of->solids_only) && tpi_meets_one_way(world, at)) && !(of->escaping && tpi_is_buried(of, at)) &&
           !tpi_continues_escape(of, at) && (!tpi_is_one_way(world, at->piece) || meets_real_surface(of, at));
}

typedef struct survey {
    const mover *of;
    surroundings *found;
} survey;

static bool list_piece(void *context, uint32_t piece_index) {
    const survey *search = context;
    if (body_of_piece(search->of->world, piece_index) != search->of->body) {
        search->found->pieces[search->found->count++] = piece_index;
    }
    return search->found->count < MOST_NEARBY;
}

void tpi_mover_survey(const mover *of, float reach, surroundings *out) {
    tp_bounds all = NO_BOUNDS;
    FOR_EACH_PIECE (each, of->world, of->body) {
        all = bounds_union(all, of->world->pieces.boxes[each]);
    }
    all = bounds_grown(all, reach);
    out->count = 0;
    out->bounds = tpi_indexes_visit(of->world, of->indexes, all, list_piece, &(survey){of, out}) ? all : NO_BOUNDS;
}

static void visit_pieces(const mover *of, tp_bounds bounds, item_visitor *visit, void *context) {
    if (of->nearby == NULL || margin_within(of->nearby->bounds, bounds) < 0) {
        tpi_indexes_visit(of->world, of->indexes, bounds, visit, context);
        return;
    }
    for (uint32_t i = 0; i < of->nearby->count; i++) {
        if (bounds_overlap(of->world->pieces.boxes[of->nearby->pieces[i]], bounds)) {
            visit(context, of->nearby->pieces[i]);
        }
    }
}

typedef struct sweep_search {
    const mover *of;
    vec2 direction;
    float reach;
    hull part;
    uint32_t own_piece;
    float graze; /* how deep the path must cut into a piece to hit it */
    beam beam;
    mover_hit first;
    float rank; /* of `first` */
} sweep_search;

/* The hit of least rank wins. The rank is the distance, adjusted so that at a seam the true surface wins: of two pieces
 * that touch at the start the deeper one, and otherwise the middle of a face before a corner. */
static bool find_hit(const sweep_search *search, mover_hit *at, float *rank) {
    const float opposing = -1e-5f;
    const mover *of = search->of;
    posed_hull obstacle = posed_piece(of->world, at->piece);
    folded_pair pair;
    tpi_fold_pair(obstacle, (posed_hull){search->part, of->pose}, &pair);
    vec2 direction = unrotate(obstacle.pose.rotation, search->direction);
    vec2 left = left_of(direction);
    float offset = dot(left, pair.origin);
    float to_left = tpi_hull_extent(pair.hull, left) - offset;
    float to_right = tpi_hull_extent(pair.hull, negate(left)) + offset;
    crossing entry;
    if (minf(to_left, to_right) < search->graze || !tpi_hull_cross(pair.hull, pair.origin, direction, &entry) ||
        entry.distance > search->reach) {
        return false;
    }
    at->distance = maxf(entry.distance, 0);
    at->dodge = to_left < to_right ? to_left : -to_right;
    at->met = entry.distance > 0 ? (clearance){0, entry.normal} : tpi_hull_clearance(pair.hull, pair.origin);
    if (entry.distance <= 0 && (at->met.gap > of->tolerance || dot(at->met.normal, direction) > opposing)) {
        return false;
    }
    at->met.normal = rotate(obstacle.pose.rotation, at->met.normal);
    at->position = add_scaled(of->pose.position, search->direction, at->distance);
    *rank = at->distance + minf(at->met.gap, 0) + (entry.from_corner < search->graze ? search->graze / 2 : 0);
    return true;
}

static void keep_first(void *context, uint32_t piece_index) {
    sweep_search *search = context;
    mover_hit at = {piece_index, search->own_piece};
    float rank;
    if (tpi_may_meet(search->of, at.own_piece, piece_index) && find_hit(search, &at, &rank) &&
        (rank < search->rank ||
         (rank == search->rank && is_older_piece(search->of->world, piece_index, search->first.piece))) &&
        blocks(search->of, &at)) {
        search->first = at;
        search->rank = rank;
        search->beam.reach = minf(search->beam.reach, maxf(rank, 0));
    }
}

static void aim_part(sweep_search *search, hull part, uint32_t own_piece) {
    const mover *of = search->of;
    float width = width_along(part, unrotate(of->pose.rotation, left_of(search->direction)));
    search->part = part;
    search->own_piece = own_piece;
    search->graze = minf(of->tolerance, width / 4); /* or a thin mover could graze both sides of a seam */
    search->beam =
        tpi_beam_from(hull_bounds(part, of->pose), search->direction, minf(search->reach, maxf(search->rank, 0)));
}

static bool keep_if_first(void *context, uint32_t piece_index) {
    keep_first(context, piece_index);
    return true;
}

static void sweep_part(sweep_search *search, hull part, uint32_t own_piece) {
    const mover *of = search->of;
    aim_part(search, part, own_piece);
    if (of->nearby != NULL) {
        tp_bounds path = bounds_swept(hull_bounds(part, of->pose), mul(search->direction, search->beam.reach));
        path = bounds_grown(path, of->tolerance);
        if (margin_within(of->nearby->bounds, path) >= 0) {
            visit_pieces(of, path, keep_if_first, search);
            return;
        }
    }
    tpi_indexes_cast(of->world, of->indexes, &search->beam, keep_first, search);
}

mover_hit tpi_mover_sweep(const mover *of, vec2 direction, float reach) {
    sweep_search search = {of, direction, reach, .rank = FLT_MAX};
    FOR_EACH_PIECE (each, of->world, of->body) {
        if (is_solid(of->world, each)) {
            sweep_part(&search, hull_of_piece(of->world, each), each);
        }
    }
    return search.first;
}

mover_hit tpi_mover_cast(const mover *of, hull part, vec2 direction, float reach) {
    sweep_search search = {of, direction, reach, .rank = FLT_MAX};
    sweep_part(&search, part, NONE);
    return search.first;
}

mover_hit tpi_mover_cast_among(const mover *of, hull part, vec2 direction, float reach, const uint64_t *pieces,
                               uint32_t count) {
    sweep_search search = {of, direction, reach, .rank = FLT_MAX};
    aim_part(&search, part, NONE);
    for (uint32_t i = 0; i < count; i++) {
        keep_first(&search, key_low(pieces[i]));
    }
    return search.first;
}

typedef struct neighbourhood {
    const mover *of;
    uint32_t own_piece;
    float near;
    neighbour_visitor *visit;
    void *context;
} neighbourhood;

static bool visit_if_near(void *context, uint32_t piece_index) {
    const neighbourhood *around = context;
    const mover *of = around->of;
    if (tpi_may_meet(of, around->own_piece, piece_index)) {
        mover_hit at = {piece_index, around->own_piece, .position = of->pose.position};
        at.met = tpi_clearance_at(of, &at);
        if (at.met.gap <= around->near) {
            around->visit(around->context, &at);
        }
    }
    return true;
}

void tpi_mover_visit_neighbours(const mover *of, float near, neighbour_visitor *visit, void *context) {
    FOR_EACH_PIECE (each, of->world, of->body) {
        if (is_solid(of->world, each)) {
            tp_bounds bounds = bounds_grown(hull_bounds(hull_of_piece(of->world, each), of->pose), maxf(near, 0));
            visit_pieces(of, bounds, visit_if_near, &(neighbourhood){of, each, near, visit, context});
        }
    }
}
