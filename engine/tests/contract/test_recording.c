// Recording a world, and replaying it.
#include "playground.h"
#include "scene.h"
#include "tape.h"

#include <stdlib.h>

static saved tape;

static void start_recording(void) {
    free(tape.bytes);
    tape = (saved){0};
    tp_sink sink = sink_into(&tape);
    OK(tp_world_record(world, &sink));
}

static void write_kept(void) {
    free(tape.bytes);
    tape = (saved){0};
    tp_sink sink = sink_into(&tape);
    OK(tp_world_write_recording(world, &sink));
}

typedef struct replayed {
    tp_recording_info info;
    uint64_t hash; // of the whole world, at the end
    uint32_t steps, differences;
} replayed;

// Into the suite's world, which it renews.
static replayed replay_all(saved bytes) {
    tp_recording *recording;
    tp_replay *replay;
    tp_replay_result result;
    replayed seen = {0};
    renew_world(NULL);
    OK(tp_recording_open(bytes.bytes, bytes.size, NULL, &recording));
    OK(tp_recording_get_info(recording, &seen.info));
    OK(tp_replay_create(recording, &replay));
    do {
        OK(tp_replay_step(replay, world, &result));
        seen.steps += result.stepped;
        seen.differences += result.differs;
    } while (result.stepped);
    seen.hash = world_hash();
    tp_replay_destroy(replay);
    tp_recording_destroy(recording);
    assert_int_equal(seen.steps, seen.info.steps);
    return seen;
}

static replayed assert_replays_to_the_present(void) {
    uint64_t hash = world_hash();
    replayed seen = replay_all(tape);
    assert_int_equal(seen.hash, hash);
    assert_int_equal(seen.differences, 0);
    return seen;
}

static void assert_refused(saved bytes, tp_status status, const char *cause) {
    tp_recording *recording;
    assert_status(tp_recording_open(bytes.bytes, bytes.size, NULL, &recording), status);
    assert_contains(tp_last_error(), cause);
}

static uint8_t *find_in_tape(const void *bytes, size_t size) {
    for (size_t at = 0; at + size <= tape.size; at++)
        if (memcmp(tape.bytes + at, bytes, size) == 0) return tape.bytes + at;
    fail_msg("the recording lacks those bytes");
    return NULL;
}

TEST(a_game_replays_bit_for_bit_and_recording_changes_nothing) {
    for (uint64_t seed = 1; seed <= 4; seed++) {
        renew_world(&(tp_world_def){tp_settings_default(1), .workers = 1, .id = 7});
        build_yard(world);
        uint64_t unrecorded = romp(world, seed, 200);
        renew_world(&(tp_world_def){tp_settings_default(1), .workers = 1, .id = 7});
        if (seed % 2) start_recording();
        build_yard(world);
        if (seed % 2 == 0) start_recording();
        assert_int_equal(romp(world, seed, 200), unrecorded);
        leave_work_waiting(world);
        OK(tp_world_stop_recording(world));
        replayed seen = assert_replays_to_the_present();
        assert_int_equal(seen.steps, 200);
        assert_near(seen.info.seconds, 200 * DT, 1e-4);
        assert_false(seen.info.is_cut);
    }
}

TEST(the_bytes_of_the_calls_do_not_depend_on_the_worlds_id) {
    saved tapes[2];
    for (uint32_t i = 0; i < 2; i++) {
        renew_world(&(tp_world_def){tp_settings_default(1), .workers = 1, .id = 1 + i});
        start_recording();
        build_yard(world);
        romp(world, 5, 20);
        tapes[i] = copy_of(tape);
    }
    size_t calls = chunk_end(tape, chunk_end(tape, TAPE_HEADER_BYTES));
    assert_int_equal(tapes[0].size, tapes[1].size);
    assert_memory_equal(tapes[0].bytes + calls, tapes[1].bytes + calls, tape.size - calls);
    free(tapes[0].bytes);
    free(tapes[1].bytes);
}

TEST(what_the_engine_would_not_read_is_not_read) {
    const void *nowhere = (const void *)8;
    start_recording();
    tp_body ball = add_ball(0, 0);
    tp_geometry_def circle = tp_circle(1), unsound = {.kind = 99, .points = nowhere, .point_count = 1000};
    tp_shape_def shape = tp_shape_def_default();
    circle.points = nowhere;
    circle.point_count = 5;
    add_shape(ball, circle);
    shape.inline_geometry = &unsound;
    REFUSED(tp_shape_create(world, ball, &shape, NULL), "kind");
    REFUSED(tp_body_create(world, NULL, &(tp_body){0}), "def");
    tp_command commands[] = {{TP_COMMAND_IMPULSE, .body = ball, .vector = {1, 0}, .shape_def = nowhere},
                             {TP_COMMAND_CREATE_SHAPE, .body = ball, .shape_def = &shape},
                             {TP_COMMAND_IMPULSE, .body = {ball.bits ^ 1}, .vector = {9, 0}},
                             {TP_COMMAND_IMPULSE, .body = ball, .vector = {9, 0}, .reserved = {1}}};
    OK(tp_batch_queue(world, commands, COUNT_OF(commands)));
    run(1);
    assert_replays_to_the_present();
}

static void record_a_short_game(void) {
    start_recording();
    add_ground();
    tp_body crate = add_crate(0, 1);
    for (int i = 0; i < 6; i++) {
        OK(tp_body_apply_impulse(world, crate, V(0.125f, 0)));
        run(1);
    }
}

TEST(a_recording_cut_at_any_byte_opens_up_to_its_last_whole_step) {
    record_a_short_game();
    size_t whole = chunk_end(tape, chunk_end(tape, TAPE_HEADER_BYTES));
    uint32_t steps = 0;
    for (size_t size = 0; size <= tape.size; size++) {
        saved cut = size > 0 ? copy_of((saved){tape.bytes, size}) : (saved){0};
        if (size > whole && size == chunk_end(tape, whole)) {
            whole = size;
            steps++;
        }
        if (size < whole) {
            assert_refused(cut, TP_ERROR_CORRUPT, "cut short");
        } else {
            replayed seen = replay_all(cut);
            assert_int_equal(seen.steps, steps);
            assert_int_equal(seen.differences, 0);
            assert_int_equal(seen.info.is_cut, size != whole);
        }
        free(cut.bytes);
    }
    assert_int_equal(steps, 6);
}

TEST(a_recording_with_any_byte_damaged_is_refused) {
    record_a_short_game();
    for (size_t at = 0; at < tape.size; at++) {
        tape.bytes[at] ^= (uint8_t)(1 << at % 8);
        assert_refused(tape, TP_ERROR_CORRUPT, at < 8 ? "not a recording" : "checksum");
        tape.bytes[at] ^= (uint8_t)(1 << at % 8);
    }
}

TEST(what_a_later_release_wrote_is_refused_only_if_it_is_used) {
    record_a_short_game();
    *find_in_tape("tp_body_set_spin", 16) = 'T';
    *find_in_tape("one_way_normal", 14) = 'O';
    reseal_tape(tape);
    assert_replays_to_the_present();
    *find_in_tape("sensor_events", 13) = 'S';
    reseal_tape(tape);
    assert_refused(tape, TP_ERROR_UNSUPPORTED, "has no tp_shape_def.Sensor_events");
    *find_in_tape("tp_body_create", 14) = 'T';
    reseal_tape(tape);
    assert_refused(tape, TP_ERROR_UNSUPPORTED, "has no Tp_body_create");
    tape.bytes[TAPE_FORMAT_AT]++;
    reseal_tape(tape);
    assert_refused(tape, TP_ERROR_UNSUPPORTED, "its format is 2");
}

TEST(a_step_that_differs_is_told_unless_the_simulation_version_does) {
    record_a_short_game();
    find_in_tape(&(tp_vec2){0.125f, 0}, sizeof(tp_vec2))[0] = 1; // the last bit of the first impulse
    reseal_tape(tape);
    assert_true(replay_all(tape).differences > 0);
    tape.bytes[TAPE_SIMULATION_AT]--;
    reseal_tape(tape);
    replayed seen = replay_all(tape);
    assert_int_equal(seen.differences, 0);
    assert_int_equal(seen.info.simulation, tp_simulation_version() - 1);
}

// Another simulation may not break a joint, and then the next one gets another handle than was recorded.
TEST(calls_follow_their_objects_where_handles_come_out_differently) {
    start_recording();
    tp_joint_def weak = joint_at(TP_JOINT_HINGE, (tp_body){0}, add_crate(0, 0), 0, 0);
    weak.break_force = 0.375f;
    add_joint(weak);
    assert_int_equal(run(3).breaks, 1);
    tp_body wheel = add_ball(5, 0);
    OK(tp_joint_set_motor(world, add_joint(joint_at(TP_JOINT_HINGE, (tp_body){0}, wheel, 5, 0)), 3, 1000));
    run(10);
    memcpy(find_in_tape(&weak.break_force, sizeof(float)), &(float){1000}, sizeof(float));
    tape.bytes[TAPE_SIMULATION_AT]--;
    reseal_tape(tape);
    replay_all(tape);
    assert_int_equal(info().joints, 2);
    assert_near(state(wheel).spin, 3, 0.01);
}

// Each frame guesses, and then goes back some steps and plays them as they really were.
static void play_with_rollback(uint64_t frames) {
    enum { DEPTH = 4 };
    tp_snapshot *snapshots[DEPTH];
    for (size_t i = 0; i < DEPTH; i++) OK(tp_snapshot_create(world, &snapshots[i]));
    for (uint64_t frame = 0; frame < frames; frame++) {
        uint64_t back = frame < DEPTH ? 0 : frame % DEPTH;
        if (back > 0) OK(tp_snapshot_restore(snapshots[(frame - back) % DEPTH], world));
        for (uint64_t step = frame - back; step <= frame; step++) {
            OK(tp_snapshot_take(snapshots[step % DEPTH], world));
            romp(world, stir(frame, step), 1);
        }
    }
    for (size_t i = 0; i < DEPTH; i++) tp_snapshot_destroy(snapshots[i]);
}

TEST(a_rollback_takes_back_what_it_undoes) {
    build_yard(world);
    start_recording();
    play_with_rollback(50);
    assert_int_equal(assert_replays_to_the_present().steps, 50);
}

TEST(a_restore_may_go_to_a_branch_that_was_left_or_to_before_the_start) {
    tp_snapshot *before, *fork, *branch;
    OK(tp_snapshot_create(world, &before) | tp_snapshot_create(world, &fork) | tp_snapshot_create(world, &branch));
    build_yard(world);
    OK(tp_snapshot_take(before, world));
    romp(world, 1, 3);
    start_recording();
    romp(world, 2, 2);
    OK(tp_snapshot_restore(before, world));
    meddle(world, 3);
    OK(tp_snapshot_take(fork, world));
    romp(world, 4, 5);
    OK(tp_snapshot_take(branch, world));
    OK(tp_snapshot_restore(fork, world));
    romp(world, 5, 9);
    OK(tp_snapshot_restore(branch, world));
    OK(tp_world_stop_recording(world));
    assert_int_equal(assert_replays_to_the_present().steps, 2 + 5);
    tp_snapshot_destroy(before);
    tp_snapshot_destroy(fork);
    tp_snapshot_destroy(branch);
}

TEST(a_load_is_recorded) {
    build_yard(world);
    saved level = save_of(world);
    renew_world(NULL);
    record_a_short_game();
    OK(tp_world_load(world, level.bytes, level.size));
    romp(world, 1, 10);
    assert_int_equal(assert_replays_to_the_present().steps, 16);
    free(level.bytes);
}

TEST(the_last_seconds_are_kept_and_no_more_than_twice_as_many) {
    for (uint32_t frames = 0; frames < 70; frames += 3) {
        renew_world(NULL);
        build_yard(world);
        OK(tp_world_record_last(world, 9.5f * DT));
        if (frames % 2) play_with_rollback(frames);
        if (frames % 2 == 0) romp(world, 1, (int)frames);
        write_kept();
        meddle(world, 9);
        write_kept();
        assert_in_range(assert_replays_to_the_present().steps, frames < 10 ? frames : 10, 20);
    }
}

TEST(a_replay_seeks_with_a_snapshot) {
    build_yard(world);
    start_recording();
    romp(world, 1, 20);
    uint64_t hash = world_hash();
    tp_recording *recording;
    tp_replay *replay, *mark;
    tp_snapshot *snapshot;
    tp_replay_result result;
    renew_world(NULL);
    OK(tp_recording_open(tape.bytes, tape.size, NULL, &recording));
    OK(tp_replay_create(recording, &replay) | tp_replay_create(recording, &mark) |
       tp_snapshot_create(world, &snapshot));
    for (int step = 0; step < 15; step++) {
        if (step == 5) OK(tp_snapshot_take(snapshot, world) | tp_replay_copy(mark, replay));
        OK(tp_replay_step(replay, world, &result));
    }
    OK(tp_snapshot_restore(snapshot, world) | tp_replay_copy(replay, mark));
    for (int step = 5; step < 20; step++) OK(tp_replay_step(replay, world, &result));
    assert_int_equal(world_hash(), hash);
    tp_snapshot_destroy(snapshot);
    tp_replay_destroy(mark);
    tp_replay_destroy(replay);
    tp_recording_destroy(recording);
}

static void note_friction(void *context, const tp_argument *argument) {
    if (strcmp(argument->name, "def.material.friction") == 0) memcpy(context, argument->values, sizeof(float));
}

TEST(a_peek_names_the_call_and_its_fields) {
    record_a_short_game();
    tp_recording *recording;
    tp_replay *replay;
    tp_replay_result result;
    tp_call call;
    float friction = 0;
    renew_world(NULL);
    OK(tp_recording_open(tape.bytes, tape.size, NULL, &recording));
    OK(tp_replay_create(recording, &replay));
    const char *const names[] = {"tp_world_load", "tp_body_create", "tp_shape_create"};
    for (size_t i = 0; i < COUNT_OF(names); i++) {
        OK(tp_replay_peek(replay, note_friction, &friction, &call));
        assert_string_equal(call.name, names[i]);
        OK(tp_replay_call(replay, world, &result));
        assert_int_equal(result.body_count, i == 1);
    }
    assert_near(friction, 0.6f, 0);
    tp_replay_destroy(replay);
    tp_recording_destroy(recording);
}

static bool take_some(void *context, const void *bytes __attribute__((unused)), size_t size __attribute__((unused))) {
    return (*(int *)context)-- > 0;
}

TEST(a_sink_that_fails_ends_the_recording_and_not_the_game) {
    int writes = 0;
    tp_sink sink = {take_some, &writes};
    assert_status(tp_world_record(world, &sink), TP_ERROR_SINK);
    REFUSED(tp_world_write_recording(world, &sink), "keeps no recording");
    REFUSED(tp_world_record_last(world, 0), "seconds");
    writes = 3;
    OK(tp_world_record(world, &sink));
    REFUSED(tp_world_record_last(world, 1), "already");
    add_crate(0, 0);
    run(10);
    assert_int_equal(writes, -1);
    FAILS(tp_world_stop_recording(world), TP_ERROR_SINK, "ended early");
    OK(tp_world_stop_recording(world));
}

static long asked, refused;

static void *allocate(void *context __attribute__((unused)), size_t bytes, size_t alignment) {
    return ++asked == refused ? NULL : aligned_alloc(alignment, bytes);
}

static void release(void *context __attribute__((unused)), void *memory, size_t bytes __attribute__((unused))) {
    free(memory);
}

TEST(running_out_of_memory_leaves_a_true_recording) {
    for (long n = 1, total = 1; n <= total; n++) {
        refused = 0;
        renew_world(&(tp_world_def){tp_settings_default(1), {allocate, release}, .workers = 1});
        build_yard(world);
        start_recording();
        asked = 0;
        refused = n;
        for (int step = 0; step < 4; step++) {
            tp_body_apply_force(world, (tp_body){0}, V(1, 0));
            tp_world_step(world, DT);
        }
        total = asked;
        refused = 0;
        if (tp_world_stop_recording(world) == TP_OK) assert_replays_to_the_present();
        assert_int_equal(replay_all(tape).differences, 0);
    }
}

// It holds the yard, and far off a weightless ball of 2 kg. That is struck before step 1, spun in a step that a
// rollback takes back, and struck by a command in step 16. Its hashes are of whichever release made it, so they are not
// tested.
TEST(the_kept_recording_of_format_1_replays) {
    saved kept = read_whole(TOPPLE_SOURCE_DIR "/engine/tests/recordings/format-1.recording");
    assert_int_equal(replay_all(kept).steps, 30);
    assert_int_equal(info().bodies, 42);
    assert_int_equal(info().shapes, 45);
    tp_body ball;
    OK(tp_world_find_bodies(world, &(uint64_t){50}, 1, &ball));
    assert_vector(position(ball), 500 + 3 * 30 * DT, 4 * 15 * DT, 1e-3);
    assert_near(state(ball).spin, 0, 0);
    assert_near(shape_def(shape_of(ball)).material.friction, 0.25, 0);
    free(kept.bytes);
}
