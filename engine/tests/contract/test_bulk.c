// The bulk readers, and finding objects by their tags.
#include "scene.h"

static void assert_pose_row(const float *row, tp_body body) {
    tp_pose pose = state(body).pose;
    assert_memory_equal(row, &pose, sizeof pose);
}

TEST(rows_follow_the_order_and_match_the_single_reads) {
    tp_body ground = add_ground(), crate = add_crate(0, 9), ball = add_ball(4, 9);
    tp_body order[] = {ball, ground, crate, ball};
    float poses[17] = {[16] = 77}, velocities[13] = {[12] = 77};
    launch(ball, 1, 2);
    OK(tp_body_set_spin(world, ball, 3));
    OK(tp_bulk_set_order(world, order, 4));
    run(5);
    OK(tp_bulk_read_poses(world, poses, 16));
    OK(tp_bulk_read_velocities(world, velocities, 12));
    for (int i = 0; i < 4; i++) {
        tp_body_state now = state(order[i]);
        assert_pose_row(poses + 4 * i, order[i]);
        assert_memory_equal(velocities + 3 * i, ((float[]){now.velocity.x, now.velocity.y, now.spin}), 12);
    }
    assert_true(poses[16] == 77 && velocities[12] == 77);
}

TEST(a_blend_runs_from_the_last_pose_to_this_one_and_skips_a_teleport) {
    no_gravity();
    tp_body ball = add_ball(0, 0);
    float row[4];
    launch(ball, 60, 0);
    OK(tp_body_set_spin(world, ball, 30));
    OK(tp_bulk_set_order(world, &ball, 1));
    run(2);
    for (int quarters = 0; quarters <= 4; quarters++) {
        OK(tp_bulk_read_blended_poses(world, (float)quarters / 4, row, 4));
        assert_near(row[0], 1 + quarters / 4.0, 1e-5);
        assert_near(atan2f(row[3], row[2]), 0.5 + quarters / 8.0, 3e-3);
        assert_near(hypotf(row[2], row[3]), 1, 1e-6);
    }
    assert_pose_row(row, ball);
    teleport(ball, 50, 50, 1);
    OK(tp_bulk_read_blended_poses(world, 0.3f, row, 4));
    assert_pose_row(row, ball);
    assert_status(tp_bulk_read_blended_poses(world, 1.5f, row, 4), TP_ERROR_INVALID);
    assert_status(tp_bulk_read_blended_poses(world, NAN, row, 4), TP_ERROR_INVALID);
}

TEST(a_wrong_length_is_refused) {
    tp_body ball = add_ball(0, 0);
    float rows[8];
    OK(tp_bulk_read_poses(world, NULL, 0));
    OK(tp_bulk_set_order(world, &ball, 1));
    assert_status(tp_bulk_read_poses(world, rows, 8), TP_ERROR_INVALID);
    assert_contains(tp_last_error(), "length must be 4");
    assert_status(tp_bulk_read_velocities(world, rows, 4), TP_ERROR_INVALID);
    assert_status(tp_bulk_read_blended_poses(world, 0.5f, rows, 3), TP_ERROR_INVALID);
    assert_status(tp_bulk_read_poses(world, NULL, 4), TP_ERROR_INVALID);
}

TEST(a_destroyed_member_fails_every_read_even_once_its_row_is_reused) {
    tp_body order[] = {add_ball(0, 0), add_ball(5, 0)}, outsider = add_ball(9, 0);
    float rows[8];
    uint32_t count;
    OK(tp_bulk_set_order(world, order, 2));
    OK(tp_body_destroy(world, outsider));
    OK(tp_bulk_read_poses(world, rows, 8));
    OK(tp_body_destroy(world, order[1]));
    run(1);
    add_ball(5, 0), add_ball(9, 0);
    assert_status(tp_bulk_read_poses(world, rows, 8), TP_ERROR_STALE);
    assert_contains(tp_last_error(), "place 1");
    assert_status(tp_bulk_read_velocities(world, rows, 6), TP_ERROR_STALE);
    assert_status(tp_bulk_read_moved(world, NULL, NULL, 0, &count), TP_ERROR_STALE);
    OK(tp_bulk_set_order(world, order, 1));
    assert_status(tp_bulk_set_order(world, order, 2), TP_ERROR_STALE);
    assert_contains(tp_last_error(), "bodies[1]");
    OK(tp_bulk_read_poses(world, rows, 4));
    OK(tp_world_clear(world));
    OK(tp_bulk_read_poses(world, NULL, 0));
}

TEST(what_moved_is_enough_to_keep_a_copy_of_every_pose) {
    enum { COUNT = 6 };
    tp_body order[COUNT] = {add_ground(), add_crate(0, 1), add_ball(3, 4), add(TP_KINEMATIC, tp_box(1, 1), 9, 9),
                            add(TP_STATIC, tp_box(1, 1), 20, 9)};
    order[5] = order[2];
    add_crate(-5, 2);
    float copy[COUNT][4], rows[COUNT][4];
    uint32_t places[COUNT], count = 0;
    OK(tp_bulk_set_order(world, order, COUNT));
    OK(tp_bulk_read_poses(world, *copy, sizeof copy / sizeof(float)));
    for (int step = 0; step < 300; step++) {
        tp_command commands[] = {{TP_COMMAND_SET_POSE, .body = order[4], .point = {20, (float)step}},
                                 {TP_COMMAND_SET_POSE, .body = order[2], .point = {3, 2}},
                                 {TP_COMMAND_MOVE, .body = order[3], .vector = {1, 0}},
                                 {TP_COMMAND_MOVE_TO, .body = order[3], .point = {9, 20}}};
        if (step == 10) OK(tp_batch_queue(world, commands, 3));
        if (step == 20) OK(tp_batch_queue(world, commands + 3, 1));
        run(1);
        OK(tp_world_drain_events(world, &(tp_events){0}));
        OK(tp_bulk_read_moved(world, places, *rows, COUNT, &count));
        if (step == 0 || step == 10) assert_int_equal(count, step == 0 ? 3 : 5);
        for (uint32_t i = 0; i < count; i++) memcpy(copy[places[i]], rows[i], sizeof rows[i]);
        for (int i = 0; i < COUNT; i++) assert_pose_row(copy[i], order[i]);
    }
    assert_int_equal(count, 0);
}

TEST(a_short_buffer_for_what_moved_still_gets_the_count) {
    tp_body order[] = {add_ball(0, 0), add_ball(5, 0)};
    float rows[5] = {[4] = 77};
    uint32_t places[2] = {9, 9}, count;
    OK(tp_bulk_set_order(world, order, 2));
    run(1);
    OK(tp_bulk_read_moved(world, places, rows, 1, &count));
    assert_int_equal(count, 2);
    assert_pose_row(rows, order[places[0]]);
    assert_true(places[1] == 9 && rows[4] == 77);
}

TEST(a_tag_finds_the_oldest_live_object) {
    tp_body spare = add_ball(0, 0), older = add_ball(2, 0);
    OK(tp_body_destroy(world, spare));
    run(1);
    tp_body newer = add_ball(4, 0); // in an earlier row
    tp_joint joints[] = {add_joint(joint_at(TP_JOINT_WELD, older, newer, 3, 0)), {1}};
    EDIT_BODY(newer, tag = UINT64_MAX);
    EDIT_BODY(older, tag = UINT64_MAX);
    EDIT_SHAPE(shape_of(newer), tag = 8);
    EDIT_JOINT(joints[0], tag = 8);
    uint64_t tags[] = {UINT64_MAX, 8, UINT64_MAX};
    tp_body bodies[3];
    tp_shape shapes[3];
    OK(tp_world_find_bodies(world, tags, 3, bodies));
    OK(tp_world_find_shapes(world, tags, 3, shapes));
    OK(tp_world_find_joints(world, tags + 1, 1, joints + 1));
    assert_true(bodies[0].bits == older.bits && bodies[1].bits == 0 && bodies[2].bits == older.bits);
    assert_true(shapes[0].bits == 0 && shapes[1].bits == shape_of(newer).bits);
    assert_same(joints[1], joints[0]);
    OK(tp_body_destroy(world, older));
    OK(tp_world_find_bodies(world, tags, 1, bodies));
    assert_same(bodies[0], newer);
    OK(tp_world_find_bodies(world, NULL, 0, NULL));
    assert_status(tp_world_find_bodies(world, tags, 1, NULL), TP_ERROR_INVALID);
}

TEST(many_tags_are_all_found) {
    enum { COUNT = 3000 };
    static uint64_t tags[COUNT];
    static tp_body made[COUNT], found[COUNT];
    tp_body_def def = tp_body_def_default();
    for (int i = COUNT; i-- > 0;) {
        def.tag = tags[i] = (uint64_t)i << 40;
        OK(tp_body_create(world, &def, &made[i]));
    }
    OK(tp_world_find_bodies(world, tags, COUNT, found));
    assert_memory_equal(found, made, sizeof made);
}
