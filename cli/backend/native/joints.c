#include "backend/native/native.h"

tp_status native_add_joint(backend_world *world, joint_index joint, const tp_joint_def *def, body_index a,
                           body_index b) {
    native_world *self = NATIVE(world);
    ARRAY_REACH(&self->joints, joint);
    tp_joint_def bound = *def;
    bound.tag = joint;
    bound.a = a == NO_BODY ? (tp_body){0} : self->bodies.items[a];
    bound.b = self->bodies.items[b];
    start_clock(world);
    return native_timed(world, tp_joint_create(self->world, &bound, &self->joints.items[joint]));
}

void native_remove_joint(backend_world *world, joint_index joint) {
    native_world *self = NATIVE(world);
    start_clock(world);
    native_timed(world, tp_joint_destroy(self->world, self->joints.items[joint]));
}

bool native_has_joint(const backend_world *world, joint_index joint) {
    const native_world *self = READ_NATIVE(world);
    return tp_joint_is_alive(self->world, self->joints.items[joint]);
}

void native_joint_state(const backend_world *world, joint_index joint, tp_joint_state *out) {
    const native_world *self = READ_NATIVE(world);
    tp_joint_get_state(self->world, self->joints.items[joint], out);
}

tp_joint_def native_get_joint(const backend_world *world, joint_index joint) {
    const native_world *self = READ_NATIVE(world);
    tp_joint_def def = {0};
    tp_joint_get_def(self->world, self->joints.items[joint], &def);
    return def;
}

void native_joint_bodies(const backend_world *world, joint_index joint, body_index *a, body_index *b) {
    tp_joint_def def = native_get_joint(world, joint);
    *a = backend_body_of(world, def.a);
    *b = backend_body_of(world, def.b);
}

tp_status native_set_joint(backend_world *world, joint_index joint, const tp_joint_def *def, tp_edit_flags flags) {
    native_world *self = NATIVE(world);
    tp_joint_def old = native_get_joint(world, joint), bound = *def;
    bound.tag = old.tag;
    bound.a = old.a;
    bound.b = old.b;
    start_clock(world);
    return native_timed(world, tp_joint_redeclare(self->world, self->joints.items[joint], &bound, flags));
}
