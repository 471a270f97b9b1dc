// Fast bodies, bullets and one-way shapes.
#include "scene.h"

static tp_body fire(tp_geometry_def geometry, tp_vec2 from, tp_vec2 velocity, bool bullet) {
    tp_body shot = add(TP_DYNAMIC, geometry, from.x, from.y);
    EDIT_BODY(shot, bullet = bullet);
    launch(shot, velocity.x, velocity.y);
    return shot;
}

static tp_body elastic(tp_body body) {
    OK(tp_shape_set_material(world, shape_of(body), &(tp_material){.restitution = 1}));
    return body;
}

static tp_body add_platform(tp_body_type type, float top) {
    tp_body platform = add(type, tp_box(6, 0.1f), 0, top - 0.05f);
    OK(tp_body_set_one_way(world, platform, true, V(0, 0)));
    return platform;
}

TEST(a_fast_body_stops_at_a_thin_wall_unless_its_filter_says_otherwise) {
    no_gravity();
    add(TP_STATIC, tp_box(0.01f, 20), 0, 0);
    tp_body shot = fire(tp_circle(0.1f), V(-5, 0), V(900, 0), false);
    tp_body ghost = fire(tp_circle(0.1f), V(-5, 3), V(900, 0), false);
    EDIT_SHAPE(shape_of(ghost), filter.mask = 0);
    assert_int_equal(run(1).begins, 1);
    assert_near(position(shot).x, -0.105, 0.003);
    assert_near(position(ghost).x, 10, 1e-3);
}

TEST(a_spinning_rod_does_not_sweep_through_a_peg) {
    no_gravity();
    add(TP_STATIC, tp_circle(0.02f), 0, 1.5f);
    tp_body rod = add(TP_DYNAMIC, tp_box(4, 0.05f), 0, 0);
    OK(tp_body_set_spin(world, rod, 170));
    assert_int_equal(run(1).begins, 1);
    assert_true(state(rod).spin < 100);
}

TEST(a_bullet_strikes_kinematic_and_dynamic_bodies_and_other_bullets) {
    no_gravity();
    add(TP_KINEMATIC, tp_box(0.02f, 2), 0, 0);
    tp_body pane = add(TP_DYNAMIC, tp_box(0.02f, 2), 0, 5), shots[3];
    for (int i = 0; i < 3; i++) shots[i] = fire(tp_circle(0.05f), V(-4, 5 * (float)i), V(600, 0), true);
    tp_body oncoming = fire(tp_circle(0.05f), V(4, 10), V(-600, 0), true);
    run(3);
    assert_near(position(shots[0]).x, -0.06, 0.003);
    assert_near(position(shots[1]).x - position(pane).x, -0.06, 0.01);
    assert_near(position(oncoming).x - position(shots[2]).x, 0.1, 0.01);
}

TEST(an_impact_loses_no_time_until_the_work_of_a_step_runs_out) {
    no_gravity();
    add(TP_STATIC, tp_box(1, 20), -1.1f, 0);
    add(TP_STATIC, tp_box(1, 20), 1.1f, 0);
    tp_body shot = elastic(fire(tp_circle(0.1f), V(0, 0), V(4.25f / DT, 0), false));
    run(1);
    assert_near(position(shot).x, 0.25, 0.005);
    assert_int_equal(tp_world_counter(world, TP_COUNTER_IMPACTS), 4);
    launch(shot, 20.1f / DT, 0);
    run(1);
    assert_near(position(shot).x, 0.35, 0.05);
    assert_int_equal(tp_world_counter(world, TP_COUNTER_IMPACT_STOPS), 0);
    launch(shot, 150 / DT, 0);
    run(1);
    assert_near(fabsf(position(shot).x), 0.5, 0.005);
    assert_near(fabsf(state(shot).velocity.x), 150 / DT, 150);
    assert_int_equal(tp_world_counter(world, TP_COUNTER_IMPACT_STOPS), 1);
}

TEST(a_miss_by_a_millimetre_changes_nothing) {
    no_gravity();
    add(TP_STATIC, tp_box(1, 1), 0, -0.5f);
    for (int speed = 4; speed < 1000; speed *= 3) {
        tp_body shot = fire(tp_circle(0.2f), V(-2.03f, 0.201f), V((float)speed, 0), false);
        assert_int_equal(run(60).begins, 0);
        assert_vector(state(shot).velocity, speed, 0, 0);
        OK(tp_body_destroy(world, shot));
    }
}

TEST(a_cradle_hands_its_momentum_to_the_last_ball) {
    no_gravity();
    tp_body balls[5];
    for (int i = 0; i < 5; i++) balls[i] = elastic(add_ball(i == 0 ? -1 : (float)i, 0));
    launch(balls[0], 3, 0);
    run(40);
    for (int i = 0; i < 5; i++) assert_near(state(balls[i]).velocity.x, i == 4 ? 3 : 0, 0.02);
}

// With round figures, a gap closes exactly at the end of a substep.
TEST(equal_balls_swap_their_speeds_whenever_they_meet) {
    no_gravity();
    for (int i = 0; i < 60; i++) {
        float speed = 5 * (float)(1 + i % 12);
        tp_body thrown = elastic(fire(tp_circle(0.5f), V(0, 0), V(speed, 0), false));
        tp_body struck = elastic(add_ball((float)(2 + i % 5), 0));
        run(60);
        assert_near(state(thrown).velocity.x, 0, speed / 100);
        assert_near(state(struck).velocity.x, speed, speed / 100);
        OK(tp_world_clear(world));
    }
}

TEST(a_platform_lets_a_body_up_and_then_holds_it_at_any_speed) {
    add_platform(TP_STATIC, 2);
    for (int speed = 8; speed < 200; speed *= 4) {
        tp_body crate = fire(tp_box(0.5f, 0.5f), V(0, 0), V(0, (float)speed), speed > 100);
        assert_int_equal(run(20).begins, 0);
        assert_near(state(crate).velocity.y, (float)speed - 20 * G * DT, 0.01);
        for (int i = 0; i < 2000 && !state(crate).asleep; i++) run(1);
        assert_vector(position(crate), 0, 2.25, 0.005);
        OK(tp_body_destroy(world, crate));
    }
}

TEST(what_enters_from_the_side_or_starts_inside_is_not_lifted) {
    no_gravity();
    add_platform(TP_STATIC, 0);
    tp_body sideways = fire(tp_box(1, 1), V(-5, 0.3f), V(5, 0), false);
    assert_int_equal(run(120).begins, 0);
    assert_vector(position(sideways), 5, 0.3, 1e-3);
    OK(tp_world_set_gravity(world, V(0, -G)));
    tp_body inside = add_crate(0, 0.3f);
    assert_int_equal(run(60).begins, 0);
    assert_true(position(inside).y < -4);
}

TEST(a_platform_holds_a_heavy_stack_and_carries_it) {
    tp_body lift = add_platform(TP_KINEMATIC, 0), top = {0};
    for (int i = 0; i < 4; i++) top = add_crate(0, (float)i + 0.5f);
    weigh(top, 100);
    run(30);
    launch(lift, 0, 1);
    run(120);
    assert_vector(position(top), 0, 5.5, 0.02);
}

TEST(a_platform_holds_at_its_very_edge_and_when_tilted) {
    tp_body platform = add_platform(TP_STATIC, 0), crate = add_crate(3.48f, 1.5f);
    EDIT_BODY(crate, fixed_rotation = true);
    settle();
    assert_near(position(crate).y, 0.5, 0.003);
    OK(tp_body_destroy(world, crate));
    teleport(platform, 0, -0.05f, 0.3f);
    crate = add_crate(0, 1);
    settle();
    assert_near(state(crate).angle, 0.3, 0.01);
}

TEST(a_platforms_normal_is_in_world_space_and_can_be_switched_live) {
    tp_body platform = add_platform(TP_STATIC, 0), crate = add_crate(0, 0.5f);
    teleport(platform, 0, -0.05f, PI);
    settle();
    assert_near(position(crate).y, 0.5, 0.003);
    OK(tp_body_set_one_way(world, platform, true, V(0, -1)));
    run(60);
    assert_true(position(crate).y < -3);
}

TEST(a_one_way_shape_applies_as_the_mover_too) {
    no_gravity();
    add(TP_STATIC, tp_box(1, 1), 0, 0);
    tp_body platform = add_platform(TP_DYNAMIC, 3);
    launch(platform, 0, -60);
    assert_int_equal(run(6).begins, 0);
    launch(platform, 0, 60);
    run(6);
    assert_near(position(platform).y, -0.55, 0.005);
}

TEST(drop_through_passes_only_what_the_body_stands_on) {
    add_platform(TP_STATIC, 0);
    add_platform(TP_STATIC, -0.3f);
    tp_body dropper = add_crate(-1, 0.5f), other = add_crate(1, 0.5f);
    settle();
    OK(tp_body_drop_through(world, dropper));
    settle();
    assert_near(position(dropper).y, 0.2, 0.003);
    assert_near(position(other).y, 0.5, 0.003);
}

TEST(a_box_that_slides_into_a_hollow_corner_does_not_sink_into_the_slope) {
    add(TP_STATIC, tp_chain((tp_vec2[]){{-50, 0}, {0, 0}, {40, 30}}, 3), 0, 0);
    for (int speed = 25; speed < 60; speed += 3) {
        tp_body box = fire(tp_box(0.6f, 0.2f), V(-3, 0.1f), V((float)speed, 0), false);
        for (int i = 0; i < 15; i++, run(1)) assert_true(0.8f * position(box).y - 0.6f * position(box).x > 0.05f);
        OK(tp_body_destroy(world, box));
    }
}

TEST(a_crushed_body_stays_inside_a_curved_wall) {
    tp_vec2 ring[90];
    for (int i = 0; i < 90; i++) ring[i] = V(10 * cosf((float)i * PI / 45), 10 * sinf((float)i * PI / 45));
    tp_geometry_def bowl = tp_chain(ring, 90);
    bowl.loop = bowl.one_sided = true;
    add(TP_STATIC, bowl, 0, 0);
    EDIT_SETTINGS(push_speed = 0.01f);
    for (int speed = 40; speed < 100; speed += 5) {
        tp_body ball = fire(tp_circle(0.5f), V(0, -9.9f), V((float)speed, 0), false);
        EDIT_SHAPE(shape_of(ball), material.friction = 0);
        for (int i = 0; i < 60; i++, run(1)) assert_between(magnitude(position(ball)), 0, 10);
        OK(tp_body_destroy(world, ball));
    }
}

TEST(a_slow_press_does_not_push_a_ball_through_a_thin_wall) {
    add(TP_STATIC, tp_segment((tp_vec2[]){{-5, 0}, {5, 0}}), 0, 0);
    tp_body ball = add(TP_DYNAMIC, tp_circle(0.2f), 0, 0.2f);
    tp_body press = add(TP_KINEMATIC, tp_box(4, 4), 0, 2.4f);
    launch(press, 0, -1);
    for (int i = 0; i < 60; i++, run(1)) assert_between(position(ball).y, 0, 0.21);
    teleport(press, 0, 10, 0);
    run(120);
    assert_between(position(ball).y, 0.19, 0.21);
}
