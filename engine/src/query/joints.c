/* The state of joints, one at a time and in bulk. */
#include "query/bulk.h"

#include <string.h>

enum { JOINT_FLOATS = 8 };

static body_motion motion_of(const tp_world *world, uint32_t body) {
    bool is_static = type_of(world, body) == TP_STATIC; /* a belt's velocity moves none of its anchors */
    return is_static ? (body_motion){0} : (body_motion){velocity_of(world, body), world->bodies.velocities[body].spin};
}

static vec2 velocity_at(const tp_world *world, uint32_t body, vec2 point) {
    body_motion motion = motion_of(world, body);
    tpi_body_settle_mass(world, body);
    return add_scaled(motion.linear, left_of(sub(point, center_of(world, body))), motion.turn);
}

static vec2 anchor_b_of(const tp_world *world, uint32_t index) {
    const joint_core *core = &world->joints.cores[index];
    return to_world(world->bodies.poses[core->body_b], core->anchor_b);
}

static tp_joint_state state_of_pair(const tp_world *world, uint32_t index) {
    const joint_core *core = &world->joints.cores[index];
    uint32_t extra = world->joints.records[index].extra;
    const joint_extra *rest = &world->joint_extras.records[extra];
    tp_pose a = world->bodies.poses[core->body_a];
    tp_pose b = world->bodies.poses[core->body_b];
    tp_joint_state state = {.anchor_a = to_world(a, core->anchor_a), .anchor_b = to_world(b, core->anchor_b)};
    vec2 apart = sub(state.anchor_b, state.anchor_a), axis = rotate(a.rotation, rest->settings.direction);
    state.force = extra != NONE ? rest->loads.force : (vec2){core->forces[AXIS_ALONG], core->forces[AXIS_ACROSS]};
    state.torque = rest->loads.torque;
    state.angle = tpi_unwind(tpi_angle_of(rotation_between(core->reference, rotation_between(a.rotation, b.rotation))),
                             core->angle);
    state.translation = dot(axis, apart) - rest->settings.rest;
    state.length = length(apart);
    state.spin = motion_of(world, core->body_b).turn - motion_of(world, core->body_a).turn;
    vec2 sliding =
        sub(velocity_at(world, core->body_b, state.anchor_b), velocity_at(world, core->body_a, state.anchor_b));
    state.speed = dot(is_zero(axis) ? unit_or(apart, axis) : axis, sliding);
    bool is_elastic_rope = world->joints.records[index].type == TP_JOINT_ROPE && rest->settings.spring.enabled;
    state.motor_force = !rest->settings.motor.enabled ? 0 : is_elastic_rope ? rest->loads.spring : rest->loads.driving;
    return state;
}

/* The solve keeps a coupling's force as if its coordinate lay along X. */
static void add_coupling(const tp_world *world, uint32_t index, tp_joint_state *state) {
    const joint_settings *settings = settings_of_joint(world, index);
    coupling now = tpi_coupling_of(world, index);
    body_motion jacobian[COUPLING_ENDS];
    tpi_move_coupling(&now, (body_motion[COUPLING_ENDS]){0}, jacobian);
    float rate = 0;
    for (int end = 0; end < COUPLING_ENDS; end++) {
        rate += motion_dot(jacobian[end], motion_of(world, now.bodies[end]));
    }
    vec2 force = mul(jacobian[COUPLING_ENDS - 1].linear, state->force.x);
    if (world->joints.records[index].type == TP_JOINT_PULLEY) {
        state->force = force;
        state->length = now.legs[0].travel + settings->ratio * now.legs[1].travel;
        state->speed = settings->ratio * rate;
        return;
    }
    *state = (tp_joint_state){anchor_b_of(world, settings->couples[0]), anchor_b_of(world, settings->couples[1]), force,
                              state->torque};
    *(settings->drives_slider ? &state->translation : &state->angle) = now.value;
    *(settings->drives_slider ? &state->speed : &state->spin) = rate;
}

tp_joint_state tpi_joint_state_of(const tp_world *world, uint32_t index) {
    tp_joint_state state = state_of_pair(world, index);
    if (is_coupling(world, index)) {
        tpi_world_settle_masses(world);
        add_coupling(world, index, &state);
    }
    return state;
}

tp_status tpi_bulk_read_joints(const tp_world *world, const tp_joint *joints, uint32_t count, float *rows,
                               size_t length) {
    static const float gone[JOINT_FLOATS] = {NAN, NAN, NAN, NAN, NAN, NAN, NAN, NAN};
    TP_TRY(tpi_check_joint_rows(world, joints, count, rows, length, JOINT_FLOATS));
    for (uint32_t i = 0; i < count; i++, rows += JOINT_FLOATS) {
        uint32_t index = find_joint(world, joints[i]);
        if (index == NONE) {
            memcpy(rows, gone, sizeof gone);
            continue;
        }
        tp_joint_state now = tpi_joint_state_of(world, index);
        bool has_length = tpi_joint_type_of(world->joints.records[index].type)->uses & USES_LENGTH;
        const float row[JOINT_FLOATS] = {now.angle,  now.spin,       has_length ? now.length : now.translation,
                                         now.speed,  now.force.x,    now.force.y,
                                         now.torque, now.motor_force};
        memcpy(rows, row, sizeof row);
    }
    return TP_OK;
}
