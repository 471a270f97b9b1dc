// The hash and snapshots.
#include "forgery.h"
#include "playground.h"
#include "scene.h"

#include <stdlib.h>

static tp_snapshot *take(void) {
    tp_snapshot *snapshot;
    OK(tp_snapshot_create(world, &snapshot));
    OK(tp_snapshot_take(snapshot, world));
    return snapshot;
}

// A new world has hashed nothing before, so it cannot miss a change.
static uint64_t hash_from_scratch(void) {
    saved save = save_of(world);
    tp_world *fresh;
    uint64_t hash;
    OK(tp_world_create(NULL, &fresh));
    OK(tp_world_load(fresh, save.bytes, save.size));
    OK(tp_world_hash(fresh, &hash));
    tp_world_destroy(fresh);
    free(save.bytes);
    return hash;
}

TEST(the_hash_leaves_out_the_id_and_is_not_changed_by_being_read) {
    uint64_t hashes[2];
    for (uint32_t i = 0; i < 2; i++) {
        tp_world_def def = tp_world_def_default();
        def.id = 7 + i;
        renew_world(&def);
        build_yard(world);
        for (uint64_t step = 0; step < 60; step++) {
            meddle(world, step);
            run(1);
            if (i == 1) world_hash();
        }
        leave_work_waiting(world);
        hashes[i] = world_hash();
    }
    assert_int_equal(hashes[0], hashes[1]);
}

TEST(the_hash_sees_every_kind_of_state) {
    tp_body ground = add_ground(), crate = add_crate(0, 0.5f), lift = add(TP_KINEMATIC, tp_box(1, 1), 9, 9);
    tp_joint joint = add_joint(joint_at(TP_JOINT_HINGE, ground, crate, 0, 0.5f));
    uint64_t seen[16];
    size_t count = 0;
#define CHANGES(edit)                                                                                                  \
    edit;                                                                                                              \
    seen[count] = world_hash();                                                                                        \
    for (size_t i = 0; i < count; i++) assert_int_not_equal(seen[i], seen[count]);                                     \
    assert_int_equal(seen[count++], hash_from_scratch())
    CHANGES(run(2));
    CHANGES(EDIT_SETTINGS(sleep_time = 2));
    CHANGES(EDIT_BODY(ground, tag = 5));
    CHANGES(EDIT_SHAPE(shape_of(ground), tag = 5));
    CHANGES(EDIT_JOINT(joint, tag = 5));
    CHANGES(EDIT_BODY(lift, character.snap = 1));
    CHANGES(launch(crate, 1e-30f, 0));
    CHANGES(OK(tp_body_apply_torque(world, crate, 1)));
    CHANGES(OK(tp_body_move_to(world, lift, V(9, 8), 0)));
    CHANGES(add_geometry(tp_circle(3)));
    CHANGES(OK(tp_bulk_set_order(world, &crate, 1)));
    CHANGES(OK(tp_bulk_set_order(world, &lift, 1)));
    CHANGES(OK(tp_batch_queue(world, &(tp_command){TP_COMMAND_TORQUE, .body = crate}, 1)));
    CHANGES(OK(tp_world_clear(world)));
}

TEST(the_hash_sees_the_points_of_a_geometry) {
    uint64_t hashes[2];
    for (int i = 0; i < 2; i++) {
        renew_world(NULL);
        add_geometry(tp_polygon((tp_vec2[]){{0, 0}, {1, 0}, {0, 1 + (float)i}}, 3));
        hashes[i] = world_hash();
    }
    assert_int_not_equal(hashes[0], hashes[1]);
}

TEST(the_running_hash_misses_no_change) {
    build_yard(world);
    for (uint64_t step = 0; step < 500; step++) {
        meddle(world, step + 1000);
        assert_int_equal(world_hash(), hash_from_scratch());
        run(1);
        assert_int_equal(world_hash(), hash_from_scratch());
    }
}

TEST(a_restore_brings_back_what_was_destroyed_and_a_replay_issues_the_same_handles) {
    tp_body crate = add_crate(1, 2);
    tp_snapshot *snapshot = take();
    tp_body ball = add_ball(5, 5);
    OK(tp_body_destroy(world, crate));
    run(3);
    OK(tp_snapshot_restore(snapshot, world));
    assert_vector(position(crate), 1, 2, 0);
    assert_false(tp_body_is_alive(world, ball));
    assert_int_equal(info().steps, 0);
    assert_same(add_ball(5, 5), ball);
    tp_snapshot_destroy(snapshot);
}

TEST(queries_see_a_restore_at_once) {
    tp_body wall = add(TP_STATIC, tp_box(1, 1), 5, 0), ball = add_ball(10, 0);
    tp_hit hits[2];
    uint32_t count;
    tp_ray ray = {{0, 0}, {1, 0}, 20};
    tp_snapshot *snapshot = take();
    teleport(wall, 5, 9, 0);
    run(60);
    OK(tp_world_cast_ray_all(world, &ray, NULL, hits, 2, &count));
    assert_int_equal(count, 0);
    OK(tp_snapshot_restore(snapshot, world));
    OK(tp_world_cast_ray_all(world, &ray, NULL, hits, 2, &count));
    assert_int_equal(count, 2);
    assert_same(hits[1].target.body, ball);
    tp_snapshot_destroy(snapshot);
}

// Snapshots are taken and restored in any order, so each copies only some of the world, and each time another part.
TEST(a_ring_of_snapshots_replays_to_the_bit) {
    enum { RING = 5, AHEAD = 6 };
    tp_snapshot *ring[RING];
    char *accounts[RING] = {0};
    uint64_t futures[RING];
    build_yard(world);
    for (int i = 0; i < RING; i++) ring[i] = take();
    for (uint64_t turn = 0; turn < 300; turn++) {
        uint64_t slot = stir(turn, 1) % RING;
        if (accounts[slot] == NULL || stir(turn, 2) % 3 > 0) {
            meddle(world, turn);
            OK(tp_snapshot_take(ring[slot], world));
            free(accounts[slot]);
            accounts[slot] = account_of(world);
            futures[slot] = romp(world, slot, AHEAD);
        } else {
            OK(tp_snapshot_restore(ring[slot], world));
            char *account = account_of(world);
            assert_string_equal(account, accounts[slot]);
            free(account);
            assert_int_equal(romp(world, slot, AHEAD), futures[slot]);
        }
        romp(world, turn + RING, (int)(turn % 4));
    }
    for (int i = 0; i < RING; i++) tp_snapshot_destroy(ring[i]), free(accounts[i]);
}

TEST(a_snapshot_outlives_its_world_and_gives_its_id_to_another) {
    build_yard(world);
    romp(world, 1, 40);
    uint32_t id = info().id;
    tp_snapshot *snapshot = take();
    uint64_t future = romp(world, 2, 40);
    renew_world(NULL);
    build_rigs(world);
    run(2);
    assert_int_not_equal(info().id, id);
    OK(tp_snapshot_restore(snapshot, world));
    assert_int_equal(info().id, id);
    assert_int_equal(romp(world, 2, 40), future);
    tp_snapshot_destroy(snapshot);
}

TEST(a_restore_undoes_a_clear) {
    build_yard(world);
    romp(world, 1, 40);
    tp_snapshot *snapshot = take();
    uint64_t future = romp(world, 2, 20);
    OK(tp_world_clear(world));
    run(1);
    OK(tp_snapshot_restore(snapshot, world));
    assert_int_equal(romp(world, 2, 20), future);
    tp_snapshot_destroy(snapshot);
}

TEST(an_empty_snapshot_and_null_arguments_are_refused) {
    tp_snapshot *snapshot;
    OK(tp_snapshot_create(world, &snapshot));
    assert_status(tp_snapshot_restore(snapshot, world), TP_ERROR_INVALID);
    assert_contains(tp_last_error(), "empty");
    assert_status(tp_snapshot_take(NULL, world), TP_ERROR_INVALID);
    assert_status(tp_snapshot_take(snapshot, NULL), TP_ERROR_INVALID);
    assert_status(tp_world_hash(world, NULL), TP_ERROR_INVALID);
    assert_true(tp_snapshot_bytes(snapshot) > 0);
    assert_int_equal(tp_snapshot_bytes(NULL), 0);
    tp_snapshot_destroy(snapshot);
    tp_snapshot_destroy(NULL);
}

static long allowance = -1; // of allocations; negative for any number
static size_t held;

static void *allocate(void *context, size_t bytes, size_t alignment) {
    (void)context;
    if (allowance == 0) return NULL;
    allowance--;
    held += bytes;
    return aligned_alloc(alignment, (bytes + alignment - 1) / alignment * alignment);
}

static void release(void *context, void *memory, size_t bytes) {
    (void)context;
    held -= bytes;
    free(memory);
}

static void renew_counted_world(void) {
    tp_world_def def = tp_world_def_default();
    def.allocator = (tp_allocator){allocate, release, NULL};
    renew_world(&def);
}

// Lets each allocation of the call fail in turn, until it has no more.
#define STARVE(call)                                                                                                   \
    for (long limit = 0;; limit++) {                                                                                   \
        uint64_t before = hash_from_scratch();                                                                         \
        allowance = limit;                                                                                             \
        tp_status status = (call);                                                                                     \
        allowance = -1;                                                                                                \
        if (status == TP_OK && limit > 0) break;                                                                       \
        assert_status(status, TP_ERROR_MEMORY);                                                                        \
        assert_int_equal(hash_from_scratch(), before);                                                                 \
    }

TEST(running_out_of_memory_changes_nothing) {
    renew_counted_world();
    build_yard(world);
    romp(world, 1, 50);
    tp_snapshot *snapshot;
    STARVE(tp_snapshot_create(world, &snapshot));
    STARVE(tp_snapshot_take(snapshot, world));
    saved save = save_of(world);
    uint64_t future = romp(world, 2, 20), hash;
    renew_counted_world();
    add_crate(0, 0);
    STARVE(tp_world_hash(world, &hash));
    STARVE(tp_snapshot_restore(snapshot, world));
    assert_int_equal(romp(world, 2, 20), future);
    renew_counted_world();
    add_crate(0, 0);
    STARVE(tp_world_load(world, save.bytes, save.size));
    assert_int_equal(romp(world, 2, 20), future);
    tp_snapshot_destroy(snapshot);
    free(save.bytes);
    renew_world(NULL);
    assert_int_equal(held, 0);
}

TEST(a_world_whose_step_ran_out_of_memory_can_be_saved) {
    int starved = 0;
    for (uint64_t seed = 0; seed < 12; seed++) {
        renew_counted_world();
        build_yard(world);
        for (uint64_t step = 0; step < 120; step++) {
            meddle(world, stir(seed, step));
            allowance = (long)(stir(step, seed) % 4);
            starved += tp_world_step(world, DT) == TP_ERROR_MEMORY;
            allowance = -1;
            assert_int_equal(world_hash(), hash_from_scratch());
        }
    }
    assert_true(starved > 100);
}

TEST(a_batch_that_runs_out_of_memory_queues_nothing) {
    renew_counted_world();
    tp_body_def body = tp_body_def_default();
    tp_shape_def shape = tp_shape_def_default();
    tp_geometry_def outline = tp_segment((tp_vec2[]){{0, 0}, {1, 0}});
    shape.inline_geometry = &outline;
    tp_command commands[] = {{0}, {TP_COMMAND_CREATE_BODY, .body_def = &body, .shape_def = &shape}};
    STARVE(tp_batch_queue(world, commands, 2));
    run(1);
    assert_int_equal(info().bodies, 1);
}

TEST(steady_rollback_and_bulk_reads_allocate_nothing) {
    renew_counted_world();
    add_ground();
    tp_body crate = add_crate(0, 0.5f);
    float row[4];
    uint32_t place, count;
    OK(tp_bulk_set_order(world, &crate, 1));
    run(2);
    world_hash();
    tp_snapshot *snapshot = take();
    allowance = 0;
    run(1);
    OK(tp_snapshot_restore(snapshot, world));
    run(1);
    OK(tp_snapshot_take(snapshot, world));
    world_hash();
    OK(tp_bulk_read_blended_poses(world, 0.5f, row, 4));
    OK(tp_bulk_read_moved(world, &place, row, 1, &count));
    allowance = -1;
    tp_snapshot_destroy(snapshot);
}
