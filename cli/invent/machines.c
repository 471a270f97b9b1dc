// Machines: gears, pulleys, winches, motor joints and locked axes.
#include "invent/sketch.h"

static void put_gear(sketch *s, int first, int second, double ratio) {
    text_printf(&s->joints, "  - {name: joint%d, type: gear, couples: [joint%d, joint%d], ratio: %.7g}\n",
                s->joint_count++, first, second, ratio);
}

// It returns the joint's number.
static int put_axle(sketch *s, part_id frame, part_id wheel, const char *more) {
    put_hinge(s, frame, wheel, s->parts.items[wheel].at, more);
    return s->joint_count - 1;
}

static void train(sketch *s) {
    s->title = "A weight on a rack drives a train of gears";
    part_id rack = put_body(s, "rack", (spot){0, 0}, draw_decades(s, 0.5, 3), ", box: [0.2, 2]" RIG);
    put_joint(s, "slider", THE_WORLD, rack, ", axis: [0, 1]%s", chance(s, 0.5) ? ", limits: [-2, 0]" : "");
    double x = 0.1, last_radius = 0;
    for (int i = 0, count = draw_whole(s, 1, 6), last = 0; i < count; i++) {
        double radius = draw(s, 0.3, 1);
        part_id wheel =
            put_body(s, "wheel", (spot){x + radius, 0}, draw_decades(s, 0.5, 3), ", circle: %g" RIG, radius);
        int axle = put_axle(s, THE_WORLD, wheel, "");
        put_gear(s, last, axle, (i ? -last_radius : -1) / radius);
        x += 2 * radius, last_radius = radius, last = axle;
    }
}

static void planet(sketch *s) {
    s->title = "A swinging arm carries a wheel that is geared to its pivot";
    double length = draw(s, 1, 2), angle = draw(s, -1.5, 0.5);
    spot tip = spot_toward((spot){0, 0}, angle, length);
    part_id arm = put_bar(s, "arm", (spot){0, 0}, tip, 0.1, draw_decades(s, 0.5, 2), RIG);
    put_hinge(s, THE_WORLD, arm, (spot){0, 0}, "");
    int axle = put_axle(s, arm, put_body(s, "wheel", tip, draw_decades(s, 0.5, 3), ", circle: 0.4" RIG), "");
    put_gear(s, 0, axle, draw(s, 0.5, 4));
}

static void tackle(sketch *s) {
    s->title = "Two weights swing from a pulley";
    put_floor(s, "");
    part_id weights[2];
    for (int i = 0; i < 2; i++) {
        double x = 4 * i - 2 + draw(s, -1, 1);
        weights[i] = put_body(s, "weight", (spot){x, 2}, draw_decades(s, 0.5, 3), ", box: [0.6, 0.6]");
    }
    put_joint(s, "pulley", weights[0], weights[1],
              ", anchor_a: [0, 0.3], anchor_b: [0, 0.3], ground_a: [-2, 12], ground_b: [2, 12], ratio: %g",
              draw(s, 0.5, 2));
}

static void hoist(sketch *s) {
    s->title = "A winch or a ram moves a swinging load";
    put_floor(s, "");
    double mass = draw_decades(s, 0.5, 3), x = draw(s, -1, 1), speed = draw(s, -2, 1), strength = draw(s, 0.5, 3);
    part_id load = put_body(s, "load", (spot){x, 1.5}, mass, ", box: [0.6, 0.6]");
    put_joint(s, chance(s, 0.7) ? "rope" : "distance", THE_WORLD, load,
              ", anchor_a: [0, 6], anchor_b: [0, 0.3], limits: [2, 5], motor: {speed: %g, max_force: %.3g}", speed,
              strength * mass * EARTH_GRAVITY);
}

static void table(sketch *s) {
    s->title = "Pucks slide to rest on a table, seen from above";
    s->gravity = 0;
    put_room(s, 4, 4, "");
    for (int i = 0, count = draw_whole(s, 1, 5); i < count; i++) {
        double mass = draw_decades(s, 0.5, 2), grip = draw(s, 0.5, 5);
        part_id puck = put_body(s, "puck", (spot){1.2 * i - 2.4, 2}, mass, ", circle: 0.4%s", draw_throw(s, 5).text);
        put_joint(s, "motor", THE_WORLD, puck, ", max_force: %.3g, max_torque: %.3g", grip * mass, grip * mass / 4);
    }
}

static void gates(sketch *s) {
    s->title = "Loads meet bodies that are locked to one axis";
    put_floor(s, "");
    part_id shelf = put_body(s, "shelf", (spot){0, 1}, draw_decades(s, 0.5, 2),
                             ", box: [4, 0.3], lock_y: true, fixed_rotation: true");
    part_id gate = put_body(s, "gate", (spot){1.5, 2.2}, draw_decades(s, 0.5, 2),
                            ", box: [0.4, 2], lock_x: true, fixed_rotation: true");
    double speed = draw(s, 0, 8);
    put_body(s, "crate", (spot){-1, 1.6}, draw_decades(s, 0.5, 3), ", box: [0.8, 0.8], velocity: [%g, 0]", speed);
    if (chance(s, 0.3)) put_joint(s, "filter", shelf, gate, "%s", "");
}

void sketch_machines(sketch *s) {
    SKETCH_ONE_OF(s, train, planet, tackle, hoist, table, gates);
}
