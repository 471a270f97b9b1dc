// Saves: what they keep, and what a load refuses.
#include "forgery.h"
#include "playground.h"
#include "scene.h"

#include <stdlib.h>

#define KEPT TOPPLE_SOURCE_DIR "/engine/tests/saves/"

static saved busy_yard(void) {
    build_yard(world);
    romp(world, 3, 60);
    leave_work_waiting(world);
    return save_of(world);
}

static void assert_refused(saved save, tp_status expected, const char *why) {
    uint64_t before = world_hash();
    assert_status(tp_world_load(world, save.bytes, save.size), expected);
    assert_contains(tp_last_error(), why);
    assert_int_equal(world_hash(), before);
}

static void assert_account(const char *expected) {
    char *account = account_of(world);
    assert_string_equal(account, expected);
    free(account);
}

TEST(a_load_gives_the_same_world_the_same_bytes_and_the_same_future) {
    build_yard(world);
    for (uint64_t turn = 0; turn < 60; turn++) {
        meddle(world, turn);
        saved save = save_of(world);
        char *account = account_of(world);
        uint64_t future = romp(world, turn, 10);
        if (turn % 2) renew_world(NULL);
        OK(tp_world_load(world, save.bytes, save.size));
        assert_account(account);
        saved again = save_of(world);
        assert_int_equal(again.size, save.size);
        assert_memory_equal(again.bytes, save.bytes, save.size);
        assert_int_equal(romp(world, turn, 10), future);
        free(save.bytes), free(again.bytes), free(account);
    }
}

TEST(a_load_replaces_everything_but_the_workers) {
    saved empty = save_of(world);
    uint32_t id = info().id;
    tp_world_def def = tp_world_def_default();
    def.workers = 2;
    def.simd = TP_SIMD_SCALAR;
    def.settings.substeps = 9;
    renew_world(&def);
    free(busy_yard().bytes);
    OK(tp_world_load(world, empty.bytes, empty.size));
    run(1);
    assert_int_equal(info().bodies, 0);
    assert_int_equal(settings().substeps, 4);
    assert_int_equal(info().id, id);
    assert_int_equal(info().workers, 2);
    assert_int_equal(info().simd, TP_SIMD_SCALAR);
    free(empty.bytes);
}

TEST(a_world_with_extreme_values_loads) {
    add_ground();
    tp_body ball = add_ball(0, 0.5f), lift = add(TP_KINEMATIC, tp_box(1, 1), 1e12f, 0);
    add_joint(joint_at(TP_JOINT_DISTANCE, lift, add_crate(-1e12f, 3), -1e12f, 0));
    EDIT_SETTINGS(max_speed = 3e38f);
    launch(lift, 3e38f, 0);
    for (int i = 0; i < 200; i++) {
        if (i == 3 || i == 4) OK(tp_body_apply_impulse(world, ball, V(3e38f, 3e38f)));
        saved save = save_of(world);
        uint64_t hash = world_hash();
        OK(tp_world_load(world, save.bytes, save.size));
        assert_int_equal(world_hash(), hash);
        free(save.bytes);
        run(1);
    }
}

TEST(a_short_buffer_is_refused_and_told_the_size) {
    saved save = save_of(world);
    size_t size = 0;
    assert_memory_equal(save.bytes, TP_SAVE_MAGIC, 8);
    assert_status(tp_world_save(world, save.bytes, save.size - 1, &size), TP_ERROR_INVALID);
    assert_int_equal(size, save.size);
    assert_status(tp_world_save(world, NULL, 0, NULL), TP_ERROR_INVALID);
    assert_status(tp_world_load(world, NULL, 9), TP_ERROR_INVALID);
    free(save.bytes);
}

TEST(truncated_and_damaged_bytes_are_refused) {
    saved save = busy_yard();
    for (size_t at = 0; at < save.size; at += at < 64 || at + 64 > save.size ? 1 : 37) {
        assert_refused((saved){save.bytes, at}, TP_ERROR_CORRUPT, at < 28 ? "too few" : "truncated");
        save.bytes[at] ^= (uint8_t)(1 << at % 8);
        assert_refused(save, TP_ERROR_CORRUPT, at < 8 ? "not a save" : at / 8 == 2 ? "should have" : "checksum");
        save.bytes[at] ^= (uint8_t)(1 << at % 8);
    }
    OK(tp_world_load(world, save.bytes, save.size));
    free(save.bytes);
}

TEST(a_later_format_is_unsupported_and_another_simulation_version_opens) {
    saved save = busy_yard();
    save.bytes[SAVE_FORMAT_AT + 4] = 200;
    reseal(save);
    OK(tp_world_load(world, save.bytes, save.size));
    save.bytes[SAVE_FORMAT_AT] = 200;
    reseal(save);
    assert_refused(save, TP_ERROR_UNSUPPORTED, "later release");
    free(save.bytes);
}

TEST(malformed_entries_are_refused) {
    saved save = busy_yard();
    struct {
        size_t at;
        uint8_t value;
        const char *why;
    } faults[] = {{1, 'x', "malformed"}, {7, 0xff, "malformed"}, {1, 'I', "bodies.pose"}, {8, 'c', "unknown"}};
    for (size_t i = 0; i < COUNT_OF(faults); i++) {
        saved forged = copy_of(save);
        entry_named(forged, "bodies.pose").start[faults[i].at] = faults[i].value;
        reseal(forged);
        assert_refused(forged, TP_ERROR_CORRUPT, faults[i].why);
        free(forged.bytes);
    }
    free(save.bytes);
}

static void assert_forgery_refused(saved save, const char *name, size_t index, uint64_t bits, const char *why) {
    saved forged = copy_of(save);
    set_entry_value(entry_named(forged, name), index, bits);
    reseal(forged);
    assert_refused(forged, TP_ERROR_CORRUPT, why);
    free(forged.bytes);
}

TEST(indices_that_lead_nowhere_are_refused_though_the_checksum_is_right) {
    // clang-format off
    static const char *const names[] = {
        "world.bodies.oldest", "world.shapes.first_free", "world.pieces.first_retired", "geometries.newer",
        "geometries.point_count", "bodies.newer", "bodies.extra", "shapes.body", "shapes.geometry", "pieces.shape",
        "joints.body_a", "joints.body_b", "joints.extra", "pairs.piece_a", "pairs.piece_b", "dormant.piece_a", "awake",
        "kinematic", "movers", "refreshed", "live_joints", "order.members.body", "queue.commands.body_def",
        "queue.commands.shape_def", "queue.shapes.first", "outcome.results.move"};
    // clang-format on
    saved save = busy_yard();
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        assert_forgery_refused(save, names[i], 0, 5000, "damaged");
        assert_forgery_refused(save, names[i], 0, UINT32_MAX, "damaged");
    }
    free(save.bytes);
}

TEST(indices_that_contradict_each_other_and_impossible_values_are_refused) {
    const uint32_t not_a_number = 0x7fc00000, minus_one = 0xbf800000;
    saved save = busy_yard();
    assert_forgery_refused(save, "bodies.newer", 2, 1, "twice");
    assert_forgery_refused(save, "bodies.generation", 0, 2, "generation");
    assert_forgery_refused(save, "awake", 0, entry_value(entry_named(save, "awake"), 1), "lacks body");
    assert_forgery_refused(save, "awake", 0, 1, "lacks body");
    assert_forgery_refused(save, "pieces.shape", 0, 2, "pieces");
    assert_forgery_refused(save, "joints.body_a", 0, entry_value(entry_named(save, "joints.body_b"), 0), "cannot join");
    assert_forgery_refused(save, "joints.type", 0, TP_JOINT_TYPE_COUNT, "type");
    assert_forgery_refused(save, "bodies.pose", 0, not_a_number, "finite");
    assert_forgery_refused(save, "bodies.pose", 2, 0, "unit length");
    assert_forgery_refused(save, "shapes.density", 0, minus_one, "density");
    assert_forgery_refused(save, "shapes.one_way", 0, 2, "0 or 1");
    assert_forgery_refused(save, "world.settings.substeps", 0, 0, "substeps");
    assert_forgery_refused(save, "world.id", 0, 0, "id");
    free(save.bytes);
    renew_world(NULL);
    add_geometry(tp_tiles((uint8_t[]){0, 1}, 2, 1, 1));
    save = save_of(world);
    assert_forgery_refused(save, "geometry_data", 1, 9, "cells[1]");
    free(save.bytes);
}

// No kept file may change once it has been released. Results may, so the run is judged only by what it must do.
TEST(the_kept_save_of_format_1_opens_whole_and_runs) {
    saved save = read_whole(KEPT "format-1.save"), account = read_whole(KEPT "format-1.txt");
    assert_int_equal(save.bytes[SAVE_FORMAT_AT], 1);
    OK(tp_world_load(world, save.bytes, save.size));
    assert_account((char *)account.bytes);
    tp_body bodies[2];
    tp_joint nail;
    run(1);
    OK(tp_world_find_bodies(world, (uint64_t[]){TAG_WAITING, 12}, 2, bodies));
    OK(tp_world_find_joints(world, &(uint64_t){TAG_WAITING}, 1, &nail));
    assert_same(joint_def(nail).b, bodies[0]);
    assert_true(state(bodies[1]).asleep);
    OK(tp_body_apply_impulse(world, bodies[1], V(0.01f, 0)));
    assert_int_equal(run(120).quarantines, 0);
    assert_vector(position(bodies[0]), -20, 5, 0.01);
    assert_vector(position(bodies[1]), 20, 2.5, 0.05);
    free(save.bytes), free(account.bytes);
}

TEST(the_kept_save_of_format_2_opens_whole_and_runs) {
    saved save = read_whole(KEPT "format-2.save"), account = read_whole(KEPT "format-2.txt");
    assert_int_equal(save.bytes[SAVE_FORMAT_AT], 2);
    OK(tp_world_load(world, save.bytes, save.size));
    assert_account((char *)account.bytes);
    assert_int_equal(run(120).quarantines, 0);
    free(save.bytes), free(account.bytes);
}
