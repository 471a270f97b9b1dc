#include "run/measure.h"

#include "geometry/plane.h"

double angular_momentum_of(const tp_body_state *state, const tp_body_state *base) {
    if (state->type != TP_DYNAMIC) return 0;
    double x = (double)state->center.x - base->center.x, y = (double)state->center.y - base->center.y;
    double vx = (double)state->velocity.x - base->velocity.x, vy = (double)state->velocity.y - base->velocity.y;
    return state->mass * (x * vy - y * vx) + (isfinite(state->inertia) ? (double)state->inertia * state->spin : 0);
}

static void add_body(world_totals *totals, const tp_body_state *state, tp_vec2 gravity, double gravity_scale) {
    double mass = state->mass, vx = state->velocity.x, vy = state->velocity.y;
    double kinetic = mass * (vx * vx + vy * vy) / 2;
    if (isfinite(state->inertia)) kinetic += (double)state->inertia * state->spin * state->spin / 2;
    double work = (double)gravity.x * state->center.x + (double)gravity.y * state->center.y;
    totals->kinetic_energy += kinetic;
    totals->energy += kinetic - mass * gravity_scale * work;
    totals->momentum_x += mass * vx;
    totals->momentum_y += mass * vy;
    totals->angular_momentum += angular_momentum_of(state, &(tp_body_state){0});
    totals->awake += !state->asleep;
}

world_totals measure_totals(const run *self) {
    const backend_world *world = run_world(self);
    tp_vec2 gravity = backend_get_settings(world).gravity;
    world_totals totals = {0};
    index_list bodies = run_bodies(self);
    for (uint32_t i = 0; i < bodies.count; i++) {
        body_index body = bodies.items[i];
        tp_body_state state;
        backend_body_state(world, body, &state);
        totals.bodies++;
        if (state.type == TP_DYNAMIC && state.enabled)
            add_body(&totals, &state, gravity, backend_get_body(world, body).gravity_scale);
    }
    return totals;
}

static tp_pose pose_of(const backend_world *world, body_index body) {
    tp_body_state state = {.pose.rotation = {1, 0}};
    if (body != NO_BODY) backend_body_state(world, body, &state);
    return state.pose;
}

tp_pose starting_pose(const scenario *scene, body_index body) {
    if (body == NO_BODY) return (tp_pose){.rotation = {1, 0}};
    const tp_body_def *def = &scene->bodies.items[body].def;
    return (tp_pose){def->position, tp_rotation_from_angle(def->angle)};
}

static float past_limits(const tp_limits *limits, float value) {
    return limits->enabled ? fmaxf(0, fmaxf(limits->lower - value, value - limits->upper)) : 0;
}

// A winch changes its length at once, and its load follows only as its force allows.
static float rod_error(const tp_joint_def *def, float apart) {
    float past = past_limits(&def->limits, apart), stretch = apart - def->length;
    if (def->spring.enabled || def->motor.enabled) return past;
    if (def->type != TP_JOINT_ROPE) return def->limits.enabled ? past : fabsf(stretch);
    return fmaxf(past, def->limits.enabled ? fminf(stretch, apart - def->limits.lower) : stretch);
}

static float pulley_error(const tp_joint_def *def, tp_vec2 anchor_a, tp_vec2 anchor_b) {
    float whole =
        tp_length(tp_sub(anchor_a, def->groove[0])) + def->ratio * tp_length(tp_sub(anchor_b, def->groove[1]));
    return fmaxf(0, whole - def->length) / fmaxf(def->ratio, 1);
}

double joint_error_at(const tp_joint_def *def, tp_pose a, tp_pose b) {
    tp_vec2 anchor = tp_to_world(b, def->anchor_b);
    tp_vec2 local = tp_to_local(a, anchor), apart = tp_sub(local, def->anchor_a);
    switch (def->type) {
    case TP_JOINT_SLIDER:
    case TP_JOINT_WHEEL: return fabsf(tp_cross(plane_unit(def->axis), apart));
    case TP_JOINT_GROOVE: return plane_distance_to_segment(local, def->groove[0], def->groove[1]);
    case TP_JOINT_TARGET: return tp_length(tp_sub(anchor, def->target));
    case TP_JOINT_ROPE:
    case TP_JOINT_DISTANCE:
    case TP_JOINT_SPRING: return rod_error(def, tp_length(apart));
    case TP_JOINT_PULLEY: return pulley_error(def, tp_to_world(a, def->anchor_a), anchor);
    case TP_JOINT_MOTOR:
    case TP_JOINT_GEAR:
    case TP_JOINT_FILTER: return 0;
    default: return tp_length(apart);
    }
}

double measure_joint_error(const run *self, joint_index joint) {
    const backend_world *world = run_world(self);
    tp_joint_def def = backend_get_joint(world, joint);
    body_index a, b;
    backend_joint_bodies(world, joint, &a, &b);
    double error = joint_error_at(&def, pose_of(world, a), pose_of(world, b));
    bool has_stops = def.limits.enabled && (def.type == TP_JOINT_SLIDER || def.type == TP_JOINT_WHEEL);
    if (!has_stops && def.type != TP_JOINT_GEAR) return error;
    tp_joint_state state;
    backend_joint_state(world, joint, &state);
    if (def.type == TP_JOINT_GEAR) return fabsf(state.angle + state.translation) / fmaxf(fabsf(def.ratio), 1);
    return tp_length((tp_vec2){(float)error, past_limits(&def.limits, state.translation)});
}

double measure_worst_joint_error(const run *self) {
    const backend_world *world = run_world(self);
    double worst = 0;
    index_list joints = run_joints(self);
    for (uint32_t i = 0; i < joints.count; i++) {
        double error = backend_has_joint(world, joints.items[i]) ? measure_joint_error(self, joints.items[i]) : 0;
        if (error > worst || isnan(error)) worst = error;
    }
    return worst;
}
