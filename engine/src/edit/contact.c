/* Overriding the contact of two shapes. */
#include "edit/edit.h"

static tp_status find_key(const tp_world *world, tp_shape a, tp_shape b, uint64_t *key) {
    RESOLVE(shape, first, world, a)
    RESOLVE(shape, second, world, b)
    const shape_record *shapes = world->shapes.records;
    TP_REQUIRE(shapes[first].body != shapes[second].body, "a and b must be shapes of different bodies");
    TP_REQUIRE(shapes[first].sensor == TP_SENSOR_OFF && shapes[second].sensor == TP_SENSOR_OFF,
               "a and b must be solid, since a sensor has no contacts");
    *key = override_key(first, second);
    return TP_OK;
}

static void wake_both(tp_world *world, uint64_t key) {
    tpi_wake_island(world, world->shapes.records[key_high(key)].body);
    tpi_wake_island(world, world->shapes.records[key_low(key)].body);
}

static bool is_same_override(const contact_override *a, const contact_override *b) {
    return a != NULL && a->disabled == b->disabled && a->fields == b->fields && a->friction == b->friction &&
           a->restitution == b->restitution && a->surface_speed == b->surface_speed &&
           a->rolling_resistance == b->rolling_resistance;
}

static tp_status put(tp_world *world, tp_shape a, tp_shape b, contact_override wanted) {
    TP_TRY(find_key(world, a, b, &wanted.key));
    if (!is_same_override(tpi_override_of(world, key_high(wanted.key), key_low(wanted.key)), &wanted)) {
        wanted.has_met = tpi_override_is_touching(world, wanted.key);
        TP_TRY(tpi_override_put(world, wanted));
        wake_both(world, wanted.key);
    }
    return TP_OK;
}

tp_status tpi_contact_disable(tp_world *world, tp_shape a, tp_shape b) {
    return put(world, a, b, (contact_override){.disabled = true});
}

tp_status tpi_contact_set_material(tp_world *world, tp_shape a, tp_shape b, const tp_material *material,
                                   tp_material_fields fields) {
    const tp_material_fields numbers =
        TP_MATERIAL_FRICTION | TP_MATERIAL_RESTITUTION | TP_MATERIAL_SURFACE_SPEED | TP_MATERIAL_ROLLING_RESISTANCE;
    REQUIRE_GIVEN(material);
    TP_REQUIRE((fields & ~numbers) == 0, "fields must name only numbers, since nothing is mixed, got 0x%x", fields);
    tp_shape_def holder = tpi_default_shape_def();
    holder.material = *material;
    TP_TRY(tpi_check_shape_def(&holder));
    return put(world, a, b,
               (contact_override){0, fields, material->friction, material->restitution, material->surface_speed,
                                  material->rolling_resistance});
}

tp_status tpi_contact_reset(tp_world *world, tp_shape a, tp_shape b) {
    uint64_t key = 0;
    TP_TRY(find_key(world, a, b, &key));
    const contact_override *found = tpi_override_of(world, key_high(key), key_low(key));
    if (found != NULL) {
        tpi_override_remove(world, found);
        wake_both(world, key);
    }
    return TP_OK;
}
