// Rigid columns do not sink or lean, however their floor is cut up.
#include "oracle.h"

enum { PIECES = 40, KINDS = 4, MOST_BOXES = 50 };

// Its top is at y = 0. A box of 1 m lies across up to 12 pieces.
static void begin_round(int round) {
    int kind = round % KINDS;
    tp_vec2 line[PIECES + 1];
    oracle_seed((uint64_t)round);
    renew_world(NULL);
    EDIT_SETTINGS(sleep = false);
    float width = oracle_between(0.1f, 0.8f), shift = oracle_between(0, 1);
    for (int i = 0; i <= PIECES; i++) line[i] = V(width * (PIECES / 2.0f - (float)i + shift), 0);
    tp_body floor = add_bare(kind == 3 ? TP_KINEMATIC : TP_STATIC, 0, 0);
    if (kind == 0) add_shape(floor, tp_chain(line, PIECES + 1));
    for (int i = 0; kind == 1 && i < PIECES; i++) add(TP_STATIC, tp_box(width, 1), line[i].x, -0.5f);
    for (int i = 0; kind > 1 && i < PIECES; i++) add_shape_at(floor, tp_box(width, 1), line[i].x, -0.5f);
}

// Returns the top box, which is `load` times as heavy as the others.
static tp_body add_column(int boxes, float load, float most_offset) {
    for (int i = 0; i < boxes - 1; i++) add_crate(0, 0.5f + (float)i);
    tp_body top = add_crate(most_offset * oracle_between(-1, 1), (float)boxes - 0.5f);
    weigh(top, load);
    return top;
}

static void assert_stands(tp_body top, float within, int round) {
    tp_vec2 start = position(top);
    for (int step = 0; step < 240; step++, run(1)) {
        float moved = distance(position(top), start);
        if (moved > within) fail_msg("round %d, step %d: the top has moved %g m", round, step, moved);
    }
}

TEST(light_boxes_carry_a_heavy_one) {
    for (int round = 0; round < oracle_rounds(100); round++) {
        begin_round(round);
        assert_stands(add_column((int)oracle_between(2, 6), powf(10, oracle_between(1.5f, 3)), 0.2f), 0.01f, round);
    }
}

TEST(a_tall_column_stands) {
    for (int round = 0; round < oracle_rounds(20); round++) {
        begin_round(round);
        assert_stands(add_column((int)oracle_between(24, MOST_BOXES), 1, 0), 0.02f, round);
    }
}

TEST(walls_that_it_brushes_change_nothing) {
    for (int round = 0; round < oracle_rounds(60); round++) {
        begin_round(round);
        bool is_tall = round % 6 == 0;
        int boxes = (int)(is_tall ? oracle_between(24, MOST_BOXES) : oracle_between(2, 6));
        for (int side = -1; side <= (round % 3 == 1 ? -1 : 1); side += 2) {
            float gap = oracle_chance(0.5f) ? 0 : oracle_between(0, 0.02f);
            add(TP_STATIC, tp_box(1, MOST_BOXES), (float)side * (1 + gap), MOST_BOXES / 2.0f);
        }
        assert_stands(add_column(boxes, is_tall ? 1 : powf(10, oracle_between(1.5f, 3)), 0), 0.02f, round);
    }
}

// A restore makes the step work out again all that it had kept.
static uint64_t hash_after_rocking(int round, bool restores) {
    tp_snapshot *now;
    begin_round(round);
    tp_body top = add_column(2, 300, 0.2f);
    launch(top, oracle_between(-1.5f, 1.5f), 0);
    OK(tp_snapshot_create(world, &now));
    for (int step = 0; step < 90; step++, run(1)) {
        OK(tp_snapshot_take(now, world));
        if (restores) OK(tp_snapshot_restore(now, world));
    }
    tp_snapshot_destroy(now);
    return world_hash();
}

TEST(a_rocking_column_goes_on_alike_after_a_restore) {
    for (int round = 0; round < oracle_rounds(100); round++) {
        assert_int_equal(hash_after_rocking(round, true), hash_after_rocking(round, false));
    }
}
