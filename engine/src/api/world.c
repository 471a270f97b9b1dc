#include "api/api.h"
#include "step/step.h"

#include <string.h>

tp_settings tp_settings_default(float units_per_meter) {
    USE_STANDARD_FLOAT_MODE();
    return tpi_default_settings(units_per_meter);
}

tp_world_def tp_world_def_default(void) {
    return (tp_world_def){.settings = tp_settings_default(1), .workers = 1};
}

tp_status tp_world_create(const tp_world_def *def, tp_world **out) {
    ENTER(out);
    tp_world_def given = def != NULL ? *def : tp_world_def_default();
    tp_world *world;
    TP_TRY(tpi_check_world_def(&given));
    TP_TRY(tpi_world_create(&given, &world));
    tp_status status = tpi_step_create_workspace(world);
    if (status != TP_OK) {
        tpi_world_destroy(world);
        return status;
    }
    *out = world;
    return TP_OK;
}

void tp_world_destroy(tp_world *world) {
    if (world != NULL) {
        tpi_world_drop_recording(world);
        tpi_world_destroy(world);
    }
}

tp_status tp_world_step(tp_world *world, float dt) {
    ENTER_RECORDED(tp_world_step, world, dt);
    TP_TRY(tpi_check_not_negative("dt", dt));
    return tpi_world_step(world, dt);
}

tp_status tp_world_prepare(tp_world *world) {
    ENTER_RECORDED(tp_world_prepare, world);
    return tpi_world_prepare(world);
}

tp_status tp_world_clear(tp_world *world) {
    ENTER_RECORDED(tp_world_clear, world);
    tpi_world_clear(world);
    return TP_OK;
}

tp_status tp_world_get_settings(const tp_world *world, tp_settings *out) {
    ENTER(world);
    REQUIRE_GIVEN(out);
    *out = world->settings;
    return TP_OK;
}

tp_status tp_world_set_settings(tp_world *world, const tp_settings *settings, tp_edit_flags flags) {
    ENTER_RECORDED(tp_world_set_settings, world, settings, flags);
    return tpi_world_set_settings(world, settings, flags);
}

tp_status tp_world_set_gravity(tp_world *world, tp_vec2 gravity) {
    ENTER_RECORDED(tp_world_set_gravity, world, gravity);
    tp_settings settings = world->settings;
    settings.gravity = gravity;
    return tpi_world_set_settings(world, &settings, TP_EDIT_DEFAULT);
}

tp_status tp_world_set_layer_matrix(tp_world *world, const uint64_t rows[64], tp_edit_flags flags) {
    ENTER_RECORDED(tp_world_set_layer_matrix, world, rows, flags);
    return tpi_world_set_layer_matrix(world, rows, flags);
}

tp_status tp_world_get_layer_matrix(const tp_world *world, uint64_t rows[64]) {
    ENTER(world);
    REQUIRE_GIVEN(rows);
    memcpy(rows, world->layer_matrix, sizeof world->layer_matrix);
    return TP_OK;
}

tp_status tp_world_get_info(const tp_world *world, tp_world_info *out) {
    ENTER(world);
    REQUIRE_GIVEN(out);
    *out = tpi_world_info_of(world);
    return TP_OK;
}

tp_status tp_world_list_bodies(const tp_world *world, tp_body *bodies, uint32_t capacity, uint32_t *count) {
    ENTER_LISTING(world, bodies, capacity, count);
    *count = tpi_list_handles(world, &world->bodies.table, bodies, capacity);
    return TP_OK;
}

tp_status tp_world_list_joints(const tp_world *world, tp_joint *joints, uint32_t capacity, uint32_t *count) {
    ENTER_LISTING(world, joints, capacity, count);
    *count = tpi_list_handles(world, &world->joints.table, joints, capacity);
    return TP_OK;
}

tp_status tp_world_shift_origin(tp_world *world, tp_vec2 origin) {
    ENTER_RECORDED(tp_world_shift_origin, world, origin);
    TP_REQUIRE(world->queue.commands.count == 0,
               "%u commands are queued, which count from the old origin; queue TP_COMMAND_SHIFT_ORIGIN after them",
               world->queue.commands.count);
    return tpi_world_shift_origin(world, origin);
}

tp_explosion tp_explosion_default(void) {
    return (tp_explosion){.mask = UINT64_MAX};
}

tp_status tp_world_explode(tp_world *world, const tp_explosion *def) {
    ENTER_RECORDED(tp_world_explode, world, def);
    return tpi_world_explode(world, def);
}
