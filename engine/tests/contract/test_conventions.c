// Conventions, refusals and handles.
#include "scene.h"

static float height_after_a_tumble(float units, float down) {
    tp_world_def def = tp_world_def_default();
    def.settings = tp_settings_default(units);
    def.settings.gravity = V(0, down * G * units);
    renew_world(&def);
    add(TP_STATIC, tp_box(20 * units, units), 0, down * units / 2);
    add(TP_DYNAMIC, tp_box(units, units), 0, -down * units / 2);
    tp_body top = add(TP_DYNAMIC, tp_box(units, units), 0.2f * units, -down * 3 * units);
    settle();
    assert_vector(info().up, 0, -down, 0);
    return -down * position(top).y / units;
}

TEST(a_pixel_world_with_y_down_behaves_as_its_twin_in_metres) {
    float metres = height_after_a_tumble(1, -1);
    assert_near(metres, 1.5, 0.005);
    assert_near(height_after_a_tumble(64, 1), metres, 1e-4);
}

#define BAD_BODY(assignment, field)                                                                                    \
    do {                                                                                                               \
        tp_body_def def = tp_body_def_default();                                                                       \
        def.assignment;                                                                                                \
        REFUSED(tp_body_create(world, &def, &(tp_body){0}), field);                                                    \
    } while (0)

TEST(bad_bodies_are_refused) {
    BAD_BODY(position.x = NAN, "position");
    BAD_BODY(angle = INFINITY, "angle");
    BAD_BODY(velocity.y = -INFINITY, "velocity");
    BAD_BODY(mass = -2, "mass");
    assert_contains(tp_last_error(), "-2");
    BAD_BODY(linear_damping = -1, "linear_damping");
    BAD_BODY(angular_damping = -1, "angular_damping");
    BAD_BODY(scale.x = 0, "scale");
    BAD_BODY(type = 3, "type");
    BAD_BODY(reserved[0] = 1, "reserved");
}

TEST(bad_edits_are_refused) {
    tp_body crate = add_crate(0, 0);
    REFUSED(tp_body_set_mass(world, crate, 0, 0), "mass");
    REFUSED(tp_body_set_pose(world, crate, V(NAN, 0), 0, 0), "position");
    REFUSED(tp_body_set_velocity(world, crate, V(0, INFINITY)), "velocity");
    REFUSED(tp_body_apply_impulse(world, crate, V(NAN, 0)), "impulse");
    REFUSED(tp_body_apply_force_at(world, crate, V(1, 0), V(NAN, 0)), "point");
    REFUSED(tp_body_apply_torque(world, crate, NAN), "torque");
    REFUSED(tp_shape_set_material(world, shape_of(crate), &(tp_material){.friction = -1}), "friction");
    tp_shape_def def = shape_def(shape_of(crate));
    def.density = -1;
    REFUSED(tp_shape_replace(world, shape_of(crate), &def, 0), "density");
    REFUSED(tp_world_set_gravity(world, V(NAN, 0)), "gravity");
    REFUSED(tp_world_step(world, -DT), "dt");
    REFUSED(tp_world_step(world, NAN), "dt");
}

static void assert_bad_geometry(tp_geometry_def def, const char *cause) {
    REFUSED(tp_geometry_create(world, &def, &(tp_geometry){0}), cause);
    assert_status(tp_geometry_validate(&def), TP_ERROR_INVALID);
}

TEST(bad_geometry_is_refused) {
    assert_bad_geometry(tp_circle(0), "radius");
    assert_bad_geometry(tp_box(1, -1), "size");
    assert_bad_geometry(tp_capsule(NAN, 1), "size");
    assert_bad_geometry(tp_segment((tp_vec2[]){{1, 1}, {1, 1}}), "points");
    assert_bad_geometry(tp_polygon((tp_vec2[]){{0, 0}, {2, 0}, {1, 0.2f}, {1, 2}}, 4), "conc");
    assert_bad_geometry(tp_polygon((tp_vec2[]){{0, 0}, {1, 0}, {2, 0}}, 3), "line");
    assert_bad_geometry(tp_polygon((tp_vec2[]){{0, 0}, {1, 0}}, 2), "point");
    assert_bad_geometry(tp_tiles((uint8_t[]){7}, 1, 1, 1), "cells");
}

static void assert_bad_joint(tp_joint_def def, const char *cause) {
    REFUSED(tp_joint_create(world, &def, NULL), cause);
}

TEST(bad_joints_are_refused) {
    tp_body a = add_crate(0, 0), b = add_crate(2, 0);
    assert_bad_joint(joint_at(TP_JOINT_HINGE, a, a, 0, 0), "itself");
    assert_bad_joint(joint_at(TP_JOINT_GROOVE, a, b, 0, 0), "groove");
    assert_bad_joint(joint_at(TP_JOINT_HINGE, a, b, NAN, 0), "anchor");
    tp_joint_def slider = joint_at(TP_JOINT_SLIDER, a, b, 0, 0), hinge = joint_at(TP_JOINT_HINGE, a, b, 0, 0);
    slider.axis = V(0, 0);
    assert_bad_joint(slider, "axis");
    hinge.limits = (tp_limits){1, -1, .enabled = true};
    assert_bad_joint(hinge, "limits");
}

TEST(counts_outside_1_to_64_are_refused) {
    for (int32_t count = 0; count <= 65; count += 65) {
        tp_settings bad[] = {settings(), settings(), settings()};
        bad[0].substeps = bad[1].iterations = bad[2].relax_iterations = count;
        REFUSED(tp_world_set_settings(world, &bad[0], 0), "substeps");
        REFUSED(tp_world_set_settings(world, &bad[1], 0), "iterations");
        REFUSED(tp_world_set_settings(world, &bad[2], 0), "relax_iterations");
    }
}

TEST(a_step_of_no_time_moves_nothing_but_applies_commands_and_reports) {
    add_ground();
    tp_body crate = add_crate(0, 0.499f);
    OK(tp_batch_queue(world, &(tp_command){TP_COMMAND_SET_VELOCITY, .body = crate, .vector = {3, 0}}, 1));
    OK(tp_world_step(world, 0));
    assert_vector(position(crate), 0, 0.499f, 0);
    assert_vector(state(crate).velocity, 3, 0, 0);
    assert_int_equal(events().contact_begin_count, 1);
}

TEST(preparing_moves_and_reports_nothing_and_spares_the_next_step) {
    for (int i = 0; i < 50; i++) add(TP_STATIC, tp_box(1, 1), (float)i, -0.5f);
    tp_body crate = add_crate(0, 0.5f);
    OK(tp_world_prepare(world));
    assert_true(info().steps == 0 && events().contact_begin_count == 0);
    assert_vector(position(crate), 0, 0.5, 0);
    assert_true(run(1).begins > 0);
    assert_true(tp_world_counter(world, TP_COUNTER_BOUNDS_MOVED) <= 2);
}

TEST(a_stale_handle_is_refused_even_when_its_row_is_reused) {
    tp_body old = add_crate(0, 0);
    tp_shape old_shape = shape_of(old);
    OK(tp_body_destroy(world, old));
    run(2);
    tp_body young = add_crate(0, 0);
    assert_false(tp_body_is_alive(world, old) || tp_shape_is_alive(world, old_shape));
    FAILS(tp_body_set_spin(world, old, 1), TP_ERROR_STALE, "body");
    FAILS(tp_body_set_spin(world, (tp_body){0}, 1), TP_ERROR_STALE, "body");
    OK(tp_body_destroy(world, old));
    OK(tp_shape_destroy(world, old_shape));
    OK(tp_joint_destroy(world, (tp_joint){0}));
    OK(tp_geometry_destroy(world, (tp_geometry){0}));
    assert_true(tp_body_is_alive(world, young));
    assert_int_equal(info().shapes, 1);
}

static tp_body drop_in_world(uint32_t id) {
    tp_world_def def = tp_world_def_default();
    def.id = id;
    renew_world(&def);
    add_ground();
    tp_body crate = add_crate(0, 2);
    run(60);
    return crate;
}

TEST(a_worlds_id_tells_its_handles_apart_and_changes_no_result) {
    tp_body foreign = drop_in_world(7);
    uint64_t hash = world_hash();
    drop_in_world(8);
    assert_int_equal(info().id, 8);
    assert_int_equal(world_hash(), hash);
    FAILS(tp_body_set_spin(world, foreign, 1), TP_ERROR_STALE, "world");
}

TEST(tags_come_back_in_events_and_hits) {
    add_ground();
    tp_body crate = add_crate(0, 0.5f);
    EDIT_BODY(crate, tag = UINT64_MAX - 1);
    EDIT_SHAPE(shape_of(crate), tag = 42);
    run(1);
    tp_contact begin = events().contact_begins[0];
    tp_party own = begin.a.body.bits == crate.bits ? begin.a : begin.b;
    tp_hit hit;
    OK(tp_world_cast_ray(world, &(tp_ray){{0, 5}, {0, -1}, 9}, NULL, &hit));
    assert_true(own.body_tag == UINT64_MAX - 1 && own.shape_tag == 42);
    assert_memory_equal(&hit.target, &own, sizeof own);
    assert_true(events().moves[0].tag == UINT64_MAX - 1);
}

TEST(a_world_reports_itself_and_lists_its_bodies_in_creation_order) {
    tp_body first = add_crate(0, 0), second = add_crate(2, 0);
    OK(tp_body_destroy(world, first));
    run(3);
    tp_body third = add_crate(4, 0), listed[2];
    uint32_t count;
    OK(tp_world_list_bodies(world, listed, 2, &count));
    assert_int_equal(count, 2);
    assert_same(listed[0], second);
    assert_same(listed[1], third);
    assert_true(info().steps == 3 && info().bodies == 2 && (info().capabilities & TP_CAN_CONTINUOUS));
    assert_near(info().skin, 0.002, 1e-9);
}

TEST(clear_keeps_settings_and_geometry_and_leaves_handles_stale) {
    tp_geometry disc = add_geometry(tp_circle(1));
    OK(tp_world_set_gravity(world, V(1, 2)));
    tp_body a = add_crate(0, 0);
    tp_joint joint = add_joint(joint_at(TP_JOINT_WELD, (tp_body){0}, a, 0, 0));
    add_crate(0.9f, 0);
    assert_int_equal(run(1).begins, 1);
    OK(tp_world_clear(world));
    assert_int_equal(events().contact_begin_count + info().bodies + info().joints, 0);
    add_crate(0, 0);
    assert_false(tp_body_is_alive(world, a) || tp_joint_is_alive(world, joint));
    assert_true(tp_geometry_is_alive(world, disc));
    assert_vector(settings().gravity, 1, 2, 0);
    assert_int_equal(run(1).ends, 0);
}

TEST(phases_and_counters_describe_the_last_step) {
    add_ground();
    for (int i = 0; i < 3; i++) add_crate(3 * (float)i, 0.5f);
    run(1);
    assert_int_equal(tp_world_counter(world, TP_COUNTER_NEW_PAIRS), 3);
    assert_int_equal(tp_world_counter(world, TP_COUNTER_MANIFOLDS), 3);
    run(5);
    assert_int_equal(tp_world_counter(world, TP_COUNTER_MANIFOLDS), 0);
    assert_int_equal(tp_world_counter(world, TP_COUNTER_CONTACTS), 3);
    assert_int_equal(tp_world_counter(world, TP_COUNTER_ISLANDS), 3);
    assert_int_equal(tp_world_counter(world, TP_COUNTER_ALLOCATIONS), 0);
    tp_profile profile;
    OK(tp_world_get_profile(world, &profile));
    uint64_t total = 0;
    for (uint32_t i = 0; i < profile.phase_count; i++) total += profile.phases[i].nanoseconds;
    assert_true(total > 0 && info().bytes > 0 && info().peak_bytes >= info().bytes);
}
