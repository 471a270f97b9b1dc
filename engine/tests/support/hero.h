// Shorthand for the tests of characters: one `hero`, which is a box or a capsule.
#ifndef TOPPLE_TESTS_HERO_H
#define TOPPLE_TESTS_HERO_H

#include "scene.h"

static const float HALF_WIDTH = 0.3f, HALF_HEIGHT = 0.9f, SKIN = 0.002f;
static tp_body hero;
static bool round_feet;

#define FOR_BOTH_SHAPES for (int shape = 0; renew_world(NULL), (round_feet = shape), shape < 2; shape++)

static inline tp_body add_hero(float x, float feet) {
    tp_geometry_def geometry = (round_feet ? tp_capsule : tp_box)(2 * HALF_WIDTH, 2 * HALF_HEIGHT);
    return hero = add(TP_KINEMATIC, geometry, x, feet + HALF_HEIGHT);
}

static inline tp_body add_block(tp_body_type type, float left, float bottom, float right, float top) {
    return add(type, tp_box(right - left, top - bottom), (left + right) / 2, (bottom + top) / 2);
}

static inline tp_body add_ledge(tp_body_type type, float left, float right, float top) {
    tp_body ledge = add_block(type, left, top - 0.05f, right, top);
    OK(tp_body_set_one_way(world, ledge, true, V(0, 0)));
    return ledge;
}

// It rises to the right from (x, 0), to a plateau.
static inline void add_hill(float x, float degrees, float height) {
    tp_vec2 points[] = {{x, 0}, {x + 30, 0}, {x + 30, height}, {x + height / tanf(degrees * PI / 180), height}};
    add(TP_STATIC, tp_polygon(points, 4), 0, 0);
}

static inline tp_move_result move(float x, float y) {
    tp_move_result result;
    OK(tp_body_move(world, hero, V(x, y), NULL, &result));
    return result;
}

// Returns in how many of the steps it was on the ground.
static inline int walk(int steps, float x, float y) {
    int grounded = 0;
    for (int i = 0; i < steps; i++, run(1)) grounded += move(x, y).ground.hit;
    return grounded;
}

static inline float feet(void) {
    return position(hero).y - HALF_HEIGHT;
}

#define assert_stands_at(height)                                                                                       \
    (assert_true(state(hero).grounded), assert_between(feet(), (height)-1e-4, (height) + SKIN + 1e-5))

#endif
