#include "api/api.h"

tp_status tp_contact_disable(tp_world *world, tp_shape a, tp_shape b) {
    ENTER_RECORDED(tp_contact_disable, world, a, b);
    return tpi_contact_disable(world, a, b);
}

tp_status tp_contact_set_material(tp_world *world, tp_shape a, tp_shape b, const tp_material *material,
                                  tp_material_fields fields) {
    ENTER_RECORDED(tp_contact_set_material, world, a, b, material, fields);
    return tpi_contact_set_material(world, a, b, material, fields);
}

tp_status tp_contact_reset(tp_world *world, tp_shape a, tp_shape b) {
    ENTER_RECORDED(tp_contact_reset, world, a, b);
    return tpi_contact_reset(world, a, b);
}

bool tp_contact_is_overridden(const tp_world *world, tp_shape a, tp_shape b) {
    return world != NULL && tpi_override_of(world, find_shape(world, a), find_shape(world, b)) != NULL;
}
