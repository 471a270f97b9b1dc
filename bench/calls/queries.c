// A step and a thousand queries, so that whatever an engine puts off until its first query is paid for.
#include "duel.h"

#include "base/clock.h"

#include <math.h>
#include <stdio.h>

#ifdef TOPPLE_WITH_BOX2D
#include "backend/box2d/adapter.h"

enum { QUERIES = 1000, TURNS = 10, WARM_UP_STEPS = 10, MOST_FOUND = 256 };
static const float RAY_LENGTH = 20, PROBE_RADIUS = 2;
static const double MOST_DISAGREEMENT = 0.05; // the two worlds drift apart, and Box2D's overlaps have a tolerance

// Each fills the square from the origin to `spread` * `size`.
static const struct scene {
    const char *title, *text;
    int size;
    float spread;
} scenes[] = {
    {"10,000 moving bodies",
     "params: {size: 1}\n"
     "world: {gravity: [0, 0], sleep: false}\n"
     "bodies:\n"
     "  - {for: {x: size, y: size/2}, position: [2*x, 4*y], velocity: [4*random() - 2, 2*random()], circle: 0.4}\n"
     "  - {for: {x: size, y: size/2}, position: [2*x, 4*y + 2], velocity: [1, -2*random()], box: [0.8, 0.6]}\n",
     100, 2},
    {"A level of 100,000 tiles, and 300 moving bodies",
     "params: {size: 1}\n"
     "bodies:\n"
     "  - {type: static, for: {x: size, y: size/10}, position: [x + 0.5, 10*y - 0.5], box: [1, 1]}\n"
     "  - {for: {k: 3*size/10}, position: [2*k, 10*(k % (size/10)) + 0.4], velocity: [4, 0], spin: -10, circle: 0.4}\n",
     1000, 1},
};

// Each returns how many shapes it found.
typedef size_t asker(backend_world *world, const tp_ray *rays);

static size_t topple_rays(backend_world *world, const tp_ray *rays) {
    const tp_world *own = backend_topple_world(world);
    size_t found = 0;
    for (int i = 0; i < QUERIES; i++) {
        tp_hit hit;
        insist_ok(tp_world_cast_ray(own, &rays[i], NULL, &hit));
        found += hit.hit;
    }
    return found;
}

static size_t topple_overlaps(backend_world *world, const tp_ray *rays) {
    const tp_world *own = backend_topple_world(world);
    tp_geometry_def probe = tp_circle(PROBE_RADIUS);
    tp_party parties[MOST_FOUND];
    size_t found = 0;
    for (uint32_t i = 0, count; i < QUERIES; i++) {
        insist_ok(
            tp_world_overlap_shape(own, &probe, (tp_pose){rays[i].origin, {1, 0}}, NULL, parties, MOST_FOUND, &count));
        found += count;
    }
    return found;
}

static size_t box2d_rays(backend_world *world, const tp_ray *rays) {
    b2QueryFilter filter = b2DefaultQueryFilter();
    size_t found = 0;
    for (int i = 0; i < QUERIES; i++) {
        b2Vec2 motion = b2MulSV(rays[i].length, to_box2d(rays[i].direction));
        found += b2World_CastRayClosest(BOX2D(world)->id, to_box2d(rays[i].origin), motion, filter).hit;
    }
    return found;
}

static bool count_shape(b2ShapeId shape, void *found) {
    (void)shape;
    ++*(size_t *)found;
    return true;
}

static size_t box2d_overlaps(backend_world *world, const tp_ray *rays) {
    b2QueryFilter filter = b2DefaultQueryFilter();
    b2ShapeProxy probe = b2MakeProxy(&b2Vec2_zero, 1, PROBE_RADIUS);
    size_t found = 0;
    for (int i = 0; i < QUERIES; i++)
        b2World_OverlapShape(BOX2D(world)->id, to_box2d(rays[i].origin), &probe, filter, count_shape, &found);
    return found;
}

static void scatter(tp_ray *rays, float side, uint64_t *random) {
    for (int i = 0; i < QUERIES; i++) {
        tp_rotation heading = tp_rotation_from_angle(2 * (float)M_PI * next_random(random));
        float x = side * next_random(random), y = side * next_random(random);
        rays[i] = (tp_ray){{x, y}, {heading.cos, heading.sin}, RAY_LENGTH};
    }
}

static size_t take_turn(stage *side, asker *ask, const tp_ray *rays, double *whole, double *asking) {
    double stepping = stage_step(side), start = clock_seconds();
    size_t found = ask(side->world, rays);
    double seconds = clock_seconds() - start;
    *asking += seconds;
    *whole += stepping + seconds;
    return found;
}

static void fight(stage sides[2], float side_length, const char *name, asker *topple, asker *box2d) {
    duel whole = {.turns = TURNS}, asking = {.turns = TURNS};
    tp_ray rays[QUERIES];
    uint64_t random = 1;
    size_t ours = 0, theirs = 0;
    for (int turn = 0; turn < DUEL_ROUNDS * TURNS; turn++) {
        int round = turn / TURNS;
        scatter(rays, side_length, &random);
        ours += take_turn(&sides[0], topple, rays, &whole.ours[round], &asking.ours[round]);
        theirs += take_turn(&sides[1], box2d, rays, &whole.theirs[round], &asking.theirs[round]);
    }
    insist(fabs((double)ours / (double)theirs - 1) < MOST_DISAGREEMENT, "both engines find as many shapes");
    duel_print(&whole, name, 1);
    duel_print(&asking, "  of which the queries", 0);
}

void bench_queries(int shrink) {
    for (const struct scene *scene = scenes; scene < scenes + COUNT_OF(scenes); scene++) {
        int size = shrink > 1 ? scene->size / 5 : scene->size;
        stage sides[2] = {stage_open(scene->text, size, "topple"), stage_open(scene->text, size, "box2d")};
        for (int step = 0; step < 2 * WARM_UP_STEPS; step++) stage_step(&sides[step % 2]);
        duel_print_heading(scene->title, "Topple", "Box2D");
        fight(sides, scene->spread * (float)size, "a step and 1,000 rays of 20 m", topple_rays, box2d_rays);
        fight(sides, scene->spread * (float)size, "a step and 1,000 overlaps of a 2 m circle", topple_overlaps,
              box2d_overlaps);
        stage_close(&sides[0]);
        stage_close(&sides[1]);
    }
}
#else
void bench_queries(int shrink) {
    (void)shrink;
    puts("\nQueries are timed beside Box2D, which this build does not have.");
}
#endif
