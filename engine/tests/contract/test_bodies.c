// How bodies move, and what edits do to them.
#include "scene.h"

#include <float.h>

TEST(a_static_spell_loses_nothing) {
    tp_body crate = add_crate(1, 2);
    weigh(crate, 7);
    launch(crate, 3, 0);
    OK(tp_body_set_type(world, crate, TP_STATIC, 0));
    assert_true(isinf(state(crate).mass));
    run(10);
    OK(tp_body_set_type(world, crate, TP_DYNAMIC, 0));
    assert_near(state(crate).mass, 7, 1e-6);
    assert_vector(position(crate), 1, 2, 0);
    assert_vector(state(crate).velocity, 3, 0, 0);
}

TEST(edits_keep_the_pose_the_velocity_and_the_joints) {
    tp_body crate = add_crate(1, 2);
    tp_joint rope = add_joint(joint_at(TP_JOINT_HINGE, (tp_body){0}, crate, 1, 5));
    launch(crate, 3, 0);
    weigh(crate, 9);
    EDIT_BODY(crate, bullet = true);
    EDIT_BODY(crate, linear_damping = 1);
    EDIT_SHAPE(shape_of(crate), filter.layer = 4);
    OK(tp_shape_set_geometry(world, shape_of(crate), add_geometry(tp_circle(2)), 0));
    assert_vector(position(crate), 1, 2, 0);
    assert_vector(state(crate).velocity, 3, 0, 0);
    assert_true(tp_joint_is_alive(world, rope) && body_def(crate).bullet);
}

TEST(a_disabled_body_takes_no_part_and_keeps_its_joints) {
    tp_body shelf = add_crate(0, 0), crate = add_crate(0, 1);
    tp_joint nail = add_joint(joint_at(TP_JOINT_WELD, (tp_body){0}, shelf, 0, 0));
    OK(tp_body_set_enabled(world, shelf, false));
    assert_int_equal(run(60).begins, 0);
    assert_true(position(crate).y < -3);
    OK(tp_body_set_enabled(world, shelf, true));
    run(60);
    assert_true(tp_joint_is_alive(world, nail));
    assert_vector(position(shelf), 0, 0, 0.002);
}

TEST(damping_comes_before_acceleration_once_a_step) {
    tp_body crate = add_crate(0, 0);
    EDIT_BODY(crate, linear_damping = 6);
    EDIT_BODY(crate, angular_damping = 100);
    EDIT_BODY(crate, gravity_scale = 2);
    launch(crate, 10, 5);
    OK(tp_body_set_spin(world, crate, 3));
    run(1);
    assert_vector(state(crate).velocity, 9, 4.5 - 2 * G * DT, 1e-5);
    assert_near(state(crate).spin, 0, 0);
}

TEST(impulses_act_at_once_and_forces_add_up_for_one_step) {
    no_gravity();
    tp_body crate = add_crate(0, 0), wall = add(TP_KINEMATIC, tp_box(1, 1), 9, 0);
    OK(tp_body_apply_impulse_at(world, crate, V(0, 2), V(0.5f, 0)));
    assert_near(state(crate).velocity.y, 2, 1e-6);
    assert_near(state(crate).spin, 6, 1e-5);
    OK(tp_body_apply_force(world, crate, V(40, 0)));
    OK(tp_body_apply_force(world, crate, V(20, 0)));
    OK(tp_body_apply_torque(world, crate, 10));
    OK(tp_body_apply_impulse(world, wall, V(1, 0)));
    run(5);
    assert_near(state(crate).velocity.x, 1, 1e-5);
    assert_near(state(crate).spin, 7, 1e-4);
    assert_vector(position(wall), 9, 0, 0);
}

TEST(a_teleport_keeps_the_velocity_and_sweeps_nothing) {
    no_gravity();
    add(TP_STATIC, tp_box(1, 9), 5, 0);
    tp_body ball = add_ball(0, 0);
    launch(ball, 6, 0);
    run(1);
    teleport(ball, 10, 0, 0);
    assert_int_equal(run(10).begins, 0);
    assert_near(position(ball).x, 11, 1e-4);
}

TEST(move_to_lasts_one_step) {
    tp_body lift = add(TP_KINEMATIC, tp_box(1, 1), 0, 0);
    launch(lift, 6, 0);
    OK(tp_body_move_to(world, lift, V(0, 2), 1));
    run(1);
    assert_vector(position(lift), 0, 2, 1e-6);
    assert_near(state(lift).angle, 1, 1e-6);
    run(10);
    assert_vector(position(lift), 1, 2, 1e-5);
}

TEST(a_static_body_with_a_velocity_is_a_conveyor) {
    tp_body belt = add_ground(), crate = add_crate(0, 0.5f);
    launch(belt, 2, 0);
    run(90);
    assert_vector(position(belt), 0, -0.5, 0);
    assert_near(state(crate).velocity.x, 2, 0.001);
}

TEST(each_clamp_is_counted) {
    no_gravity();
    EDIT_SETTINGS(max_speed = 10);
    EDIT_SETTINGS(max_spin = 180);
    tp_body ball = add_ball(0, 0);
    launch(ball, 30, 40);
    OK(tp_body_set_spin(world, ball, 190));
    run(1);
    assert_vector(state(ball).velocity, 6, 8, 1e-4);
    assert_near(state(ball).angle, 3, 1e-4);
    assert_int_equal(tp_world_counter(world, TP_COUNTER_SPEED_CLAMPS), 1);
    assert_int_equal(tp_world_counter(world, TP_COUNTER_SPIN_CLAMPS), 1);
}

static float rebound_from(float speed) {
    OK(tp_world_clear(world));
    add_ground();
    tp_body ball = add_ball(0, 0.6f);
    EDIT_SHAPE(shape_of(ball), material.restitution = 0.5f);
    launch(ball, 0, -speed);
    run(30);
    return state(ball).velocity.y;
}

TEST(a_bounce_below_the_threshold_does_not_rebound) {
    no_gravity();
    assert_near(rebound_from(0.9f), 0, 0.001);
    assert_near(rebound_from(1.2f), 0.6, 0.001);
    EDIT_SETTINGS(restitution_threshold = 0);
    assert_near(rebound_from(0.4f), 0.2, 0.001);
}

TEST(restitution_1_keeps_its_height_for_20_bounces) {
    for (int height = 1; height < 200; height *= 5) {
        OK(tp_world_clear(world));
        add_ground();
        tp_body ball = add(TP_DYNAMIC, tp_circle(0.1f), 0, (float)height + 0.1f);
        EDIT_SHAPE(shape_of(ball), material.restitution = 1);
        for (uint32_t bounces = 0; bounces < 20;) bounces += run(1).begins;
        float top = 0;
        for (; state(ball).velocity.y > 0; run(1)) top = position(ball).y - 0.1f;
        assert_near(top, height, 0.005 * height);
    }
}

TEST(overlap_is_pushed_out_slowly_and_never_bounces) {
    no_gravity();
    add_ground();
    tp_body crate = add_crate(0, 0.1f);
    EDIT_SHAPE(shape_of(crate), material.restitution = 1);
    for (int i = 0; i < 60; i++) {
        float before = position(crate).y;
        run(1);
        assert_between(position(crate).y - before, 0, 1.001 * settings().push_speed * DT);
    }
    assert_near(position(crate).y, 0.5, 0.005);
    assert_near(state(crate).velocity.y, 0, 0.001);
}

TEST(a_buried_body_comes_out_on_the_side_that_it_was_on) {
    add_ground();
    tp_body crate = add_crate(0, 0.5f);
    run(5);
    teleport(crate, 0, -0.8f, 0);
    run(90);
    assert_near(position(crate).y, 0.5, 0.005);
}

TEST(a_small_buried_body_is_not_stopped_by_the_sweep_that_its_push_out_earns) {
    add(TP_STATIC, tp_box(10, 0.5f), 0, -0.25f);
    tp_body pebble = add(TP_DYNAMIC, tp_circle(0.05f), 0, 0.05f);
    run(5);
    teleport(pebble, 0, -0.4f, 0);
    run(90);
    assert_near(position(pebble).y, 0.05, 0.005);
}

TEST(a_body_that_goes_non_finite_is_disabled_and_the_rest_carry_on) {
    add_ground();
    tp_body spoilt = add_crate(0, 0.5f), other = add_crate(5, 2);
    weigh(spoilt, 1e-9f);
    for (int i = 0; i < 4; i++) OK(tp_body_apply_force(world, spoilt, V(FLT_MAX / 8, 0)));
    assert_int_equal(run(1).quarantines, 1);
    assert_same(events().quarantines[0].body, spoilt);
    assert_false(state(spoilt).enabled);
    assert_true(isfinite(position(spoilt).x));
    settle();
    assert_vector(position(other), 5, 0.5, 0.003);
}
