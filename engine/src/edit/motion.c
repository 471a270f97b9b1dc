/* The edits that move a body, or set it moving. */
#include "edit/edit.h"

void body_teleport(tp_world *world, uint32_t index, tp_pose pose, tp_edit_flags flags) {
    if (same_pose(pose, world->bodies.poses[index])) {
        return;
    }
    if (may_wake(flags)) {
        wake_around_body(world, index);
    }
    body_place(world, index, pose);
    if (may_wake(flags)) {
        wake_around_body(world, index);
    }
}

/* An angle that was read from the body leaves its rotation as it is, to the bit. */
static tp_status check_pose(const tp_world *world, uint32_t index, vec2 position, float angle, tp_pose *out) {
    TP_TRY(check_length("position", position));
    TP_TRY(check_finite("angle", angle));
    tp_rotation present = world->bodies.poses[index].rotation;
    *out = (tp_pose){position, angle == angle_of(present) ? present : rotation_of(angle)};
    return TP_OK;
}

tp_status body_set_pose(tp_world *world, tp_body handle, vec2 position, float angle, tp_edit_flags flags) {
    RESOLVE(body, index, world, handle)
    tp_pose pose;
    TP_TRY(check_pose(world, index, position, angle, &pose));
    TP_TRY(check_edit_flags(flags));
    if (!same_vector(position, world->bodies.poses[index].position)) {
        character_lose_footing(world, index);
    }
    body_teleport(world, index, pose, flags);
    return TP_OK;
}

tp_status body_move_to(tp_world *world, tp_body handle, vec2 position, float angle) {
    RESOLVE(body, index, world, handle)
    tp_pose pose;
    TP_TRY(check_pose(world, index, position, angle, &pose));
    TP_REQUIRE(type_of(world, index) == TP_KINEMATIC, "move_to needs a body whose type is kinematic, got type %d",
               type_of(world, index));
    TP_TRY(body_reserve_extra(world, index));
    character_lose_footing(world, index);
    edit_extra(world, index)->target = pose;
    edit_status(world, index)->flags |= BODY_TARGETED;
    return TP_OK;
}

static void set_motion(tp_world *world, uint32_t index, vec2 velocity, float spin) {
    quad *kept = &world->bodies.velocities[index];
    if (same_vector(velocity, velocity_of(world, index)) && spin == kept->z) {
        return;
    }
    if (type_of(world, index) == TP_STATIC) { /* a belt starts, stops or changes speed */
        wake_around_body(world, index);
        FOR_EACH_PIECE (each, world, index) {
            piece_refresh(world, each);
        }
    }
    wake_island(world, index);
    table_touch(&world->bodies.table, index);
    *kept = (quad){velocity.x, velocity.y, spin, 0};
}

tp_status body_set_velocity(tp_world *world, tp_body handle, vec2 velocity) {
    RESOLVE(body, index, world, handle)
    TP_TRY(check_vector("velocity", velocity));
    set_motion(world, index, velocity, world->bodies.velocities[index].z);
    return TP_OK;
}

tp_status body_set_spin(tp_world *world, tp_body handle, float spin) {
    RESOLVE(body, index, world, handle)
    TP_TRY(check_finite("spin", spin));
    bool locked = type_of(world, index) == TP_DYNAMIC && (flags_of(world, index) & BODY_FIXED_ROTATION);
    set_motion(world, index, velocity_of(world, index), locked ? 0 : spin);
    return TP_OK;
}

tp_status body_set_awake(tp_world *world, tp_body handle, bool awake) {
    RESOLVE(body, index, world, handle)
    if (awake) {
        wake_alone(world, index);
    } else if (may_sleep(world, index)) {
        put_to_sleep(world, index);
    }
    return TP_OK;
}

/* A force or an impulse, moved to the centre of mass. */
typedef struct shove {
    vec2 linear;
    float turn;
} shove;

static tp_status check_shove(const tp_world *world, uint32_t index, const char *name, const vec2 *point, shove *of) {
    TP_TRY(check_vector(name, of->linear));
    if (point != NULL) {
        TP_TRY(check_length("point", *point));
        of->turn += cross(sub(*point, center_of(world, index)), of->linear);
    }
    return TP_OK;
}

/* Wakes the body for a shove that does something, and tells whether it does. */
static bool admit_shove(tp_world *world, uint32_t index, shove by) {
    home where = body_home(world, index);
    bool acts = (where == HOME_AWAKE || where == HOME_ASLEEP) && !(is_zero(by.linear) && by.turn == 0);
    if (acts) {
        wake_island(world, index);
    }
    return acts;
}

tp_status body_apply_impulse(tp_world *world, tp_body handle, vec2 impulse, const vec2 *point, float angular) {
    RESOLVE(body, index, world, handle)
    shove by = {impulse, angular};
    TP_TRY(check_finite("impulse", angular));
    TP_TRY(check_shove(world, index, "impulse", point, &by));
    if (admit_shove(world, index, by)) {
        quad inverse = world->bodies.inertias[index];
        quad *velocity = &world->bodies.velocities[index];
        velocity->x += inverse.x * by.linear.x;
        velocity->y += inverse.x * by.linear.y;
        velocity->z += inverse.y * by.turn;
    }
    return TP_OK;
}

tp_status body_apply_force(tp_world *world, tp_body handle, vec2 force, const vec2 *point, float torque) {
    RESOLVE(body, index, world, handle)
    shove by = {force, torque};
    TP_TRY(check_finite("torque", torque));
    TP_TRY(check_shove(world, index, "force", point, &by));
    if (admit_shove(world, index, by)) {
        quad *load = &world->bodies.loads[index];
        quad sum = flags_of(world, index) & BODY_FORCE_SPENT ? (quad){0} : *load;
        *load = (quad){sum.x + by.linear.x, sum.y + by.linear.y, sum.z + by.turn, load->w};
        edit_status(world, index)->flags &= ~(uint32_t)BODY_FORCE_SPENT;
    }
    return TP_OK;
}

tp_status body_drop_through(tp_world *world, tp_body handle) {
    RESOLVE(body, index, world, handle)
    if (type_of(world, index) == TP_KINEMATIC) {
        return character_drop_through(world, index);
    }
    if (type_of(world, index) == TP_DYNAMIC && world->bodies.statuses[index].first_piece != NONE) {
        wake_island(world, index);
        edit_status(world, index)->flags |= BODY_DROPPING;
        FOR_EACH_PIECE (each, world, index) {
            piece_refresh(world, each);
        }
    }
    return TP_OK;
}
