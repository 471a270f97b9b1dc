#include "def/declare.h"

#define DEF tp_joint_def
#define WAKES CHANGES(CHANGED_MOTION)
#define SETTING(member) IN_EXTRA(joint_extras.records, settings.member)

/* Only a plain hinge has no extras, and it has no use for the DISPENSABLE fields. An anchor that was given as `anchor`,
 * `groove` or `target` is kept as `anchor_a` or `anchor_b`: see joint_draft. */
const field tpi_joint_def_fields[] = {
    DECLARE(tag, LONG, IN(joints.records, tag)),
    DECLARE(a, HANDLE),
    DECLARE(b, HANDLE),
    DECLARE(type, WORD, FROM_TO(0, TP_JOINT_TYPE_COUNT - 1), IN(joints.records, type)),
    DECLARE(anchor_a, FLOAT, COORDINATE, IN(joints.cores, anchor_a), WAKES),
    DECLARE(anchor_b, FLOAT, COORDINATE, IN(joints.cores, anchor_b), WAKES),
    DECLARE(anchor, FLOAT, COORDINATE),
    DECLARE(axis, FLOAT, FINITE, DEFAULT(1, 0), SETTING(axis), DISPENSABLE),
    DECLARE(groove, FLOAT, COORDINATE),
    DECLARE(target, FLOAT, COORDINATE),
    DECLARE(length, FLOAT, FINITE, DEFAULT(-1), SETTING(length), DISPENSABLE, WAKES),
    DECLARE(max_force, FLOAT, NOT_NEGATIVE, DEFAULT(FLT_MAX), SETTING(max_force), DISPENSABLE, WAKES),
    DECLARE(break_force, FLOAT, NOT_NEGATIVE, SETTING(break_force), WAKES),
    DECLARE(break_torque, FLOAT, NOT_NEGATIVE, SETTING(break_torque), WAKES),
    DECLARE(limits.lower, FLOAT, FINITE, SETTING(limits.lower), WAKES),
    DECLARE(limits.upper, FLOAT, FINITE, SETTING(limits.upper), WAKES),
    DECLARE(limits.enabled, FLAG, SETTING(limits.enabled), WAKES),
    DECLARE(limits.reserved, RESERVED, SETTING(limits.reserved)),
    DECLARE(motor.speed, FLOAT, FINITE, SETTING(motor.speed), WAKES),
    DECLARE(motor.max_force, FLOAT, NOT_NEGATIVE, DEFAULT(FLT_MAX), SETTING(motor.max_force), WAKES),
    DECLARE(motor.enabled, FLAG, SETTING(motor.enabled), WAKES),
    DECLARE(motor.reserved, RESERVED, SETTING(motor.reserved)),
    DECLARE(spring.hertz, FLOAT, NOT_NEGATIVE, SETTING(spring.hertz), WAKES),
    DECLARE(spring.damping_ratio, FLOAT, NOT_NEGATIVE, SETTING(spring.damping_ratio), WAKES),
    DECLARE(spring.stiffness, FLOAT, NOT_NEGATIVE, SETTING(spring.stiffness), WAKES),
    DECLARE(spring.damping, FLOAT, NOT_NEGATIVE, SETTING(spring.damping), WAKES),
    DECLARE(spring.target, FLOAT, FINITE, SETTING(spring.target), WAKES),
    DECLARE(spring.enabled, FLAG, SETTING(spring.enabled), WAKES),
    DECLARE(spring.rigid_angle, FLAG, SETTING(spring.rigid_angle), WAKES),
    DECLARE(spring.reserved, RESERVED, SETTING(spring.reserved)),
    DECLARE(spring.angular_hertz, FLOAT, NOT_NEGATIVE, SETTING(spring.angular_hertz), WAKES),
    DECLARE(spring.angular_damping_ratio, FLOAT, NOT_NEGATIVE, SETTING(spring.angular_damping_ratio), WAKES),
    DECLARE(use_anchor, FLAG),
    DECLARE(collide, FLAG, IN(joints.records, collide), CHANGES(CHANGED_MOTION | CHANGED_PAIRS)),
    DECLARE(use_reference_angle, FLAG),
    DECLARE(use_reference_translation, FLAG),
    DECLARE(couples, HANDLE),
    DECLARE(ratio, FLOAT, FROM_TO(-1e6f, 1e6f), SETTING(ratio), WAKES),
    DECLARE(reference_angle, FLOAT, FINITE),
    DECLARE(reference_translation, FLOAT, FINITE),
    DECLARE(velocity, FLOAT, FINITE, SETTING(velocity), WAKES),
    DECLARE(spin, FLOAT, FINITE, SETTING(spin), WAKES),
    DECLARE(max_torque, FLOAT, NOT_NEGATIVE, SETTING(max_torque), WAKES),
    DECLARE(reserved, RESERVED),
    {0},
};
#define FIELDS TABLE_OF(tpi_joint_def_fields)

tp_joint_def tpi_default_joint_def(tp_joint_type type) {
    tp_joint_def def = {.type = type};
    fields_default(FIELDS, 1, &def);
    if (type >= 0 && type < TP_JOINT_TYPE_COUNT && tpi_joint_type_of(type)->set_defaults != NULL) {
        tpi_joint_type_of(type)->set_defaults(&def);
    }
    return def;
}

tp_status tpi_check_joint_def(const tp_joint_def *def) {
    REQUIRE_GIVEN(def);
    TP_TRY(fields_check(FIELDS, def));
    TP_REQUIRE(def->limits.lower <= def->limits.upper, "limits.lower must not be above limits.upper, got %g and %g",
               def->limits.lower, def->limits.upper);
    return TP_OK;
}

static object_rows rows_of(const tp_world *world, uint32_t index) {
    return (object_rows){index, world->joints.records[index].extra};
}

static void read_references(const tp_world *world, uint32_t index, uint32_t uses, tp_joint_def *def) {
    def->use_reference_angle = uses & USES_REFERENCE_ANGLE;
    def->reference_angle = def->use_reference_angle ? tpi_angle_of(world->joints.cores[index].reference) : 0;
    def->use_reference_translation = uses & USES_AXIS;
    def->reference_translation = def->use_reference_translation ? settings_of_joint(world, index)->rest : 0;
}

tp_joint_def tpi_joint_def_of(const tp_world *world, uint32_t index) {
    const joint_core *core = &world->joints.cores[index];
    const joint_settings *settings = settings_of_joint(world, index);
    const joint_type *type = tpi_joint_type_of(world->joints.records[index].type);
    tp_joint_def def = {.groove = {settings->ground_a, settings->groove_end}};
    if (type->uses & USES_COUPLES) {
        def.couples[0] = joint_handle(world, settings->couples[0]);
        def.couples[1] = joint_handle(world, settings->couples[1]);
    } else {
        def.a = body_handle(world, core->body_a), def.b = body_handle(world, core->body_b);
    }
    fields_read(world, FIELDS, rows_of(world, index), &def);
    if (world->joints.records[index].extra == NONE && world->joints.records[index].has_strong_motor) {
        def.motor.max_force = FLT_MAX;
    }
    read_references(world, index, type->uses, &def);
    if (type->read_back != NULL) {
        type->read_back(&def);
    }
    return def;
}

uint32_t tpi_joint_changes(const tp_world *world, uint32_t index, const tp_joint_def *def) {
    tp_joint_def kept = *def;
    if (world->joints.records[index].extra == NONE && def->motor.max_force == FLT_MAX) {
        kept.motor.max_force = 0; /* either needs no extra */
    }
    return fields_compare(world, FIELDS, rows_of(world, index), &kept);
}

void tpi_joint_store(tp_world *world, uint32_t index, const tp_joint_def *def) {
    table_touch(&world->joints.table, index);
    table_touch(&world->joint_extras.table, world->joints.records[index].extra);
    world->joints.records[index].has_strong_motor = def->motor.max_force == FLT_MAX;
    fields_store(world, FIELDS, rows_of(world, index), def);
}
