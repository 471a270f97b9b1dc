#include "backend/native/native.h"

static tp_joint_def def_of(const native_world *self, tp_joint joint) {
    tp_joint_def def = {0};
    tp_joint_get_def(self->world, joint, &def);
    return def;
}

static void bind_couples(const native_world *self, tp_joint_def *def) {
    for (size_t i = 0; def->type == TP_JOINT_GEAR && i < COUNT_OF(def->couples); i++)
        def->couples[i] = self->joints.items[def->couples[i].bits];
}

tp_status native_add_joint(backend_world *world, joint_index joint, const tp_joint_def *def, body_index a,
                           body_index b) {
    native_world *self = NATIVE(world);
    ARRAY_REACH(&self->joints, joint);
    tp_joint_def bound = *def;
    bound.tag = joint;
    bool is_gear = def->type == TP_JOINT_GEAR;
    bound.a = is_gear || a == NO_BODY ? (tp_body){0} : self->bodies.items[a];
    bound.b = is_gear ? (tp_body){0} : self->bodies.items[b];
    bind_couples(self, &bound);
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
    tp_joint_def def = def_of(self, self->joints.items[joint]);
    for (size_t i = 0; def.type == TP_JOINT_GEAR && i < COUNT_OF(def.couples); i++)
        def.couples[i].bits = native_joint_number(self, def.couples[i], def_of(self, def.couples[i]).tag);
    return def;
}

void native_joint_bodies(const backend_world *world, joint_index joint, body_index *a, body_index *b) {
    const native_world *self = READ_NATIVE(world);
    tp_joint_def def = def_of(self, self->joints.items[joint]);
    bool is_gear = def.type == TP_JOINT_GEAR;
    *a = backend_body_of(world, is_gear ? def_of(self, def.couples[0]).b : def.a);
    *b = backend_body_of(world, is_gear ? def_of(self, def.couples[1]).b : def.b);
}

tp_status native_set_joint(backend_world *world, joint_index joint, const tp_joint_def *def, tp_edit_flags flags) {
    native_world *self = NATIVE(world);
    tp_joint_def old = native_get_joint(world, joint), bound = *def;
    bound.tag = old.tag;
    bound.a = old.a;
    bound.b = old.b;
    bind_couples(self, &bound);
    start_clock(world);
    return native_timed(world, tp_joint_redeclare(self->world, self->joints.items[joint], &bound, flags));
}
