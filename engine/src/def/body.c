#include "def/declare.h"

#define DEF tp_body_def
#define EXTRA(member) IN_EXTRA(body_extras.records, member)

/* Position, angle, velocity, spin and asleep are only where a body starts, so a redeclaration ignores them. */
const field tpi_body_def_fields[] = {
    DECLARE(tag, LONG, AS(bodies.tags)),
    DECLARE(type, WORD, FROM_TO(TP_STATIC, TP_DYNAMIC), DEFAULT(TP_DYNAMIC), IN_FLAGS(BODY_TYPE),
            CHANGES(CHANGED_MASS)),
    DECLARE(position, FLOAT, COORDINATE),
    DECLARE(angle, FLOAT, FINITE),
    DECLARE(velocity, FLOAT, FINITE),
    DECLARE(spin, FLOAT, FINITE),
    DECLARE(scale, FLOAT, FINITE, DEFAULT(1, 1), IN(bodies.records, scale), CHANGES(CHANGED_OUTLINE)),
    DECLARE(mass, FLOAT, NOT_NEGATIVE, IN(bodies.records, given_mass), CHANGES(CHANGED_MASS)),
    DECLARE(inertia, FLOAT, NOT_NEGATIVE, IN(bodies.records, given_inertia), CHANGES(CHANGED_MASS)),
    DECLARE(gravity_scale, FLOAT, FINITE, DEFAULT(1), IN(bodies.loads, gravity_scale), CHANGES(CHANGED_MOTION)),
    DECLARE(linear_damping, FLOAT, NOT_NEGATIVE, IN(bodies.traits, linear_damping), CHANGES(CHANGED_MOTION)),
    DECLARE(angular_damping, FLOAT, NOT_NEGATIVE, IN(bodies.traits, angular_damping), CHANGES(CHANGED_MOTION)),
    DECLARE(character.max_slope, FLOAT, FROM_TO(0, PI / 2), DEFAULT(PI / 4), EXTRA(character.max_slope)),
    DECLARE(character.step_height, FLOAT, NOT_NEGATIVE, EXTRA(character.step_height)),
    DECLARE(character.snap, FLOAT, NOT_NEGATIVE, EXTRA(character.snap)),
    DECLARE(character.pushes, FLAG, EXTRA(character.pushes)),
    DECLARE(character.floating, FLAG, EXTRA(character.floating)),
    DECLARE(character.reserved, RESERVED, EXTRA(character.reserved)),
    DECLARE(character.push_force, FLOAT, NOT_NEGATIVE, EXTRA(character.push_force)),
    DECLARE(character.weight, FLOAT, NOT_NEGATIVE, EXTRA(character.weight)),
    DECLARE(character.mass, FLOAT, NOT_NEGATIVE, EXTRA(character.mass)),
    DECLARE(fixed_rotation, FLAG, IN_FLAGS(BODY_FIXED_ROTATION), CHANGES(CHANGED_MASS)),
    DECLARE(bullet, FLAG, IN_FLAGS(BODY_BULLET), CHANGES(CHANGED_PAIRS)),
    DECLARE(can_sleep, FLAG, DEFAULT(true), IN_FLAGS_AS_NOT(BODY_SLEEPLESS)),
    DECLARE(asleep, FLAG),
    DECLARE(enabled, FLAG, DEFAULT(true), IN_FLAGS_AS_NOT(BODY_DISABLED)),
    DECLARE(lock_x, FLAG, IN_FLAGS(BODY_LOCK_X), CHANGES(CHANGED_MASS)),
    DECLARE(lock_y, FLAG, IN_FLAGS(BODY_LOCK_Y), CHANGES(CHANGED_MASS)),
    DECLARE(use_center_of_mass, FLAG, EXTRA(use_center_of_mass), CHANGES(CHANGED_MASS)),
    DECLARE(center_of_mass, FLOAT, COORDINATE, EXTRA(center_of_mass), CHANGES(CHANGED_MASS)),
    DECLARE(reserved, RESERVED),
    {0},
};
#define FIELDS TABLE_OF(tpi_body_def_fields)

tp_body_def tpi_default_body_def(void) {
    tp_body_def def = {0};
    fields_default(FIELDS, 1, &def);
    return def;
}

tp_status tpi_check_body_def(const tp_body_def *def) {
    REQUIRE_GIVEN(def);
    TP_TRY(fields_check(FIELDS, def));
    TP_REQUIRE(def->scale.x != 0 && def->scale.y != 0, "scale must not have a 0 in it, got (%g, %g)", def->scale.x,
               def->scale.y);
    return TP_OK;
}

static object_rows rows_of(const tp_world *world, uint32_t index) {
    return (object_rows){index, world->bodies.records[index].extra};
}

tp_body_def tpi_body_def_of(const tp_world *world, uint32_t index) {
    tp_body_def def = {.position = world->bodies.poses[index].position,
                       .angle = tpi_angle_of(world->bodies.poses[index].rotation),
                       .velocity = velocity_of(world, index),
                       .spin = world->bodies.velocities[index].spin,
                       .asleep = flags_of(world, index) & BODY_ASLEEP};
    fields_read(world, FIELDS, rows_of(world, index), &def);
    return def;
}

uint32_t tpi_body_changes(const tp_world *world, uint32_t index, const tp_body_def *def) {
    return fields_compare(world, FIELDS, rows_of(world, index), def);
}

void tpi_body_store(tp_world *world, uint32_t index, const tp_body_def *def) {
    table_touch(&world->bodies.table, index);
    table_touch(&world->body_extras.table, world->bodies.records[index].extra);
    fields_store(world, FIELDS, rows_of(world, index), def);
}

uint32_t tpi_body_declared_flags(const tp_world *world, uint32_t index, const tp_body_def *def) {
    return fields_to_flags(FIELDS, def, flags_of(world, index));
}
