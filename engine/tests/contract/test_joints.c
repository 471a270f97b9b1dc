// Each joint type, alone and then at the end of a welded beam.
#include "scene.h"

static tp_body base, crate;

// `base` is the world, or else the end of a welded beam. Either way it is at the origin, and so is `crate`.
static void mount(bool in_a_rig) {
    OK(tp_world_clear(world));
    base = (tp_body){0};
    for (int i = 2; in_a_rig && i >= 0; i--) {
        tp_body link = add_crate((float)-i, 0);
        EDIT_SHAPE(shape_of(link), filter.mask = 0);
        add_joint(joint_at(TP_JOINT_WELD, base, link, (float)-i - 0.5f, 0));
        base = link;
    }
    crate = add_crate(0, 0);
}

#define JOINT_TEST(name)                                                                                               \
    static void name(bool in_a_rig);                                                                                   \
    TEST(name##_alone) {                                                                                               \
        mount(false);                                                                                                  \
        name(false);                                                                                                   \
    }                                                                                                                  \
    TEST(name##_in_a_rig) {                                                                                            \
        mount(true);                                                                                                   \
        name(true);                                                                                                    \
    }                                                                                                                  \
    static void name(bool in_a_rig __attribute__((unused)))

static tp_joint_def centred(tp_joint_type type) {
    return joint_at(type, base, crate, 0, 0);
}

static tp_joint_def hung(tp_joint_type type, float length) {
    tp_joint_def def = tp_joint_def_default(type);
    def.a = base;
    def.b = crate;
    def.anchor_a = V(0, 2);
    def.length = length;
    return def;
}

JOINT_TEST(a_weld_keeps_its_pose_and_reports_its_load) {
    teleport(crate, 1, 0, 0.7f);
    tp_joint weld = add_joint(centred(TP_JOINT_WELD));
    run(20);
    assert_int_equal(tp_world_counter(world, TP_COUNTER_DIRECT_ROWS), in_a_rig ? 4 : 1);
    settle();
    assert_vector(position(crate), 1, 0, 0.002);
    assert_near(state(crate).angle, 0.7, 0.002);
    assert_vector(joint_state(weld).force, 0, G, 0.05);
    assert_near(joint_state(weld).torque, G, 0.05);
}

JOINT_TEST(a_hinge_counts_whole_turns_to_a_limit_past_the_circle) {
    tp_joint_def def = centred(TP_JOINT_HINGE);
    def.limits = (tp_limits){-1, 9, .enabled = true};
    def.motor = (tp_motor){6, 5, .enabled = true};
    tp_joint hinge = add_joint(def);
    run(30);
    assert_near(state(crate).spin, 6, 0.001);
    run(90);
    assert_near(joint_state(hinge).angle, 9, 0.005);
    OK(tp_joint_set_motor(world, hinge, -6, 5));
    run(150);
    assert_near(joint_state(hinge).angle, -1, 0.005);
}

JOINT_TEST(a_mighty_motor_does_not_break_through_its_limit) {
    tp_joint_def def = centred(TP_JOINT_HINGE);
    def.limits = (tp_limits){-1, 1, .enabled = true};
    def.motor = (tp_motor){20, 1e7f, .enabled = true};
    tp_joint hinge = add_joint(def);
    for (int i = 0; i < 120; i++, run(1)) assert_between(joint_state(hinge).angle, 0, 1.01);
    assert_near(joint_state(hinge).angle, 1, 0.01);
}

JOINT_TEST(a_motor_gives_no_more_than_its_largest_force) {
    tp_joint_def def = centred(TP_JOINT_SLIDER);
    def.motor = (tp_motor){100, 2, .enabled = true};
    tp_joint slider = add_joint(def);
    run(60);
    assert_vector(state(crate).velocity, 2, 0, 0.01);
    assert_near(joint_state(slider).translation, 1, 0.02);
    assert_near(state(crate).angle, 0, 0.002);
}

JOINT_TEST(a_sliders_limits_are_firm_and_can_be_edited_live) {
    tp_joint_def def = centred(TP_JOINT_SLIDER);
    def.axis = V(0, 2);
    def.limits = (tp_limits){-1, 1, .enabled = true};
    tp_joint slider = add_joint(def);
    settle();
    assert_vector(position(crate), 0, -1, 0.001);
    EDIT_JOINT(slider, limits.lower = -3);
    settle();
    assert_vector(position(crate), 0, -3, 0.001);
}

JOINT_TEST(a_groove_stops_at_both_ends_and_leaves_its_body_free_to_turn) {
    tp_joint_def def = centred(TP_JOINT_GROOVE);
    def.groove[0] = V(-1, 0);
    def.groove[1] = V(2, 0);
    add_joint(def);
    OK(tp_body_set_spin(world, crate, 3));
    for (int way = 1; way >= -1; way -= 2) {
        launch(crate, 30 * (float)way, 0);
        for (int i = 0; i < 30; i++, run(1)) assert_between(position(crate).x, -1.01, 2.01);
        assert_vector(position(crate), way > 0 ? 2 : -1, 0, 0.1);
    }
    assert_near(state(crate).spin, 3, 0.001);
}

JOINT_TEST(a_rod_pushes_and_a_rope_only_pulls) {
    tp_joint rod = add_joint(hung(TP_JOINT_DISTANCE, -1));
    launch(crate, 0, 3);
    run(10);
    assert_near(joint_state(rod).length, 2, 0.002);
    OK(tp_joint_destroy(world, rod));
    tp_joint rope = add_joint(hung(TP_JOINT_ROPE, 3));
    run(10);
    assert_near(state(crate).velocity.y, -10 * G * DT, 0.02);
    settle();
    assert_near(joint_state(rope).length, 3, 0.001);
}

JOINT_TEST(a_spring_sags_by_its_weight_over_its_stiffness) {
    tp_joint_def def = hung(TP_JOINT_SPRING, -1);
    def.spring = (tp_spring){.stiffness = 50, .damping = 10, .enabled = true};
    tp_joint spring = add_joint(def);
    EDIT_BODY(crate, can_sleep = false);
    run(240);
    assert_near(position(crate).y, -G / 50, 0.001);
    EDIT_JOINT(spring, spring.stiffness = 1e12f);
    run(240);
    assert_near(position(crate).y, 0, 0.001);
}

TEST(a_springs_hertz_is_for_the_mass_that_it_feels) {
    mount(false);
    weigh(crate, 40);
    tp_joint_def def = hung(TP_JOINT_SPRING, -1);
    def.spring = (tp_spring){.hertz = 1, .enabled = true};
    add_joint(def);
    run(30);
    assert_near(position(crate).y, -2 * G / (4 * PI * PI), 0.015);
}

JOINT_TEST(a_wheel_is_sprung_along_its_axis_and_driven_about_it) {
    tp_joint_def def = centred(TP_JOINT_WHEEL);
    def.spring = (tp_spring){.stiffness = 100, .damping = 20, .enabled = true};
    def.motor = (tp_motor){4, 10, .enabled = true};
    add_joint(def);
    run(180);
    assert_vector(position(crate), 0, -G / 100, 0.001);
    assert_near(state(crate).spin, 4, 0.001);
}

TEST(a_target_drags_with_a_bounded_force) {
    mount(false);
    no_gravity();
    tp_joint_def def = centred(TP_JOINT_TARGET);
    def.target = V(30, 40);
    def.max_force = 5;
    tp_joint target = add_joint(def);
    run(60);
    assert_vector(state(crate).velocity, 3, 4, 0.01);
    OK(tp_joint_set_target(world, target, V(2, 2)));
    EDIT_JOINT(target, max_force = 1000);
    run(120);
    assert_vector(position(crate), 2, 2, 0.01);
}

TEST(joined_bodies_collide_only_when_asked) {
    no_gravity();
    tp_joint_def def = joint_at(TP_JOINT_SLIDER, add_crate(0, 0), add_crate(0.9f, 0), 0, 0);
    tp_joint slider = add_joint(def);
    assert_int_equal(run(5).begins, 0);
    EDIT_JOINT(slider, collide = true);
    assert_int_equal(run(5).begins, 1);
}

JOINT_TEST(a_joint_breaks_past_its_limit) {
    tp_joint_def def = centred(TP_JOINT_HINGE);
    def.break_force = 30;
    def.tag = 5;
    tp_joint hinge = add_joint(def);
    assert_int_equal(run(20).breaks, 0);
    OK(tp_body_apply_force(world, crate, V(0, -40)));
    assert_int_equal(run(1).breaks, 1);
    assert_int_equal(events().joint_breaks[0].tag, 5);
    assert_false(tp_joint_is_alive(world, hinge));
}

JOINT_TEST(destroying_a_body_removes_its_joints_with_no_break) {
    tp_joint hinge = add_joint(centred(TP_JOINT_HINGE));
    run(2);
    OK(tp_body_destroy(world, crate));
    assert_false(tp_joint_is_alive(world, hinge));
    assert_int_equal(run(2).breaks, 0);
}

TEST(a_hinge_keeps_a_spring_that_is_switched_off) {
    tp_joint_def def = joint_at(TP_JOINT_HINGE, (tp_body){0}, add_crate(0, 0), 0, 0);
    def.spring = (tp_spring){.damping_ratio = 0.5f, .target = 1};
    tp_spring kept = joint_def(add_joint(def)).spring;
    assert_true(kept.damping_ratio == 0.5f && kept.target == 1);
}
