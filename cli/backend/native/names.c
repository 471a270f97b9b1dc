#include "backend/native/native.h"

tp_status backend_name_body(backend_world *world, body_index body, const char *name) {
    if (!native_owns(world)) return TP_OK;
    return native_checked(tp_body_set_name(NATIVE(world)->world, NATIVE(world)->bodies.items[body], name));
}

tp_status backend_name_joint(backend_world *world, joint_index joint, const char *name) {
    if (!native_owns(world)) return TP_OK;
    return native_checked(tp_joint_set_name(NATIVE(world)->world, NATIVE(world)->joints.items[joint], name));
}

const char *backend_body_name(const backend_world *world, body_index body) {
    const native_world *self = READ_NATIVE(world);
    return native_owns(world) ? tp_body_name(self->world, self->bodies.items[body]) : "";
}

const char *backend_joint_name(const backend_world *world, joint_index joint) {
    const native_world *self = READ_NATIVE(world);
    return native_owns(world) ? tp_joint_name(self->world, self->joints.items[joint]) : "";
}
