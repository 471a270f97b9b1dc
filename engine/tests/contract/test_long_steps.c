// Steps of any length, and motion that is far finer than the spacing of floats.
#include "scene.h"

static const float LENGTHS[] = {1.0f / 240, 1.0f / 60, 0.07f, 0.25f, 1};
#define FOR_EACH_LENGTH(dt) for (const float *dt = LENGTHS; dt < LENGTHS + COUNT_OF(LENGTHS); dt++)

TEST(a_force_acts_through_the_whole_of_a_step_and_no_longer) {
    no_gravity();
    FOR_EACH_LENGTH(dt) {
        OK(tp_world_clear(world));
        tp_body crate = add_crate(0, 0);
        OK(tp_body_apply_force(world, crate, V(30, 0)));
        OK(tp_body_apply_torque(world, crate, 3 * state(crate).inertia));
        for (int i = 0; i < 2; i++) {
            OK(tp_world_step(world, *dt));
            assert_near(state(crate).velocity.x, 30 * *dt, 1e-3 * *dt);
            assert_near(state(crate).spin, 3 * *dt, 1e-4 * *dt);
        }
    }
}

TEST(move_to_arrives_at_the_end_of_a_step_and_then_lapses) {
    FOR_EACH_LENGTH(dt) {
        OK(tp_world_clear(world));
        tp_body door = add(TP_KINEMATIC, tp_box(1, 1), 0, 0);
        launch(door, 0, 1);
        OK(tp_body_move_to(world, door, V(3, -2), 1));
        OK(tp_world_step(world, *dt));
        assert_vector(position(door), 3, -2, 1e-5);
        assert_near(state(door).angle, 1, 1e-5);
        assert_vector(state(door).velocity, 0, 1, 0);
        OK(tp_world_step(world, *dt));
        assert_vector(position(door), 3, -2 + *dt, 1e-4);
    }
}

TEST(a_long_step_reports_all_that_happened_in_it_and_each_move_once) {
    no_gravity();
    add_ground();
    EDIT_SHAPE(shape_of(add(TP_STATIC, tp_box(9, 0.1f), 3, 2)), sensor = TP_SENSOR_ON);
    tp_body ball = add_ball(0, 4);
    EDIT_SHAPE(shape_of(ball), material.restitution = 0.1f);
    launch(ball, 0, -10);
    OK(tp_world_step(world, 1));
    tp_events seen = events();
    assert_int_equal(info().steps, 1);
    assert_int_equal(seen.contact_begin_count, 1);
    assert_int_equal(seen.contact_end_count, 1);
    assert_near(seen.contact_begins[0].approach_speed, 10, 1e-3);
    assert_near(seen.contact_begins[0].impulse, 11 * state(ball).mass, 0.01);
    assert_int_equal(seen.sensor_begin_count, 1);
    assert_int_equal(seen.sensor_end_count, 1);
    assert_int_equal(seen.move_count, 1);
    assert_vector(seen.moves[0].pose.position, 0, 0.5 + 0.65, 0.02);
    assert_vector(position(ball), 0, seen.moves[0].pose.position.y, 0);
}

TEST(what_rests_stays_at_rest_and_bears_its_weight_under_any_run_of_steps) {
    EDIT_SETTINGS(sleep = false);
    add_ground();
    tp_body crates[] = {add_crate(0, 0.5f), add_crate(0, 1.5f), add_crate(0, 2.5f)}, bob = add_crate(5, 3);
    tp_joint hook = add_joint(joint_at(TP_JOINT_HINGE, (tp_body){0}, bob, 5, 4));
    run(120);
    tp_vec2 top = position(crates[2]);
    for (size_t i = 0; i < 40; i++) {
        float dt = LENGTHS[i * i / 3 % COUNT_OF(LENGTHS)];
        OK(tp_world_step(world, i % 4 == 3 ? 0 : dt));
        assert_vector(position(crates[2]), top.x, top.y, 0.002);
        assert_vector(state(bob).velocity, 0, 0, 0.001);
    }
    tp_contact under;
    OK(tp_world_step(world, 1));
    OK(tp_body_list_contacts(world, crates[2], &under, 1, &(uint32_t){0}));
    assert_near(under.impulse, G, 0.01 * G);
    assert_vector(joint_state(hook).force, 0, G, 0.01 * G);
}

TEST(a_joint_reports_its_load_after_a_step_of_any_length) {
    const float steps[] = {1.0f / 240, 1.0f / 240, 1.0f / 60, 0, 1.0f / 240, 1.0f / 30, 1.0f / 1000, 1.0f / 144};
    EDIT_SETTINGS(sleep = false);
    tp_joint hook = add_joint(joint_at(TP_JOINT_HINGE, (tp_body){0}, add_crate(0, 0), 0, 2));
    run(60);
    for (size_t i = 0; i < 3 * COUNT_OF(steps); i++) {
        OK(tp_world_step(world, steps[i % COUNT_OF(steps)]));
        assert_vector(joint_state(hook).force, 0, G, 0.01 * G);
    }
}

// At 10 km floats are 1 mm apart, and each step moves it by a sixth of that.
TEST(slow_motion_far_from_the_origin_is_not_lost) {
    no_gravity();
    EDIT_SETTINGS(sleep = false);
    tp_body bodies[] = {add_crate(10000, 10000), add(TP_KINEMATIC, tp_box(1, 1), -10000, 10000)};
    launch(bodies[0], 0.01f, -0.002f);
    launch(bodies[1], 0.01f, -0.002f);
    run(600);
    assert_vector(position(bodies[0]), 10000.1, 9999.98, 0.001);
    assert_vector(position(bodies[1]), -9999.9, 9999.98, 0.001);
}

TEST(no_default_cap_slows_a_small_wheel_in_a_step_of_any_length) {
    const float radius = 0.02f, speed = 30;
    FOR_EACH_LENGTH(dt) {
        OK(tp_world_clear(world));
        add_ground();
        tp_body marble = add(TP_DYNAMIC, tp_circle(radius), -50, radius);
        launch(marble, speed, 0);
        OK(tp_body_set_spin(world, marble, -speed / radius));
        for (int i = 0; i < (int)ceilf(1 / *dt); i++) {
            OK(tp_world_step(world, *dt));
            assert_int_equal(tp_world_counter(world, TP_COUNTER_SPIN_CLAMPS), 0);
            assert_int_equal(tp_world_counter(world, TP_COUNTER_SPEED_CLAMPS), 0);
        }
        assert_near(state(marble).velocity.x, speed, 0.001 * speed);
        assert_near(state(marble).spin * radius, -speed, 0.01 * speed);
    }
}

TEST(a_long_step_caps_no_spin_that_a_short_one_would_not) {
    no_gravity();
    FOR_EACH_LENGTH(dt) {
        OK(tp_world_clear(world));
        tp_body loose = add_crate(0, 0), hinged = add_crate(5, 0);
        add_joint(joint_at(TP_JOINT_HINGE, (tp_body){0}, hinged, 5, 0));
        OK(tp_body_set_spin(world, loose, 100));
        OK(tp_body_set_spin(world, hinged, 100));
        OK(tp_world_step(world, *dt));
        assert_int_equal(tp_world_counter(world, TP_COUNTER_SPIN_CLAMPS), 0);
        assert_near(state(loose).spin, 100, 1e-3);
        assert_near(state(hinged).spin, 100, 1e-3);
        assert_near(remainderf(state(loose).angle - 100 * *dt, 2 * PI), 0, 1e-3);
    }
}
