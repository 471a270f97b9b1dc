// Gears, pulleys, winches, filters, references and locked axes; what joints refuse; and joints in bulk.
#include "scene.h"

#include <float.h>

static const tp_body THE_WORLD = {0};

static tp_joint axle(tp_body wheel) {
    return add_joint(joint_at(TP_JOINT_HINGE, THE_WORLD, wheel, position(wheel).x, position(wheel).y));
}

static tp_joint_def gear_def(tp_joint first, tp_joint second, float ratio) {
    tp_joint_def def = tp_joint_def_default(TP_JOINT_GEAR);
    def.couples[0] = first, def.couples[1] = second, def.ratio = ratio;
    return def;
}

static tp_joint_def between(tp_joint_type type, tp_body a, tp_body b) {
    tp_joint_def def = tp_joint_def_default(type);
    def.a = a, def.b = b;
    return def;
}

TEST(a_gear_goes_with_either_joint_and_wakes_what_it_held) {
    tp_body brake = add_ball(0, 0), rack = add_crate(3, 0);
    tp_joint hinge = axle(brake);
    tp_joint_def rail = joint_at(TP_JOINT_SLIDER, THE_WORLD, rack, 3, 0);
    rail.axis = V(0, 1);
    tp_joint gear = add_joint(gear_def(hinge, add_joint(rail), 0.5f));
    OK(tp_joint_set_motor(world, hinge, 0, FLT_MAX));
    settle();
    assert_vector(joint_state(gear).force, 0, G, 0.01);
    assert_near(joint_state(hinge).motor_force, 0.5 * G, 0.01);
    OK(tp_body_destroy(world, brake));
    assert_false(tp_joint_is_alive(world, gear));
    run(60);
    assert_near(state(rack).velocity.y, -G, 0.01);
}

TEST(a_kinematic_wheel_wakes_and_drives_what_is_geared_to_it) {
    tp_body driver = add(TP_KINEMATIC, tp_circle(0.5f), 0, 0), wheel = add_ball(3, 0);
    tp_joint driven = axle(wheel), gear = add_joint(gear_def(axle(driver), driven, -0.3f));
    settle();
    OK(tp_body_set_spin(world, driver, 10));
    run(600);
    assert_near(joint_state(driven).angle, -30, 0.002);
    EDIT_JOINT(gear, ratio = 0.1f);
    run(60);
    assert_near(joint_state(driven).angle, -29, 0.002);
}

TEST(a_gear_keeps_its_phase_through_forty_thousand_radians) {
    tp_body first = add_ball(0, 0), second = add_ball(3, 0);
    tp_joint drive = axle(first);
    add_joint(gear_def(drive, axle(second), -1));
    OK(tp_joint_set_motor(world, drive, 40, 100));
    run(60000);
    assert_between(joint_state(drive).angle, 39900, 40100);
    assert_near(state(first).pose.rotation.sin, -state(second).pose.rotation.sin, 1e-4);
}

TEST(a_gear_breaks_at_its_torque) {
    tp_body first = add_ball(0, 0), second = add_ball(3, 0);
    tp_joint held = axle(second);
    tp_joint_def def = gear_def(axle(first), held, 0.5f);
    def.break_torque = 10;
    add_joint(def);
    OK(tp_joint_set_motor(world, held, 0, FLT_MAX));
    for (int i = 0; i < 10; i++) {
        OK(tp_body_apply_torque(world, first, 4));
        assert_int_equal(run(1).breaks, 0);
    }
    OK(tp_body_apply_torque(world, first, 7));
    assert_int_equal(run(1).breaks, 1);
}

TEST(one_batch_makes_a_gear_and_its_joints) {
    tp_body first = add_ball(0, 0), second = add_ball(3, 0);
    tp_joint_def defs[] = {joint_at(TP_JOINT_HINGE, THE_WORLD, first, 0, 0),
                           joint_at(TP_JOINT_HINGE, THE_WORLD, second, 3, 0), tp_joint_def_default(TP_JOINT_GEAR)};
    const tp_command commands[] = {{TP_COMMAND_CREATE_JOINT, .joint_def = &defs[0]},
                                   {TP_COMMAND_CREATE_JOINT, .joint_def = &defs[1]},
                                   {TP_COMMAND_CREATE_JOINT, .joint_def = &defs[2], .place_a = 1, .place = 2},
                                   {TP_COMMAND_SET_SPIN, .body = first, .scalar = 4}};
    OK(tp_batch_queue(world, commands, COUNT_OF(commands)));
    run(5);
    assert_near(state(second).spin, 2, 0.001);
}

// No factor of so many loops is within the budget, so the soft passes take all of it.
TEST(couplings_and_locks_hold_in_a_net_past_the_budget) {
    enum { SIDE = 36 };
    static tp_body knots[SIDE * SIDE];
    no_gravity();
    for (int i = 0; i < SIDE * SIDE; i++) {
        int row = i / SIDE, column = i % SIDE;
        knots[i] = add(TP_DYNAMIC, tp_circle(0.3f), (float)column, (float)row);
        if (column > 0) add_joint(between(TP_JOINT_DISTANCE, knots[i - 1], knots[i]));
        if (row > 0) add_joint(between(TP_JOINT_DISTANCE, knots[i - SIDE], knots[i]));
    }
    tp_joint drive = axle(knots[0]), driven = axle(knots[SIDE - 1]);
    add_joint(gear_def(drive, driven, -2));
    OK(tp_joint_set_motor(world, drive, 3, 100));
    OK(tp_joint_set_motor(world, driven, 0, 1));
    tp_body weights[] = {add_crate(10, -5), add_crate(20, -5)}, corner = knots[SIDE * SIDE - 1];
    tp_joint_def pulley = between(TP_JOINT_PULLEY, weights[0], weights[1]),
                 winch = between(TP_JOINT_ROPE, knots[0], weights[0]);
    pulley.groove[0] = V(10, -20), pulley.groove[1] = V(20, -20);
    winch.motor = (tp_motor){.speed = 2, .max_force = 100, .enabled = true};
    tp_joint rope = add_joint(pulley), line = add_joint(winch);
    tp_joint_def grip = between(TP_JOINT_MOTOR, knots[1], add_crate(1, -5));
    grip.max_force = 1, grip.max_torque = 0;
    add_joint(grip);
    launch(grip.b, 0, -3);
    EDIT_BODY(corner, lock_x = true);
    OK(tp_body_apply_impulse(world, knots[SIDE * SIDE - 2], V(1, 0)));
    for (int i = 0; i < 60; i++) {
        OK(tp_body_apply_force(world, weights[0], V(0, 3)));
        OK(tp_body_apply_force(world, weights[1], V(0, 1)));
        run(1);
    }
    tp_debug_geometry seen;
    OK(tp_world_get_debug_geometry(world, TP_DEBUG_ISLANDS, &seen));
    assert_int_equal(seen.islands[0].solve, TP_SOLVE_SOFT);
    assert_near(joint_state(driven).angle, -2 * joint_state(drive).angle, 0.005);
    assert_near(joint_state(drive).angle, 3, 0.02);
    assert_near(state(weights[1]).velocity.y, -1, 0.01);
    assert_vector(joint_state(rope).force, 0, -2, 0.02);
    assert_near(joint_def(line).length, hypotf(10, 5) + 2, 0.001);
    assert_vector(state(grip.b).velocity, 0, -2, 0.1);
    assert_true(position(corner).x == SIDE - 1);
}

TEST(a_pulley_cannot_push_and_follows_the_origin) {
    tp_body left = add_crate(-1, -5), right = add_crate(1, -5);
    tp_joint_def def = between(TP_JOINT_PULLEY, left, right);
    def.groove[0] = V(-1, 0), def.groove[1] = V(1, 0);
    tp_joint rope = add_joint(def);
    launch(left, 0, 5), launch(right, 0, 5);
    run(30);
    assert_near(state(left).velocity.y, 5 - G / 2, 0.001);
    OK(tp_world_shift_origin(world, V(100, 30)));
    settle();
    assert_vector(position(right), -99, -35, 0.005);
    assert_near(joint_state(rope).length, 10, 0.005);
}

TEST(a_filter_joint_only_stops_a_collision) {
    add_ground();
    tp_body low = add_crate(0, 0.5f), high = add_crate(0, 1.5f);
    settle();
    tp_joint filter = add_joint(between(TP_JOINT_FILTER, low, high));
    settle();
    assert_near(position(high).y, 0.5, 0.01);
    teleport(high, 5, 0.5f, 0);
    settle();
    launch(high, 1, 0);
    run(1);
    assert_true(state(low).asleep && tp_joint_is_alive(world, filter));
}

TEST(a_joint_made_from_its_own_def_is_the_same_joint) {
    no_gravity();
    tp_body arm = add_crate(0, 0), carriage = add_crate(5, 0);
    tp_joint_def hinge = joint_at(TP_JOINT_HINGE, THE_WORLD, arm, 0, 0);
    hinge.limits = (tp_limits){0, 4.5f, .enabled = true};
    tp_joint joints[] = {add_joint(hinge), add_joint(joint_at(TP_JOINT_SLIDER, THE_WORLD, carriage, 5, 0))};
    OK(tp_body_set_spin(world, arm, 4));
    launch(carriage, 2, 0);
    run(60);
    assert_near(joint_state(add_joint(joint_def(joints[0]))).angle, 4, 0.001);
    assert_near(joint_state(add_joint(joint_def(joints[1]))).translation, 2, 0.001);
    EDIT_JOINT(joints[0], reference_angle = 1);
    assert_near(joint_state(joints[0]).angle, 3, 0.001);
}

TEST(a_weld_gives_along_and_about_by_springs_of_their_own) {
    const double give = G / pow(2 * PI * 2, 2);
    const tp_spring springs[] = {{2, 1, .enabled = true, .rigid_angle = true},
                                 {.enabled = true, .angular_hertz = 8, .angular_damping_ratio = 1}};
    tp_joint welds[2];
    for (int i = 0; i < 2; i++) {
        tp_body beam = add_crate(5 * (float)i, 0);
        tp_joint_def def = joint_at(TP_JOINT_WELD, THE_WORLD, beam, 5 * (float)i - (i ? 0.5f : 0), 0);
        def.spring = springs[i];
        welds[i] = add_joint(def);
    }
    for (int i = 0; i < 180; i++) {
        OK(tp_body_apply_torque(world, joint_def(welds[0]).b, 20));
        run(1);
    }
    assert_near(joint_state(welds[0]).length, give, 0.001);
    assert_near(joint_state(welds[0]).angle, 0, 0.001);
    assert_near(joint_state(welds[1]).length, 0, 0.0001);
    assert_near(joint_state(welds[1]).angle, -0.5 * G / (5.0 / 12 * pow(2 * PI * 8, 2)), 0.0002);
}

TEST(a_setting_that_would_be_ignored_is_refused) {
    tp_body crate = add_crate(0, 0);
    tp_joint hinge = axle(crate), weld = add_joint(between(TP_JOINT_WELD, THE_WORLD, crate));
#define REFUSES(type, assignment, word)                                                                                \
    do {                                                                                                               \
        tp_joint_def def = between(type, THE_WORLD, crate);                                                            \
        def.assignment;                                                                                                \
        REFUSED(tp_joint_create(world, &def, NULL), word);                                                             \
    } while (0)
    REFUSES(TP_JOINT_HINGE, anchor = V(1, 0), "use_anchor");
    REFUSES(TP_JOINT_HINGE, reference_angle = 1, "use_reference_angle");
    REFUSES(TP_JOINT_HINGE, max_force = 5, "max_force");
    REFUSES(TP_JOINT_HINGE, axis = V(0, 1), "axis");
    REFUSES(TP_JOINT_WELD, limits.enabled = true, "limits");
    REFUSES(TP_JOINT_GROOVE, motor.enabled = true, "motor");
    REFUSES(TP_JOINT_ROPE, spring.target = 1, "spring.target");
    REFUSES(TP_JOINT_PULLEY, ratio = -1, "ratio");
    REFUSES(TP_JOINT_GEAR, ratio = 2, "no use for b");
    tp_joint_def gear = gear_def(hinge, weld, 1);
    REFUSED(tp_joint_create(world, &gear, NULL), "couples[1]");
    gear.couples[1] = hinge;
    REFUSED(tp_joint_create(world, &gear, NULL), "different");
    REFUSED(tp_joint_set_motor(world, weld, 1, 1), "motor");
    REFUSED(tp_joint_set_length(world, hinge, 1), "length");
}

TEST(a_length_is_read_and_written_and_a_winch_changes_it) {
    tp_body load = add_crate(0, -4);
    tp_joint rope = add_joint(between(TP_JOINT_ROPE, THE_WORLD, load));
    settle();
    OK(tp_joint_set_length(world, rope, 5));
    settle();
    assert_near(position(load).y, -5, 0.002);
    EDIT_JOINT(rope, motor.speed = -0.01f);
    EDIT_JOINT(rope, motor.enabled = true); // with no bound on its force, by default
    run(600);
    float length;
    OK(tp_joint_get_length(world, rope, &length));
    assert_near(length, 4.9, 0.001);
    assert_near(position(load).y, -4.9, 0.002);
}

TEST(joints_are_read_and_driven_in_bulk) {
    tp_joint_def rail = joint_at(TP_JOINT_SLIDER, THE_WORLD, add_crate(3, 0), 3, 0);
    rail.axis = V(0, 1);
    const tp_joint joints[] = {axle(add_ball(0, 0)), add_joint(rail), axle(add_ball(6, 0))};
    float motors[] = {2, 100, 0.5f, 100, 1, -1}, rows[3][8];
    REFUSED(tp_bulk_set_motors(world, joints, 3, motors, 6), "row 2");
    REFUSED(tp_bulk_set_motors(world, joints, 3, motors, 5), "length");
    OK(tp_joint_destroy(world, joints[2]));
    OK(tp_bulk_set_motors(world, joints, 3, motors, 6));
    run(60);
    OK(tp_bulk_read_joints(world, joints, 3, (float *)rows, 24));
    const float expected[] = {0, 0, 0.5f, 0.5f, 0, G, 0, G};
    for (int i = 0; i < 8; i++) assert_near(rows[1][i], expected[i], 0.01);
    assert_near(rows[0][0], 2, 0.01);
    assert_near(rows[0][1], 2, 0.001);
    assert_true(isnan(rows[2][0]));
}

TEST(a_locked_axis_takes_no_velocity_until_it_is_freed) {
    tp_body crate = add_crate(0, 0);
    launch(crate, 1, 1);
    EDIT_BODY(crate, lock_y = true);
    OK(tp_body_apply_impulse(world, crate, V(1, 1)));
    assert_vector(state(crate).velocity, 2, 0, 0);
    run(60);
    assert_true(position(crate).y == 0);
    EDIT_BODY(crate, lock_y = false);
    run(60);
    assert_near(state(crate).velocity.y, -G, 0.001);
}
