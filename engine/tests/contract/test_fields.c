// Fields and blasts.
#include "scene.h"

static tp_shape add_field(tp_body_type type, tp_geometry_def geometry, float y, tp_field field) {
    tp_shape sensor = shape_of(add(type, geometry, 0, y));
    EDIT_SHAPE(sensor, sensor = TP_SENSOR_ON);
    OK(tp_shape_set_field(world, sensor, &field, TP_EDIT_DEFAULT));
    return sensor;
}

static tp_shape add_sea(tp_body_type type) {
    return add_field(type, tp_box(100, 20), -10, (tp_field){.density = 2, .drag = 6});
}

static tp_body body_of(tp_shape shape) {
    tp_body body;
    OK(tp_shape_get_body(world, shape, &body));
    return body;
}

TEST(wind_brings_a_body_to_its_speed_at_its_rate) {
    no_gravity();
    add_field(TP_STATIC, tp_box(100, 100), 0, (tp_field){.drag = 4, .flow = {3, 0}});
    tp_body ball = add_ball(0, 0);
    OK(tp_body_set_spin(world, ball, 2));
    run(15);
    assert_near(state(ball).velocity.x, 3 * (1 - exp(-1)), 0.004);
    assert_near(state(ball).spin, 2 * exp(-1), 0.003);
}

TEST(the_terminal_velocity_is_exact_at_any_drag) {
    for (int i = 0; i < 20; i++) {
        float drag = 3 * powf(1.6f, (float)i);
        renew_world(NULL);
        EDIT_SETTINGS(sleep = false);
        add_field(TP_STATIC, tp_box(100, 100), 0, (tp_field){.drag = drag});
        tp_body ball = add_ball(0, 0);
        run(200);
        assert_near(state(ball).velocity.y * drag / G, -1, 1e-3);
    }
}

TEST(a_zone_replaces_gravity_and_the_newest_counts) {
    add_field(TP_STATIC, tp_box(20, 100), 0, (tp_field){.gravity = {0, 2}, .use_gravity = true});
    add_field(TP_STATIC, tp_box(4, 100), 0, (tp_field){.use_gravity = true});
    tp_body adrift = add_ball(0, 0), rising = add_ball(5, 0), outside = add_ball(10.1f, 0);
    OK(tp_body_set_gravity_scale(world, rising, 3));
    run(60);
    assert_vector(state(adrift).velocity, 0, 0, 0);
    assert_vector(state(rising).velocity, 0, 6, 1e-4);
    assert_vector(state(outside).velocity, 0, -G, 1e-3);
}

TEST(a_linkage_that_takes_the_newton_solve_keeps_its_orbit) {
    add_field(TP_STATIC, tp_circle(30), 0, (tp_field){.attraction = 250});
    tp_body moon = add_ball(10, 0), flag = add_ball(10, 0);
    weigh(moon, 100);
    add_joint(joint_at(TP_JOINT_WELD, moon, flag, 10, 0));
    launch(moon, 0, 5);
    launch(flag, 0, 5);
    for (int i = 0; i < 1500; i++) {
        run(1);
        assert_near(magnitude(position(moon)), 10, 0.002);
    }
    assert_true(tp_world_counter(world, TP_COUNTER_DIRECT_ROWS) > 0);
}

TEST(a_locked_axis_holds_in_a_field) {
    add_field(TP_STATIC, tp_box(100, 100), 0, (tp_field){.density = 2, .drag = 4, .flow = {3, 0}});
    tp_body crate = add_crate(0, 0);
    EDIT_BODY(crate, lock_x = true);
    run(180);
    assert_near(position(crate).x, 0, 0);
    assert_vector(state(crate).velocity, 0, G / 4, 1e-3);
}

TEST(a_body_falls_through_the_centre_of_attraction_and_stays_finite) {
    add_field(TP_STATIC, tp_circle(30), 0, (tp_field){.attraction = 250});
    tp_body ball = add_ball(0, 0);
    assert_int_equal(run(10).quarantines, 0);
    assert_vector(position(ball), 0, 0, 0);
}

TEST(a_float_of_any_lightness_settles_at_its_draught) {
    for (int i = 0; i < 12; i++) {
        float share = 0.8f * powf(0.45f, (float)i), draught = 0.1f * share;
        renew_world(NULL);
        add_sea(TP_STATIC);
        tp_body plank = add(TP_DYNAMIC, tp_box(2, 0.1f), 0, 0.05f - draught / 2);
        EDIT_SHAPE(shape_of(plank), density = 2 * share);
        run(240);
        assert_near(position(plank).y, 0.05 - draught, draught / 2 + 1e-3);
    }
}

TEST(what_sinks_slower_than_the_speed_of_rest_reaches_the_bottom) {
    add_sea(TP_STATIC);
    add(TP_STATIC, tp_box(10, 1), 0, -4.5f);
    tp_body crate = add_crate(0, -3.3f);
    weigh(crate, 2.02f);
    run(300);
    assert_near(state(crate).velocity.y, -G * 0.02 / 2.02 / 6, 1e-4);
    run(600);
    assert_near(position(crate).y, -3.5, 0.005);
    assert_true(state(crate).asleep);
}

TEST(a_raft_sinks_by_the_weight_of_its_cargo) {
    add_sea(TP_STATIC);
    tp_body raft = add(TP_DYNAMIC, tp_box(8, 1), 0, 0);
    weigh(add_crate(0, 1), 4);
    settle();
    assert_near(position(raft).y, 0.5 - (8 + 4) / (2.0 * 8), 0.01);
}

TEST(sleepers_wake_only_when_their_field_changes) {
    tp_shape sea = add_sea(TP_KINEMATIC);
    tp_body crate = add(TP_DYNAMIC, tp_box(2, 1), 0, 0), pool = body_of(sea);
    settle();
    OK(tp_shape_set_field(world, sea, &(tp_field){.density = 2, .drag = 6}, TP_EDIT_DEFAULT));
    assert_int_equal(run(30).sleeps, 0);
    assert_true(state(crate).asleep);
    OK(tp_shape_set_field(world, sea, &(tp_field){.density = 4, .drag = 6}, TP_EDIT_DEFAULT));
    settle();
    assert_near(position(crate).y, 0.25, 0.01);
    launch(pool, 0, 0.02f); // a tide that is slower than the speed of rest
    assert_int_equal(run(600).sleeps, 0);
    assert_near(position(crate).y, 0.45, 0.01);
    launch(pool, 0, 0);
    settle();
    OK(tp_shape_destroy(world, sea));
    assert_false(state(crate).asleep);
}

TEST(a_new_field_wakes_what_is_in_it) {
    add_ground();
    tp_body crate = add_crate(0, 0.5f), far = add_crate(30, 0.5f);
    settle();
    tp_geometry_def box = tp_box(4, 4);
    tp_shape_def fan = tp_shape_def_default();
    fan.inline_geometry = &box;
    fan.sensor = TP_SENSOR_ON;
    fan.field = (tp_field){.drag = 5, .flow = {0, 10}};
    OK(tp_shape_create(world, add_bare(TP_STATIC, 0, 2), &fan, NULL));
    assert_false(state(crate).asleep);
    assert_true(state(far).asleep);
}

TEST(a_field_acts_only_on_what_its_sensor_sees) {
    add_sea(TP_STATIC);
    tp_body hidden = add_crate(0, -5);
    EDIT_SHAPE(shape_of(hidden), sensor_events = false);
    run(30);
    assert_near(state(hidden).velocity.y, -G / 2, 1e-3);
    REFUSED(tp_shape_set_field(world, shape_of(hidden), &(tp_field){.drag = 1}, 0), "sensor");
    tp_shape sea = add_sea(TP_STATIC);
    REFUSED(tp_shape_set_field(world, sea, &(tp_field){.drag = -1}, 0), "drag");
}

TEST(a_blast_fades_and_turns_what_it_strikes_off_centre) {
    tp_body near = add_crate(2, 0), fading = add_crate(-4.5f, 0), masked = add_crate(0, -2);
    tp_body plank = add(TP_DYNAMIC, tp_box(4, 0.5f), 1, 2);
    EDIT_SHAPE(shape_of(masked), filter.layer = 2);
    tp_explosion blast = tp_explosion_default();
    blast.mask = 1, blast.radius = 3, blast.falloff = 4, blast.impulse = 2;
    OK(tp_world_explode(world, &blast));
    assert_vector(state(near).velocity, 2, 0, 1e-6);
    assert_vector(state(fading).velocity, -1.5, 0, 1e-6);
    assert_vector(state(masked).velocity, 0, 0, 0);
    assert_vector(state(plank).velocity, 0, 8 / 2.0, 1e-5);
    assert_near(state(plank).spin, -8 / state(plank).inertia, 1e-5);
    blast.radius = -1;
    REFUSED(tp_world_explode(world, &blast), "radius");
}

TEST(a_queued_blast_pushes_an_outline_once_and_wakes_it) {
    const tp_vec2 cup[] = {{0, -1}, {2, -1}, {2, 1}, {0, 1}, {0, 0.5f}, {1, 0.5f}, {1, -0.5f}, {0, -0.5f}};
    no_gravity();
    tp_body body = add(TP_DYNAMIC, tp_outline(cup, COUNT_OF(cup)), -5, 0);
    OK(tp_body_sleep(world, body));
    OK(tp_batch_queue(world, &(tp_command){TP_COMMAND_EXPLODE, .tag = 1, .vector = {9, 0}, .scalar = 3}, 1));
    run(1);
    assert_vector(state(body).velocity, -3 * 2 / 3.0, 0, 1e-5);
}

TEST(a_raft_in_a_thick_fluid_sleeps_at_its_waterline) {
    for (int i = 0; i < 12; i++) {
        float share = 0.1f + 0.29f * (float)(i % 4), drag = 20 * powf(4, floorf((float)i / 4));
        renew_world(NULL);
        add_field(TP_STATIC, tp_box(100, 20), -10, (tp_field){.density = 1, .drag = drag});
        tp_body raft = add(TP_DYNAMIC, tp_box(4, 1), 0, 0.45f - 0.8f * share);
        EDIT_SHAPE(shape_of(raft), density = share);
        run(12000);
        assert_true(state(raft).asleep);
        assert_near(position(raft).y, 0.5 - share, 0.002);
    }
}

TEST(a_stack_on_the_bottom_sleeps_at_any_drag) {
    for (int i = 0; i < 6; i++) {
        renew_world(NULL);
        add_ground();
        add_field(TP_STATIC, tp_box(100, 20), 0, (tp_field){.density = 0.5f, .drag = 5 * powf(4, (float)i)});
        for (int j = 0; j < 3; j++) add_crate(0.1f * (float)j, 0.5f + (float)j);
        settle();
    }
}

// Returns how far the top of a column on a floor at y = 0 comes to rest below its height.
static float sinking_of_column(int height, float top_mass) {
    tp_body top = {0};
    add_ground();
    for (int i = 0; i < height; i++) top = add_crate(0, 0.5f + (float)i);
    weigh(top, top_mass);
    settle();
    return (float)height - 0.5f - position(top).y;
}

TEST(a_stack_is_as_stiff_under_a_fields_gravity_as_under_the_worlds) {
    for (int i = 0; i < 18; i++) {
        int height = 3 + 3 * (i % 3);
        float top_mass = i / 3 % 2 ? 30 : 1;
        renew_world(NULL);
        float usual = sinking_of_column(height, top_mass);
        renew_world(NULL);
        OK(tp_world_set_gravity(world, V(i < 12 ? 0 : G, 0)));
        if (i < 6) add_field(TP_STATIC, tp_circle(1100), -1000, (tp_field){.attraction = 1e6f * G});
        if (i >= 6) add_field(TP_STATIC, tp_box(50, 50), 0, (tp_field){.gravity = {0, -G}, .use_gravity = true});
        assert_near(sinking_of_column(height, top_mass), usual, 2e-4);
    }
}
