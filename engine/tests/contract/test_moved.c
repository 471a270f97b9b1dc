// A call and its batch command do the same, and tp_bulk_read_moved hears of both.
#include "forgery.h"
#include "scene.h"

#include <stdlib.h>

enum { WALL, HERO, CRATE, OTHER_HERO, MEMBERS };
static tp_body members[MEMBERS];

// The hero, a pusher, stands on a one-way floor, next to another character.
static void build(void) {
    renew_world(NULL);
    EDIT_SHAPE(shape_of(add_ground()), one_way = true);
    members[WALL] = add(TP_STATIC, tp_box(1, 1), 20, 9);
    members[HERO] = add(TP_KINEMATIC, tp_box(1, 1), 0, 0.501f);
    members[CRATE] = add_crate(-9, 0.5f);
    members[OTHER_HERO] = add(TP_KINEMATIC, tp_box(1, 1), 1.5f, 0.501f);
    EDIT_BODY(members[HERO], character.pushes = true);
    OK(tp_body_move(world, members[OTHER_HERO], V(0, 0), NULL, NULL));
    OK(tp_bulk_set_order(world, members, MEMBERS));
    settle();
    run(2);
}

// A bit for each member that is listed.
static uint32_t moved(void) {
    float rows[2 * MEMBERS][4];
    uint32_t places[2 * MEMBERS], count, bits = 0;
    OK(tp_bulk_read_moved(world, places, *rows, 2 * MEMBERS, &count));
    for (uint32_t i = 0; i < count; i++) {
        tp_pose pose = state(members[places[i]]).pose;
        assert_memory_equal(rows[i], &pose, sizeof pose);
        assert_false(bits >> places[i] & 1);
        bits |= 1u << places[i];
    }
    return bits;
}

static tp_status call(tp_command of) {
    switch (of.kind) {
    case TP_COMMAND_FORCE: return tp_body_apply_force(world, of.body, of.vector);
    case TP_COMMAND_FORCE_AT: return tp_body_apply_force_at(world, of.body, of.vector, of.point);
    case TP_COMMAND_IMPULSE: return tp_body_apply_impulse(world, of.body, of.vector);
    case TP_COMMAND_IMPULSE_AT: return tp_body_apply_impulse_at(world, of.body, of.vector, of.point);
    case TP_COMMAND_TORQUE: return tp_body_apply_torque(world, of.body, of.scalar);
    case TP_COMMAND_ANGULAR_IMPULSE: return tp_body_apply_angular_impulse(world, of.body, of.scalar);
    case TP_COMMAND_SET_VELOCITY: return tp_body_set_velocity(world, of.body, of.vector);
    case TP_COMMAND_SET_SPIN: return tp_body_set_spin(world, of.body, of.scalar);
    case TP_COMMAND_SET_POSE: return tp_body_set_pose(world, of.body, of.point, of.scalar, of.flags);
    case TP_COMMAND_SET_TYPE: return tp_body_set_type(world, of.body, of.option, of.flags);
    case TP_COMMAND_SET_AWAKE: return of.option ? tp_body_wake(world, of.body) : tp_body_sleep(world, of.body);
    case TP_COMMAND_SET_ENABLED: return tp_body_set_enabled(world, of.body, of.option);
    case TP_COMMAND_MOVE: return tp_body_move(world, of.body, of.vector, NULL, NULL);
    case TP_COMMAND_MOVE_TO: return tp_body_move_to(world, of.body, of.point, of.scalar);
    default: return tp_body_drop_through(world, of.body);
    }
}

typedef struct aftermath {
    tp_status status;
    uint32_t moved[2];
    tp_body_state states[MEMBERS];
} aftermath;

static void act(tp_command command, int member, bool by_batch, aftermath *out) {
    tp_batch_results batch;
    build();
    command.body = members[member];
    out->status = by_batch ? tp_batch_queue(world, &command, 1) : call(command);
    run(1);
    OK(tp_batch_get_results(world, &batch));
    if (by_batch) out->status = batch.results[0].status;
    out->moved[0] = moved();
    run(1);
    out->moved[1] = moved();
    for (int i = 0; i < MEMBERS; i++) out->states[i] = state(members[i]);
}

TEST(each_action_on_a_body_does_the_same_as_a_call_and_as_a_command) {
    for (tp_command_kind kind = TP_COMMAND_FORCE; kind <= TP_COMMAND_DROP_THROUGH; kind++) {
        for (int turn = 0; turn < 2 * OTHER_HERO; turn++) {
            tp_command command = {kind,           (tp_edit_flags)turn % 2, .vector = {1, 0}, .point = {-3, 4},
                                  .scalar = 0.5f, .option = turn % 2};
            aftermath called, queued;
            act(command, turn / 2, false, &called);
            act(command, turn / 2, true, &queued);
            assert_int_equal(called.status, queued.status);
            assert_memory_equal(called.moved, queued.moved, sizeof called.moved);
            for (int i = 0; i < MEMBERS; i++) {
                assert_memory_equal(&called.states[i].pose, &queued.states[i].pose, sizeof(tp_pose));
                assert_int_equal(called.states[i].asleep, queued.states[i].asleep);
            }
        }
    }
}

static void assert_listed_until_the_second_step(uint32_t expected) {
    assert_int_equal(moved(), expected);
    run(1);
    assert_int_equal(moved(), expected);
    run(1);
    assert_int_equal(moved(), 0);
}

TEST(every_call_that_moves_a_body_lists_it_at_once_and_after_the_next_step) {
    build();
    assert_int_equal(moved(), 0);
    teleport(members[WALL], 30, 9, 0);
    teleport(members[WALL], 31, 9, 0);
    assert_listed_until_the_second_step(1 << WALL);
    OK(tp_body_move(world, members[HERO], V(1, 0), NULL, NULL));
    assert_int_equal(moved(), 1 << HERO);
    run(1); // which pushes the other
    assert_int_equal(moved(), 1 << HERO | 1 << OTHER_HERO);
    run(1);
    assert_int_equal(moved(), 0);
    OK(tp_body_move_and_collide(world, members[HERO], V(-1, 0), NULL, NULL));
    assert_listed_until_the_second_step(1 << HERO);
    OK(tp_body_drop_through(world, members[HERO]));
    assert_listed_until_the_second_step(1 << HERO);
}

TEST(a_body_that_moves_in_every_way_is_listed_once) {
    build();
    teleport(members[CRATE], 5, 9, 0);
    OK(tp_batch_queue(world, &(tp_command){TP_COMMAND_SET_POSE, .body = members[CRATE], .point = {6, 9}}, 1));
    run(1);
    teleport(members[CRATE], 7, 9, 0);
    assert_int_equal(moved(), 1 << CRATE);
}

TEST(a_rollback_and_a_save_keep_what_has_moved) {
    tp_snapshot *snapshot;
    build();
    teleport(members[WALL], 30, 9, 0);
    run(1);
    teleport(members[HERO], 40, 9, 0);
    OK(tp_snapshot_create(world, &snapshot));
    OK(tp_snapshot_take(snapshot, world));
    saved save = save_of(world);
    for (int turn = 0; turn < 2; turn++) {
        run(3);
        teleport(members[OTHER_HERO], 50, 9, 0);
        OK(turn == 0 ? tp_snapshot_restore(snapshot, world) : tp_world_load(world, save.bytes, save.size));
        assert_int_equal(moved(), 1 << WALL | 1 << HERO);
        teleport(members[HERO], 41, 9, 0);
        teleport(members[OTHER_HERO], 50, 9, 0);
        run(1);
        assert_int_equal(moved(), 1 << HERO | 1 << OTHER_HERO);
    }
    tp_snapshot_destroy(snapshot);
    free(save.bytes);
}
