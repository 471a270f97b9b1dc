#include "edit/edit.h"

tp_status tpi_body_set_name(tp_world *world, tp_body handle, const char *name) {
    RESOLVE(body, index, world, handle)
    REQUIRE_GIVEN(name);
    table_touch(&world->bodies.table, index);
    return tpi_name_set(world, &world->bodies.names[index], name);
}

tp_status tpi_joint_set_name(tp_world *world, tp_joint handle, const char *name) {
    RESOLVE(joint, index, world, handle)
    REQUIRE_GIVEN(name);
    table_touch(&world->joints.table, index);
    return tpi_name_set(world, &world->joints.names[index], name);
}
