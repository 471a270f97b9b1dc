#include "edit/edit.h"

#include <string.h>

enum { MOST_PASSES = 64 };

tp_settings tpi_default_settings(float units_per_meter) {
    float meter = units_per_meter;
    return (tp_settings){
        .gravity = {0, -9.81f * meter},
        .substeps = 4,
        .iterations = 1,
        .relax_iterations = 1,
        .restitution_threshold = meter,
        .push_speed = 3 * meter,
        .max_speed = 10000 * meter,
        .max_spin = 200,
        .sleep_speed = 0.05f * meter,
        .sleep_spin = 0.05f,
        .sleep_time = 0.5f,
        .contact_hertz = 33,
        .contact_damping = 10,
        .slop = 0.005f * meter,
        .skin = 0.002f * meter,
        .units_per_meter = meter,
        .continuous = true,
        .sleep = true,
    };
}

tp_status tpi_check_settings(const tp_settings *settings) {
    REQUIRE_GIVEN(settings);
    TP_TRY(tpi_check_reserved("tp_settings", settings->reserved, sizeof settings->reserved));
    TP_TRY(tpi_check_positive("units_per_meter", settings->units_per_meter));
    TP_REQUIRE(settings->units_per_meter >= 1e-6f && settings->units_per_meter <= 1e6f,
               "units_per_meter must be from 1e-6 to 1e6, got %g", settings->units_per_meter);
    TP_TRY(tpi_check_vector("gravity", settings->gravity));
    TP_TRY(tpi_check_vector("up", settings->up));
    TP_TRY(tpi_check_range("substeps", settings->substeps, 1, MOST_PASSES));
    TP_TRY(tpi_check_range("iterations", settings->iterations, 1, MOST_PASSES));
    TP_TRY(tpi_check_range("relax_iterations", settings->relax_iterations, 1, MOST_PASSES));
    TP_TRY(tpi_check_not_negative("restitution_threshold", settings->restitution_threshold));
    TP_TRY(tpi_check_not_negative("push_speed", settings->push_speed));
    TP_TRY(tpi_check_positive("max_speed", settings->max_speed));
    TP_TRY(tpi_check_positive("max_spin", settings->max_spin));
    TP_TRY(tpi_check_not_negative("sleep_speed", settings->sleep_speed));
    TP_TRY(tpi_check_not_negative("sleep_spin", settings->sleep_spin));
    TP_TRY(tpi_check_not_negative("sleep_time", settings->sleep_time));
    TP_TRY(tpi_check_positive("contact_hertz", settings->contact_hertz));
    TP_TRY(tpi_check_not_negative("contact_damping", settings->contact_damping));
    TP_TRY(tpi_check_not_negative("slop", settings->slop));
    TP_REQUIRE(settings->slop <= LARGEST_LENGTH, "slop must be at most %g, got %g", LARGEST_LENGTH, settings->slop);
    return tpi_check_not_negative("skin", settings->skin);
}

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
    TP_TRY(tpi_check_edit_flags(flags));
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
    TP_TRY(tpi_check_edit_flags(flags));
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
