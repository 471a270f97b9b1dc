#include "state/changes.h"
#include "state/state.h"

struct tp_snapshot {
    tp_world *copy; /* a bare world, whose memory holds the snapshot too */
    moment taken;
    recording_place place;
};

tp_status tpi_snapshot_create(tp_allocator hooks, tp_snapshot **out) {
    tp_world *copy;
    tp_snapshot *snapshot = NULL;
    TP_TRY(tpi_world_create_bare(hooks, &copy));
    if (tpi_memory_grow(&copy->memory, &snapshot, sizeof *snapshot, 0) != TP_OK) {
        tpi_world_destroy(copy);
        return TP_ERROR_MEMORY;
    }
    *snapshot = (tp_snapshot){.copy = copy};
    *out = snapshot;
    return TP_OK;
}

void tpi_snapshot_destroy(tp_snapshot *snapshot) {
    tpi_world_destroy(snapshot->copy);
}

tp_status tpi_snapshot_take(tp_snapshot *snapshot, tp_world *world) {
    moment now = tpi_close_moment(world);
    TP_TRY(tpi_state_copy_out(snapshot->copy, world, changed_above(snapshot->taken, now)));
    snapshot->taken = now;
    snapshot->place = (recording_place){0};
    return TP_OK;
}

tp_status tpi_snapshot_restore(const tp_snapshot *snapshot, tp_world *world) {
    TP_REQUIRE(snapshot->taken.history != 0, "the snapshot is empty: nothing was taken into it");
    return tpi_state_copy_in(world, snapshot->copy, snapshot->taken);
}

uint64_t tpi_snapshot_bytes(const tp_snapshot *snapshot) {
    return snapshot->copy->memory.bytes;
}

const tp_world *tpi_snapshot_world(const tp_snapshot *snapshot) {
    return snapshot->copy;
}

void tpi_snapshot_mark(tp_snapshot *snapshot, recording_place place) {
    snapshot->place = place;
}

recording_place tpi_snapshot_place(const tp_snapshot *snapshot) {
    return snapshot->place;
}
