#include "api/api.h"

tp_joint_def tp_joint_def_default(tp_joint_type type) {
    return tpi_default_joint_def(type);
}

tp_status tp_joint_create(tp_world *world, const tp_joint_def *def, tp_joint *out) {
    ENTER_RECORDED(tp_joint_create, world, def, out);
    return tpi_joint_create(world, def, out);
}

tp_status tp_joint_destroy(tp_world *world, tp_joint joint) {
    ENTER_RECORDED(tp_joint_destroy, world, joint);
    return tpi_joint_destroy(world, joint);
}

bool tp_joint_is_alive(const tp_world *world, tp_joint joint) {
    return world != NULL && find_joint(world, joint) != NONE;
}

tp_status tp_joint_get_state(const tp_world *world, tp_joint joint, tp_joint_state *out) {
    READ(joint, world, joint, out, tpi_joint_state_of(world, index));
}

tp_status tp_joint_get_def(const tp_world *world, tp_joint joint, tp_joint_def *out) {
    READ(joint, world, joint, out, tpi_joint_def_of(world, index));
}

tp_status tp_joint_redeclare(tp_world *world, tp_joint joint, const tp_joint_def *def, tp_edit_flags flags) {
    ENTER_RECORDED(tp_joint_redeclare, world, joint, def, flags);
    return tpi_joint_redeclare(world, joint, def, flags);
}

tp_status tp_joint_set_motor(tp_world *world, tp_joint joint, float speed, float max_force) {
    ENTER_RECORDED(tp_joint_set_motor, world, joint, speed, max_force);
    return tpi_joint_set_motor(world, joint, speed, max_force);
}

tp_status tp_joint_set_target(tp_world *world, tp_joint joint, tp_vec2 target) {
    ENTER_RECORDED(tp_joint_set_target, world, joint, target);
    return tpi_joint_set_target(world, joint, target);
}

tp_status tp_joint_get_length(const tp_world *world, tp_joint joint, float *out) {
    ENTER(world);
    return tpi_joint_get_length(world, joint, out);
}

tp_status tp_joint_set_length(tp_world *world, tp_joint joint, float length) {
    ENTER_RECORDED(tp_joint_set_length, world, joint, length);
    return tpi_joint_set_length(world, joint, length);
}

tp_status tp_body_list_joints(const tp_world *world, tp_body body, tp_joint *joints, uint32_t capacity,
                              uint32_t *count) {
    ENTER_LISTING(world, joints, capacity, count);
    RESOLVE(body, index, world, body)
    FOR_EACH_JOINT_NODE (node, world, index) {
        LIST_ITEM(joints, capacity, count, joint_handle(world, node / 2));
    }
    return TP_OK;
}
