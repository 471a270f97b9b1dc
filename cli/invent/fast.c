// Fast and spinning bodies.
#include "invent/sketch.h"

static const char *draw_bullet(sketch *s) {
    return chance(s, 0.3) ? ", bullet: true" : "";
}

static void shooting_range(sketch *s) {
    s->title = "Shots ricochet in a room with pegs and crates";
    s->is_elastic = chance(s, 0.3);
    if (s->is_elastic) s->gravity = 0;
    const char *surface = s->is_elastic ? ELASTIC : "";
    put_room(s, 5, 6, surface);
    for (int i = 0, count = draw_whole(s, 0, 4); i < count; i++) {
        spot at = {i, draw(s, 2.5, 5)};
        put_body(s, "peg", at, 0, "%s%s", draw_shape(s, 0.45).text, surface);
    }
    for (int i = 0, count = draw_whole(s, 0, 3); i < count; i++) {
        double thickness = draw(s, 0.1, 0.6);
        put_body(s, "crate", (spot){i + 1, 0.8}, draw_decades(s, 0.1, 3), ", box: [%g, 1.5]%s", thickness, surface);
    }
    for (int i = 0, count = draw_whole(s, 1, 4); i < count; i++) {
        double speed = draw_decades(s, 15, 1), rise = speed * draw(s, -0.3, 0.3), spin = draw(s, -30, 30);
        double mass = draw_decades(s, 0.1, 2), radius = draw(s, 0.06, 0.4);
        keys shape = draw_shape(s, radius), own = s->is_elastic ? keys_of(ELASTIC) : draw_surface(s);
        put_body(s, "shot", (spot){-4, i + 0.8}, mass, ", velocity: [%g, %g], spin: %g%s%s%s", speed, rise, spin,
                 shape.text, own.text, draw_bullet(s));
    }
}

static void drum(sketch *s) {
    s->title = "Things tumble in a turning drum";
    int sides = draw_whole(s, 4, 8);
    spot corners[8];
    for (int i = 0; i < sides; i++) corners[i] = spot_toward((spot){0, 0}, 2 * PI * i / sides, 2.5);
    put_chain(s, "drum", corners, sides, keys_of(", type: kinematic, spin: %g, loop: true", draw(s, 1, 7)).text);
    for (int i = 0, count = draw_whole(s, 1, 4); i < count; i++) {
        double mass = draw_decades(s, 0.1, 2), radius = draw(s, 0.06, 0.28);
        keys shape = draw_shape(s, radius), surface = draw_surface(s);
        put_body(s, "pebble", (spot){0.6 * i - 0.9, -0.5}, mass, "%s%s%s", shape.text, surface.text, draw_bullet(s));
    }
}

static void billiards(sketch *s) {
    s->title = "A cue ball strikes a row of billiard balls";
    s->gravity = 0;
    s->is_elastic = chance(s, 0.5);
    const char *surface = s->is_elastic ? ELASTIC : ", friction: 0.05, restitution: 0.95";
    double radius = chance(s, 0.5) ? 0.0286 : draw(s, 0.05, 0.25), gap = draw(s, 0, 0.06), speed = draw(s, 2, 15);
    put_room(s, 44 * radius, 44 * radius, surface);
    double x = -radius * draw(s, 10, 30), aim = chance(s, 0.5) ? 0 : radius * draw(s, -1, 1);
    put_body(s, "cue", (spot){x, 22 * radius + aim}, 0.17, ", circle: %g, velocity: [%g, 0]%s", radius, speed, surface);
    for (int i = 0, count = draw_whole(s, 2, 8); i < count; i++)
        put_body(s, "ball", (spot){i * (2 * radius + gap), 22 * radius}, 0.17, ", circle: %g%s", radius, surface);
}

static void flipper(sketch *s) {
    s->title = "A flipper strikes a ball";
    put_room(s, 4, 8, "");
    double tilt = -0.5, radius = draw(s, 0.06, 0.15), speed = draw(s, 8, 30), along = draw(s, 0.6, 1.4),
           gap = draw(s, 0.01, 0.3);
    spot pivot = {-1, 1.5};
    part_id bat = put_bar(s, "flipper", pivot, spot_toward(pivot, tilt, 1.5), 0.14, 2, "");
    put_hinge(s, THE_WORLD, bat, pivot,
              keys_of(", limits: [0, 1], motor: {speed: %g, max_force: %g}", speed, draw_decades(s, 500, 1)).text);
    spot at = spot_toward(spot_toward(pivot, tilt, along), tilt + PI / 2, 0.07 + radius + gap);
    put_body(s, "ball", at, 0.1, ", circle: %g, restitution: 0.3, velocity: [0, -1]%s", radius, draw_bullet(s));
}

// The teeth are pegs, which mesh loosely at any size.
static part_id put_cog(sketch *s, spot axle, double radius, int teeth, double angle) {
    double mass = draw_decades(s, 1, 1);
    return put_body(s, "cog", axle, mass,
                    ", angle: %g, shapes: [{circle: %g}, {for: {i: %d}, capsule: [%g, %g], rotation: 2*pi*i/%d, "
                    "offset: [%g*cos(2*pi*i/%d), %g*sin(2*pi*i/%d)]}]",
                    angle, 0.7 * radius, teeth, 0.5 * radius, 0.14 * radius, teeth, 0.92 * radius, teeth, 0.92 * radius,
                    teeth);
}

static void cogwheels(sketch *s) {
    s->title = "A motor spins a pair of cogwheels";
    s->steps = 60;
    int teeth = 2 * draw_whole(s, 4, 6);
    double radius = draw(s, 0.5, 1.5), speed = draw(s, 2, 25);
    spot driver = {0, 0}, follower = {2 * radius, 0};
    keys motor = keys_of(", motor: {speed: %g, max_force: %g}", speed, draw_decades(s, 100, 1));
    put_hinge(s, THE_WORLD, put_cog(s, driver, radius, teeth, 0), driver, motor.text);
    put_hinge(s, THE_WORLD, put_cog(s, follower, radius, teeth, PI / teeth), follower,
              ", motor: {speed: 0, max_force: 5}");
}

static void whirling_sticks(sketch *s) {
    s->title = "Whirling sticks collide in the air";
    s->gravity = 0;
    s->steps = 90;
    for (int i = 0, count = draw_whole(s, 2, 4); i < count; i++) {
        double angle = 2 * PI * i / count, spin = draw(s, -40, 40), length = draw(s, 0.6, 2), speed = draw(s, 2, 12);
        spot velocity = spot_toward((spot){0, 0}, angle, -speed);
        keys surface = draw_surface(s);
        put_body(s, "stick", spot_toward((spot){0, 0}, angle, 2), draw_decades(s, 0.1, 3),
                 ", box: [%g, 0.15], velocity: [%.2f, %.2f], spin: %g%s", length, velocity.x, velocity.y, spin,
                 surface.text);
    }
}

static void football(sketch *s) {
    s->title = "A football rolls fast";
    s->steps = 90;
    put_floor(s, "");
    double speed = draw(s, 10, 35);
    put_body(s, "ball", (spot){-50, 0.11}, 0.43, ", circle: 0.11, velocity: [%g, 0], spin: %g", speed, -speed / 0.11);
}

void sketch_fast(sketch *s) {
    s->steps = 120;
    SKETCH_ONE_OF(s, shooting_range, shooting_range, shooting_range, drum, drum, billiards, billiards, flipper, flipper,
                  cogwheels, whirling_sticks, football);
}
