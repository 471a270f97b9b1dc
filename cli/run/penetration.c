// Cuts every solid shape into convex pieces, and sweeps along one axis for the pairs that ought to collide.
#include "run/measure.h"

#include "geometry/piece.h"
#include "geometry/plane.h"
#include "run/depth.h"

typedef struct solid {
    tp_bounds bounds;
    tp_filter filter;
    uint64_t partners; // the layers that the matrix lets it meet
    tp_vec2 center;    // of its body's mass
    body_index body;
    uint32_t first_point, point_count;
    float radius;
    bool dynamic, one_sided;
} solid;

typedef struct survey {
    ARRAY(solid) solids;
    ARRAY(tp_vec2) points;
    ARRAY(uint64_t) joined; // pairs of bodies whose joint keeps them from colliding, in order
    uint64_t matrix[MOST_LAYERS];
    solid next;   // what the pieces of the present shape share
    tp_pose pose; // of its body
    bool has_nan;
    size_t pairs_left; // that the sweep may still look at
} survey;

static void add_piece(const convex_piece *piece, void *context) {
    survey *all = context;
    solid made = all->next;
    if (piece->one_way_cell) return;
    made.first_point = (uint32_t)all->points.count;
    made.point_count = piece->count;
    made.radius = piece->radius;
    made.one_sided = piece->one_sided;
    for (uint32_t i = 0; i < piece->count; i++) {
        ARRAY_PUSH(&all->points, tp_to_world(all->pose, piece->points[i]));
        made.bounds = plane_enclose(made.bounds, ARRAY_LAST(&all->points), piece->radius);
    }
    if (plane_bounds_are_real(made.bounds))
        ARRAY_PUSH(&all->solids, made);
    else
        all->has_nan = true;
}

static uint64_t partners_of(const survey *all, uint64_t layers) {
    uint64_t partners = 0;
    for (int bit = 0; layers; bit++, layers >>= 1) partners |= layers & 1 ? all->matrix[bit] : 0;
    return partners;
}

// Poses cannot tell whether a body is passing through a one-way shape by right, so those are left out.
static void add_shape(survey *all, body_index body, const tp_body_state *state, tp_vec2 scale,
                      const tp_shape_def *shape) {
    if (shape->sensor != TP_SENSOR_OFF || shape->one_way || !shape->filter.mask) return;
    all->pose = state->pose;
    all->next = (solid){NO_BOUNDS,     shape->filter, partners_of(all, shape->filter.layer),
                        state->center, body,          .dynamic = state->type == TP_DYNAMIC};
    cut_into_pieces(shape->inline_geometry,
                    &(piece_cutter){shape->offset, shape->rotation, scale, true, add_piece, all});
}

static void add_body(survey *all, const backend_world *world, body_index body) {
    tp_body_state state;
    backend_body_state(world, body, &state);
    tp_vec2 scale = backend_get_body(world, body).scale;
    for (uint32_t i = 0, count = backend_shape_count(world, body); state.enabled && i < count; i++) {
        tp_shape_def shape = backend_get_shape(world, body, i);
        tp_geometry_def geometry = backend_get_geometry(world, body, i);
        shape.inline_geometry = &geometry;
        add_shape(all, body, &state, scale, &shape);
    }
}

static uint64_t pair_key(body_index a, body_index b) {
    return a < b ? (uint64_t)a << 32 | b : (uint64_t)b << 32 | a;
}

static int compare_keys(const void *first, const void *second) {
    uint64_t a = *(const uint64_t *)first, b = *(const uint64_t *)second;
    return (a > b) - (a < b);
}

static void add_joints(survey *all, const backend_world *world, index_list joints) {
    for (uint32_t i = 0; i < joints.count; i++) {
        joint_index joint = joints.items[i];
        if (!backend_has_joint(world, joint) || backend_get_joint(world, joint).collide) continue;
        body_index a, b;
        backend_joint_bodies(world, joint, &a, &b);
        ARRAY_PUSH(&all->joined, pair_key(a, b));
    }
    ARRAY_SORT(&all->joined, compare_keys);
}

static bool faces(const survey *all, const solid *edge, const solid *other) {
    const tp_vec2 *ends = &all->points.items[edge->first_point];
    return !edge->one_sided || tp_cross(tp_sub(ends[1], ends[0]), tp_sub(other->center, ends[0])) > 0;
}

static bool ought_to_collide(const survey *all, const solid *a, const solid *b) {
    uint64_t key = pair_key(a->body, b->body);
    return (a->dynamic || b->dynamic) && a->body != b->body && (a->filter.mask & b->filter.layer) &&
           (b->filter.mask & a->filter.layer) && (a->partners & b->filter.layer) &&
           (!a->filter.group || a->filter.group != b->filter.group) && faces(all, a, b) && faces(all, b, a) &&
           !(all->joined.count && bsearch(&key, all->joined.items, all->joined.count, sizeof key, compare_keys));
}

static rounded_hull hull_of(const survey *all, const solid *piece) {
    return (rounded_hull){&all->points.items[piece->first_point], piece->point_count, piece->radius};
}

// Swaps the axes of the bounds if fewer of them overlap along y, as in a tower.
static void choose_axis(survey *all) {
    tp_bounds whole = NO_BOUNDS;
    double widths = 0, heights = 0;
    for (size_t i = 0; i < all->solids.count; i++) {
        tp_bounds bounds = all->solids.items[i].bounds;
        whole = plane_join(whole, bounds);
        widths += bounds.max.x - bounds.min.x;
        heights += bounds.max.y - bounds.min.y;
    }
    if (widths * (whole.max.y - whole.min.y) <= heights * (whole.max.x - whole.min.x)) return;
    for (size_t i = 0; i < all->solids.count; i++) {
        tp_bounds *bounds = &all->solids.items[i].bounds;
        *bounds = (tp_bounds){{bounds->min.y, bounds->min.x}, {bounds->max.y, bounds->max.x}};
    }
}

static int compare_starts(const void *first, const void *second) {
    const solid *a = first, *b = second;
    return (a->bounds.min.x > b->bounds.min.x) - (a->bounds.min.x < b->bounds.min.x);
}

typedef void solid_pair_visitor(const survey *all, const solid *a, const solid *b, void *context);

static void sweep(survey *all, solid_pair_visitor *visit, void *context) {
    if (!all->solids.count) return;
    choose_axis(all);
    ARRAY_SORT(&all->solids, compare_starts);
    const solid *end = all->solids.items + all->solids.count;
    for (const solid *a = all->solids.items; a < end; a++)
        for (const solid *b = a + 1; b < end && b->bounds.min.x < a->bounds.max.x && all->pairs_left;
             b++, all->pairs_left--)
            if (b->bounds.min.y < a->bounds.max.y && a->bounds.min.y < b->bounds.max.y && ought_to_collide(all, a, b))
                visit(all, a, b, context);
}

static void survey_free(survey *all) {
    ARRAY_FREE(&all->solids);
    ARRAY_FREE(&all->points);
    ARRAY_FREE(&all->joined);
}

static void keep_deepest(const survey *all, const solid *a, const solid *b, void *context) {
    float *deepest = context;
    *deepest = fmaxf(*deepest, overlap_depth(hull_of(all, a), hull_of(all, b)));
}

static void read_matrix(const run *self, uint64_t rows[MOST_LAYERS]) {
    const uint64_t *given = run_scenario(self)->layer_matrix;
    for (int i = 0; i < MOST_LAYERS; i++) rows[i] = given ? given[i] : UINT64_MAX;
    if (run_scenario(self)->save.length) tp_world_get_layer_matrix(backend_topple_world(run_world(self)), rows);
}

double measure_penetration(const run *self) {
    const backend_world *world = run_world(self);
    survey all = {.pairs_left = SIZE_MAX};
    read_matrix(self, all.matrix);
    index_list bodies = run_bodies(self);
    for (uint32_t i = 0; i < bodies.count; i++) add_body(&all, world, bodies.items[i]);
    add_joints(&all, world, run_joints(self));
    float deepest = 0;
    if (!all.has_nan) sweep(&all, keep_deepest, &deepest);
    survey_free(&all);
    return all.has_nan ? NAN : deepest;
}

static void add_declared(survey *all, const scenario *scene) {
    for (body_index i = 0; i < scene->bodies.count; i++) {
        const scenario_body *body = &scene->bodies.items[i];
        if (body->life.from || body->awaits_spawn || !body->def.enabled) continue;
        tp_body_state state = {.pose = starting_pose(scene, i), .center = body->def.position, .type = body->def.type};
        for (uint32_t k = 0; k < body->shape_count; k++) add_shape(all, i, &state, body->def.scale, &body->shapes[k]);
    }
    for (size_t i = 0; i < scene->joints.count; i++) {
        const scenario_joint *joint = &scene->joints.items[i];
        if (!joint->def.collide && !joint->life.from) ARRAY_PUSH(&all->joined, pair_key(joint->a, joint->b));
    }
    ARRAY_SORT(&all->joined, compare_keys);
}

// A piece overlaps itself by its least width.
static float moving_width(const survey *all, const solid *piece) {
    return piece->dynamic ? overlap_depth(hull_of(all, piece), hull_of(all, piece)) : INFINITY;
}

typedef struct overlap_search {
    overlap_visitor *visit;
    void *context;
    float least_depth;
} overlap_search;

static void report_overlap(const survey *all, const solid *a, const solid *b, void *context) {
    const overlap_search *search = context;
    float depth = overlap_depth(hull_of(all, a), hull_of(all, b));
    if (depth > search->least_depth)
        search->visit(&(body_overlap){a->body, b->body, depth, fminf(moving_width(all, a), moving_width(all, b))},
                      search->context);
}

void visit_starting_overlaps(const scenario *scene, float least_depth, overlap_visitor *visit, void *context) {
    enum { PAIRS_FOR_EACH_PIECE = 500 };
    survey all = {0};
    for (int i = 0; i < MOST_LAYERS; i++) all.matrix[i] = scene->layer_matrix ? scene->layer_matrix[i] : UINT64_MAX;
    add_declared(&all, scene);
    all.pairs_left = PAIRS_FOR_EACH_PIECE * all.solids.count;
    sweep(&all, report_overlap, &(overlap_search){visit, context, least_depth});
    survey_free(&all);
}
