#include "api/api.h"

static tp_status check_sink(const tp_sink *sink) {
    REQUIRE_GIVEN(sink);
    REQUIRE_GIVEN(sink->write);
    return TP_OK;
}

tp_status tp_world_record(tp_world *world, const tp_sink *sink) {
    ENTER(world);
    TP_TRY(check_sink(sink));
    return tpi_world_record(world, *sink);
}

tp_status tp_world_record_last(tp_world *world, float seconds) {
    ENTER(world);
    TP_TRY(tpi_check_positive("seconds", seconds));
    return tpi_world_record_last(world, seconds);
}

tp_status tp_world_write_recording(tp_world *world, const tp_sink *sink) {
    ENTER(world);
    TP_TRY(check_sink(sink));
    return tpi_world_write_recording(world, *sink);
}

tp_status tp_world_stop_recording(tp_world *world) {
    ENTER(world);
    return tpi_world_stop_recording(world);
}

tp_status tp_recording_open(const void *bytes, size_t size, const tp_allocator *allocator, tp_recording **out) {
    ENTER(out);
    tp_allocator hooks = allocator != NULL ? *allocator : (tp_allocator){0};
    TP_REQUIRE(bytes != NULL || size == 0, "bytes must not be null when size is %zu", size);
    TP_REQUIRE((hooks.allocate == NULL) == (hooks.release == NULL), "allocator needs both of its hooks, or neither");
    return tpi_recording_open(bytes, size, hooks, out);
}

void tp_recording_destroy(tp_recording *recording) {
    if (recording != NULL) {
        tpi_recording_destroy(recording);
    }
}

tp_status tp_recording_get_info(const tp_recording *recording, tp_recording_info *out) {
    REQUIRE_GIVEN(recording);
    REQUIRE_GIVEN(out);
    *out = tpi_recording_info(recording);
    return TP_OK;
}

tp_status tp_replay_create(const tp_recording *recording, tp_replay **out) {
    REQUIRE_GIVEN(recording);
    REQUIRE_GIVEN(out);
    return tpi_replay_create(recording, out);
}

void tp_replay_destroy(tp_replay *replay) {
    if (replay != NULL) {
        tpi_replay_destroy(replay);
    }
}

tp_status tp_replay_copy(tp_replay *replay, const tp_replay *other) {
    REQUIRE_GIVEN(replay);
    REQUIRE_GIVEN(other);
    return tpi_replay_copy(replay, other);
}

tp_status tp_replay_call(tp_replay *replay, tp_world *world, tp_replay_result *out) {
    REQUIRE_GIVEN(replay);
    REQUIRE_GIVEN(world);
    REQUIRE_GIVEN(out);
    return tpi_replay_call(replay, world, out);
}

tp_status tp_replay_step(tp_replay *replay, tp_world *world, tp_replay_result *out) {
    REQUIRE_GIVEN(replay);
    REQUIRE_GIVEN(world);
    REQUIRE_GIVEN(out);
    return tpi_replay_step(replay, world, out);
}

tp_status tp_replay_peek(tp_replay *replay, void (*visit)(void *context, const tp_argument *argument), void *context,
                         tp_call *out) {
    REQUIRE_GIVEN(replay);
    REQUIRE_GIVEN(out);
    return tpi_replay_peek(replay, visit, context, out);
}
