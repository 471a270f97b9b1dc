// What the engine puts off, indexes or frees early, so that many calls stay cheap, cannot be told from outside.
// bench/calls checks the cost itself.
#include "forgery.h"
#include "playground.h"
#include "scene.h"

#include <stdlib.h>

enum { PARTS = 12, ROOM = 256 };

static tp_body add_row_of_boxes(tp_shape shapes[PARTS]) {
    tp_body body = add_bare(TP_DYNAMIC, 0, 0.5f);
    for (int i = 0; i < PARTS; i++) shapes[i] = add_shape_at(body, tp_box(1, 1), (float)i, 0);
    return body;
}

static void reload(void) {
    saved save = save_of(world);
    OK(tp_world_load(world, save.bytes, save.size));
    free(save.bytes);
}

// What is left is a bar of 8 by 1, from x = -0.5.
TEST(whatever_needs_the_mass_first_gets_that_of_the_edited_shapes) {
    for (int first = 0; first < 5; first++) {
        renew_world(NULL);
        no_gravity();
        tp_shape shapes[PARTS];
        tp_debug_geometry debug;
        tp_body bar = add_row_of_boxes(shapes);
        run(1);
        for (int i = 8; i < PARTS; i++) OK(tp_shape_destroy(world, shapes[i]));
        for (int i = 0; i < 8; i++) EDIT_SHAPE(shapes[i], density = 2);
        if (first == 0) OK(tp_body_apply_impulse(world, bar, V(0, 16)));
        if (first == 1) OK(tp_body_apply_force_at(world, bar, V(0, 16 / DT), V(3.5f, 0.5f)));
        if (first == 2) OK(tp_body_apply_force(world, bar, V(0, 16 / DT)));
        if (first == 3) reload();
        if (first == 4) {
            OK(tp_world_get_debug_geometry(world, TP_DEBUG_BODIES, &debug));
            assert_near(debug.bodies[0].center.x, 3.5, 1e-5);
        }
        run(1);
        assert_near(state(bar).velocity.y, first < 3 ? 1 : 0, 1e-4);
        assert_near(state(bar).spin, 0, 1e-5);
        assert_near(state(bar).mass, 16, 1e-5);
        assert_near(state(bar).inertia, 16 * (64 + 1) / 12.0, 1e-3);
    }
}

static uint64_t hash_after_edits(bool read_between) {
    tp_shape shapes[PARTS];
    renew_world(NULL);
    tp_body bar = add_row_of_boxes(shapes);
    for (int i = 0; i < PARTS; i++) {
        if (i % 3 == 0) OK(tp_shape_destroy(world, shapes[i]));
        if (i % 3 == 1) EDIT_SHAPE(shapes[i], density = 0.3f * (float)i);
        if (i % 3 == 2) add_shape_at(bar, tp_circle(0.3f), 0.1f * (float)i, 1);
        if (read_between) state(bar);
    }
    return world_hash();
}

TEST(reading_between_edits_changes_no_bit) {
    assert_int_equal(hash_after_edits(true), hash_after_edits(false));
}

TEST(weightless_shapes_spread_a_given_mass_evenly) {
    tp_shape shapes[PARTS];
    tp_body bar = add_row_of_boxes(shapes);
    weigh(bar, 6);
    for (int i = 0; i < PARTS; i++) EDIT_SHAPE(shapes[i], density = 0);
    assert_true(state(bar).mass == 6);
    assert_near(state(bar).center.x, 5.5, 1e-5);
    assert_near(state(bar).inertia, 6 * (144 + 1) / 12.0, 1e-4);
}

TEST(a_joint_stops_a_collision_however_often_joints_were_made_before) {
    tp_snapshot *snapshot;
    no_gravity();
    tp_body a = add_crate(0, 0), b = add_crate(0.999f, 0);
    OK(tp_snapshot_create(world, &snapshot));
    for (int turn = 0; turn < 3; turn++) {
        run(1);
        assert_int_equal(contact_count(a), 1);
        OK(tp_snapshot_take(snapshot, world));
        add_joint(joint_at(TP_JOINT_HINGE, a, b, 0.5f, 0));
        OK(tp_snapshot_restore(snapshot, world));
        tp_joint joint = add_joint(joint_at(TP_JOINT_HINGE, a, b, 0.5f, 0));
        run(1);
        assert_int_equal(contact_count(a), 0);
        OK(tp_joint_destroy(world, joint));
    }
    tp_snapshot_destroy(snapshot);
}

static uint64_t digest_of_lists(tp_body body) {
    tp_contact contacts[ROOM];
    tp_party visitors[ROOM];
    uint32_t count;
    OK(tp_body_list_contacts(world, body, contacts, ROOM, &count));
    uint64_t digest = count;
    for (uint32_t i = 0; i < count; i++)
        digest = stir(stir(digest, contacts[i].b.shape.bits), (uint64_t)(1e6f * fabsf(contacts[i].impulse)));
    tp_shape shape;
    OK(tp_body_list_shapes(world, body, &shape, 1, &count));
    if (count > 0) OK(tp_sensor_list_visitors(world, shape, visitors, ROOM, &count));
    for (uint32_t i = 0; i < count; i++) digest = stir(digest, visitors[i].shape.bits);
    return digest;
}

// The first list after a step, a restore or a load comes from a scan, and the last from an index.
TEST(the_first_list_and_the_hundredth_agree) {
    tp_body bodies[ROOM];
    uint32_t count, touching = 0;
    build_yard(world);
    for (uint32_t step = 0; step < 300; step++) {
        meddle(world, step);
        if (step % 7 == 0)
            reload();
        else if (step % 7 == 3)
            OK(tp_world_prepare(world));
        else
            run(1);
        OK(tp_world_list_bodies(world, bodies, ROOM, &count));
        uint64_t first = digest_of_lists(bodies[step % count]);
        for (uint32_t i = 0; i < 100; i++) contact_count(bodies[i % count]);
        assert_int_equal(digest_of_lists(bodies[step % count]), first);
        touching += first != 0;
        reload();
        assert_int_equal(digest_of_lists(bodies[step % count]), first);
        for (uint32_t i = 0; i < 100; i++) contact_count(bodies[i % count]);
    }
    assert_in_range(touching, 50, 300);
}

static void create_and_destroy(int times) {
    for (int i = 0; i < times; i++) {
        tp_body body = add_crate(0, 9);
        teleport(body, 1, 9, 0);
        OK(tp_body_destroy(world, body));
    }
}

TEST(what_is_made_and_destroyed_between_steps_does_not_pile_up) {
    static const uint8_t cells[] = {1, 0, 1, 0, 1};
    tp_geometry grids[] = {add_geometry(tp_tiles(cells, 1, 1, 1)), add_geometry(tp_tiles(cells, 5, 1, 1))};
    tp_body level = add(TP_STATIC, tp_box(1, 1), 0, 0);
    create_and_destroy(200000);
    for (int i = 0; i < 20000; i++) OK(tp_body_destroy(world, add_bare(TP_DYNAMIC, 0, 0)));
    for (int i = 0; i < 20000; i++) OK(tp_shape_destroy(world, add_shape(level, tp_circle(1))));
    for (int i = 0; i < 20000; i++) OK(tp_shape_set_geometry(world, shape_of(level), grids[i % 2], TP_EDIT_DEFAULT));
    assert_in_range(info().peak_bytes, 0, 500000);
}

TEST(ends_still_name_what_was_destroyed_before_many_others) {
    add_ground();
    tp_body doomed[] = {add_crate(5, 0.5f), add_crate(-5, 0.5f)};
    EDIT_BODY(doomed[0], tag = 7);
    EDIT_BODY(doomed[1], tag = 8);
    settle();
    OK(tp_body_wake(world, doomed[0]));
    run(1);
    for (int i = 0; i < 2; i++) OK(tp_body_destroy(world, doomed[i]));
    create_and_destroy(2000);
    assert_int_equal(run(1).ends, 2);
    const tp_contact_end *ends = events().contact_ends;
    assert_int_equal(ends[0].b.body_tag * ends[1].b.body_tag, 7 * 8);
    for (int i = 0; i < 2; i++) assert_same(ends[i].b.body, doomed[ends[i].b.body_tag - 7]);
}

TEST(a_replay_frees_the_same_rows) {
    tp_snapshot *snapshot;
    build_yard(world);
    romp(world, 1, 30);
    OK(tp_snapshot_create(world, &snapshot));
    create_and_destroy(100);
    OK(tp_snapshot_take(snapshot, world));
    saved save = save_of(world);
    uint64_t futures[3];
    for (int turn = 0; turn < 3; turn++) {
        for (uint64_t i = 0; i < 30; i++) {
            meddle(world, i);
            create_and_destroy(100);
        }
        if (turn == 2) reload();
        futures[turn] = romp(world, 2, 10);
        OK(turn == 0 ? tp_snapshot_restore(snapshot, world) : tp_world_load(world, save.bytes, save.size));
    }
    assert_true(futures[0] == futures[1] && futures[0] == futures[2]);
    tp_snapshot_destroy(snapshot);
    free(save.bytes);
}

TEST(replacements_by_tag_each_find_the_oldest_shape_that_has_it_by_then) {
    enum { COMMANDS = 20, TAGS = 9 };
    tp_shape shapes[2][PARTS];
    tp_body bodies[] = {add_row_of_boxes(shapes[0]), add_row_of_boxes(shapes[1])};
    uint64_t tags[2][PARTS] = {{0}}, random = 1;
    for (int batch = 0; batch < 100; batch++) {
        uint32_t misses = 0;
        for (int i = 0; i < COMMANDS; i++) {
            random = stir(random, 0);
            uint64_t side = random & 1, oldest = 0;
            tp_shape_def def = tp_shape_def_default();
            def.tag = (random >> 8) % TAGS;
            tp_command command = {TP_COMMAND_REPLACE_SHAPE, .body = bodies[side], .tag = (random >> 24) % TAGS,
                                  .shape_def = &def};
            while (oldest < PARTS && tags[side][oldest] != command.tag) oldest++;
            if (i % 5 == 0) command.shape = shapes[side][oldest = (random >> 40) % PARTS];
            if (oldest < PARTS) tags[side][oldest] = def.tag;
            misses += oldest == PARTS;
            OK(tp_batch_queue(world, &command, 1));
        }
        tp_batch_results results;
        OK(tp_world_step(world, 0));
        OK(tp_batch_get_results(world, &results));
        assert_int_equal(results.failure_count, misses);
        for (int i = 0; i < 2 * PARTS; i++) assert_int_equal(shape_def(shapes[i % 2][i / 2]).tag, tags[i % 2][i / 2]);
    }
}
