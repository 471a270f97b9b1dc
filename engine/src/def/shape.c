#include "def/declare.h"

#define DEF tp_shape_def
#define KEPT(member) IN(shapes.records, member)
#define EXTRA(member) IN_EXTRA(shape_extras.records, member)
#define OF_FIELD(member) EXTRA(field.member), CHANGES(CHANGED_FIELD)
#define COMBINE_MODE FROM_TO(TP_COMBINE_DEFAULT, TP_COMBINE_MAX)

const field tpi_shape_def_fields[] = {
    DECLARE(geometry, HANDLE),
    DECLARE(inline_geometry, IGNORED),
    DECLARE(tag, LONG, KEPT(tag)),
    DECLARE(filter.layer, LONG, DEFAULT(1), KEPT(layer), CHANGES(CHANGED_SUPPORT)),
    DECLARE(filter.mask, LONG, DEFAULT(-1), KEPT(mask), CHANGES(CHANGED_SUPPORT)),
    DECLARE(filter.group, WORD, KEPT(group), CHANGES(CHANGED_SUPPORT)),
    DECLARE(filter.reserved, RESERVED),
    DECLARE(material.friction, FLOAT, NOT_NEGATIVE, DEFAULT(0.6f), KEPT(friction), CHANGES(CHANGED_SUPPORT)),
    DECLARE(material.restitution, FLOAT, NOT_NEGATIVE, KEPT(restitution), CHANGES(CHANGED_PAIRS)),
    DECLARE(material.friction_combine, WORD, COMBINE_MODE, KEPT(friction_combine), CHANGES(CHANGED_SUPPORT)),
    DECLARE(material.restitution_combine, WORD, COMBINE_MODE, KEPT(restitution_combine), CHANGES(CHANGED_PAIRS)),
    DECLARE(material.surface_speed, FLOAT, FINITE, KEPT(surface_speed), CHANGES(CHANGED_SUPPORT)),
    DECLARE(material.rolling_resistance, FLOAT, NOT_NEGATIVE, EXTRA(rolling_resistance), CHANGES(CHANGED_SUPPORT)),
    DECLARE(material.break_impulse, FLOAT, NOT_NEGATIVE, EXTRA(break_impulse), CHANGES(CHANGED_PAIRS)),
    DECLARE(material.reserved, RESERVED),
    DECLARE(offset, FLOAT, COORDINATE, KEPT(offset), CHANGES(CHANGED_OUTLINE)),
    DECLARE(rotation, FLOAT, FINITE, KEPT(rotation), CHANGES(CHANGED_OUTLINE)),
    DECLARE(density, FLOAT, NOT_NEGATIVE, DEFAULT(1), KEPT(density), CHANGES(CHANGED_MASS)),
    DECLARE(sensor, WORD, FROM_TO(TP_SENSOR_OFF, TP_SENSOR_ALL), KEPT(sensor), CHANGES(CHANGED_MASS)),
    DECLARE(one_way_normal, FLOAT, FINITE, KEPT(one_way_normal), CHANGES(CHANGED_SUPPORT)),
    DECLARE(one_way, FLAG, KEPT(one_way), CHANGES(CHANGED_SUPPORT)),
    DECLARE(sensor_events, FLAG, DEFAULT(true), KEPT(sensor_events), CHANGES(CHANGED_PAIRS)),
    DECLARE(stay_events, FLAG, KEPT(stay_events), CHANGES(CHANGED_PAIRS)),
    DECLARE(hit_events, FLAG, KEPT(hit_events)),
    DECLARE(field.gravity, FLOAT, FINITE, OF_FIELD(gravity)),
    DECLARE(field.attraction, FLOAT, FINITE, OF_FIELD(attraction)),
    DECLARE(field.density, FLOAT, NOT_NEGATIVE, OF_FIELD(density)),
    DECLARE(field.drag, FLOAT, NOT_NEGATIVE, OF_FIELD(drag)),
    DECLARE(field.flow, FLOAT, FINITE, OF_FIELD(flow)),
    DECLARE(field.use_gravity, FLAG, OF_FIELD(use_gravity)),
    DECLARE(field.reserved, RESERVED, EXTRA(field.reserved)),
    {0},
};
#define FIELDS TABLE_OF(tpi_shape_def_fields)

tp_shape_def tpi_default_shape_def(void) {
    tp_shape_def def = {0};
    fields_default(FIELDS, 1, &def);
    return def;
}

tp_status tpi_check_shape_def(const tp_shape_def *def) {
    REQUIRE_GIVEN(def);
    TP_TRY(fields_check(FIELDS, def));
    return def->inline_geometry != NULL ? tpi_outline_check(def->inline_geometry) : TP_OK;
}

static object_rows rows_of(const tp_world *world, uint32_t index) {
    return (object_rows){index, world->shapes.records[index].extra};
}

tp_shape_def tpi_shape_def_of(const tp_world *world, uint32_t index) {
    uint32_t geometry = world->shapes.records[index].geometry;
    tp_shape_def def = {geometry_handle(world, world->geometries.records[geometry].was_inline ? NONE : geometry)};
    fields_read(world, FIELDS, rows_of(world, index), &def);
    return def;
}

uint32_t tpi_shape_changes(const tp_world *world, uint32_t index, const tp_shape_def *def) {
    return fields_compare(world, FIELDS, rows_of(world, index), def);
}

/* The shared row is all zeros. */
bool tpi_shape_needs_extra(const tp_shape_def *def) {
    uint64_t bits = 0;
    FOR_EACH_DECLARED (each, FIELDS) {
        bits |= is_kept(each) && each->store.is_extra ? given_bits(each, def) : 0;
    }
    return bits != 0;
}

void tpi_shape_store(tp_world *world, uint32_t index, const tp_shape_def *def) {
    table_touch(&world->shapes.table, index);
    table_touch(&world->shape_extras.table, world->shapes.records[index].extra);
    fields_store(world, FIELDS, rows_of(world, index), def);
}
