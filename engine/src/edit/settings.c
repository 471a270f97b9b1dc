#include "edit/edit.h"

#include <string.h>

tp_status tpi_check_world_def(const tp_world_def *def) {
    TP_TRY(tpi_check_reserved("tp_world_def", def->reserved, sizeof def->reserved));
    TP_TRY(tpi_check_settings(&def->settings));
    TP_REQUIRE((def->allocator.allocate == NULL) == (def->allocator.release == NULL),
               "allocator needs both allocate and release, or neither");
    TP_TRY(tpi_check_range("workers", def->workers, 1, MOST_WORKERS));
    TP_TRY(tpi_check_range("id", def->id, 0, UINT16_MAX));
    TP_TRY(tpi_check_range("simd", def->simd, 0, TP_SIMD_COUNT - 1));
    if (!tpi_simd_is_available(def->simd)) {
        return tpi_fail(TP_ERROR_UNSUPPORTED, "simd is %s, which this machine lacks", tpi_simd_name(def->simd));
    }
    return TP_OK;
}

static void refit_all(tp_world *world) {
    FOR_EACH_ROW (index, &world->pieces) {
        tpi_piece_refit(world, index);
    }
}

/* Which way is up decides what each one-way shape holds. */
static void turn_one_way_shapes(tp_world *world, tp_edit_flags flags) {
    FOR_EACH_ROW (index, &world->shapes) {
        const shape_record *each = &world->shapes.records[index];
        if (each->one_way || world->geometries.records[each->geometry].kind == TP_TILES) {
            tpi_shape_refresh(world, index);
            if (may_wake(flags)) {
                tpi_wake_around_shape(world, index);
            }
        }
    }
}

tp_status tpi_world_set_settings(tp_world *world, const tp_settings *settings, tp_edit_flags flags) {
    TP_TRY(tpi_check_settings(settings));
    TP_TRY(check_edit_flags(flags));
    measures before = world->measures;
    bool falls_anew = !same_vector(settings->gravity, world->settings.gravity);
    bool sleep_ends = world->settings.sleep && !settings->sleep;
    world->settings = *settings;
    tpi_world_measure(world);
    if (world->measures.margin != before.margin) {
        refit_all(world);
    }
    if (!same_vector(world->measures.up, before.up)) {
        turn_one_way_shapes(world, flags);
    }
    if (sleep_ends || (falls_anew && may_wake(flags))) {
        tpi_wake_all(world);
    }
    return TP_OK;
}

tp_status tpi_check_layer_matrix(const uint64_t rows[LAYER_COUNT]) {
    REQUIRE_GIVEN(rows);
    for (int i = 0; i < LAYER_COUNT; i++) {
        for (int j = 0; j < i; j++) {
            TP_REQUIRE((rows[i] >> j & 1) == (rows[j] >> i & 1),
                       "the layer matrix must be symmetric, but rows %d and %d disagree about each other", j, i);
        }
    }
    return TP_OK;
}

tp_status tpi_world_set_layer_matrix(tp_world *world, const uint64_t rows[LAYER_COUNT], tp_edit_flags flags) {
    TP_TRY(tpi_check_layer_matrix(rows));
    TP_TRY(check_edit_flags(flags));
    uint64_t changed = 0;
    for (int i = 0; i < LAYER_COUNT; i++) {
        changed |= rows[i] ^ world->layer_matrix[i];
    }
    /* Sleepers wake for the support that the old matrix gave them. */
    FOR_EACH_ROW (index, &world->shapes) {
        if (world->shapes.records[index].layer & changed) {
            tpi_shape_refresh(world, index);
            if (may_wake(flags)) {
                tpi_wake_around_shape(world, index);
            }
        }
    }
    memcpy(world->layer_matrix, rows, sizeof world->layer_matrix);
    tpi_world_measure(world);
    return TP_OK;
}
