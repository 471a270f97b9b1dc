#include "state/state.h"
#include "api/api.h"

tp_status tp_world_hash(tp_world *world, uint64_t *out) {
    ENTER(world);
    REQUIRE_GIVEN(out);
    return tpi_world_hash(world, out);
}

tp_status tp_snapshot_create(const tp_world *world, tp_snapshot **out) {
    ENTER(world);
    REQUIRE_GIVEN(out);
    return tpi_snapshot_create(world->memory.hooks, out);
}

void tp_snapshot_destroy(tp_snapshot *snapshot) {
    if (snapshot != NULL) {
        tpi_snapshot_destroy(snapshot);
    }
}

tp_status tp_snapshot_take(tp_snapshot *snapshot, tp_world *world) {
    ENTER(world);
    REQUIRE_GIVEN(snapshot);
    TP_TRY(tpi_snapshot_take(snapshot, world));
    if (world->recorder != NULL) {
        tpi_record_take(world, snapshot);
    }
    return TP_OK;
}

tp_status tp_snapshot_restore(const tp_snapshot *snapshot, tp_world *world) {
    ENTER(world);
    REQUIRE_GIVEN(snapshot);
    TP_TRY(tpi_snapshot_restore(snapshot, world));
    if (world->recorder != NULL) {
        tpi_record_restore(world, snapshot);
    }
    return TP_OK;
}

uint64_t tp_snapshot_bytes(const tp_snapshot *snapshot) {
    return snapshot != NULL ? tpi_snapshot_bytes(snapshot) : 0;
}

tp_status tp_world_save(const tp_world *world, void *bytes, size_t capacity, size_t *size) {
    ENTER(world);
    REQUIRE_GIVEN(size);
    return tpi_world_save(world, bytes, capacity, size);
}

tp_status tp_world_load(tp_world *world, const void *bytes, size_t size) {
    ENTER(world);
    TP_REQUIRE(bytes != NULL || size == 0, "bytes must not be null when size is %zu", size);
    TP_TRY(tpi_world_load(world, bytes, size));
    if (world->recorder != NULL) {
        tpi_record_state(world);
    }
    return TP_OK;
}
