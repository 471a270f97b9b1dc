/* The edits of joints that a game makes in every frame. Each does what a redeclaration would, for much less. */
#include "edit/edit.h"

enum { MOTOR_FLOATS = 2 };

static tp_status require_use(const tp_world *world, uint32_t index, uint32_t use, const char *name) {
    const joint_type *type = tpi_joint_type_of(world->joints.records[index].type);
    TP_REQUIRE(type->uses & use, "a %s joint has no use for %s", type->name, name);
    return TP_OK;
}

static joint_settings *wake_and_edit(tp_world *world, uint32_t index) {
    tpi_wake_island(world, world->joints.cores[index].body_a);
    tpi_wake_island(world, world->joints.cores[index].body_b);
    return tpi_joint_edit_settings(world, index);
}

static tp_status check_motor(const tp_world *world, uint32_t index, float speed, float max_force) {
    TP_TRY(require_use(world, index, USES_MOTOR, "motor"));
    TP_TRY(tpi_check_finite("motor.speed", speed));
    return tpi_check_not_negative("motor.max_force", max_force);
}

/* The table of extras has room. */
static void set_motor(tp_world *world, uint32_t index, float speed, float max_force) {
    const joint_settings *old = settings_of_joint(world, index);
    if (old->motor.enabled && old->motor.speed == speed && old->motor.max_force == max_force) {
        return;
    }
    bool was_muscled = is_muscled(old);
    joint_settings *settings = wake_and_edit(world, index);
    settings->motor = (tp_motor){speed, max_force, .enabled = true};
    settings->takes_drives = true;
    if (is_muscled(settings) != was_muscled) {
        flag_raise(&world->dirty.joints);
    }
}

tp_status tpi_joint_set_motor(tp_world *world, tp_joint handle, float speed, float max_force) {
    RESOLVE(joint, index, world, handle)
    TP_TRY(check_motor(world, index, speed, max_force));
    TP_TRY(tpi_table_reserve(&world->memory, &world->joint_extras.table, 1));
    set_motor(world, index, speed, max_force);
    return TP_OK;
}

tp_status tpi_bulk_set_motors(tp_world *world, const tp_joint *joints, uint32_t count, const float *rows,
                              size_t length) {
    TP_TRY(tpi_check_joint_rows(world, joints, count, rows, length, MOTOR_FLOATS));
    uint32_t plain = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t index = find_joint(world, joints[i]);
        tp_status status = index != NONE ? check_motor(world, index, rows[2 * i], rows[2 * i + 1]) : TP_OK;
        TP_TRY(tpi_blame(status, "row %zu", i));
        plain += index != NONE && world->joints.records[index].extra == NONE;
    }
    TP_TRY(tpi_table_reserve(&world->memory, &world->joint_extras.table, plain));
    for (size_t i = 0; i < count; i++) {
        uint32_t index = find_joint(world, joints[i]);
        if (index != NONE) {
            set_motor(world, index, rows[2 * i], rows[2 * i + 1]);
        }
    }
    return TP_OK;
}

tp_status tpi_joint_get_length(const tp_world *world, tp_joint handle, float *out) {
    REQUIRE_GIVEN(out);
    RESOLVE(joint, index, world, handle)
    TP_TRY(require_use(world, index, USES_LENGTH, "length"));
    *out = settings_of_joint(world, index)->length;
    return TP_OK;
}

tp_status tpi_joint_set_length(tp_world *world, tp_joint handle, float length) {
    RESOLVE(joint, index, world, handle)
    TP_TRY(require_use(world, index, USES_LENGTH, "length"));
    TP_TRY(tpi_check_not_negative("length", length));
    if (length != settings_of_joint(world, index)->length) {
        wake_and_edit(world, index)->length = length;
    }
    return TP_OK;
}
