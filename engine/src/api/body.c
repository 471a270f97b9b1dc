#include "api/api.h"

tp_body_def tp_body_def_default(void) {
    return tpi_default_body_def();
}

tp_status tp_body_create(tp_world *world, const tp_body_def *def, tp_body *out) {
    ENTER_RECORDED(tp_body_create, world, def, out);
    return tpi_body_create(world, def, out);
}

tp_status tp_body_destroy(tp_world *world, tp_body body) {
    ENTER_RECORDED(tp_body_destroy, world, body);
    return tpi_body_destroy(world, body);
}

bool tp_body_is_alive(const tp_world *world, tp_body body) {
    return world != NULL && find_body(world, body) != NONE;
}

tp_status tp_body_get_state(const tp_world *world, tp_body body, tp_body_state *out) {
    READ(body, world, body, out, tpi_body_state_of(world, index));
}

tp_status tp_body_get_def(const tp_world *world, tp_body body, tp_body_def *out) {
    READ(body, world, body, out, tpi_body_def_of(world, index));
}

tp_status tp_body_get_pose(const tp_world *world, tp_body body, tp_pose *out) {
    READ(body, world, body, out, world->bodies.poses[index]);
}

tp_status tp_body_get_velocity(const tp_world *world, tp_body body, tp_vec2 *out) {
    READ(body, world, body, out, velocity_of(world, index));
}

tp_status tp_body_get_spin(const tp_world *world, tp_body body, float *out) {
    READ(body, world, body, out, world->bodies.velocities[index].spin);
}

tp_status tp_body_get_damping(const tp_world *world, tp_body body, float *linear, float *angular) {
    ENTER(world);
    REQUIRE_GIVEN(linear);
    REQUIRE_GIVEN(angular);
    RESOLVE(body, index, world, body)
    *linear = world->bodies.traits[index].linear_damping;
    *angular = world->bodies.traits[index].angular_damping;
    return TP_OK;
}

tp_status tp_body_get_gravity_scale(const tp_world *world, tp_body body, float *out) {
    READ(body, world, body, out, world->bodies.loads[index].gravity_scale);
}

tp_status tp_body_get_world_point(const tp_world *world, tp_body body, tp_vec2 local, tp_vec2 *out) {
    TP_TRY(tpi_check_length("local", local));
    READ(body, world, body, out, to_world(world->bodies.poses[index], local));
}

tp_status tp_body_get_local_point(const tp_world *world, tp_body body, tp_vec2 point, tp_vec2 *out) {
    TP_TRY(tpi_check_length("point", point));
    READ(body, world, body, out, to_local(world->bodies.poses[index], point));
}

tp_status tp_body_get_point_velocity(const tp_world *world, tp_body body, tp_vec2 point, tp_vec2 *out) {
    TP_TRY(tpi_check_length("point", point));
    READ(body, world, body, out, tpi_body_point_velocity(world, index, point));
}

tp_status tp_body_get_bounds(const tp_world *world, tp_body body, tp_bounds *out) {
    READ(body, world, body, out, tpi_body_bounds(world, index));
}

tp_status tp_body_redeclare(tp_world *world, tp_body body, const tp_body_def *def, tp_edit_flags flags) {
    ENTER_RECORDED(tp_body_redeclare, world, body, def, flags);
    return tpi_body_redeclare(world, body, def, flags);
}

tp_status tp_body_set_type(tp_world *world, tp_body body, tp_body_type type, tp_edit_flags flags) {
    ENTER_RECORDED(tp_body_set_type, world, body, type, flags);
    return tpi_body_set_type(world, body, type, flags);
}

tp_status tp_body_set_mass(tp_world *world, tp_body body, float mass, tp_edit_flags flags) {
    ENTER_RECORDED(tp_body_set_mass, world, body, mass, flags);
    return tpi_body_set_mass(world, body, mass, flags);
}

tp_status tp_body_set_scale(tp_world *world, tp_body body, tp_vec2 scale, tp_edit_flags flags) {
    ENTER_RECORDED(tp_body_set_scale, world, body, scale, flags);
    return tpi_body_set_scale(world, body, scale, flags);
}

tp_status tp_body_set_damping(tp_world *world, tp_body body, float linear, float angular) {
    ENTER_RECORDED(tp_body_set_damping, world, body, linear, angular);
    return tpi_body_set_damping(world, body, linear, angular);
}

tp_status tp_body_set_gravity_scale(tp_world *world, tp_body body, float scale) {
    ENTER_RECORDED(tp_body_set_gravity_scale, world, body, scale);
    return tpi_body_set_gravity_scale(world, body, scale);
}

tp_status tp_body_set_enabled(tp_world *world, tp_body body, bool enabled) {
    ENTER_RECORDED(tp_body_set_enabled, world, body, enabled);
    return tpi_body_set_enabled(world, body, enabled);
}

tp_status tp_body_set_pose(tp_world *world, tp_body body, tp_vec2 position, float angle, tp_edit_flags flags) {
    ENTER_RECORDED(tp_body_set_pose, world, body, position, angle, flags);
    return tpi_body_set_pose(world, body, position, angle, flags);
}

tp_status tp_body_set_velocity(tp_world *world, tp_body body, tp_vec2 velocity) {
    ENTER_RECORDED(tp_body_set_velocity, world, body, velocity);
    return tpi_body_set_velocity(world, body, velocity);
}

tp_status tp_body_set_spin(tp_world *world, tp_body body, float spin) {
    ENTER_RECORDED(tp_body_set_spin, world, body, spin);
    return tpi_body_set_spin(world, body, spin);
}

tp_status tp_body_move_to(tp_world *world, tp_body body, tp_vec2 position, float angle) {
    ENTER_RECORDED(tp_body_move_to, world, body, position, angle);
    return tpi_body_move_to(world, body, position, angle);
}

tp_status tp_body_wake(tp_world *world, tp_body body) {
    ENTER_RECORDED(tp_body_wake, world, body);
    return tpi_body_set_awake(world, body, true);
}

tp_status tp_body_sleep(tp_world *world, tp_body body) {
    ENTER_RECORDED(tp_body_sleep, world, body);
    return tpi_body_set_awake(world, body, false);
}

tp_status tp_body_sleep_island(tp_world *world, tp_body body) {
    ENTER_RECORDED(tp_body_sleep_island, world, body);
    return tpi_body_sleep_island(world, body);
}

tp_status tp_body_apply_impulse(tp_world *world, tp_body body, tp_vec2 impulse) {
    ENTER_RECORDED(tp_body_apply_impulse, world, body, impulse);
    return tpi_body_apply_impulse(world, body, impulse, NULL, 0);
}

tp_status tp_body_apply_impulse_at(tp_world *world, tp_body body, tp_vec2 impulse, tp_vec2 point) {
    ENTER_RECORDED(tp_body_apply_impulse_at, world, body, impulse, point);
    return tpi_body_apply_impulse(world, body, impulse, &point, 0);
}

tp_status tp_body_apply_angular_impulse(tp_world *world, tp_body body, float impulse) {
    ENTER_RECORDED(tp_body_apply_angular_impulse, world, body, impulse);
    return tpi_body_apply_impulse(world, body, (vec2){0, 0}, NULL, impulse);
}

tp_status tp_body_apply_force(tp_world *world, tp_body body, tp_vec2 force) {
    ENTER_RECORDED(tp_body_apply_force, world, body, force);
    return tpi_body_apply_force(world, body, force, NULL, 0);
}

tp_status tp_body_apply_force_at(tp_world *world, tp_body body, tp_vec2 force, tp_vec2 point) {
    ENTER_RECORDED(tp_body_apply_force_at, world, body, force, point);
    return tpi_body_apply_force(world, body, force, &point, 0);
}

tp_status tp_body_apply_torque(tp_world *world, tp_body body, float torque) {
    ENTER_RECORDED(tp_body_apply_torque, world, body, torque);
    return tpi_body_apply_force(world, body, (vec2){0, 0}, NULL, torque);
}

tp_status tp_body_wake_around(tp_world *world, tp_body body) {
    ENTER_RECORDED(tp_body_wake_around, world, body);
    return tpi_body_wake_around(world, body);
}

tp_status tp_body_clear_forces(tp_world *world, tp_body body) {
    ENTER_RECORDED(tp_body_clear_forces, world, body);
    return tpi_body_clear_forces(world, body);
}

tp_status tp_body_drop_through(tp_world *world, tp_body body) {
    ENTER_RECORDED(tp_body_drop_through, world, body);
    return tpi_body_drop_through(world, body);
}
