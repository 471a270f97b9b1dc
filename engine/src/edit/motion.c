/* The edits that move a body, or set it moving. */
#include "edit/edit.h"

void tpi_body_teleport(tp_world *world, uint32_t index, tp_pose pose, tp_edit_flags flags) {
    if (same_pose(pose, world->bodies.poses[index])) {
        return;
    }
    if (may_wake(flags)) {
        tpi_wake_around_body(world, index);
    }
    tpi_body_place(world, index, pose);
    tpi_teleports_add(world, index);
    if (may_wake(flags)) {
        tpi_wake_around_body(world, index);
    }
}

void tpi_body_leave_ground(tp_world *world, uint32_t index) {
    if (world->bodies.records[index].extra != NONE) {
        ground_state *kept = &edit_extra(world, index)->ground_state;
        kept->ground = kept->dropped = 0;
    }
}

void tpi_body_forget_moves(tp_world *world, uint32_t index) {
    if (world->bodies.records[index].extra != NONE) {
        edit_extra(world, index)->motion = (character_motion){0};
    }
}

/* An angle that was read from the body leaves its rotation as it is, to the bit. */
static tp_status check_pose(const tp_world *world, uint32_t index, vec2 position, float angle, tp_pose *out) {
    TP_TRY(tpi_check_length("position", position));
    TP_TRY(tpi_check_finite("angle", angle));
    tp_rotation present = world->bodies.poses[index].rotation;
    *out = (tp_pose){position, angle == tpi_angle_of(present) ? present : tpi_rotation_of(angle)};
    return TP_OK;
}

tp_status tpi_body_set_pose(tp_world *world, tp_body handle, vec2 position, float angle, tp_edit_flags flags) {
    RESOLVE(body, index, world, handle)
    tp_pose pose;
    TP_TRY(check_pose(world, index, position, angle, &pose));
    TP_TRY(check_edit_flags(flags));
    TP_TRY(tpi_teleports_reserve(world, 1));
    if (!same_vector(position, world->bodies.poses[index].position)) {
        tpi_body_leave_ground(world, index);
        tpi_body_forget_moves(world, index);
    }
    tpi_body_teleport(world, index, pose, flags);
    return TP_OK;
}

tp_status tpi_body_move_to(tp_world *world, tp_body handle, vec2 position, float angle) {
    RESOLVE(body, index, world, handle)
    tp_pose pose;
    TP_TRY(check_pose(world, index, position, angle, &pose));
    TP_REQUIRE(type_of(world, index) == TP_KINEMATIC, "move_to needs a body whose type is kinematic, got type %d",
               type_of(world, index));
    TP_TRY(tpi_body_reserve_extra(world, index));
    tpi_body_leave_ground(world, index);
    edit_extra(world, index)->target = pose;
    edit_status(world, index)->flags |= BODY_TARGETED;
    return TP_OK;
}

static void set_motion(tp_world *world, uint32_t index, vec2 velocity, float spin) {
    body_velocity *kept = &world->bodies.velocities[index];
    if (same_vector(velocity, velocity_of(world, index)) && spin == kept->spin) {
        return;
    }
    if (type_of(world, index) == TP_STATIC) { /* a belt starts, stops or changes speed */
        tpi_wake_around_body(world, index);
        tpi_body_refresh(world, index);
    }
    tpi_wake_island(world, index);
    table_touch(&world->bodies.table, index);
    *kept = (body_velocity){velocity.x, velocity.y, spin, 0};
}

tp_status tpi_body_set_velocity(tp_world *world, tp_body handle, vec2 velocity) {
    RESOLVE(body, index, world, handle)
    TP_TRY(tpi_check_vector("velocity", velocity));
    velocity = type_of(world, index) == TP_DYNAMIC ? unlocked_part(flags_of(world, index), velocity) : velocity;
    set_motion(world, index, velocity, world->bodies.velocities[index].spin);
    return TP_OK;
}

tp_status tpi_body_set_spin(tp_world *world, tp_body handle, float spin) {
    RESOLVE(body, index, world, handle)
    TP_TRY(tpi_check_finite("spin", spin));
    bool locked = type_of(world, index) == TP_DYNAMIC && (flags_of(world, index) & BODY_FIXED_ROTATION);
    set_motion(world, index, velocity_of(world, index), locked ? 0 : spin);
    return TP_OK;
}

/* Games set these in every step, so they do not go through a redeclaration. */
static void set_trait(tp_world *world, uint32_t index, float *trait, float value) {
    if (*trait != value) {
        tpi_wake_island(world, index);
        table_touch(&world->bodies.table, index);
        *trait = value;
    }
}

tp_status tpi_body_set_damping(tp_world *world, tp_body handle, float linear, float angular) {
    RESOLVE(body, index, world, handle)
    TP_TRY(tpi_check_not_negative("linear", linear));
    TP_TRY(tpi_check_not_negative("angular", angular));
    set_trait(world, index, &world->bodies.traits[index].linear_damping, linear);
    set_trait(world, index, &world->bodies.traits[index].angular_damping, angular);
    return TP_OK;
}

tp_status tpi_body_set_gravity_scale(tp_world *world, tp_body handle, float scale) {
    RESOLVE(body, index, world, handle)
    TP_TRY(tpi_check_finite("scale", scale));
    set_trait(world, index, &world->bodies.loads[index].gravity_scale, scale);
    return TP_OK;
}

tp_status tpi_body_set_awake(tp_world *world, tp_body handle, bool awake) {
    RESOLVE(body, index, world, handle)
    if (awake) {
        tpi_wake_alone(world, index);
    } else if (tpi_may_sleep(world, index)) {
        tpi_put_to_sleep(world, index);
    }
    return TP_OK;
}

tp_status tpi_body_wake_around(tp_world *world, tp_body handle) {
    RESOLVE(body, index, world, handle)
    tpi_wake_around_body(world, index);
    return TP_OK;
}

tp_status tpi_body_clear_forces(tp_world *world, tp_body handle) {
    RESOLVE(body, index, world, handle)
    edit_status(world, index)->flags &= ~(uint32_t)BODY_FORCE_SPENT;
    world->bodies.loads[index] = (body_load){.gravity_scale = world->bodies.loads[index].gravity_scale};
    return TP_OK;
}

/* A force or an impulse at the centre of mass, with its moment about that. */
typedef struct wrench {
    vec2 linear;
    float turn;
} wrench;

static tp_status check_wrench(const tp_world *world, uint32_t index, const char *name, const vec2 *point, wrench *of) {
    TP_TRY(tpi_check_vector(name, of->linear));
    if (point != NULL) {
        TP_TRY(tpi_check_length("point", *point));
        tpi_body_settle_mass(world, index);
        of->turn += cross(sub(*point, center_of(world, index)), of->linear);
    }
    return TP_OK;
}

/* Wakes the body for a wrench that does something, and tells whether it does. */
static bool admit_wrench(tp_world *world, uint32_t index, wrench by) {
    solver_set where = set_of_body(world, index);
    bool acts = (where == SET_AWAKE || where == SET_ASLEEP) && !(is_zero(by.linear) && by.turn == 0);
    if (acts) {
        tpi_wake_island(world, index);
    }
    return acts;
}

tp_status tpi_body_apply_impulse(tp_world *world, tp_body handle, vec2 impulse, const vec2 *point, float angular) {
    RESOLVE(body, index, world, handle)
    wrench by = {impulse, angular};
    TP_TRY(tpi_check_finite("impulse", angular));
    TP_TRY(check_wrench(world, index, "impulse", point, &by));
    if (admit_wrench(world, index, by)) {
        tpi_body_settle_mass(world, index);
        body_inertia inverse = world->bodies.inertias[index];
        body_velocity *velocity = &world->bodies.velocities[index];
        by.linear = unlocked_part(flags_of(world, index), by.linear);
        velocity->x += inverse.inverse_mass * by.linear.x;
        velocity->y += inverse.inverse_mass * by.linear.y;
        velocity->spin += inverse.inverse_inertia * by.turn;
    }
    return TP_OK;
}

void tpi_body_add_load(tp_world *world, uint32_t index, vec2 force, float torque) {
    body_load *load = &world->bodies.loads[index];
    body_load sum = flags_of(world, index) & BODY_FORCE_SPENT ? (body_load){0} : *load;
    *load = (body_load){sum.x + force.x, sum.y + force.y, sum.torque + torque, load->gravity_scale};
    edit_status(world, index)->flags &= ~(uint32_t)BODY_FORCE_SPENT;
}

tp_status tpi_body_apply_force(tp_world *world, tp_body handle, vec2 force, const vec2 *point, float torque) {
    RESOLVE(body, index, world, handle)
    wrench by = {force, torque};
    TP_TRY(tpi_check_finite("torque", torque));
    TP_TRY(check_wrench(world, index, "force", point, &by));
    if (admit_wrench(world, index, by)) {
        tpi_body_add_load(world, index, by.linear, by.turn);
    }
    return TP_OK;
}
