// Rule 2.4: a floor of many flush pieces acts as one of a single piece.
#include "scene.h"

enum { CELLS = 60, KINDS = 6 };

// Each kind of floor has its top at y = 0, from x = 0 to CELLS.
static void lay_floor(int kind) {
    tp_vec2 line[CELLS + 1], soup[2 * CELLS];
    uint8_t cells[CELLS];
    tp_body level = add_bare(TP_STATIC, 0, 0);
    for (int i = 0; i <= CELLS; i++) line[i] = V((float)i, 0);
    for (int i = 0; i < 2 * CELLS; i++) soup[i % 6 < 2 ? i ^ 1 : i] = line[(i + 1) / 2]; // some run backwards
    for (int i = 0; i < CELLS; i++) cells[i] = i % 7 == 3 ? TP_CELL_ONE_WAY : TP_CELL_SOLID;
    if (kind == 0) add_shape(level, tp_chain(line, CELLS + 1));
    if (kind == 1) add_shape(level, tp_edges(soup, 2 * CELLS));
    if (kind == 2) add_shape_at(level, tp_tiles(cells, CELLS, 1, 1), 0, -1);
    for (int i = 0; kind == 3 && i < CELLS; i++) add_shape_at(level, tp_box(1, 1), (float)i + 0.5f, -0.5f);
    for (int i = 0; kind == 4 && i < CELLS; i++) add(TP_STATIC, tp_box(1, 1), (float)i + 0.5f, -0.5f);
    for (int i = 0; kind == 5 && i < CELLS; i += 2) {
        add_shape(level, tp_segment(&line[i]));
        add_shape_at(level, tp_box(1, 1), (float)i + 1.5f, -0.5f);
    }
}

#define FOR_EACH_FLOOR for (int kind = 0; kind < KINDS && (renew_world(NULL), lay_floor(kind), true); kind++)

static void assert_glides(tp_geometry_def geometry, float speed) {
    tp_body puck = add(TP_DYNAMIC, geometry, 2, 0.25f);
    EDIT_SHAPE(shape_of(puck), material.friction = 0);
    launch(puck, speed, 0);
    for (int i = 0; i < 600 && position(puck).x < CELLS - 5; i++) {
        run(1);
        assert_near(position(puck).y, 0.25, 0.002);
    }
    assert_near(state(puck).velocity.x, speed, speed / 100);
    OK(tp_body_destroy(world, puck));
}

TEST(nothing_snags_on_any_kind_of_seam) {
    const float speeds[] = {0.5f, 7, 23, 130};
    FOR_EACH_FLOOR {
        for (size_t i = 0; i < COUNT_OF(speeds); i++) {
            assert_glides(tp_box(0.5f, 0.5f), speeds[i]);
            assert_glides(tp_circle(0.25f), speeds[i]);
            assert_glides(tp_capsule(1, 0.5f), speeds[i]);
        }
    }
}

static tp_body throw_plank(float x, float height, tp_vec2 velocity, float restitution) {
    tp_body plank = add(TP_DYNAMIC, tp_box(1.5f, 0.5f), x, 0.25f + height);
    OK(tp_shape_set_material(world, shape_of(plank), &(tp_material){.restitution = restitution}));
    launch(plank, velocity.x, velocity.y);
    return plank;
}

// The floor pushes straight up under its middle, so nothing can turn it.
TEST(a_plank_that_lands_flat_across_seams_does_not_turn) {
    FOR_EACH_FLOOR {
        for (int i = 0; i < 40; i++) {
            tp_body plank = throw_plank(8 + 0.137f * (float)i, 1, V(0, -2 - 1.5f * (float)i), i % 2 ? 0.8f : 0);
            for (int step = 0; step < 30; step++, run(1)) assert_near(state(plank).angle, 0, 0.005);
            OK(tp_body_destroy(world, plank));
        }
    }
}

TEST(a_plank_that_skims_in_over_seams_keeps_its_speed) {
    FOR_EACH_FLOOR {
        for (int i = 0; i < 200; i++) {
            tp_vec2 velocity = V(5 + 0.5f * (float)i, -0.5f - (float)(i % 7));
            tp_body plank = throw_plank(2 + 0.0625f * (float)(i % 16), 0.05f, velocity, 0);
            run(25);
            assert_vector(state(plank).velocity, velocity.x, 0, velocity.x / 100);
            assert_near(state(plank).angle, 0, 0.005);
            OK(tp_body_destroy(world, plank));
        }
    }
}

// Each second point is up to 3 mm from the one before it, in any direction.
TEST(points_of_a_chain_that_are_closer_than_the_slop_count_as_one) {
    const tp_vec2 jogs[] = {{0, 0.002f}, {-0.002f, 0.001f}, {0.0001f, -0.002f}, {-0.003f, 0}};
    tp_vec2 points[80];
    for (int i = 0; i < 80; i += 2) {
        points[i] = V((float)i / 2, 0);
        points[i + 1] = tp_add(points[i], jogs[i / 2 % 4]);
    }
    add(TP_STATIC, tp_chain(points, 80), 0, 0);
    tp_body crate = add_crate(1.5f, 0.503f);
    EDIT_SHAPE(shape_of(crate), material.friction = 0);
    launch(crate, 8, 0);
    for (int i = 0; i < 240; i++) {
        run(1);
        assert_near(position(crate).y, 0.5, 0.006);
    }
    assert_near(state(crate).velocity.x, 8, 0.02);
}

TEST(what_is_buried_comes_out_by_a_real_surface) {
    uint8_t cells[60];
    memset(cells, TP_CELL_SOLID, sizeof cells);
    for (int i = 0; i < 8; i++) {
        OK(tp_world_clear(world));
        if (i % 2) add(TP_STATIC, tp_tiles(cells, 10, 6, 1), -5, -6);
        for (int j = 0; j < 60 && i % 2 == 0; j++)
            add(TP_STATIC, tp_box(1, 1), (float)(j % 10) - 4.5f, -0.5f - floorf((float)j / 10));
        float x = i & 4 ? 0.02f : 0.6f;
        tp_body buried = add(TP_DYNAMIC, i & 2 ? tp_box(0.4f, 0.4f) : tp_circle(0.2f), x, -1.7f);
        settle();
        assert_vector(position(buried), x, 0.2, 0.01);
    }
}

TEST(a_wheel_touches_a_chain_once_however_many_edges_it_crosses) {
    const float speeds[] = {1, 8, 30};
    static tp_vec2 points[700];
    for (size_t i = 0; i < COUNT_OF(points); i++) points[i] = V(0.1f * (float)i, 0);
    for (size_t i = 0; i < COUNT_OF(speeds); i++) {
        OK(tp_world_clear(world));
        add(TP_STATIC, tp_chain(points, COUNT_OF(points)), 0, 0);
        tp_body wheel = add_ball(1, 0.5f);
        launch(wheel, speeds[i], 0);
        OK(tp_body_set_spin(world, wheel, -2 * speeds[i]));
        tally seen = run(120);
        assert_int_equal(seen.begins, 1);
        assert_int_equal(seen.ends, 0);
        assert_int_equal(contact_count(wheel), 1);
        assert_near(position(wheel).x, 1 + 2 * speeds[i], 0.01 * speeds[i]);
    }
}
