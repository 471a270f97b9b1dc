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
    DECLARE(motor.max_force, FLOAT, NOT_NEGATIVE, SETTING(motor.max_force), WAKES),
    DECLARE(motor.enabled, FLAG, SETTING(motor.enabled), WAKES),
    DECLARE(motor.reserved, RESERVED, SETTING(motor.reserved)),
    DECLARE(spring.hertz, FLOAT, NOT_NEGATIVE, SETTING(spring.hertz), WAKES),
    DECLARE(spring.damping_ratio, FLOAT, NOT_NEGATIVE, SETTING(spring.damping_ratio), WAKES),
    DECLARE(spring.stiffness, FLOAT, NOT_NEGATIVE, SETTING(spring.stiffness), WAKES),
    DECLARE(spring.damping, FLOAT, NOT_NEGATIVE, SETTING(spring.damping), WAKES),
    DECLARE(spring.target, FLOAT, FINITE, SETTING(spring.target), WAKES),
    DECLARE(spring.enabled, FLAG, SETTING(spring.enabled), WAKES),
    DECLARE(spring.reserved, RESERVED, SETTING(spring.reserved)),
    DECLARE(use_anchor, FLAG),
    DECLARE(collide, FLAG, IN(joints.records, collide), CHANGES(CHANGED_MOTION | CHANGED_PAIRS)),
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

tp_joint_def tpi_joint_def_of(const tp_world *world, uint32_t index) {
    const joint_core *core = &world->joints.cores[index];
    tp_joint_def def = {.a = body_handle(world, core->body_a),
                        .b = body_handle(world, core->body_b),
                        .groove[1] = settings_of_joint(world, index)->groove_end};
    fields_read(world, FIELDS, rows_of(world, index), &def);
    if (tpi_joint_type_of(def.type)->read_back != NULL) {
        tpi_joint_type_of(def.type)->read_back(&def);
    }
    return def;
}

uint32_t tpi_joint_changes(const tp_world *world, uint32_t index, const tp_joint_def *def) {
    return fields_compare(world, FIELDS, rows_of(world, index), def);
}

void tpi_joint_store(tp_world *world, uint32_t index, const tp_joint_def *def) {
    table_touch(&world->joints.table, index);
    table_touch(&world->joint_extras.table, world->joints.records[index].extra);
    fields_store(world, FIELDS, rows_of(world, index), def);
}
