// Water, wind, gravity zones and planets.
#include "invent/sketch.h"

// In a row, with masses that make their densities anything from a twentieth of 1 to five times it.
static void scatter(sketch *s, double height, const char *more) {
    int count = draw_whole(s, 2, 7);
    for (int i = 0; i < count; i++) {
        double radius = draw(s, 0.2, 0.6), angle = draw(s, -3, 3), mass = radius * radius * draw_decades(s, 0.1, 2);
        keys shape = draw_shape(s, radius), thrown = draw_throw(s, 2);
        put_body(s, "flotsam", (spot){1.3 * (i - (count - 1) / 2.0), height}, mass, ", angle: %g%s%s%s", angle,
                 shape.text, thrown.text, more);
    }
}

static void put_water(sketch *s, double depth) {
    double drag = draw(s, 1, 8), current = chance(s, 0.3) ? draw(s, -1, 1) : 0;
    put_room(s, 6, 30, "");
    put_body(s, "water", (spot){0, depth / 2}, 0,
             ", box: [12, %g], sensor: true, field: {density: 1, drag: %g, flow: [%g, 0]}", depth, drag, current);
}

static void pool(sketch *s) {
    s->title = "Things fall into a pool";
    double depth = draw(s, 0.3, 4);
    put_water(s, depth);
    scatter(s, depth + draw(s, 0.7, 2), "");
}

static void boat(sketch *s) {
    s->title = "A boat with a low keel takes on cargo, and tows a buoy";
    double half = draw(s, 1.5, 2.5), keel = draw(s, 0, 0.4), load = draw(s, 0.05, 0.5), x = draw(s, -0.5, 0.5);
    put_water(s, 3);
    part_id hull =
        put_body(s, "boat", (spot){0, 3}, 0.5 * half, ", box: [%g, 0.8], center_of_mass: [0, %g]", 2 * half, -keel);
    put_body(s, "cargo", (spot){x, 3.8}, load, ", box: [0.6, 0.6]");
    part_id buoy = put_body(s, "buoy", (spot){half + 1.5, 3}, 0.1, ", circle: 0.3");
    put_line(s, "rope", hull, (spot){half, 3}, buoy, (spot){half + 1.5, 3}, "");
}

static void wind(sketch *s) {
    s->title = "A fan blows across a room";
    double drag = draw(s, 0.5, 4), across = draw(s, -8, 8), up = draw(s, 0, 4);
    put_room(s, 6, 12, "");
    put_body(s, "fan", (spot){0, 2}, 0, ", capsule: [8, 4], sensor: true, field: {drag: %g, flow: [%g, %g]}", drag,
             across, up);
    scatter(s, 0.7, "");
}

static void zone(sketch *s) {
    s->title = "Gravity points elsewhere in one room";
    double across = draw(s, -10, 10), up = draw(s, -10, 10);
    put_room(s, 6, 5, "");
    put_body(s, "zone", (spot){0, 2.5}, 0, ", box: [14, 7], sensor: true, field: {gravity: [%g, %g]}", across, up);
    scatter(s, 2.5, "");
}

static void planet(sketch *s) {
    s->title = "Things fall on a little planet";
    s->gravity = 0;
    double radius = draw(s, 2, 6), pull = radius * radius * draw(s, 4, 15);
    put_body(s, "planet", (spot){0, -radius}, 0,
             ", shapes: [{circle: %g}, {circle: 60, sensor: true, field: {attraction: %g}}]", radius, pull);
    scatter(s, draw(s, 0.7, 2), ", rolling_resistance: 0.05");
}

void sketch_fields(sketch *s) {
    SKETCH_ONE_OF(s, pool, pool, boat, wind, zone, planet);
}
