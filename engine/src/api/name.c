#include "api/api.h"

tp_status tp_body_set_name(tp_world *world, tp_body body, const char *name) {
    ENTER_RECORDED(tp_body_set_name, world, body, name);
    return tpi_body_set_name(world, body, name);
}

tp_status tp_joint_set_name(tp_world *world, tp_joint joint, const char *name) {
    ENTER_RECORDED(tp_joint_set_name, world, joint, name);
    return tpi_joint_set_name(world, joint, name);
}

const char *tp_body_name(const tp_world *world, tp_body body) {
    return world != NULL ? tpi_name_text(world, world->bodies.names[find_body(world, body)]) : "";
}

const char *tp_joint_name(const tp_world *world, tp_joint joint) {
    return world != NULL ? tpi_name_text(world, world->joints.names[find_joint(world, joint)]) : "";
}

tp_status tp_world_find_named_body(const tp_world *world, const char *name, tp_body *out) {
    ENTER(world);
    REQUIRE_GIVEN(name);
    REQUIRE_GIVEN(out);
    *out = body_handle(world, tpi_name_find(world, &world->bodies.table, world->bodies.names, name));
    return TP_OK;
}

tp_status tp_world_find_named_joint(const tp_world *world, const char *name, tp_joint *out) {
    ENTER(world);
    REQUIRE_GIVEN(name);
    REQUIRE_GIVEN(out);
    *out = joint_handle(world, tpi_name_find(world, &world->joints.table, world->joints.names, name));
    return TP_OK;
}
