// Debug geometry: section 11.
#include "scene.h"

static tp_debug_geometry look(uint32_t what) {
    tp_debug_geometry seen;
    OK(tp_world_get_debug_geometry(world, what, &seen));
    return seen;
}

static bool holds(tp_bounds bounds, tp_vec2 point) {
    return bounds.min.x <= point.x && point.x <= bounds.max.x && bounds.min.y <= point.y && point.y <= bounds.max.y;
}

TEST(shapes_are_in_world_space_and_within_their_bounds) {
    tp_body box = add(TP_DYNAMIC, rounded(tp_box(4, 2), 0.25f), 0, 0);
    teleport(box, 10, 20, PI / 2);
    EDIT_SHAPE(shape_of(box), sensor = TP_SENSOR_ON);
    tp_geometry_def chain = tp_chain((tp_vec2[]){{0, 0}, {1, 0}, {2, 1}}, 3);
    chain.one_sided = true;
    add(TP_STATIC, chain, 5, 0);
    OK(tp_body_set_enabled(world, add_ball(0, 0), false));
    tp_debug_geometry seen = look(TP_DEBUG_SHAPES);
    assert_true(seen.shape_count == 3 && seen.point_count == 8 && seen.body_count == 0);
    assert_same(seen.shapes[0].shape, shape_of(box));
    assert_true(seen.shapes[0].sensor && seen.shapes[0].radius == 0.25f && seen.shapes[2].one_sided);
    assert_vector(seen.points[0], 11, 18, 1e-5);
    assert_vector(seen.points[1], 11, 22, 1e-5);
    assert_vector(seen.points[seen.shapes[2].first_point], 6, 0, 0);
    assert_vector(seen.points[seen.shapes[2].first_point + 1], 7, 1, 0);
    for (uint32_t i = 0; i < seen.point_count; i++)
        assert_true(holds(seen.shapes[i < 4 ? 0 : 1].bounds, seen.points[i]));
}

TEST(contacts_carry_the_weight_and_the_friction) {
    add_ground();
    tp_body crate = add_crate(0, 0.5f);
    for (int i = 0; i < 60; i++, run(1)) OK(tp_body_apply_force(world, crate, V(2, 0)));
    tp_debug_geometry seen = look(TP_DEBUG_CONTACTS);
    assert_int_equal(seen.contact_count, 2);
    const tp_debug_contact *points = seen.contacts;
    assert_same(points->b, crate);
    assert_vector(points->normal, 0, 1, 1e-3);
    assert_near(points[0].normal_impulse + points[1].normal_impulse, G * DT, 0.002);
    assert_near(points[0].friction_impulse + points[1].friction_impulse, 2 * DT, 0.002);
    assert_near(fabsf(points[0].point.x - points[1].point.x), 1, 0.01);
    settle();
    assert_int_equal(look(TP_DEBUG_CONTACTS).contact_count, 2);
}

TEST(bodies_show_their_centre_their_motion_and_the_last_force) {
    no_gravity();
    tp_body body = add_bare(TP_DYNAMIC, 1, 2);
    add_shape_at(body, tp_box(1, 1), 3, 0);
    OK(tp_body_apply_force(world, body, V(6, 0)));
    run(1);
    tp_debug_body seen = look(TP_DEBUG_BODIES).bodies[0];
    assert_same(seen.body, body);
    assert_vector(seen.center, 4, 2, 0.01);
    assert_vector(seen.velocity, 6 * DT, 0, 1e-6);
    assert_vector(seen.force, 6, 0, 0);
    assert_int_equal(seen.awake_reason, TP_AWAKE_MOVING);
    run(1);
    assert_vector(look(TP_DEBUG_BODIES).bodies[0].force, 0, 0, 0);
}

TEST(islands_join_by_contacts_and_joints_and_name_what_keeps_them_awake) {
    add_ground();
    add_crate(0, 0.5f);
    add_crate(0, 1.5f);
    tp_body left = add_crate(5, 0.5f), right = add_crate(7, 0.5f);
    tp_joint joint = add_joint(joint_at(TP_JOINT_HINGE, left, right, 6, 0.5f));
    EDIT_BODY(right, can_sleep = false);
    run(120);
    tp_debug_geometry seen = look(TP_DEBUG_ALL);
    assert_int_equal(seen.island_count, 2);
    tp_debug_island stack = seen.islands[seen.bodies[1].island], pair = seen.islands[seen.bodies[4].island];
    assert_true(stack.asleep && stack.bodies == 2 && stack.contacts == 2 && stack.joints == 0 && !stack.restless.bits);
    assert_true(!pair.asleep && pair.bodies == 2 && pair.contacts == 2 && pair.joints == 1);
    assert_same(pair.restless, right);
    assert_vector(stack.bounds.max, 0.5, 2, 0.01);
    assert_int_equal(seen.bodies[0].island, -1);
    assert_int_equal(seen.bodies[1].pairs, 2);
    assert_int_equal(seen.bodies[4].awake_reason, TP_AWAKE_FORBIDDEN);
    assert_same(seen.joints[0].joint, joint);
    assert_vector(seen.joints[0].anchor_b, 6, 0.5, 0.01);
}

TEST(the_broad_phase_covers_every_shape) {
    for (int i = 0; i < 100; i++) add(i % 3, tp_circle(0.4f), (float)i, (float)(i % 7));
    run(2);
    tp_debug_geometry seen = look(TP_DEBUG_BROAD_PHASE | TP_DEBUG_BODIES);
    for (uint32_t i = 0; i < seen.body_count; i++) {
        int32_t deepest = -1;
        for (const tp_debug_cell *cell = seen.cells; cell < seen.cells + seen.cell_count; cell++)
            if (holds(cell->bounds, seen.bodies[i].center) && cell->depth > deepest) deepest = cell->depth;
        assert_true(deepest >= 1);
    }
}

TEST(looking_changes_nothing) {
    uint64_t hashes[2];
    for (uint32_t looks = 0; looks < 2; looks++) {
        renew_world(NULL);
        add_ground();
        for (int i = 0; i < 40; i++) add_ball(0.1f * (float)(i % 3), 1 + (float)i);
        for (int i = 0; i < 90; i++, run(1)) look(looks * TP_DEBUG_ALL);
        hashes[looks] = world_hash();
    }
    assert_int_equal(hashes[0], hashes[1]);
    assert_status(tp_world_get_debug_geometry(world, 1 << 20, &(tp_debug_geometry){0}), TP_ERROR_INVALID);
}
