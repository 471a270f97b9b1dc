#include "world/kinematics.h"

bool tpi_kinematic_is_moving(const tp_world *world, uint32_t body) {
    body_velocity velocity = world->bodies.velocities[body];
    if (flags_of(world, body) & BODY_TARGETED) {
        return !same_pose(extra_of(world, body)->target, world->bodies.poses[body]);
    }
    return velocity.x != 0 || velocity.y != 0 || velocity.spin != 0 || !is_zero(extra_of(world, body)->motion.course);
}

body_velocity tpi_step_velocity(const tp_world *world, uint32_t body) {
    const character_motion *kept = &extra_of(world, body)->motion;
    solver_set where = set_of_body(world, body);
    if (where == SET_KINEMATIC && world->bodies.records[body].extra != NONE) {
        return (body_velocity){kept->velocity.x, kept->velocity.y, kept->spin};
    }
    return is_active(where) ? world->bodies.velocities[body] : (body_velocity){0};
}

body_velocity tpi_capped_velocity(const step_context *step, uint32_t body) {
    body_velocity given = step->world->bodies.velocities[body];
    vec2 velocity = {given.x, given.y};
    float most = step->tuning.max_speed;
    velocity = length(velocity) > most ? mul(unit_or(velocity, velocity), most) : velocity;
    float spin = most_spin(step, body);
    return (body_velocity){velocity.x, velocity.y, clampf(given.spin, -spin, spin), 0};
}

static displacement move_by_velocity(const step_context *step, uint32_t body) {
    float max_extent = step->world->bodies.traits[body].max_extent;
    body_velocity velocity = tpi_capped_velocity(step, body);
    displacement move = {velocity.x * step->dt, velocity.y * step->dt, velocity.spin * step->dt, max_extent};
    vec2 end = add(step->world->bodies.poses[body].position, (vec2){move.x, move.y});
    return fabsf(end.x) + fabsf(end.y) < FAR ? move : (displacement){.max_extent = max_extent};
}

displacement tpi_planned_move(const step_context *step, uint32_t body) {
    const tp_world *world = step->world;
    float max_extent = world->bodies.traits[body].max_extent;
    if (step->dt > 0 && (flags_of(world, body) & BODY_TARGETED)) {
        tp_pose from = world->bodies.poses[body];
        tp_pose to = extra_of(world, body)->target;
        vec2 shift = sub(to.position, from.position);
        float share = 1 / (float)(step->slice_count - step->slice);
        float angle = tpi_angle_of(rotation_between(from.rotation, to.rotation));
        return (displacement){share * shift.x, share * shift.y, share * angle, max_extent};
    }
    displacement move = move_by_velocity(step, body);
    vec2 course = extra_of(world, body)->motion.course;
    return (displacement){move.x + course.x, move.y + course.y, move.angle, max_extent};
}

tp_pose tpi_pose_after(tp_pose start, displacement move) {
    tp_pose pose = tpi_motion_pose(&(rigid_motion){start, {0, 0}, {move.x, move.y}, move.angle}, 1);
    if (move.angle != 0) {
        vec2 unit = unit_or((vec2){pose.rotation.cos, pose.rotation.sin}, (vec2){1, 0});
        pose.rotation = (tp_rotation){unit.x, unit.y};
    }
    return pose;
}

tp_pose tpi_kinematic_coast(const step_context *step, uint32_t body, tp_pose start) {
    return tpi_pose_after(start, move_by_velocity(step, body));
}
