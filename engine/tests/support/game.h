// A small game's world. Its sums are exact, so it makes the same calls however it is compiled. The Python package's
// tests build it too.
#ifndef TOPPLE_TESTS_GAME_H
#define TOPPLE_TESTS_GAME_H

#include <topple/topple.h>

#include <stdio.h>

static inline tp_body add_to_game(tp_world *world, tp_body_type type, float x, float y, tp_geometry_def geometry) {
    tp_body_def def = tp_body_def_default();
    def.type = type;
    def.position = (tp_vec2){x, y};
    tp_shape_def shape = tp_shape_def_default();
    shape.inline_geometry = &geometry;
    tp_body body = {0};
    if (tp_body_create(world, &def, &body) || tp_shape_create(world, body, &shape, NULL)) puts(tp_last_error());
    return body;
}

// A chain swings into a leaning stack. Prints its line of hashes.txt.
static inline void play_game(void) {
    enum { BOXES = 10, LINKS = 6, STEPS = 240 };
    tp_world *world;
    if (tp_world_create(NULL, &world) != TP_OK) return;
    add_to_game(world, TP_STATIC, 0, -0.5f, tp_box(40, 1));
    for (int i = 0; i < BOXES; i++) add_to_game(world, TP_DYNAMIC, (float)i / 32, (float)i + 0.5f, tp_box(1, 1));
    tp_joint_def hinge = tp_joint_def_default(TP_JOINT_HINGE);
    hinge.use_anchor = true;
    for (int i = 0; i < LINKS; i++) {
        hinge.a = hinge.b;
        hinge.b = add_to_game(world, TP_DYNAMIC, -2.5f - (float)i, 8, tp_capsule(1, 0.5f));
        hinge.anchor = (tp_vec2){-2 - (float)i, 8};
        if (tp_joint_create(world, &hinge, NULL)) puts(tp_last_error());
    }
    for (int i = 0; i < STEPS; i++) tp_world_step(world, 1.0f / 64);
    uint64_t hash;
    if (tp_world_hash(world, &hash) == TP_OK) printf("game %d %016llx\n", STEPS, (unsigned long long)hash);
    tp_world_destroy(world);
}

#endif
