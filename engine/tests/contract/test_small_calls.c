// The small reads, writes and queries that a port needs.
#include "scene.h"

TEST(a_given_centre_of_mass_keeps_the_inertia_and_follows_the_scale) {
    tp_body crate = add_crate(0, 0);
    float inertia = state(crate).inertia;
    EDIT_BODY(crate, center_of_mass = V(0.25f, -0.5f));
    assert_vector(state(crate).center, 0, 0, 1e-6);
    EDIT_BODY(crate, use_center_of_mass = true);
    assert_vector(state(crate).center, 0.25, -0.5, 0);
    OK(tp_body_set_scale(world, crate, V(-1, 1), 0));
    assert_vector(state(crate).center, -0.25, -0.5, 0);
    assert_near(state(crate).inertia, inertia, 1e-6);
}

TEST(points_bounds_and_areas_follow_the_pose) {
    tp_body body = add(TP_DYNAMIC, tp_box(4, 2), 0, 0);
    tp_shape cap = add_shape_at(body, tp_circle(1), 2, 0);
    EDIT_SHAPE(cap, density = 0);
    teleport(body, 10, 20, PI / 2);
    launch(body, 1, 0);
    OK(tp_body_set_spin(world, body, 3));
    tp_vec2 point, local, velocity;
    tp_bounds bounds;
    float area;
    OK(tp_body_get_world_point(world, body, V(2, 0), &point));
    OK(tp_body_get_local_point(world, body, V(9, 20), &local));
    OK(tp_body_get_point_velocity(world, body, point, &velocity));
    assert_vector(point, 10, 22, 1e-5);
    assert_vector(local, 0, 1, 1e-5);
    assert_vector(velocity, 1 - 6, 0, 1e-5);
    OK(tp_body_get_bounds(world, body, &bounds));
    assert_vector(bounds.min, 9, 18, 1e-5);
    assert_vector(bounds.max, 11, 23, 1e-5);
    OK(tp_shape_get_bounds(world, cap, &bounds));
    assert_vector(bounds.min, 9, 21, 1e-5);
    OK(tp_shape_get_area(world, cap, &area));
    assert_near(area, PI, 1e-5);
}

TEST(single_writes_wake_only_when_they_change_something) {
    add_ground();
    tp_body crate = add_crate(0, 0.5f);
    settle();
    OK(tp_body_set_damping(world, crate, 0, 0));
    OK(tp_body_set_gravity_scale(world, crate, 1));
    assert_true(state(crate).asleep);
    OK(tp_body_set_damping(world, crate, 2, 3));
    assert_false(state(crate).asleep);
    float linear, angular;
    OK(tp_body_get_damping(world, crate, &linear, &angular));
    assert_true(linear == 2 && angular == 3 && body_def(crate).angular_damping == 3);
    REFUSED(tp_body_set_damping(world, crate, 1, -1), "angular");
}

TEST(a_whole_island_is_put_to_sleep_and_no_other) {
    add_ground();
    tp_body low = add_crate(0, 0.5f), high = add_crate(0, 1.5f), tied = add_crate(3, 0.5f), apart = add_crate(6, 0.5f);
    add_joint(joint_at(TP_JOINT_HINGE, high, tied, 2, 1));
    EDIT_BODY(tied, can_sleep = false);
    OK(tp_body_sleep_island(world, low));
    assert_int_equal(info().awake_bodies, 4);
    EDIT_BODY(tied, can_sleep = true);
    OK(tp_body_sleep_island(world, low));
    run(3);
    assert_int_equal(info().awake_bodies, 1);
    assert_false(state(apart).asleep);
}

TEST(the_nearest_point_is_found_within_reach_and_from_inside) {
    tp_body crate = add_crate(0, 0), ball = add_ball(300, 0);
    tp_hit hit;
    OK(tp_world_find_nearest(world, V(3.5f, 4.5f), 4.9f, NULL, &hit));
    assert_false(hit.hit);
    OK(tp_world_find_nearest(world, V(3.5f, 4.5f), 5.1f, NULL, &hit));
    assert_same(hit.target.body, crate);
    assert_vector(hit.point, 0.5, 0.5, 1e-5);
    assert_vector(hit.normal, 0.6, 0.8, 1e-5);
    OK(tp_world_find_nearest(world, V(160, 0), INFINITY, NULL, &hit));
    assert_same(hit.target.body, ball);
    assert_near(hit.distance, 139.5, 1e-4);
    OK(tp_world_find_nearest(world, V(0.4f, 0), 0, NULL, &hit));
    assert_near(hit.distance, -0.1, 1e-6);
    OK(tp_world_clear(world));
    OK(tp_world_find_nearest(world, V(0, 0), INFINITY, NULL, &hit));
    assert_false(hit.hit);
}

TEST(a_cast_lists_each_shape_once_nearest_first) {
    const uint8_t cells[] = {1, 0, 1};
    tp_body far = add_crate(9, 0), grid = add(TP_STATIC, tp_tiles(cells, 3, 1, 1), 2, -0.5f);
    add_crate(6, 3);
    tp_geometry_def disc = tp_circle(0.5f);
    tp_hit hits[3];
    uint32_t count;
    OK(tp_world_cast_shape_all(world, &disc, tp_pose_at(V(0, 0), 0), V(20, 0), NULL, hits, 3, &count));
    assert_int_equal(count, 2);
    assert_same(hits[0].target.body, grid);
    assert_same(hits[1].target.body, far);
    assert_near(hits[0].distance, 1.5, 1e-5);
    assert_vector(hits[1].point, 8.5, 0, 1e-5);
}

TEST(bounds_alone_find_the_corner_that_a_ball_leaves_empty) {
    add_ball(0, 0);
    uint32_t count;
    OK(tp_world_overlap_bounds(world, (tp_bounds){{0.45f, 0.45f}, {1, 1}}, NULL, NULL, 0, &count));
    assert_int_equal(count, 1);
    OK(tp_world_overlap_bounds(world, (tp_bounds){{0.501f, 0}, {1, 1}}, NULL, NULL, 0, &count));
    assert_int_equal(count, 0);
}

TEST(bulk_reads_can_pass_over_destroyed_members) {
    tp_body bodies[] = {add_crate(1, 0), add_crate(5, 0)};
    float rows[8] = {-1};
    OK(tp_bulk_set_order(world, bodies, 2));
    OK(tp_body_destroy(world, bodies[0]));
    assert_status(tp_bulk_read_poses(world, rows, 8), TP_ERROR_STALE);
    OK(tp_bulk_skip_destroyed(world, true));
    OK(tp_bulk_read_poses(world, rows, 8));
    OK(tp_bulk_read_blended_poses(world, 0.5f, rows, 8));
    assert_true(rows[0] == -1 && rows[4] == 5);
}

TEST(geometries_are_weighed_and_compared_with_no_world) {
    const tp_vec2 ell[] = {{0, 0}, {2, 0}, {2, 1}, {1, 1}, {1, 2}, {0, 2}};
    tp_geometry_def outline = tp_outline(ell, COUNT_OF(ell)), box = tp_box(2, 2), disc = tp_circle(0.5f);
    tp_mass mass;
    OK(tp_geometry_get_mass(&outline, 2, &mass));
    assert_near(mass.mass, 6, 1e-5);
    assert_vector(mass.center, 5 / 6.0, 5 / 6.0, 1e-5);
    assert_near(mass.inertia, 2 * (6 - 3 * 50 / 36.0), 1e-4);
    tp_separation apart;
    OK(tp_geometry_get_separation(&box, tp_pose_at(V(0, 0), 0), &disc, tp_pose_at(V(4, 5), 0), &apart));
    assert_near(apart.distance, 4.5, 1e-5);
    assert_vector(apart.point_a, 1, 1, 1e-4);
    assert_vector(apart.point_b, 3.7, 4.6, 1e-4);
    OK(tp_geometry_get_separation(&box, tp_pose_at(V(0, 0), 0), &box, tp_pose_at(V(1.75f, 1), 0), &apart));
    assert_near(apart.distance, -0.25, 1e-6);
    assert_vector(apart.point_b, 0.75, 0.5, 1e-5);
}

TEST(a_ray_at_one_shape_passes_the_others) {
    add_crate(2, 0);
    tp_hit hit;
    OK(tp_shape_cast_ray(world, shape_of(add_ball(5, 0)), &(tp_ray){{0, 0}, {1, 0}, INFINITY}, &hit));
    assert_near(hit.distance, 4.5, 1e-5);
}

TEST(forces_can_be_taken_back_and_a_floor_can_wake_its_load) {
    tp_body ground = add_ground(), crate = add_crate(0, 0.5f);
    settle();
    OK(tp_body_wake_around(world, ground));
    assert_false(state(crate).asleep);
    OK(tp_body_apply_force(world, crate, V(0, 100)));
    OK(tp_body_clear_forces(world, crate));
    run(1);
    assert_near(state(crate).velocity.y, 0, 0.01);
}

TEST(the_narrow_reads_give_what_was_written) {
    tp_body crate = add_crate(0, 0);
    tp_joint pin = add_joint(joint_at(TP_JOINT_HINGE, (tp_body){0}, crate, 0, 0)), found;
    tp_vec2 velocity;
    float spin, scale;
    launch(crate, 3, -4);
    OK(tp_body_set_spin(world, crate, 5));
    OK(tp_body_set_gravity_scale(world, crate, 6));
    OK(tp_joint_set_name(world, pin, "pin"));
    OK(tp_body_get_velocity(world, crate, &velocity));
    OK(tp_body_get_spin(world, crate, &spin));
    OK(tp_body_get_gravity_scale(world, crate, &scale));
    OK(tp_world_find_named_joint(world, "pin", &found));
    assert_vector(velocity, 3, -4, 0);
    assert_vector(V(spin, scale), 5, 6, 0);
    assert_same(found, pin);
}

TEST(vectors_are_measured_and_blended) {
    assert_near(tp_distance(V(1, 1), V(4, -3)), 5, 0);
    assert_vector(tp_normalize(V(3, -4)), 0.6, -0.8, 1e-7);
    assert_vector(tp_normalize(V(0, 0)), 0, 0, 0);
    assert_vector(tp_lerp(V(1, 1), V(5, -3), 0.25f), 2, 0, 0);
}
