#include "playground.h"

#include <stdlib.h>

#define V(x, y) ((tp_vec2){(float)(x), (float)(y)})

void check_success(tp_status status) {
    if (status == TP_OK) return;
    fprintf(stderr, "%s: %s\n", tp_status_name(status), tp_last_error());
    abort();
}

static tp_body_def body_at(tp_body_type type, tp_vec2 position, uint64_t tag) {
    tp_body_def def = tp_body_def_default();
    def.type = type;
    def.position = position;
    def.tag = tag;
    return def;
}

static void attach(tp_world *world, tp_body body, tp_geometry_def outline, tp_shape_def def) {
    def.inline_geometry = &outline;
    must(tp_shape_create(world, body, &def, NULL));
}

static tp_body make(tp_world *world, tp_body_def def, tp_geometry_def outline, tp_shape_def shape) {
    tp_body body;
    must(tp_body_create(world, &def, &body));
    shape.tag = def.tag;
    attach(world, body, outline, shape);
    return body;
}

static tp_body_def prop_at(tp_world *world, tp_vec2 position) {
    tp_world_info info;
    must(tp_world_get_info(world, &info));
    return body_at(TP_DYNAMIC, position, FIRST_PROP + info.bodies);
}

static tp_body prop(tp_world *world, tp_geometry_def outline, tp_vec2 position) {
    return make(world, prop_at(world, position), outline, tp_shape_def_default());
}

static tp_body fixture(tp_world *world, tp_geometry_def outline, tp_vec2 position, tp_shape_def shape) {
    return make(world, body_at(TP_STATIC, position, TAG_LEVEL), outline, shape);
}

static tp_geometry_def assorted(int which) {
    static const tp_vec2 wedge[] = {{-0.4f, -0.3f}, {0.4f, -0.3f}, {0.5f, 0.1f}, {0, 0.4f}, {-0.4f, 0.2f}};
    tp_geometry_def all[] = {tp_box(0.8f, 0.8f), tp_circle(0.4f), tp_capsule(0.9f, 0.4f), tp_polygon(wedge, 5),
                             tp_box(0.6f, 0.5f)};
    all[4].radius = 0.1f;
    return all[which % 5];
}

static tp_joint_def joint_between(tp_joint_type type, tp_body a, tp_body b, tp_vec2 anchor) {
    tp_joint_def def = tp_joint_def_default(type);
    def.tag = 500 + (uint64_t)type;
    def.a = a;
    def.b = b;
    def.anchor = anchor;
    def.use_anchor = true;
    return def;
}

static void hinge(tp_world *world, tp_body a, tp_body b, tp_vec2 anchor) {
    tp_joint_def def = joint_between(TP_JOINT_HINGE, a, b, anchor);
    must(tp_joint_create(world, &def, NULL));
}

static void lay_level(tp_world *world) {
    static const uint8_t cells[] = {1, 0, 2, 2, 0, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0,
                                    1, 1, 0, 0, 0, 0, 0, 0, 1, 1, 1, 1, 1, 1, 1, 1};
    static const tp_vec2 hill[] = {{2, 0}, {5, 0}, {7, 0.5f}, {9, 0.2f}, {12, 1}};
    static const tp_vec2 walls[] = {{12, -1}, {12, 14}, {-12, 0}, {-12, 14}};
    tp_shape_def plain = tp_shape_def_default(), belt = plain, ledge = plain, sensor = plain;
    belt.material.surface_speed = 1.5f;
    ledge.one_way = true;
    sensor.sensor = TP_SENSOR_ON;
    fixture(world, tp_tiles(cells, 8, 4, 1), V(-12, -1), plain);
    for (int i = 0; i < 3; i++) fixture(world, tp_box(2, 1), V(2 * i - 3, -0.5), i == 2 ? belt : plain);
    tp_geometry_def chain = tp_chain(hill, 5);
    chain.one_sided = true;
    attach(world, fixture(world, chain, V(0, 0), plain), tp_edges(walls, 4), plain);
    fixture(world, tp_box(3, 0.2f), V(3, 2), ledge);
    fixture(world, tp_box(4, 3), V(0, 1.5), sensor);
    sensor.field = (tp_field){.density = 1.5f, .drag = 2, .flow = {0.5f, 0}};
    fixture(world, tp_capsule(5, 2), V(-4, 0.5), sensor);
    sensor.field = (tp_field){.attraction = 20, .gravity = {0, -5}, .use_gravity = true};
    fixture(world, tp_circle(2), V(8, 6), sensor);
}

static void add_movers(tp_world *world) {
    tp_shape_def plain = tp_shape_def_default(), feeler = plain;
    tp_body_def walker = body_at(TP_KINEMATIC, V(-6, 0.6), TAG_WALKER);
    walker.character = (tp_character){.max_slope = 0.8f, .step_height = 0.3f, .snap = 0.2f, .pushes = true};
    feeler.sensor = TP_SENSOR_ALL;
    attach(world, make(world, walker, tp_capsule(0.5f, 1.1f), plain), tp_circle(1), feeler);
    make(world, body_at(TP_KINEMATIC, V(7, 3), TAG_LIFT), tp_box(2, 0.3f), plain);
    tp_body_def bullet = prop_at(world, V(-10, 5));
    bullet.bullet = true;
    bullet.velocity = V(150, -20);
    make(world, bullet, tp_circle(0.1f), plain);
}

static void add_props(tp_world *world) {
    for (int i = 0; i < 10; i++) {
        tp_shape_def shape = tp_shape_def_default();
        shape.material.restitution = i % 3 == 1 ? 0.6f : 0;
        shape.stay_events = i % 4 == 0;
        shape.hit_events = i % 2 == 0;
        shape.material.rolling_resistance = i % 5 == 1 ? 0.1f : 0;
        shape.filter.layer = i == 7 ? 2 : 1;
        tp_body_def def = prop_at(world, V(2 * (i % 5) - 3.5, 0.5 + (i >= 5) * 2.5));
        def.linear_damping = i == 2 ? 0.3f : 0;
        def.fixed_rotation = i == 9;
        tp_body body = make(world, def, assorted(i), shape);
        shape.offset = V(0.4, 0.2);
        if (i == 6) attach(world, body, tp_box(0.3f, 0.9f), shape);
    }
    // Out of reach, so that it falls asleep and its pairs go dormant.
    tp_shape_def shared = tp_shape_def_default();
    tp_geometry_def crate = tp_box(1, 1);
    must(tp_geometry_create(world, &crate, &shared.geometry));
    fixture(world, tp_box(4, 1), V(20, -0.5), tp_shape_def_default());
    for (int i = 0; i < 3; i++) {
        tp_body body;
        tp_body_def def = body_at(TP_DYNAMIC, V(20, 0.5 + i), 10 + (uint64_t)i);
        must(tp_body_create(world, &def, &body));
        must(tp_shape_create(world, body, &shared, NULL));
    }
}

static tp_joint_def assorted_joint(tp_joint_type type, tp_body a, tp_body b, tp_vec2 at) {
    tp_joint_def def = joint_between(type, a, b, at);
    bool has_length = type >= TP_JOINT_DISTANCE && type <= TP_JOINT_SPRING;
    bool has_stops = type == TP_JOINT_HINGE || type == TP_JOINT_SLIDER;
    if (type == TP_JOINT_GROOVE || type == TP_JOINT_PULLEY) {
        def.groove[0] = V(at.x - 1, 8);
        def.groove[1] = V(at.x + 1, type == TP_JOINT_GROOVE ? 7.5 : 9);
    }
    if (type == TP_JOINT_TARGET) def.target = V(at.x, 9);
    if (has_length) def.length = 1;
    if (has_stops) def.limits = (tp_limits){-0.5f, 0.5f, .enabled = true};
    if (has_stops || type == TP_JOINT_WHEEL || type == TP_JOINT_ROPE) def.motor = (tp_motor){1, 5, .enabled = true};
    if (type >= TP_JOINT_SPRING && type <= TP_JOINT_TARGET) def.spring = (tp_spring){2, 0.3f, .enabled = true};
    if (type == TP_JOINT_MOTOR) def.velocity = V(0.1, 0), def.max_force = 5;
    def.break_force = type == TP_JOINT_ROPE ? 4 : 0;
    return def;
}

static void add_every_joint(tp_world *world) {
    tp_body earlier = {0};
    tp_joint made[TP_JOINT_GEAR];
    for (tp_joint_type type = 0; type < TP_JOINT_GEAR; type++) {
        tp_vec2 at = V(type < TP_JOINT_MOTOR ? 2 * type - 8 : -10, 8);
        tp_body body = prop(world, assorted(type), V(at.x + 0.3f, 7.5));
        tp_joint_def def = assorted_joint(type, type % 3 == 1 ? earlier : (tp_body){0}, body, at);
        must(tp_joint_create(world, &def, &made[type]));
        earlier = type < TP_JOINT_MOTOR ? body : earlier;
    }
    tp_joint_def gear = tp_joint_def_default(TP_JOINT_GEAR), filter = tp_joint_def_default(TP_JOINT_FILTER);
    gear.couples[0] = made[TP_JOINT_HINGE], gear.couples[1] = made[TP_JOINT_SLIDER];
    must(tp_joint_create(world, &gear, NULL));
    filter.a = prop(world, tp_circle(0.3f), V(-12.5, 7)), filter.b = prop(world, tp_box(0.5f, 0.5f), V(-11.5, 7));
    must(tp_joint_create(world, &filter, NULL));
    tp_joint_def pulley = assorted_joint(TP_JOINT_PULLEY, filter.a, filter.b, V(-12, 7));
    must(tp_joint_create(world, &pulley, NULL));
    hinge(world, earlier, prop(world, tp_capsule(1.2f, 0.2f), V(9.2, 7.5)), V(8.7, 7.5));
}

void build_yard(tp_world *world) {
    lay_level(world);
    add_movers(world);
    add_props(world);
    add_every_joint(world);
    tp_body order[3];
    must(tp_world_find_bodies(world, (uint64_t[]){TAG_WALKER, 12, TAG_LIFT}, 3, order));
    must(tp_bulk_set_order(world, order, 3));
}

void leave_work_waiting(tp_world *world) {
    tp_body found[2];
    must(tp_world_find_bodies(world, (uint64_t[]){TAG_WALKER, 10}, 2, found));
    must(tp_body_destroy(world, prop(world, tp_circle(0.2f), V(0, 3))));
    tp_body_def sign = body_at(TP_DYNAMIC, V(-20, 5), TAG_WAITING), floor = body_at(TP_STATIC, V(-21, 0), TAG_WAITING);
    tp_geometry_def board = assorted(3), tiles = tp_tiles((uint8_t[]){1, 2, 1}, 3, 1, 1);
    tp_shape_def shapes[] = {tp_shape_def_default(), tp_shape_def_default()};
    shapes[0].inline_geometry = &board;
    shapes[1].inline_geometry = &tiles;
    tp_joint_def nail = joint_between(TP_JOINT_WELD, (tp_body){0}, (tp_body){0}, sign.position);
    nail.tag = TAG_WAITING;
    tp_query_filter filter = tp_query_filter_default();
    filter.ignore = found[1];
    tp_command commands[] = {{TP_COMMAND_CREATE_BODY, .body_def = &sign, .shape_def = &shapes[0]},
                             {TP_COMMAND_CREATE_BODY, .body_def = &floor, .shape_def = &shapes[1]},
                             {TP_COMMAND_CREATE_JOINT, .joint_def = &nail, .place_a = 2, .place = 1},
                             {TP_COMMAND_MOVE, .body = found[0], .vector = {0, 0.5f}, .filter = &filter}};
    must(tp_batch_queue(world, commands, 4));
}

void build_pile(tp_world *world) {
    enum { COLUMNS = 60, ROWS = 30 };
    tp_shape_def plain = tp_shape_def_default();
    fixture(world, tp_box(200, 1), V(0, -0.5), plain);
    for (int row = 0; row < ROWS; row++)
        for (int column = 0; column < COLUMNS; column++)
            prop(world, assorted(column % 7 == 0 ? row : 0), V(0.81 * column + 0.4 * (row % 2) - 24, 0.8 * row + 0.4));
    // It touches more bodies than there are colours.
    prop(world, tp_box(40, 0.8f), V(0, 0.8 * ROWS + 0.4));
}

static void add_chain(tp_world *world, tp_vec2 start, int links, float end_mass) {
    tp_body earlier = {0};
    for (int i = 0; i < links; i++) {
        tp_body link = prop(world, tp_capsule(0.5f, 0.1f), V(start.x + 0.5 * i + 0.25, start.y));
        hinge(world, earlier, link, V(start.x + 0.5 * i, start.y));
        earlier = link;
    }
    must(tp_body_set_mass(world, earlier, end_mass, TP_EDIT_DEFAULT));
}

static void add_net(tp_world *world, tp_vec2 corner) {
    enum { SIDE = 24 };
    tp_body knots[SIDE];
    for (int row = 0; row < SIDE; row++) {
        for (int column = 0; column < SIDE; column++) {
            tp_vec2 at = V(corner.x + column, corner.y - row);
            tp_body knot = prop(world, tp_circle(0.3f), at);
            if (row > 0 || column % 8 == 0)
                hinge(world, row > 0 ? knots[column] : (tp_body){0}, knot, V(at.x, at.y + 0.5));
            if (column > 0) hinge(world, knots[column - 1], knot, V(at.x - 0.5, at.y));
            knots[column] = knot;
        }
    }
}

void build_rigs(tp_world *world) {
    fixture(world, tp_box(200, 1), V(0, -0.5), tp_shape_def_default());
    add_chain(world, V(-10, 12), 30, 20);
    add_chain(world, V(-30, 20), 12, 0.05f);
    for (int i = 0; i < 11; i++) add_chain(world, V(-90 + 5 * i, 2.5), 6, (float)(1 + i)); // which share lanes
    for (int i = 0; i < 25; i++) prop(world, tp_box(1, 1), V(10, i + 0.5));
    prop(world, tp_box(1, 1), V(-2, 0.5));
    must(tp_body_set_mass(world, prop(world, tp_box(2, 2), V(-2, 2)), 500, TP_EDIT_DEFAULT));
    add_net(world, V(20, 30));
}

void build_rain(tp_world *world) {
    enum { HEAPS = 400 };
    for (int i = 0; i < HEAPS; i++) {
        tp_shape_def shape = tp_shape_def_default();
        fixture(world, tp_box(3, 1), V(3 * (i % 40) - 60, -0.5 - 6 * (i - i % 40) / 40.0), shape);
        shape.material.restitution = i % 4 == 0 ? 0.5f : 0;
        for (int j = 0; j < 3; j++) {
            tp_body_def def = prop_at(world, V(3 * (i % 40) - 60, 0.4 + 0.8 * j - 6 * (i - i % 40) / 40.0));
            def.velocity = V(0, i % 9 == 0 && j == 2 ? -60 : 0);
            make(world, def, assorted(i % 2 ? i + j : 0), shape);
        }
    }
}
