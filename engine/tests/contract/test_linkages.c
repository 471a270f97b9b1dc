// Joints under load, in disagreement and in free motion, and an island that is too dense for the Newton solve.
#include "scene.h"

static const tp_body WORLD = {0};

static float gap_of(tp_joint joint) {
    return distance(joint_state(joint).anchor_a, joint_state(joint).anchor_b);
}

TEST(a_joint_that_breaks_has_passed_on_no_more_than_its_limit) {
    const tp_joint_type types[] = {TP_JOINT_WELD, TP_JOINT_HINGE};
    const float limit = 600, speeds[] = {15, 50, 400};
    no_gravity();
    for (size_t i = 0; i < 2 * COUNT_OF(speeds); i++) {
        OK(tp_world_clear(world));
        tp_body held = add_crate(0, 0), torn = add_crate(2, 0);
        weigh(held, 100);
        tp_joint_def def = joint_at(types[i % 2], held, torn, 1, 0);
        def.break_force = limit;
        add_joint(def);
        launch(torn, speeds[i / 2], 0);
        assert_int_equal(run(5).breaks, 1);
        float passed = 100 * state(held).velocity.x;
        assert_between(passed, 1e-3, 1.001 * limit * DT);
        assert_near(state(torn).velocity.x, speeds[i / 2] - passed, 1e-3);
    }
}

TEST(a_joint_reports_its_load_and_holds_just_under_its_limit) {
    tp_body beam = add_crate(2, 0);
    tp_joint_def def = joint_at(TP_JOINT_WELD, WORLD, beam, 0, 0);
    def.break_force = 1.1f * G, def.break_torque = 2.2f * G;
    tp_joint root = add_joint(def);
    assert_int_equal(run(20).breaks, 0);
    assert_vector(joint_state(root).force, 0, G, 0.01);
    assert_near(joint_state(root).torque, 2 * G, 0.02);
    weigh(beam, 1.2f);
    assert_int_equal(run(2).breaks, 1);
}

TEST(joints_that_disagree_by_less_than_the_slop_share_the_misfit) {
    const float misfits[] = {1e-4f, 1e-3f, 4e-3f};
    EDIT_SETTINGS(sleep = false);
    for (size_t i = 0; i < COUNT_OF(misfits); i++) {
        OK(tp_world_clear(world));
        tp_body bar = add(TP_DYNAMIC, tp_box(2, 0.5f), 0, 0);
        tp_joint pins[] = {add_joint(joint_at(TP_JOINT_HINGE, WORLD, bar, -1, 0)),
                           add_joint(joint_at(TP_JOINT_HINGE, WORLD, bar, 1, 0))};
        EDIT_JOINT(pins[1], anchor_a.x += misfits[i]);
        run(600);
        for (int j = 0; j < 2; j++) {
            assert_near(gap_of(pins[j]), misfits[i] / 2, misfits[i] / 4 + 1e-4);
            assert_between(magnitude(joint_state(pins[j]).force), 0.49 * G, 2 * G);
        }
    }
}

TEST(a_door_whose_two_hinges_disagree_does_not_jam) {
    no_gravity();
    tp_body door = add(TP_DYNAMIC, tp_box(2, 0.5f), 1, 0);
    add_joint(joint_at(TP_JOINT_HINGE, WORLD, door, 0, 0));
    EDIT_JOINT(add_joint(joint_at(TP_JOINT_HINGE, WORLD, door, 0, 0)), anchor_a.x += 0.003f);
    launch(door, 0, 2);
    OK(tp_body_set_spin(world, door, 2));
    run(600);
    assert_near(state(door).spin, 2, 0.02);
}

TEST(a_joint_that_an_edit_opens_closes_at_a_bounded_speed_and_flings_nothing) {
    const float gaps[] = {0.02f, 0.5f, 5};
    no_gravity();
    for (size_t i = 0; i < COUNT_OF(gaps); i++) {
        OK(tp_world_clear(world));
        tp_body crate = add_crate(0, 0);
        add_joint(joint_at(TP_JOINT_HINGE, WORLD, crate, 0, 0));
        teleport(crate, gaps[i], 0, 0);
        for (int step = 1; step <= 120; step++) {
            run(1);
            float most = fmaxf(gaps[i] - (float)step * settings().push_speed * DT, 0);
            assert_between(position(crate).x, -1e-3, most + settings().slop);
        }
        assert_vector(state(crate).velocity, 0, 0, 1e-3);
    }
}

TEST(a_chain_of_pendulums_never_gains_energy) {
    tp_body links[4], last = WORLD;
    for (int i = 0; i < 4; i++) {
        links[i] = add(TP_DYNAMIC, tp_box(1, 0.1f), 0.5f + (float)i, 0);
        EDIT_SHAPE(shape_of(links[i]), filter.group = 1);
        weigh(links[i], i == 3 ? 5 : 1);
        add_joint(joint_at(TP_JOINT_HINGE, last, links[i], (float)i, 0));
        last = links[i];
    }
    const double fall = G * (0.5 + 1.5 + 2.5 + 5 * 3.5);
    for (int step = 0; step < 1200; step++) {
        run(1);
        assert_between(energy(links[0]) + energy(links[1]) + energy(links[2]) + energy(links[3]), -fall, 0.002 * fall);
    }
}

TEST(a_jointed_pair_keeps_a_steady_spin) {
    const float spins[] = {1, 5, 15, 40};
    no_gravity();
    for (size_t i = 0; i < 2 * COUNT_OF(spins); i++) {
        OK(tp_world_clear(world));
        float spin = spins[i / 2];
        tp_body ends[] = {add_crate(-1, 0), add_crate(1, 0)};
        add_joint(joint_at(i % 2 ? TP_JOINT_WELD : TP_JOINT_HINGE, ends[0], ends[1], 0, 0));
        for (int j = 0; j < 2; j++) {
            launch(ends[j], 0, spin * position(ends[j]).x);
            OK(tp_body_set_spin(world, ends[j], spin));
        }
        run(600);
        tp_body_state end = state(ends[1]);
        assert_near(end.spin, spin, 0.01 * spin);
        assert_near(tp_cross(end.center, end.velocity) + end.inertia * end.spin, spin * (1 + end.inertia), 0.01 * spin);
    }
}

// At 300 rad/s it turns by over a radian in each substep.
TEST(a_whirling_pair_gains_no_energy) {
    const float spins[] = {80, 160, 300};
    no_gravity();
    for (size_t i = 0; i < COUNT_OF(spins); i++) {
        OK(tp_world_clear(world));
        tp_body ends[] = {add_crate(-1, 0), add_crate(1, 0)};
        add_joint(joint_at(TP_JOINT_WELD, ends[0], ends[1], 0, 0));
        for (int j = 0; j < 2; j++) {
            launch(ends[j], 0, spins[i] * position(ends[j]).x);
            OK(tp_body_set_spin(world, ends[j], spins[i]));
        }
        run(600);
        tp_body_state end = state(ends[1]);
        float share = (tp_dot(end.velocity, end.velocity) + end.inertia * end.spin * end.spin) /
                      (spins[i] * spins[i] * (1 + end.inertia));
        assert_between(share, spins[i] < 100 ? 0.95 : 0.25, 1.001);
    }
}

// A wall of 1,830 bricks has too many loops to be factored whole. A hoist with a heavy load stands on top of it.
TEST(an_island_past_the_newton_budget_stands_and_keeps_its_joints) {
    enum { ROWS = 60 };
    add_ground();
    tp_body top = WORLD;
    for (int row = 0; row < ROWS; row++) {
        for (int i = 0; i < ROWS - row; i++) top = add_crate((float)i + (float)(row - ROWS + 1) / 2, 0.5f + (float)row);
    }
    tp_joint links[8];
    tp_body last = top;
    for (int i = 0; i < 8; i++) {
        tp_body link = add(TP_DYNAMIC, tp_box(0.1f, 0.5f), 0, ROWS - 0.75f - 0.5f * (float)i);
        EDIT_SHAPE(shape_of(link), filter.mask = 0);
        weigh(link, i == 7 ? 5 : 0.01f);
        links[i] = add_joint(joint_at(TP_JOINT_HINGE, last, link, 0, ROWS - 0.5f - 0.5f * (float)i));
        last = link;
    }
    run(20);
    tp_debug_geometry seen;
    OK(tp_world_get_debug_geometry(world, TP_DEBUG_ISLANDS, &seen));
    assert_int_equal(seen.island_count, 1);
    assert_int_equal(seen.islands[0].solve, TP_SOLVE_SPLIT);
    run(280);
    assert_vector(position(top), 0, ROWS - 0.5, settings().slop * ROWS);
    assert_vector(state(top).velocity, 0, 0, 0.01);
    for (int i = 0; i < 8; i++) assert_near(gap_of(links[i]), 0, 0.001);
    assert_near(joint_state(links[7]).force.y, 5 * G, 0.05 * 5 * G);
}
