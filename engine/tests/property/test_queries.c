// Every query is held to brute force over every shape, in random worlds that are edited and stepped in between.
#include "oracle.h"

enum { BODIES = 60, MOST_PARTS = 600, GRID = 6, CHAIN_POINTS = 12, EDITS = 6, TRIALS = 25 };
static const float SIDE = 16;
// Answers that differ by less than this are both right. It is above the depth that a cast may graze.
static const double DOUBT = 5e-4;

// A convex shape, or one edge or cell of level geometry.
typedef struct part {
    tp_body body;
    tp_shape shape;
    outline local, placed;
    uint64_t layer;
    bool sensor, cell, seen;
} part;

static part parts[MOST_PARTS];
static int part_count, hit_count;
static tp_body bodies[BODIES];
static tp_query_filter filter;

#define FOR_EACH_SEEN(each)                                                                                            \
    for (const part *each = parts; (each) < parts + part_count; (each)++)                                              \
        if ((each)->seen)

static tp_vec2 anywhere(void) {
    float x = oracle_between(-SIDE, SIDE);
    return V(x, oracle_between(-SIDE, SIDE));
}

static float any_angle(void) {
    return oracle_chance(0.3f) ? 0 : oracle_between(-PI, PI);
}

static tp_pose any_pose(void) {
    tp_vec2 place = anywhere();
    return (tp_pose){place, tp_rotation_from_angle(any_angle())};
}

static void add_parts(tp_body body, tp_geometry_def geometry, const outline *outlines, int count) {
    tp_shape_def def = tp_shape_def_default();
    def.inline_geometry = &geometry;
    def.offset = V(oracle_between(-1, 1), 0.5f);
    def.rotation = any_angle();
    def.filter.layer = oracle_chance(0.7f) ? 1 : (uint64_t)1 << 40;
    def.sensor = oracle_chance(0.1f) ? TP_SENSOR_ON : TP_SENSOR_OFF;
    tp_shape shape;
    OK(tp_shape_create(world, body, &def, &shape));
    for (int i = 0; i < count; i++) {
        assert_true(part_count < MOST_PARTS);
        outline local = outline_placed(outlines[i], (tp_pose){def.offset, tp_rotation_from_angle(def.rotation)});
        parts[part_count++] =
            (part){body, shape, local, .layer = def.filter.layer, def.sensor, geometry.kind == TP_TILES};
    }
}

static void add_lines(tp_body body) {
    tp_vec2 points[CHAIN_POINTS];
    outline edges[CHAIN_POINTS];
    int count = 0, stride = oracle_chance(0.5f) ? 1 : 2;
    for (int i = 0; i < CHAIN_POINTS; i++) points[i] = V((float)i, oracle_between(-1, 1));
    for (int i = 0; i + 1 < CHAIN_POINTS; i += stride) edges[count++] = outline_of_points(points + i, 2, 0);
    add_parts(body, (stride == 1 ? tp_chain : tp_edges)(points, CHAIN_POINTS), edges, count);
}

static void add_grid(tp_body body) {
    uint8_t cells[GRID * GRID];
    outline solid[GRID * GRID];
    int count = 0;
    for (int row = 0; row < GRID; row++)
        for (int column = 0; column < GRID; column++) {
            float x = (float)column, y = (float)(GRID - 1 - row);
            cells[row * GRID + column] = oracle_chance(0.4f) || count == 0;
            if (cells[row * GRID + column]) solid[count++] = outline_of_box(V(x, y), V(x + 1, y + 1));
        }
    add_parts(body, tp_tiles(cells, GRID, GRID, 1), solid, count);
}

static tp_body add_random_body(int number) {
    tp_body_def def = tp_body_def_default();
    def.type = number < 4 ? number % 2 : (int)oracle_between(0, 3);
    def.position = anywhere();
    def.angle = any_angle();
    def.asleep = def.type == TP_DYNAMIC && oracle_chance(0.3f);
    def.velocity = def.asleep ? V(0, 0) : anywhere();
    def.spin = def.asleep ? 0 : oracle_between(-5, 5);
    tp_body body;
    OK(tp_body_create(world, &def, &body));
    if (number < 4) (number < 2 ? add_lines : add_grid)(body);
    for (int shapes = oracle_chance(0.2f) ? 2 : 1; number >= 4 && shapes > 0; shapes--) {
        sample drawn;
        oracle_sample(&drawn, 2.5f);
        add_parts(body, drawn.geometry, &drawn.outline, 1);
    }
    return body;
}

static void disturb(void) {
    if (oracle_chance(0.6f)) run((int)oracle_between(1, 4));
    for (int edits = (int)oracle_between(0, 14); edits > 0; edits--) {
        int number = (int)oracle_between(4, BODIES);
        tp_vec2 to = anywhere();
        switch ((int)oracle_between(0, 4)) {
        case 0: OK(tp_body_set_enabled(world, bodies[number], oracle_chance(0.5f))); break;
        case 1: OK(tp_body_set_type(world, bodies[number], (int)oracle_between(0, 3), 0)); break;
        case 2: teleport(bodies[number], to.x, to.y, any_angle()); break;
        default: OK(tp_body_destroy(world, bodies[number])); bodies[number] = add_random_body(number);
        }
    }
}

static void choose_filter(void) {
    filter = tp_query_filter_default();
    filter.mask = oracle_chance(0.2f) ? 1 : UINT64_MAX;
    filter.sensors = oracle_chance(0.3f);
    filter.ignore = bodies[(int)oracle_between(0, BODIES)];
    for (part *each = parts; each < parts + part_count; each++) {
        each->seen = tp_body_is_alive(world, each->body) && state(each->body).enabled && (each->layer & filter.mask) &&
                     (filter.sensors || !each->sensor) && each->body.bits != filter.ignore.bits;
        if (each->seen) each->placed = outline_placed(each->local, state(each->body).pose);
    }
}

static void in_random_worlds(uint64_t seed, void (*trial)(void)) {
    int worlds = oracle_rounds(6);
    hit_count = 0;
    for (int i = 0; i < worlds; i++) {
        oracle_seed(seed + 100 * (uint64_t)i);
        renew_world(NULL);
        no_gravity();
        part_count = 0;
        for (int number = 0; number < BODIES; number++) bodies[number] = add_random_body(number);
        for (int edit = 0; edit < EDITS; edit++, disturb())
            for (int each = 0; each < TRIALS; each++) {
                choose_filter();
                trial();
            }
    }
    assert_true(hit_count > worlds * EDITS * TRIALS / 20);
}

// The least gap to any part of one shape.
static double gap_to_shape(tp_shape shape, const outline *probe) {
    double least = INFINITY;
    FOR_EACH_SEEN(each) if (each->shape.bits == shape.bits) least = fmin(least, outline_gap(&each->placed, probe));
    return least;
}

// A null shape means all of them. What the probe starts in is left out.
static double first_travel(tp_shape shape, const outline *probe, tp_vec2 direction, double length, double gap) {
    double first = INFINITY;
    FOR_EACH_SEEN(each) {
        if ((shape.bits == 0 || each->shape.bits == shape.bits) && outline_gap(&each->placed, probe) > 0)
            first = fmin(first, outline_travel(probe, direction, length, &each->placed, gap));
    }
    return first;
}

static bool lies_against(const tp_hit *hit, const outline *moved) {
    tp_vec2 back = {-hit->normal.x, -hit->normal.y};
    FOR_EACH_SEEN(each) {
        if (each->shape.bits == hit->target.shape.bits && each->body.bits == hit->target.body.bits &&
            fabs(outline_gap_to_point(&each->placed, hit->point)) < 2 * DOUBT &&
            fabs(outline_reach(&each->placed, hit->normal) + outline_reach(moved, back)) < 2 * DOUBT)
            return true;
    }
    return false;
}

// The hit is no sooner than a near miss, no later than a real overlap, and where the two surfaces meet.
static void judge_hit(tp_hit hit, tp_shape shape, const outline *probe, tp_vec2 direction, double length) {
    double latest = first_travel(shape, probe, direction, length, -DOUBT);
    if (!hit.hit) {
        assert_true(isinf(latest));
        return;
    }
    hit_count++;
    assert_between(hit.distance, first_travel(shape, probe, direction, length, DOUBT), fmin(latest, length));
    assert_near(magnitude(hit.normal), 1, 1e-4);
    assert_between(hit.normal.x * direction.x + hit.normal.y * direction.y, -1.001, 0.001);
    outline moved = outline_shifted(*probe, direction, hit.distance);
    assert_near(outline_gap_to_point(&moved, hit.point), 0, 2 * DOUBT);
    assert_true(lies_against(&hit, &moved));
}

// Starts that touch something have rules of their own, which the contract's tests cover.
static bool starts_clear(const outline *probe, bool may_be_inside) {
    FOR_EACH_SEEN(each) {
        double gap = outline_gap(&each->placed, probe);
        if (gap < 2 * DOUBT && (!may_be_inside || each->cell || gap > -2 * DOUBT)) return false;
    }
    return true;
}

static tp_ray any_ray(void) {
    tp_ray ray = {anywhere()};
    ray.direction = oracle_direction();
    ray.length = oracle_chance(0.3f) ? INFINITY : oracle_between(0, 2 * SIDE);
    return ray;
}

static void try_ray(void) {
    tp_ray ray = any_ray();
    outline origin = outline_of_points(&ray.origin, 1, 0);
    tp_hit nearest, all[MOST_PARTS];
    uint32_t count;
    if (!starts_clear(&origin, true)) return;
    OK(tp_world_cast_ray(world, &ray, &filter, &nearest));
    OK(tp_world_cast_ray_all(world, &ray, &filter, all, MOST_PARTS, &count));
    double length = fminf(ray.length, 100 * SIDE);
    judge_hit(nearest, (tp_shape){0}, &origin, ray.direction, length);
    assert_int_equal(count > 0, nearest.hit);
    if (count > 0) assert_same(all[0].target.shape, nearest.target.shape);
    for (uint32_t i = 1; i < count; i++) assert_true(all[i - 1].distance <= all[i].distance);
    uint32_t matched = 0;
    FOR_EACH_SEEN(each) {
        if (each > parts && each[-1].shape.bits == each->shape.bits) continue;
        tp_hit own = {0};
        for (uint32_t i = 0; i < count; i++) own = all[i].target.shape.bits == each->shape.bits ? all[i] : own;
        judge_hit(own, each->shape, &origin, ray.direction, length);
        matched += own.hit;
    }
    assert_int_equal(matched, count);
}

TEST(rays_agree_with_brute_force) {
    in_random_worlds(1, try_ray);
}

static void try_cast(void) {
    sample drawn;
    oracle_sample(&drawn, 1.5f);
    tp_pose start = any_pose();
    tp_vec2 direction = oracle_direction();
    float length = oracle_between(0.1f, SIDE);
    outline probe = outline_placed(drawn.outline, start);
    tp_hit hit;
    if (!starts_clear(&probe, false)) return;
    OK(tp_world_cast_shape(world, &drawn.geometry, start, V(direction.x * length, direction.y * length), &filter,
                           &hit));
    judge_hit(hit, (tp_shape){0}, &probe, direction, length);
    assert_near(hit.fraction * length, hit.distance, 1e-4);
}

TEST(casts_agree_with_brute_force) {
    in_random_worlds(2, try_cast);
}

static void try_sweep(void) {
    sample drawn;
    oracle_sample(&drawn, 1.5f);
    tp_sweep_def sweep = tp_sweep_def_default();
    tp_vec2 direction = oracle_direction();
    float length = oracle_between(0.1f, SIDE);
    sweep.start = any_pose();
    sweep.use_start = true;
    sweep.skin = 0;
    sweep.motion = V(direction.x * length, direction.y * length);
    outline probe = outline_placed(drawn.outline, sweep.start);
    for (part *each = parts; each < parts + part_count; each++) each->seen &= !each->sensor;
    if (!starts_clear(&probe, false)) return;
    tp_body swept = add(TP_KINEMATIC, drawn.geometry, 0, 0);
    tp_hit hit;
    OK(tp_body_sweep(world, swept, &sweep, &filter, &hit));
    OK(tp_body_destroy(world, swept));
    judge_hit(hit, (tp_shape){0}, &probe, direction, length);
}

TEST(sweeps_agree_with_brute_force) {
    in_random_worlds(3, try_sweep);
}

static void judge_overlap(const outline *probe, const tp_party *found, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        assert_between(gap_to_shape(found[i].shape, probe), -INFINITY, DOUBT / 10);
        assert_true(i == 0 || found[i - 1].body.bits < found[i].body.bits ||
                    (found[i - 1].body.bits == found[i].body.bits && found[i - 1].shape.bits < found[i].shape.bits));
    }
    FOR_EACH_SEEN(each) {
        bool listed = false;
        for (uint32_t i = 0; i < count; i++) listed |= found[i].shape.bits == each->shape.bits;
        if (!listed) assert_between(outline_gap(&each->placed, probe), -DOUBT / 10, INFINITY);
    }
    hit_count += count > 0;
}

static void try_overlaps(void) {
    tp_party found[MOST_PARTS];
    uint32_t count;
    sample drawn;
    oracle_sample(&drawn, 6);
    tp_pose pose = any_pose();
    OK(tp_world_overlap_shape(world, &drawn.geometry, pose, &filter, found, MOST_PARTS, &count));
    outline probe = outline_placed(drawn.outline, pose);
    judge_overlap(&probe, found, count);

    OK(tp_world_overlap_point(world, pose.position, &filter, found, MOST_PARTS, &count));
    probe = outline_of_points(&pose.position, 1, 0);
    judge_overlap(&probe, found, count);

    tp_bounds box = {pose.position, pose.position};
    box.max.x += oracle_chance(0.1f) ? 0 : oracle_between(0, SIDE);
    box.max.y += oracle_between(0.1f, SIDE);
    OK(tp_world_overlap_box(world, box, &filter, found, MOST_PARTS, &count));
    probe = outline_of_box(box.min, box.max);
    judge_overlap(&probe, found, count);
}

TEST(overlaps_agree_with_brute_force) {
    in_random_worlds(4, try_overlaps);
}
