#include "scene.h"

tp_body add_bare(tp_body_type type, float x, float y) {
    tp_body_def def = tp_body_def_default();
    def.type = type;
    def.position = V(x, y);
    tp_body body;
    OK(tp_body_create(world, &def, &body));
    return body;
}

tp_shape add_shape_at(tp_body body, tp_geometry_def geometry, float x, float y) {
    tp_shape_def def = tp_shape_def_default();
    def.inline_geometry = &geometry;
    def.offset = V(x, y);
    tp_shape shape;
    OK(tp_shape_create(world, body, &def, &shape));
    return shape;
}

tp_shape add_shape(tp_body body, tp_geometry_def geometry) {
    return add_shape_at(body, geometry, 0, 0);
}

tp_body add(tp_body_type type, tp_geometry_def geometry, float x, float y) {
    tp_body body = add_bare(type, x, y);
    add_shape(body, geometry);
    return body;
}

tp_body add_crate(float x, float y) {
    return add(TP_DYNAMIC, tp_box(1, 1), x, y);
}

tp_body add_ball(float x, float y) {
    return add(TP_DYNAMIC, tp_circle(0.5f), x, y);
}

tp_body add_ground(void) {
    return add(TP_STATIC, tp_box(200, 1), 0, -0.5f);
}

tp_geometry add_geometry(tp_geometry_def geometry) {
    tp_geometry handle;
    OK(tp_geometry_create(world, &geometry, &handle));
    return handle;
}

tp_geometry_def rounded(tp_geometry_def geometry, float radius) {
    geometry.radius = radius;
    return geometry;
}

tp_joint_def joint_at(tp_joint_type type, tp_body a, tp_body b, float x, float y) {
    tp_joint_def def = tp_joint_def_default(type);
    def.a = a;
    def.b = b;
    def.anchor = V(x, y);
    def.use_anchor = true;
    return def;
}

tp_joint add_joint(tp_joint_def def) {
    tp_joint joint;
    OK(tp_joint_create(world, &def, &joint));
    return joint;
}

void no_gravity(void) {
    OK(tp_world_set_gravity(world, V(0, 0)));
}

void launch(tp_body body, float vx, float vy) {
    OK(tp_body_set_velocity(world, body, V(vx, vy)));
}

void teleport(tp_body body, float x, float y, float angle) {
    OK(tp_body_set_pose(world, body, V(x, y), angle, TP_EDIT_DEFAULT));
}

void weigh(tp_body body, float mass) {
    OK(tp_body_set_mass(world, body, mass, TP_EDIT_DEFAULT));
}

tally run(int steps) {
    tally sum = {0};
    for (int i = 0; i < steps; i++) {
        OK(tp_world_step(world, DT));
        tp_events seen = events();
        sum.begins += seen.contact_begin_count;
        sum.stays += seen.contact_stay_count;
        sum.ends += seen.contact_end_count;
        sum.sensor_begins += seen.sensor_begin_count;
        sum.sensor_ends += seen.sensor_end_count;
        sum.breaks += seen.joint_break_count;
        sum.sleeps += seen.sleep_count;
        sum.quarantines += seen.quarantine_count;
    }
    return sum;
}

void settle(void) {
    run(1);
    for (int i = 0; i < 1200 && info().awake_bodies > 0; i++) run(1);
    assert_int_equal(info().awake_bodies, 0);
}

#define RETURN_READ(type, read, ...)                                                                                   \
    type value;                                                                                                        \
    OK(read(__VA_ARGS__, &value));                                                                                     \
    return value

tp_settings settings(void) {
    RETURN_READ(tp_settings, tp_world_get_settings, world);
}
tp_world_info info(void) {
    RETURN_READ(tp_world_info, tp_world_get_info, world);
}
tp_events events(void) {
    RETURN_READ(tp_events, tp_world_get_events, world);
}
uint64_t world_hash(void) {
    RETURN_READ(uint64_t, tp_world_hash, world);
}
tp_body_state state(tp_body body) {
    RETURN_READ(tp_body_state, tp_body_get_state, world, body);
}
tp_body_def body_def(tp_body body) {
    RETURN_READ(tp_body_def, tp_body_get_def, world, body);
}
tp_shape_def shape_def(tp_shape shape) {
    RETURN_READ(tp_shape_def, tp_shape_get_def, world, shape);
}
tp_joint_def joint_def(tp_joint joint) {
    RETURN_READ(tp_joint_def, tp_joint_get_def, world, joint);
}
tp_joint_state joint_state(tp_joint joint) {
    RETURN_READ(tp_joint_state, tp_joint_get_state, world, joint);
}
uint32_t contact_count(tp_body body) {
    RETURN_READ(uint32_t, tp_body_list_contacts, world, body, NULL, 0);
}

tp_vec2 position(tp_body body) {
    return state(body).pose.position;
}

tp_shape shape_of(tp_body body) {
    tp_shape first = {0};
    uint32_t count;
    OK(tp_body_list_shapes(world, body, &first, 1, &count));
    return first;
}

double energy(tp_body body) {
    tp_body_state now = state(body);
    tp_vec2 gravity = settings().gravity;
    double speed = magnitude(now.velocity);
    double turning = isfinite(now.inertia) ? (double)now.inertia * now.spin * now.spin / 2 : 0;
    return now.mass * (speed * speed / 2 - (double)gravity.x * now.center.x - (double)gravity.y * now.center.y) +
           turning;
}

float magnitude(tp_vec2 vector) {
    return hypotf(vector.x, vector.y);
}

float distance(tp_vec2 a, tp_vec2 b) {
    return hypotf(a.x - b.x, a.y - b.y);
}
