// Random outlines with holes, and random hulls, against brute force over their edges.
#include "oracle.h"

enum { MOST_POINTS = 128, MOST_HOLES = 6, TRIALS = 60 };
static const double DOUBT = 5e-4;

typedef struct figure {
    tp_vec2 points[MOST_POINTS];
    uint32_t starts[MOST_HOLES + 2]; // of each ring, and then the end of the last
    uint32_t rings;
} figure;

static uint32_t point_count(const figure *of) {
    return of->starts[of->rings];
}

static tp_geometry_def def_of(const figure *of) {
    tp_geometry_def def = tp_outline(of->points, point_count(of));
    def.holes = of->starts + 1;
    def.hole_count = of->rings - 1;
    return def;
}

static uint32_t ring_of(const figure *of, uint32_t point) {
    uint32_t ring = 0;
    while (point >= of->starts[ring + 1]) ring++;
    return ring;
}

static tp_vec2 after(const figure *of, uint32_t point) {
    uint32_t ring = ring_of(of, point);
    return of->points[point + 1 < of->starts[ring + 1] ? point + 1 : of->starts[ring]];
}

static double side(tp_vec2 a, tp_vec2 b, tp_vec2 c) {
    return ((double)b.x - a.x) * ((double)c.y - a.y) - ((double)b.y - a.y) * ((double)c.x - a.x);
}

static bool cross(tp_vec2 a, tp_vec2 b, tp_vec2 c, tp_vec2 d) {
    return side(a, b, c) * side(a, b, d) < 0 && side(c, d, a) * side(c, d, b) < 0;
}

static bool find_crossing(const figure *of, uint32_t *one, uint32_t *other) {
    for (*one = 0; *one < point_count(of); ++*one)
        for (*other = *one + 1; *other < point_count(of); ++*other)
            if (cross(of->points[*one], after(of, *one), of->points[*other], after(of, *other))) return true;
    return false;
}

static bool holds(const figure *of, tp_vec2 point) {
    bool inside = false;
    for (uint32_t i = 0; i < point_count(of); i++) {
        tp_vec2 a = of->points[i], b = after(of, i);
        inside ^= (a.y > point.y) != (b.y > point.y) && (side(a, b, point) > 0) == (b.y > a.y);
    }
    return inside;
}

static double distance_to_edges(const figure *of, tp_vec2 point) {
    double least = INFINITY;
    for (uint32_t i = 0; i < point_count(of); i++) {
        tp_vec2 a = of->points[i], b = after(of, i);
        double dx = (double)b.x - a.x, dy = (double)b.y - a.y, x = (double)point.x - a.x, y = (double)point.y - a.y;
        double along = dx == 0 && dy == 0 ? 0 : fmin(1, fmax(0, (x * dx + y * dy) / (dx * dx + dy * dy)));
        least = fmin(least, hypot(x - along * dx, y - along * dy));
    }
    return least;
}

static tp_vec2 near(tp_vec2 middle, float reach) {
    float x = middle.x + oracle_between(-reach, reach);
    return V(x, middle.y + oracle_between(-reach, reach));
}

// Reversing what lies between two edges that cross shortens the ring, so this ends, with any simple polygon.
static void untangle(figure *ring) {
    for (uint32_t one, other; find_crossing(ring, &one, &other);) {
        for (one++; one < other; one++, other--) {
            tp_vec2 kept = ring->points[one];
            ring->points[one] = ring->points[other];
            ring->points[other] = kept;
        }
    }
}

static figure random_ring(uint32_t count, tp_vec2 middle, float reach) {
    figure ring = {.starts = {0, count}, .rings = 1};
    for (uint32_t i = 0; i < count; i++) ring.points[i] = near(middle, reach);
    return ring;
}

static void try_hole(figure *of) {
    figure hole = random_ring((uint32_t)oracle_between(3, 9), near(V(0, 0), 4), oracle_between(0.1f, 1)), whole = *of;
    untangle(&hole);
    memcpy(whole.points + point_count(of), hole.points, point_count(&hole) * sizeof(tp_vec2));
    whole.starts[++whole.rings] = point_count(of) + point_count(&hole);
    bool fits = holds(of, hole.points[0]) && !find_crossing(&whole, &(uint32_t){0}, &(uint32_t){0});
    for (uint32_t i = 0; i < of->rings; i++) fits &= !holds(&hole, of->points[of->starts[i]]);
    if (fits) *of = whole;
}

static figure random_figure(void) {
    figure made = random_ring((uint32_t)oracle_between(3, 40), V(0, 0), 5);
    untangle(&made);
    for (int i = 0; i < 20 && made.rings <= MOST_HOLES; i++) try_hole(&made);
    return made;
}

typedef struct moments {
    double area, x, y, second;
} moments;

// By Green's theorem.
static moments moments_of(const figure *of) {
    moments all = {0};
    for (uint32_t ring = 0; ring < of->rings; ring++) {
        moments own = {0};
        for (uint32_t i = of->starts[ring]; i < of->starts[ring + 1]; i++) {
            double ax = of->points[i].x, ay = of->points[i].y, bx = after(of, i).x, by = after(of, i).y;
            double twice = ax * by - ay * bx;
            own = (moments){own.area + twice / 2, own.x + twice * (ax + bx) / 6, own.y + twice * (ay + by) / 6,
                            own.second + twice * (ax * ax + ax * bx + bx * bx + ay * ay + ay * by + by * by) / 12};
        }
        double sign = (own.area > 0) == (ring == 0) ? 1 : -1;
        all = (moments){all.area + sign * own.area, all.x + sign * own.x, all.y + sign * own.y,
                        all.second + sign * own.second};
    }
    return all;
}

// Puts it on a body at a random pose and scale, and moves the figure to match.
static tp_body place_figure(figure *of, tp_body_type type) {
    renew_world(NULL);
    tp_body_def def = tp_body_def_default();
    def.type = type;
    def.position = near(V(0, 0), 2);
    def.angle = oracle_between(-PI, PI);
    def.scale.x = oracle_between(0.5f, 1.5f) * (oracle_chance(0.5f) ? 1.0f : -1.0f);
    def.asleep = type == TP_DYNAMIC && oracle_chance(0.3f);
    tp_body body;
    OK(tp_body_create(world, &def, &body));
    add_shape(body, def_of(of));
    tp_rotation turn = state(body).pose.rotation;
    for (tp_vec2 *point = of->points; point < of->points + point_count(of); point++) {
        float x = point->x * def.scale.x, y = point->y;
        *point = V(def.position.x + turn.cos * x - turn.sin * y, def.position.y + turn.sin * x + turn.cos * y);
    }
    return body;
}

TEST(mass_centre_and_inertia_are_those_of_the_area) {
    oracle_seed(1);
    uint32_t holes = 0;
    for (int round = 0; round < oracle_rounds(300); round++) {
        figure made = random_figure();
        tp_body_state found = state(place_figure(&made, TP_DYNAMIC));
        moments wanted = moments_of(&made);
        double x = wanted.x / wanted.area, y = wanted.y / wanted.area;
        double inertia = wanted.second - wanted.area * (x * x + y * y);
        assert_near(found.mass, wanted.area, 2e-5);
        assert_vector(found.center, x, y, 1e-5 + 1e-4 / wanted.area);
        assert_near(found.inertia, inertia, 1e-4 + 2e-6 * inertia);
        holes += made.rings - 1;
    }
    assert_true(holes > 300);
}

static bool engine_holds(tp_vec2 point) {
    uint32_t count;
    OK(tp_world_overlap_point(world, point, NULL, NULL, 0, &count));
    return count == 1;
}

// Between two of its corners is where the seams are.
static tp_vec2 any_point(const figure *of) {
    if (oracle_chance(0.5f)) return near(V(0, 0), 8);
    tp_vec2 a = of->points[(uint32_t)oracle_between(0, (float)point_count(of) - 0.01f)];
    tp_vec2 b = of->points[(uint32_t)oracle_between(0, (float)point_count(of) - 0.01f)];
    return V((a.x + b.x) / 2, (a.y + b.y) / 2);
}

static void assert_same_inside(const figure *of) {
    for (int trial = 0; trial < TRIALS; trial++) {
        tp_vec2 point = any_point(of);
        if (distance_to_edges(of, point) > DOUBT) assert_int_equal(engine_holds(point), holds(of, point));
    }
}

TEST(a_point_is_inside_when_an_odd_number_of_edges_are_beside_it) {
    oracle_seed(2);
    for (int round = 0; round < oracle_rounds(300); round++) {
        figure made = random_figure();
        place_figure(&made, round % 2 ? TP_DYNAMIC : TP_STATIC);
        assert_same_inside(&made);
    }
}

// The first edge by which the ray goes in. False if it passes too near to a corner to tell.
static bool find_entry(const figure *of, tp_ray ray, tp_hit *out) {
    tp_vec2 far = V(ray.origin.x + 64 * ray.direction.x, ray.origin.y + 64 * ray.direction.y);
    tp_hit nearest[2] = {{.distance = INFINITY}, {.distance = INFINITY}};
    for (uint32_t i = 0; i < point_count(of); i++) {
        tp_vec2 a = of->points[i], b = after(of, i);
        if (fabs(side(ray.origin, far, a)) < 64 * DOUBT) return false;
        if (!cross(ray.origin, far, a, b)) continue;
        float reach = (float)(64 * side(a, b, ray.origin) / (side(a, b, ray.origin) - side(a, b, far)));
        float size = distance(a, b) * (side(a, b, ray.origin) > 0 ? 1.0f : -1.0f);
        tp_vec2 normal = V((a.y - b.y) / size, (b.x - a.x) / size);
        tp_hit hit = {.normal = normal, .distance = reach, .hit = true};
        if (reach < nearest[1].distance) nearest[1] = reach < nearest[0].distance ? nearest[0] : hit;
        if (reach < nearest[0].distance) nearest[0] = hit;
    }
    *out = nearest[holds(of, ray.origin)];
    return true;
}

TEST(a_ray_meets_only_true_edges_from_inside_and_from_outside) {
    oracle_seed(3);
    int hits_from_inside = 0;
    tp_query_filter from_inside = tp_query_filter_default();
    from_inside.hit_inside = true;
    for (int round = 0; round < oracle_rounds(300); round++) {
        figure made = random_figure();
        place_figure(&made, round % 2 ? TP_DYNAMIC : TP_STATIC);
        for (int trial = 0; trial < TRIALS; trial++) {
            tp_ray ray = {.origin = any_point(&made), .length = 64};
            ray.direction = oracle_direction();
            tp_hit wanted, found;
            if (distance_to_edges(&made, ray.origin) < DOUBT || !find_entry(&made, ray, &wanted)) continue;
            OK(tp_world_cast_ray(world, &ray, NULL, &found));
            assert_int_equal(found.hit, wanted.hit);
            if (found.hit) assert_vector(found.normal, wanted.normal.x, wanted.normal.y, 2e-3);
            float slant = fabsf(wanted.normal.x * ray.direction.x + wanted.normal.y * ray.direction.y);
            if (found.hit) assert_near(found.distance, wanted.distance, 2e-5 / slant);
            hits_from_inside += found.hit && holds(&made, ray.origin);
            OK(tp_world_cast_ray(world, &ray, &from_inside, &found));
            assert_int_equal(found.hit && found.distance == 0, holds(&made, ray.origin));
        }
    }
    assert_true(hits_from_inside > 100);
}

TEST(a_ring_is_refused_exactly_when_two_of_its_edges_cross) {
    oracle_seed(4);
    for (int round = 0; round < oracle_rounds(2000); round++) {
        figure ring = random_ring((uint32_t)oracle_between(4, 8), V(0, 0), 5);
        tp_geometry_def def = def_of(&ring);
        bool crosses = find_crossing(&ring, &(uint32_t){0}, &(uint32_t){0});
        assert_status(tp_geometry_validate(&def), crosses ? TP_ERROR_INVALID : TP_OK);
        if (crosses) assert_contains(tp_last_error(), "crosses itself at (");
    }
}

// On a coarse lattice, rings repeat points, run along themselves and touch. Whatever is accepted must be right.
TEST(rings_that_touch_keep_their_area) {
    oracle_seed(5);
    int accepted = 0;
    for (int round = 0; round < oracle_rounds(1500); round++) {
        figure ring = random_ring((uint32_t)oracle_between(4, 30), V(0, 0), 3.5f);
        for (uint32_t i = 0; i < point_count(&ring); i++)
            ring.points[i] = V(roundf(ring.points[i].x), roundf(ring.points[i].y));
        untangle(&ring);
        tp_geometry_def def = def_of(&ring);
        if (tp_geometry_validate(&def) != TP_OK) continue;
        accepted++;
        tp_body body = place_figure(&ring, TP_DYNAMIC);
        assert_near(state(body).mass, moments_of(&ring).area, 2e-5);
        assert_same_inside(&ring);
    }
    assert_true(accepted > 700);
}

static void check_piece(void *context, const tp_piece *piece) {
    const figure *of = context;
    assert_in_range(piece->point_count, 3, 8);
    for (uint32_t i = 0; i < piece->point_count; i++) {
        tp_vec2 a = piece->points[i], b = piece->points[(i + 1) % piece->point_count];
        assert_true(side(a, b, piece->points[(i + 2) % piece->point_count]) > 0);
        bool is_edge = false;
        for (uint32_t k = 0; k < point_count(of); k++)
            is_edge |= fabs(side(a, b, of->points[k])) + fabs(side(a, b, after(of, k))) == 0;
        assert_int_equal(piece->inner_faces >> i & 1, !is_edge);
    }
}

TEST(pieces_are_convex_and_know_their_inner_faces) {
    oracle_seed(6);
    for (int round = 0; round < oracle_rounds(300); round++) {
        figure made = random_figure();
        tp_geometry_def def = def_of(&made);
        OK(tp_geometry_cut(&def, check_piece, &made));
    }
}

static void check_hull(void *context, const tp_piece *piece) {
    const figure *cloud = context;
    for (uint32_t i = 0; i < piece->point_count; i++) {
        tp_vec2 a = piece->points[i], b = piece->points[(i + 1) % piece->point_count];
        bool is_given = false;
        for (uint32_t k = 0; k < point_count(cloud); k++) {
            assert_true(side(a, b, cloud->points[k]) > -1e-4);
            is_given |= distance(a, cloud->points[k]) == 0;
        }
        assert_true(is_given && side(a, b, piece->points[(i + 2) % piece->point_count]) > 0);
    }
}

TEST(a_hull_holds_every_point_and_has_only_those_for_corners) {
    oracle_seed(7);
    for (int round = 0; round < oracle_rounds(500); round++) {
        figure cloud = random_ring((uint32_t)oracle_between(8, MOST_POINTS), V(0, 0), 3);
        for (uint32_t i = 0; round % 2 && i < point_count(&cloud); i++)
            cloud.points[i] = V(roundf(cloud.points[i].x), roundf(cloud.points[i].y));
        tp_geometry_def def = tp_hull(cloud.points, point_count(&cloud));
        OK(tp_geometry_cut(&def, check_hull, &cloud));
    }
}
