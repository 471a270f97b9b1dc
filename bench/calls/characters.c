// A thousand characters walk a level of 100,000 tiles. Topple's are bodies, so its step is on the clock too. Box2D's
// are not in its world, and each takes the loop that its manual describes: gather planes, solve them, and cast.
#include "duel.h"

#include "base/clock.h"

#include <float.h>
#include <math.h>
#include <stdio.h>

#ifdef TOPPLE_WITH_BOX2D
#include "backend/box2d/adapter.h"

enum { TURNS = 20, WARM_UP_TURNS = 20, WALKERS_ON_A_FLOOR = 10, MOST_PLANES = 8, MOST_ROUNDS = 5 };
static const float RADIUS = 0.3f, HEIGHT = 1.8f, FLOOR_SPACING = 10;
static const tp_vec2 MOTION = {0.05f, -0.02f};

static const struct scene {
    const char *title, *text;
} scenes[] = {
    {"1,000 characters on 100,000 flat tiles",
     "params: {size: 1}\n"
     "bodies: [{type: static, for: {x: size, y: size/10}, position: [x + 0.5, 10*y - 0.5], box: [1, 1]}]\n"},
    {"1,000 characters on 100,000 sloping tiles",
     "params: {size: 1}\n"
     "bodies:\n"
     "  - {type: static, for: {x: size, y: size/10}, position: [x, 10*y],\n"
     "     polygon: [[0, -1], [1, -1], [1, 0.15*sin(x + 1) - 0.15], [0, 0.15*sin(x) - 0.15]]}\n"},
};

typedef struct walker {
    tp_body body;     // Topple's
    tp_vec2 position; // Box2D's
    tp_vec2 start;
} walker;

static walker add_walker(tp_world *world, int index, int size) {
    tp_body_def body = tp_body_def_default();
    tp_shape_def shape = tp_shape_def_default();
    tp_geometry_def capsule = tp_capsule(2 * RADIUS, HEIGHT);
    int floor = index / WALKERS_ON_A_FLOOR, place = index % WALKERS_ON_A_FLOOR;
    body.type = TP_KINEMATIC;
    body.position = (tp_vec2){1 + (float)(place * size) / WALKERS_ON_A_FLOOR + 0.037f * (float)floor,
                              FLOOR_SPACING * (float)floor + HEIGHT / 2 + 0.01f};
    shape.inline_geometry = &capsule;
    walker made = {.position = body.position, .start = body.position};
    insist_ok(tp_body_create(world, &body, &made.body));
    insist_ok(tp_shape_create(world, made.body, &shape, NULL));
    return made;
}

typedef struct planes {
    b2CollisionPlane items[MOST_PLANES];
    int count;
} planes;

static bool keep_plane(b2ShapeId shape, const b2PlaneResult *found, void *context) {
    (void)shape;
    planes *kept = context;
    if (found->hit && kept->count < MOST_PLANES)
        kept->items[kept->count++] = (b2CollisionPlane){found->plane, FLT_MAX, 0, true};
    return true;
}

static void move_in_box2d(b2WorldId world, walker *one) {
    const b2Capsule capsule = {{0, RADIUS - HEIGHT / 2}, {0, HEIGHT / 2 - RADIUS}, RADIUS};
    const float settled = 0.01f;
    b2QueryFilter filter = b2DefaultQueryFilter();
    b2Vec2 position = to_box2d(one->position), target = b2Add(position, to_box2d(MOTION));
    for (int round = 0; round < MOST_ROUNDS; round++) {
        planes found = {.count = 0};
        b2World_CollideMover(world, position, &capsule, filter, keep_plane, &found);
        b2Vec2 shift = b2SolvePlanes(b2Sub(target, position), found.items, found.count).delta;
        shift = b2MulSV(b2World_CastMover(world, position, &capsule, shift, filter), shift);
        position = b2Add(position, shift);
        if (b2Length(shift) < settled) break;
    }
    one->position = (tp_vec2){position.x, position.y};
}

static void insist_has_walked(tp_vec2 start, tp_vec2 end) {
    float whole = MOTION.x * (WARM_UP_TURNS + DUEL_ROUNDS * TURNS);
    insist(fabsf(end.x - start.x - whole) < whole / 10 && fabsf(end.y - start.y) < 0.4f, "each walks along its floor");
}

static void fight(stage sides[2], walker *walkers, int count) {
    tp_world *world = backend_topple_world(sides[0].world);
    duel whole = {.turns = TURNS}, moves = {.turns = TURNS};
    for (int turn = -WARM_UP_TURNS; turn < DUEL_ROUNDS * TURNS; turn++) {
        tp_move_result result;
        double start = clock_seconds();
        for (int i = 0; i < count; i++) insist_ok(tp_body_move(world, walkers[i].body, MOTION, NULL, &result));
        double moved = clock_seconds();
        insist_ok(tp_world_step(world, 1.0f / 60));
        double stepped = clock_seconds();
        for (int i = 0; i < count; i++) move_in_box2d(BOX2D(sides[1].world)->id, &walkers[i]);
        if (turn < 0) continue;
        whole.theirs[turn / TURNS] = moves.theirs[turn / TURNS] += clock_seconds() - stepped;
        whole.ours[turn / TURNS] += stepped - start;
        moves.ours[turn / TURNS] += moved - start;
    }
    for (int i = 0; i < count; i++) {
        tp_body_state state;
        insist_ok(tp_body_get_state(world, walkers[i].body, &state));
        insist_has_walked(walkers[i].start, state.pose.position);
        insist_has_walked(walkers[i].start, walkers[i].position);
    }
    duel_print(&whole, "a move of each, and Topple's step", 1);
    duel_print(&moves, "  of which the moves", 0);
}

void bench_characters(int shrink) {
    int size = shrink > 1 ? 200 : 1000, count = size / 10 * WALKERS_ON_A_FLOOR;
    for (const struct scene *scene = scenes; scene < scenes + COUNT_OF(scenes); scene++) {
        stage sides[2] = {stage_open(scene->text, size, "topple"), stage_open(scene->text, size, "box2d")};
        stage_step(&sides[1]);
        walker *walkers = memory_zeroed((size_t)count, sizeof *walkers);
        for (int i = 0; i < count; i++) walkers[i] = add_walker(backend_topple_world(sides[0].world), i, size);
        duel_print_heading(scene->title, "Topple", "Box2D");
        fight(sides, walkers, count);
        free(walkers);
        stage_close(&sides[0]);
        stage_close(&sides[1]);
    }
}
#else
void bench_characters(int shrink) {
    (void)shrink;
    puts("\nCharacters are timed beside Box2D, which this build does not have.");
}
#endif
