// What sleeps, and what wakes it.
#include "scene.h"

static tp_body ground, low, high, apart;

// Two crates on each other, and one that is an island of its own.
static void build_sleepers(void) {
    OK(tp_world_clear(world));
    ground = add_ground();
    low = add_crate(0, 0.5f);
    high = add_crate(0, 1.5f);
    apart = add_crate(9, 0.5f);
    settle();
}

#define LEAVES_AWAKE(edit, count)                                                                                      \
    do {                                                                                                               \
        build_sleepers();                                                                                              \
        edit;                                                                                                          \
        run(1);                                                                                                        \
        assert_int_equal(info().awake_bodies, count);                                                                  \
    } while (0)

TEST(an_island_falls_asleep_as_one_and_then_costs_nothing) {
    add_ground();
    tp_body early = add_crate(0, 0.5f);
    add_crate(0, 2.5f);
    while (run(1).sleeps == 0) continue;
    assert_int_equal(events().sleep_count, 2);
    tp_pose before = state(early).pose;
    assert_int_equal(run(100).ends, 0);
    tp_pose after = state(early).pose;
    assert_memory_equal(&before, &after, sizeof before);
    for (tp_counter each = 0; tp_counter_name(each); each++) assert_int_equal(tp_world_counter(world, each), 0);
    assert_int_equal(contact_count(early), 2);
}

TEST(a_push_or_a_write_wakes_the_whole_island_and_no_other) {
    LEAVES_AWAKE(OK(tp_body_apply_force(world, low, V(1, 0))), 2);
    LEAVES_AWAKE(OK(tp_body_apply_impulse(world, high, V(0.01f, 0))), 2);
    LEAVES_AWAKE(launch(low, 0.1f, 0), 2);
    LEAVES_AWAKE(OK(tp_body_set_spin(world, high, 0.1f)), 2);
    LEAVES_AWAKE(add_crate(0, 2.499f), 3);
    LEAVES_AWAKE(launch(add(TP_KINEMATIC, tp_box(1, 1), -1.01f, 1.5f), 2, 0), 2);
    LEAVES_AWAKE(add_joint(joint_at(TP_JOINT_HINGE, (tp_body){0}, high, 0, 1.5f)), 2);
}

TEST(a_belt_that_starts_and_a_change_of_gravity_wake_all) {
    LEAVES_AWAKE(launch(ground, 1, 0), 3);
    LEAVES_AWAKE(EDIT_SHAPE(shape_of(ground), material.surface_speed = 1), 3);
    LEAVES_AWAKE(OK(tp_world_set_gravity(world, V(0, -5))), 3);
}

TEST(a_joint_wakes_its_body_when_its_other_end_moves_or_it_is_removed) {
    tp_body hook = add_bare(TP_KINEMATIC, 0, 5), crate = add_crate(0, 3);
    tp_joint joint = add_joint(joint_at(TP_JOINT_HINGE, hook, crate, 0, 5));
    settle();
    launch(hook, 0, 0.01f);
    run(90);
    assert_false(state(crate).asleep);
    launch(hook, 0, 0);
    settle();
    teleport(hook, 0, 5.1f, 0);
    run(1);
    assert_false(state(crate).asleep);
    settle();
    OK(tp_joint_destroy(world, joint));
    run(1);
    assert_true(state(crate).velocity.y < 0);
}

TEST(whatever_takes_support_away_wakes_what_touched_it) {
    LEAVES_AWAKE(OK(tp_body_destroy(world, low)), 1);
    LEAVES_AWAKE(OK(tp_body_destroy(world, ground)), 3);
    LEAVES_AWAKE(OK(tp_shape_destroy(world, shape_of(ground))), 3);
    LEAVES_AWAKE(OK(tp_body_set_enabled(world, ground, false)), 3);
    LEAVES_AWAKE(teleport(ground, 0, -9, 0), 3);
    LEAVES_AWAKE(OK(tp_body_set_scale(world, ground, V(1, 0.5f), 0)), 3);
    LEAVES_AWAKE(OK(tp_shape_set_geometry(world, shape_of(ground), add_geometry(tp_circle(0.1f)), 0)), 3);
    LEAVES_AWAKE(weigh(low, 5), 2);
    LEAVES_AWAKE(EDIT_SHAPE(shape_of(ground), filter.mask = 0), 3);
    LEAVES_AWAKE(EDIT_SHAPE(shape_of(ground), sensor = TP_SENSOR_ON), 3);
    LEAVES_AWAKE(OK(tp_body_set_one_way(world, ground, true, V(0, -1))), 3);
    LEAVES_AWAKE(OK(tp_body_set_type(world, ground, TP_DYNAMIC, 0)), 4);
}

TEST(a_switch_to_static_or_a_write_that_changes_nothing_wakes_nothing) {
    LEAVES_AWAKE(OK(tp_body_set_type(world, low, TP_STATIC, 0)), 0);
    LEAVES_AWAKE(teleport(ground, 0, -0.5f, 0), 0);
    LEAVES_AWAKE(launch(low, 0, 0), 0);
    LEAVES_AWAKE(EDIT_BODY(low, gravity_scale = 1), 0);
    LEAVES_AWAKE(EDIT_SHAPE(shape_of(low), filter.layer = 1), 0);
    LEAVES_AWAKE(OK(tp_world_set_gravity(world, settings().gravity)), 0);
}

TEST(edits_can_be_told_not_to_wake) {
    const tp_edit_flags quietly = TP_EDIT_NO_WAKE;
    LEAVES_AWAKE(OK(tp_body_set_pose(world, low, V(-5, 0.5f), 0, quietly)), 0);
    LEAVES_AWAKE(OK(tp_body_set_mass(world, low, 3, quietly)), 0);
    LEAVES_AWAKE(OK(tp_shape_set_filter(world, shape_of(low), &(tp_filter){1, 0}, quietly)), 0);
    LEAVES_AWAKE(OK(tp_shape_set_geometry(world, shape_of(low), add_geometry(tp_circle(0.2f)), quietly)), 0);
    LEAVES_AWAKE(OK(tp_body_set_type(world, ground, TP_DYNAMIC, quietly)), 0);
    assert_true(state(ground).asleep);
}

TEST(a_body_created_asleep_gains_contacts_only_when_woken) {
    add_ground();
    tp_body_def def = tp_body_def_default();
    def.position = V(0, 0.49f);
    def.asleep = true;
    OK(tp_body_create(world, &def, &low));
    add_shape(low, tp_box(1, 1));
    assert_int_equal(run(10).begins + contact_count(low), 0);
    OK(tp_body_wake(world, low));
    assert_int_equal(run(1).begins, 1);
}

TEST(wake_and_sleep_act_at_once_on_one_body_and_the_step_does_the_rest) {
    build_sleepers();
    OK(tp_body_wake(world, high));
    assert_true(!state(high).asleep && state(low).asleep);
    run(1);
    assert_false(state(low).asleep);
    OK(tp_body_sleep(world, low));
    assert_true(state(low).asleep && !state(high).asleep);
    run(1);
    assert_false(state(low).asleep);
}

TEST(forbidding_sleep_wakes_and_allowing_it_restarts_the_timer) {
    build_sleepers();
    EDIT_BODY(apart, can_sleep = false);
    OK(tp_body_sleep(world, apart));
    assert_false(state(apart).asleep);
    assert_int_equal(run(90).sleeps, 0);
    EDIT_BODY(apart, can_sleep = true);
    assert_int_equal(run(25).sleeps, 0);
    assert_int_equal(run(10).sleeps, 1);
}

TEST(a_long_beam_whose_tip_moves_visibly_stays_awake) {
    no_gravity();
    tp_body beam = add(TP_DYNAMIC, tp_box(40, 0.2f), 0, 0);
    OK(tp_body_set_spin(world, beam, settings().sleep_spin / 2));
    assert_int_equal(run(300).sleeps, 0);
}

TEST(a_slow_motor_keeps_its_wheel_awake) {
    tp_body wheel = add_ball(0, 0);
    OK(tp_joint_set_motor(world, add_joint(joint_at(TP_JOINT_HINGE, (tp_body){0}, wheel, 0, 0)), 0.005f, 10));
    assert_int_equal(run(600).sleeps, 0);
    assert_near(state(wheel).angle, 0.05, 1e-3);
}

TEST(what_is_starting_to_fall_does_not_sleep) {
    tp_body pole = add(TP_DYNAMIC, tp_box(0.1f, 6), 0.002f, 3), mote = add_ball(20, 0);
    add_joint(joint_at(TP_JOINT_HINGE, (tp_body){0}, pole, 0, 0));
    OK(tp_body_set_gravity_scale(world, mote, 0.003f));
    assert_int_equal(run(360).sleeps, 0);
    assert_near(state(mote).velocity.y, -0.003 * G * 6, 1e-3);
    assert_between(fabsf(state(pole).angle), 1, PI);
}
