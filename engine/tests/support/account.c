#include "playground.h"

#include <stdlib.h>

// Nine digits give back a float to the bit, and a double holds every count and flag.
static void write_numbers(FILE *to, const double *numbers, size_t count) {
    for (size_t i = 0; i < count; i++) fprintf(to, " %.9g", numbers[i]);
    fputc('\n', to);
}

static void write_bits(FILE *to, const char *what, const uint64_t *bits, size_t count) {
    fputs(what, to);
    for (size_t i = 0; i < count; i++) fprintf(to, " %llx", (unsigned long long)bits[i]);
}

#define LISTED(type, ...) (type[]){__VA_ARGS__}, sizeof(type[]){__VA_ARGS__} / sizeof(type)
#define BITS(what, ...) write_bits(to, what, LISTED(uint64_t, __VA_ARGS__))
#define NUMBERS(...) write_numbers(to, LISTED(double, __VA_ARGS__))
#define XY(vector) (vector).x, (vector).y
#define PARTY(party) (party).body.bits, (party).shape.bits, (party).body_tag, (party).shape_tag

static void write_settings(const tp_world *world, FILE *to) {
    tp_world_info info;
    tp_settings s;
    uint64_t rows[64];
    must(tp_world_get_info(world, &info));
    must(tp_world_get_settings(world, &s));
    must(tp_world_get_layer_matrix(world, rows));
    BITS("world", info.id, info.steps, rows[0], rows[1], rows[63]);
    NUMBERS(info.bodies, info.shapes, info.joints, info.awake_bodies, XY(s.gravity), XY(s.up), s.substeps, s.iterations,
            s.relax_iterations, s.restitution_threshold, s.push_speed, s.max_speed, s.max_spin, s.sleep_speed,
            s.sleep_spin, s.sleep_time, s.contact_hertz, s.contact_damping, s.slop, s.skin, s.units_per_meter,
            s.continuous, s.sleep);
}

static void write_shape(const tp_world *world, tp_shape shape, FILE *to) {
    tp_shape_def s;
    tp_geometry_def g;
    must(tp_shape_get_def(world, shape, &s));
    must(tp_shape_get_geometry(world, shape, &g));
    BITS("  shape", shape.bits, s.tag, s.geometry.bits, s.filter.layer, s.filter.mask, s.filter.group);
    for (uint32_t i = 0; i < g.point_count; i++) fprintf(to, " (%.9g %.9g)", XY(g.points[i]));
    for (uint32_t i = 0; i < g.columns * g.rows; i++) fprintf(to, i % g.columns ? "%d" : " %d", g.cells[i]);
    NUMBERS(g.kind, g.radius, XY(g.size), g.loop, g.one_sided, s.material.friction, s.material.restitution,
            s.material.friction_combine, s.material.restitution_combine, s.material.surface_speed, XY(s.offset),
            s.rotation, s.density, s.sensor, XY(s.one_way_normal), s.one_way, s.sensor_events, s.stay_events);
}

static void write_contact(const char *what, const tp_contact *c, FILE *to) {
    BITS(what, PARTY(c->a), PARTY(c->b));
    NUMBERS(XY(c->point), XY(c->normal), c->approach_speed, c->impulse);
}

static void write_body(const tp_world *world, tp_body body, FILE *to) {
    enum { ROOM = 64 };
    tp_body_def d;
    tp_body_state s;
    tp_shape shapes[ROOM];
    tp_contact contacts[ROOM];
    uint32_t count;
    must(tp_body_get_def(world, body, &d));
    must(tp_body_get_state(world, body, &s));
    BITS("body", body.bits, d.tag);
    NUMBERS(d.type, XY(d.position), s.pose.rotation.cos, s.pose.rotation.sin, XY(d.velocity), d.spin, XY(d.scale),
            d.mass, d.inertia, s.mass, d.gravity_scale, d.linear_damping, d.angular_damping, d.character.max_slope,
            d.character.step_height, d.character.snap, d.character.pushes, d.fixed_rotation, d.bullet, d.can_sleep,
            d.asleep, d.enabled, s.grounded);
    must(tp_body_list_shapes(world, body, shapes, ROOM, &count));
    for (uint32_t i = 0; i < count && i < ROOM; i++) write_shape(world, shapes[i], to);
    must(tp_body_list_contacts(world, body, contacts, ROOM, &count));
    for (uint32_t i = 0; i < count && i < ROOM; i++)
        fprintf(to, "  touches %llx %.9g\n", (unsigned long long)contacts[i].b.shape.bits, contacts[i].impulse);
}

static void write_joint(const tp_world *world, tp_joint joint, FILE *to) {
    tp_joint_def d;
    tp_joint_state s;
    must(tp_joint_get_def(world, joint, &d));
    must(tp_joint_get_state(world, joint, &s));
    BITS("joint", joint.bits, d.tag, d.a.bits, d.b.bits);
    NUMBERS(d.type, XY(d.anchor_a), XY(d.anchor_b), XY(d.axis), XY(d.groove[1]), d.length, d.max_force, d.break_force,
            d.break_torque, d.limits.lower, d.limits.upper, d.limits.enabled, d.motor.speed, d.motor.max_force,
            d.motor.enabled, d.spring.hertz, d.spring.damping_ratio, d.spring.stiffness, d.spring.damping,
            d.spring.target, d.spring.enabled, d.collide, XY(s.force), s.torque);
}

static void write_reports(const tp_world *world, FILE *to) {
    tp_events e;
    tp_batch_results batch;
    must(tp_world_get_events(world, &e));
    must(tp_batch_get_results(world, &batch));
    for (uint32_t i = 0; i < e.contact_begin_count; i++) write_contact("begin", &e.contact_begins[i], to);
    for (uint32_t i = 0; i < e.contact_stay_count; i++) write_contact("stay", &e.contact_stays[i], to);
    for (uint32_t i = 0; i < e.contact_end_count; i++) BITS(" end", PARTY(e.contact_ends[i].a));
    for (uint32_t i = 0; i < e.sensor_begin_count; i++) BITS(" enter", PARTY(e.sensor_begins[i].visitor));
    for (uint32_t i = 0; i < e.sensor_end_count; i++) BITS(" leave", PARTY(e.sensor_ends[i].visitor));
    NUMBERS(e.joint_break_count, e.move_count, e.sleep_count, e.quarantine_count, batch.failure_count);
    for (const tp_command_result *each = batch.results; each != NULL && each < batch.results + batch.count; each++) {
        BITS("result", each->body.bits, each->shape.bits, each->joint.bits);
        NUMBERS(each->status, each->move);
    }
    for (uint32_t i = 0; i < batch.move_count; i++) {
        BITS("move", PARTY(batch.moves[i].ground.target));
        NUMBERS(XY(batch.moves[i].moved), batch.moves[i].contact_count);
    }
    float rows[12];
    if (tp_bulk_read_blended_poses(world, 0, rows, 12) == TP_OK) NUMBERS(rows[0], rows[1], rows[5], rows[9]);
}

void write_account(const tp_world *world, FILE *to) {
    tp_world_info info;
    must(tp_world_get_info(world, &info));
    tp_body *bodies = calloc(info.bodies + 1, sizeof *bodies);
    tp_joint *joints = calloc(info.joints + 1, sizeof *joints);
    must(tp_world_list_bodies(world, bodies, info.bodies, &info.bodies));
    must(tp_world_list_joints(world, joints, info.joints, &info.joints));
    write_settings(world, to);
    for (uint32_t i = 0; i < info.bodies; i++) write_body(world, bodies[i], to);
    for (uint32_t i = 0; i < info.joints; i++) write_joint(world, joints[i], to);
    write_reports(world, to);
    free(bodies);
    free(joints);
}

#ifndef _WIN32 // which has no open_memstream
char *account_of(const tp_world *world) {
    char *text;
    size_t size;
    FILE *to = open_memstream(&text, &size);
    write_account(world, to);
    fclose(to);
    return text;
}
#endif
