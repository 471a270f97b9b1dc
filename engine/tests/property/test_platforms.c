// Random shapes against one-way floors of every make.
#include "oracle.h"

enum { CELLS = 60, KINDS = 6, HALF = CELLS / 2 };

// Each kind has its top at y = 0, and reaches HALF to either side.
static void begin_round(int round) {
    int kind = round % KINDS;
    tp_vec2 line[CELLS + 1];
    uint8_t cells[CELLS];
    oracle_seed((uint64_t)round);
    renew_world(NULL);
    for (int i = 0; i <= CELLS; i++) line[i] = V((float)(HALF - i), 0);
    memset(cells, TP_CELL_ONE_WAY, sizeof cells);
    tp_body floor = add_bare(kind == 5 ? TP_KINEMATIC : TP_STATIC, 0, 0);
    if (kind == 0) add_shape_at(floor, tp_box(CELLS, 0.1f), 0, -0.05f);
    if (kind == 1) add_shape(floor, tp_chain(line, CELLS + 1));
    if (kind == 2) add_shape_at(floor, tp_tiles(cells, CELLS, 1, 1), -HALF, -1);
    for (int i = 0; kind == 3 && i < CELLS; i++) add_shape(floor, tp_segment(&line[i]));
    for (int i = 0; kind >= 4 && i < CELLS; i++) add_shape_at(floor, tp_box(1, 0.2f), line[i].x - 0.5f, -0.1f);
    if (kind != 2) OK(tp_body_set_one_way(world, floor, true, V(0, 0)));
}

static tp_body throw_something(float y, tp_vec2 velocity) {
    sample made;
    do oracle_sample(&made, oracle_between(0.2f, 1.5f));
    while (made.geometry.kind == TP_SEGMENT);
    tp_body thrown = add(TP_DYNAMIC, made.geometry, 0, 0);
    teleport(thrown, oracle_between(-1, 1), y, oracle_between(0, 7));
    tp_material material = {oracle_between(0, 1), oracle_chance(0.3f) ? oracle_between(0, 0.8f) : 0};
    OK(tp_shape_set_material(world, shape_of(thrown), &material));
    launch(thrown, velocity.x, velocity.y);
    return thrown;
}

// Returns at the end of the floor.
static void assert_stays_above(tp_body body, float least, int round) {
    for (int step = 0; step < 60 && fabsf(position(body).x) < HALF - 3; step++, run(1)) {
        if (state(body).center.y < least) fail_msg("round %d, step %d: it fell through", round, step);
    }
}

TEST(what_is_thrown_down_stays_on_top) {
    for (int round = 0; round < oracle_rounds(3000); round++) {
        begin_round(round);
        tp_body thrown = throw_something(2, V(oracle_between(-10, 10), oracle_between(-40, -5)));
        EDIT_BODY(thrown, bullet = round % KINDS == 5);
        OK(tp_body_set_spin(world, thrown, oracle_between(-15, 15)));
        assert_stays_above(thrown, -0.3f, round);
    }
}

TEST(what_is_thrown_up_passes_untouched) {
    for (int round = 0; round < oracle_rounds(600); round++) {
        begin_round(round);
        tp_vec2 velocity = V(oracle_between(-10, 10), oracle_between(11, 200));
        tp_body thrown = throw_something(-2.5f, velocity);
        for (; state(thrown).center.y < 2; velocity.y -= G * DT, run(1)) {
            assert_vector(state(thrown).velocity, velocity.x, velocity.y, 0.02);
        }
    }
}

TEST(what_a_load_has_sunk_slides_over_the_seams) {
    const tp_geometry_def shapes[] = {tp_box(0.7f, 0.5f), tp_circle(0.25f), tp_capsule(1, 0.5f)};
    for (int round = 0; round < oracle_rounds(600); round++) {
        begin_round(round);
        tp_body puck = add(TP_DYNAMIC, shapes[round / KINDS % 3], oracle_between(-25, -24), 0.25f);
        EDIT_SHAPE(shape_of(puck), material.friction = 0);
        EDIT_BODY(puck, gravity_scale = oracle_between(1, 120));
        run(20);
        launch(puck, powf(10, oracle_between(-0.5f, 1.7f)), 0);
        assert_stays_above(puck, 0.2f, round);
    }
}

// In these a step ends with its front just over a seam.
static const int RARE_ROUNDS[] = {5413, 13270, 36117};

TEST(what_enters_from_the_side_falls_on_past_the_seams) {
    for (int count = -(int)COUNT_OF(RARE_ROUNDS); count < oracle_rounds(600); count++) {
        int round = count < 0 ? RARE_ROUNDS[-count - 1] : count;
        begin_round(round);
        tp_body thrown = add(TP_DYNAMIC, tp_box(0.4f, 0.4f), -HALF - 0.25f, oracle_between(-0.1f, 0.15f));
        launch(thrown, oracle_between(2, 100), 0);
        run(30);
        if (fabsf(state(thrown).velocity.y + G / 2) > 0.02f) fail_msg("round %d: it was held up", round);
    }
}

TEST(a_runner_drops_through_the_whole_of_a_shape) {
    for (int round = 0; round < oracle_rounds(600); round++) {
        if (round % KINDS > 2) continue; // the other floors are of many shapes
        begin_round(round);
        tp_body runner =
            add(TP_DYNAMIC, round / KINDS % 2 ? tp_box(0.4f, 0.4f) : tp_circle(0.2f), oracle_between(-25, -24), 0.2f);
        EDIT_SHAPE(shape_of(runner), material.friction = 0);
        launch(runner, oracle_between(0, 40), 0);
        run(10);
        float rising = state(runner).velocity.y;
        OK(tp_body_drop_through(world, runner));
        run(30);
        assert_near(state(runner).velocity.y, rising - G / 2, 0.02);
    }
}

TEST(a_running_character_does_too) {
    for (int round = 0; round < oracle_rounds(300); round++) {
        begin_round(round);
        tp_body runner = add(TP_KINEMATIC, tp_box(1, 1), oracle_between(-11, -10), 0.51f);
        float pace = oracle_between(0, 20) * DT;
        tp_move_result result;
        OK(tp_body_move(world, runner, V(pace, -0.02f), NULL, &result));
        OK(tp_body_drop_through(world, runner));
        for (int step = 1; step <= 30; step++, run(1)) {
            OK(tp_body_move(world, runner, V(pace, -G * DT * DT * (float)step), NULL, &result));
            assert_false(result.ground.hit);
        }
    }
}

TEST(a_runner_lands_on_a_lower_row_of_the_same_tiles) {
    for (int round = 0; round < oracle_rounds(100); round++) {
        uint8_t cells[3 * CELLS] = {0};
        oracle_seed((uint64_t)round);
        renew_world(NULL);
        memset(cells, TP_CELL_ONE_WAY, CELLS);
        memset(&cells[sizeof cells - CELLS], TP_CELL_ONE_WAY, CELLS);
        add_shape_at(add_bare(TP_STATIC, 0, 0), tp_tiles(cells, CELLS, 3, 0.5f), 0, -1.5f);
        tp_body runner = add(TP_DYNAMIC, tp_box(0.8f, 2), 2, 1); // it lands before its head is clear of the top row
        EDIT_SHAPE(shape_of(runner), material.friction = 0);
        launch(runner, oracle_between(0, 20), 0);
        run(10);
        OK(tp_body_drop_through(world, runner));
        run(60);
        assert_near(position(runner).y, 0, 0.005);
    }
}
