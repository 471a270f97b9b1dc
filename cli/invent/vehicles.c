// Vehicles on wheels, with suspension or with none.
#include "invent/sketch.h"

enum { ROAD_POINTS = 40 };

typedef struct wagon {
    spot at; // of the middle of its axles
    double length, mass, wheel_radius, wheel_mass, speed;
    double drive; // the spin that its motors seek; 0 for none
    bool is_sprung;
} wagon;

// Flat for the first 12 m, where the vehicle starts.
static void put_road(sketch *s) {
    if (chance(s, 0.4)) {
        put_floor(s, ", friction: 1");
        return;
    }
    spot points[ROAD_POINTS] = {{-60, 3}, {-8, 0}, {4, 0}};
    double roughness = draw(s, 0.05, 0.4);
    for (int i = 3; i < ROAD_POINTS; i++) {
        points[i].x = points[i - 1].x + draw(s, 0.8, 2);
        points[i].y = points[i - 1].y + draw(s, -roughness, roughness);
    }
    put_chain(s, "road", points, ROAD_POINTS, ", friction: 1");
}

static keys draw_suspension(sketch *s, double mass) {
    double hertz = draw(s, 1.5, 4), ratio = draw(s, 0.3, 1), omega = 2 * PI * hertz;
    if (chance(s, 0.3)) return keys_of(", spring: {hertz: %g, damping_ratio: %g}", 3 * hertz, ratio);
    return keys_of(", spring: {stiffness: %.4g, damping: %.4g}", mass * omega * omega, 2 * ratio * mass * omega);
}

static part_id put_wagon(sketch *s, wagon plan) {
    int wheels = chance(s, 0.8) ? 2 : 3;
    part_id hull = put_body(s, "hull", (spot){plan.at.x, plan.at.y + 0.3}, plan.mass,
                            ", box: [%g, 0.4], velocity: [%g, 0]" RIG, plan.length, plan.speed);
    keys suspension = draw_suspension(s, plan.mass / wheels);
    keys motor =
        keys_of(", motor: {speed: %g, max_force: %.3g}", plan.drive, plan.mass * plan.wheel_radius * draw(s, 1, 5));
    for (int i = 0; i < wheels; i++) {
        spot axle = {plan.at.x + 0.8 * plan.length * (i / (wheels - 1.0) - 0.5), plan.at.y};
        part_id wheel = put_body(s, "wheel", axle, plan.wheel_mass, ", circle: %g, friction: 1, velocity: [%g, 0]" RIG,
                                 plan.wheel_radius, plan.speed);
        const char *drive = plan.drive != 0 ? motor.text : "";
        if (plan.is_sprung)
            put_joint(s, "wheel", hull, wheel, ", limits: [-0.2, 0.15]%s%s", suspension.text, drive);
        else
            put_hinge(s, hull, wheel, axle, drive);
    }
    return hull;
}

static void put_cargo(sketch *s, wagon plan) {
    for (int i = 0, count = draw_whole(s, 0, 3); i < count; i++)
        put_body(s, "cargo", (spot){plan.at.x + 0.5 * (i - 1), plan.at.y + 0.7}, draw_decades(s, 1, 3),
                 ", box: [0.4, 0.4], velocity: [%g, 0]", plan.speed);
}

void sketch_vehicles(sketch *s) {
    put_road(s);
    wagon plan = {0};
    plan.length = draw(s, 2.5, 4);
    plan.wheel_radius = draw(s, 0.25, 0.45);
    plan.wheel_mass = draw_decades(s, 1, 1);
    plan.mass = draw_decades(s, 10, 2);
    plan.at.y = plan.wheel_radius + (chance(s, 0.5) ? 0 : draw(s, 0.1, 3));
    plan.speed = chance(s, 0.5) ? 0 : draw(s, 1, 12);
    plan.drive = chance(s, 0.5) ? 0 : draw(s, -30, -3);
    plan.is_sprung = chance(s, 0.5);
    s->title = plan.is_sprung ? "A car with suspension" : "A cart on pinned wheels";
    part_id car = put_wagon(s, plan);
    put_cargo(s, plan);
    if (chance(s, 0.7)) return;
    spot hitch = {-plan.length / 2 - 0.2, plan.at.y + 0.3};
    plan.at.x = 2 * hitch.x;
    plan.mass = draw_decades(s, 10, 2);
    plan.drive = 0;
    put_hinge(s, car, put_wagon(s, plan), hitch, "");
}
