// What does not touch changes nothing: a puzzle moves by the same bits whatever else its world holds or has held.
#include "forgery.h"
#include "playground.h"
#include "scene.h"

#include <stdlib.h>

enum { STEPS = 150, MOST_PARTS = 32 };
static const float AWAY = 300; // the puzzle's place, which is clear of all that the playground builds

typedef struct puzzle {
    tp_body parts[MOST_PARTS];
    int count;
    void (*interrupt)(int part); // makes other things between its parts
} puzzle;

static tp_body add_part(puzzle *to, tp_geometry_def geometry, float x, float y) {
    if (to->interrupt) to->interrupt(to->count);
    return to->parts[to->count++] = add(TP_DYNAMIC, geometry, AWAY + x, y);
}

// A heap, a loaded stack, a swinging chain and a bullet, so that both solves and the sweeps have a share.
static puzzle build_puzzle(void (*interrupt)(int part)) {
    puzzle made = {.interrupt = interrupt};
    add(TP_STATIC, tp_chain((tp_vec2[]){{-15, 40}, {-15, 0}, {0, 0}, {15, 0}, {15, 40}}, 5), AWAY, 0);
    for (int i = 0; i < 12; i++) {
        tp_geometry_def geometry = i % 3 ? tp_box(0.8f, 0.5f) : tp_circle(0.3f);
        add_part(&made, geometry, -6 + 0.9f * (float)(i % 3) + 0.07f * (float)i, 0.5f + 0.3f * (float)i);
    }
    for (int i = 0; i < 4; i++) weigh(add_part(&made, tp_box(1, 1), 4, 0.5f + (float)i), i == 3 ? 100 : 1);
    tp_body last = {0};
    for (int i = 0; i < 5; i++) {
        tp_body link = add_part(&made, tp_box(1, 0.2f), 7.5f + (float)i, 6);
        add_joint(joint_at(TP_JOINT_HINGE, last, link, AWAY + 7 + (float)i, 6));
        last = link;
    }
    launch(add_part(&made, tp_circle(0.1f), -14, 1.6f), 120, 0);
    return made;
}

static uint64_t follow(const puzzle *of, int steps) {
    uint64_t digest = 0;
    for (int step = 0; step < steps; step++) {
        run(1);
        for (int i = 0; i < of->count; i++) {
            tp_body_state now = state(of->parts[i]);
            float values[] = {now.center.x, now.center.y, now.angle, now.velocity.x, now.velocity.y, now.spin};
            uint64_t bits[3];
            memcpy(bits, values, sizeof bits);
            digest = stir(stir(stir(digest, bits[0]), bits[1]), bits[2]);
        }
    }
    return digest;
}

static uint64_t play(void (*interrupt)(int part)) {
    puzzle made = build_puzzle(interrupt);
    return follow(&made, STEPS);
}

static uint64_t play_alone(void) {
    uint64_t digest = play(NULL);
    renew_world(NULL);
    return digest;
}

// Leaves the free rows of every table out of order.
static void churn(void) {
    tp_body bodies[200];
    uint32_t count;
    build_yard(world);
    run(20);
    OK(tp_world_list_bodies(world, bodies, COUNT_OF(bodies), &count));
    assert_between(count, MOST_PARTS, 199);
    for (size_t i = 0; i < COUNT_OF(bodies); i++) {
        if (i * 77 % 200 < count) OK(tp_body_destroy(world, bodies[i * 77 % 200]));
    }
    run(2);
}

static void add_bystander(int part) {
    tp_body ball = add_ball(-AWAY + 0.3f * (float)part, 2 * (float)part);
    if (part % 2) add_joint(joint_at(TP_JOINT_HINGE, (tp_body){0}, ball, -AWAY, 0));
    if (part % 3 == 0) OK(tp_body_destroy(world, ball));
}

TEST(a_cleared_world_is_as_a_new_one) {
    uint64_t alone = play_alone();
    tp_settings usual = settings();
    build_yard(world);
    run(50);
    leave_work_waiting(world);
    for (int i = 0; i < 2; i++) {
        OK(tp_world_clear(world));
        OK(tp_world_set_settings(world, &usual, 0));
        assert_int_equal(play(NULL), alone);
    }
}

TEST(bystanders_change_no_bit) {
    void (*const scenery[])(tp_world *) = {build_yard, build_rigs, build_pile};
    uint64_t alone = play_alone();
    assert_int_equal(play(add_bystander), alone);
    for (size_t i = 0; i < COUNT_OF(scenery); i++) {
        renew_world(NULL);
        scenery[i](world);
        run(3);
        assert_int_equal(play(NULL), alone);
    }
}

TEST(reused_rows_change_no_bit) {
    uint64_t alone = play_alone();
    churn();
    assert_int_equal(play(add_bystander), alone);
}

TEST(a_save_keeps_the_order_of_creation_where_rows_were_reused) {
    for (int before = 0; before <= 40; before += 20) {
        renew_world(NULL);
        puzzle made = build_puzzle(NULL);
        follow(&made, before);
        uint64_t alone = follow(&made, STEPS);
        renew_world(NULL);
        churn();
        made = build_puzzle(add_bystander);
        follow(&made, before);
        saved save = save_of(world);
        renew_world(NULL);
        OK(tp_world_load(world, save.bytes, save.size));
        free(save.bytes);
        assert_int_equal(follow(&made, STEPS), alone);
    }
}
