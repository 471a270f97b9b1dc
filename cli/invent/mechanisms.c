// Mechanisms, with loops and misfits.
#include "invent/sketch.h"

// A hinge whose anchors were typed or exported apart, by less than the slop.
static void put_misfit_hinge(sketch *s, part_id a, part_id b, spot at) {
    double misfit = chance(s, 0.7) ? draw_decades(s, 0.00002, 2) : 0, direction = draw(s, 0, 2 * PI);
    put_line(s, "hinge", a, spot_toward(at, direction, misfit), b, at, "");
}

// Strong enough for `load` at an arm of a metre, give or take.
static keys draw_motor(sketch *s, double speed, double load) {
    return keys_of(", motor: {speed: %g, max_force: %.3g}", speed, load * EARTH_GRAVITY * draw_decades(s, 0.5, 2));
}

static void four_bar(sketch *s) {
    s->title = "A crank drives a four-bar linkage";
    double crank = draw(s, 0.3, 0.7), span = draw(s, 2, 3), height = draw(s, 1.5, 2.5), angle = draw(s, 0, 2 * PI);
    spot pivot = {0, 0}, pin = spot_toward(pivot, angle, crank), knee = {span, height}, foot = {span, 0};
    double heaviest = 0;
    spot ends[] = {pivot, pin, knee, foot};
    part_id bars[3];
    for (int i = 0; i < 3; i++) {
        double mass = draw_decades(s, 0.2, 3);
        heaviest = fmax(heaviest, mass);
        bars[i] = put_bar(s, "bar", ends[i], ends[i + 1], 0.1, mass, RIG);
    }
    double speed = draw(s, -6, 6);
    put_hinge(s, THE_WORLD, bars[0], pivot, chance(s, 0.6) ? draw_motor(s, speed, heaviest).text : "");
    put_hinge(s, bars[0], bars[1], pin, "");
    put_hinge(s, bars[1], bars[2], knee, "");
    put_misfit_hinge(s, THE_WORLD, bars[2], foot);
}

static void swing(sketch *s) {
    s->title = "A deck swings on more parallel arms than it needs";
    int arms = draw_whole(s, 2, 4);
    double length = draw(s, 1, 3), tilt = draw(s, -0.8, 0.8), arm_mass = draw_decades(s, 0.5, 1);
    spot first = spot_toward((spot){0, 0}, tilt - PI / 2, length);
    part_id deck = put_bar(s, "deck", first, (spot){first.x + arms - 1, first.y}, 0.2, draw_decades(s, 0.5, 3), RIG);
    for (int i = 0; i < arms; i++) {
        spot top = {i, 0}, bottom = {first.x + i, first.y};
        part_id arm = put_bar(s, "arm", top, bottom, 0.08, arm_mass, RIG);
        put_misfit_hinge(s, THE_WORLD, arm, top);
        put_hinge(s, arm, deck, bottom, "");
    }
}

static void shelf(sketch *s) {
    s->title = "A shelf on two hinges that do not quite agree";
    double half = draw(s, 0.5, 2);
    part_id board = put_body(s, "shelf", (spot){0, 0}, draw_decades(s, 0.5, 2), ", box: [%g, 0.2]", 2 * half);
    put_misfit_hinge(s, THE_WORLD, board, (spot){-half, 0});
    put_hinge(s, THE_WORLD, board, (spot){half, 0}, "");
    double x = draw(s, -half / 2, half / 2);
    if (chance(s, 0.5)) put_body(s, "crate", (spot){x, 0.35}, draw_decades(s, 0.5, 3), ", box: [0.5, 0.5]");
}

static void truss(sketch *s) {
    s->title = "A truss of rods bears a load";
    int bays = draw_whole(s, 2, 5);
    bool is_braced_twice = chance(s, 0.5);
    double bay = draw(s, 0.8, 2), mass = draw_decades(s, 0.5, 1);
    part_id last[2] = {THE_WORLD, THE_WORLD};
    for (int i = 1; i <= bays; i++) {
        part_id next[2];
        for (int y = 0; y < 2; y++)
            next[y] = put_body(s, "node", (spot){i * bay, y}, i == bays && !y ? draw_decades(s, 0.5, 3) : mass,
                               ", circle: 0.1");
        put_line(s, "distance", next[0], (spot){i * bay, 0}, next[1], (spot){i * bay, 1}, "");
        for (int rod = 0; rod < 3 + is_braced_twice; rod++) {
            int from = rod % 2, to = rod < 2 ? from : !from;
            double misfit = rod == 3 ? draw_decades(s, 0.00002, 2) : 0;
            put_line(s, "distance", last[from], (spot){(i - 1) * bay, from}, next[to], (spot){i * bay, to},
                     misfit > 0 ? keys_of(", length: %.7g", sqrt(bay * bay + 1) + misfit).text : "");
        }
        memcpy(last, next, sizeof last);
    }
}

static void rotor(sketch *s) {
    s->title = "A rotor with hinged blades spins freely";
    s->gravity = 0;
    int blades = draw_whole(s, 2, 4);
    double spin = draw(s, 3, 15), length = draw(s, 0.5, 2), mass = draw_decades(s, 0.2, 2);
    spot axle = {0, 0};
    part_id hub = put_body(s, "hub", axle, draw_decades(s, 0.2, 3), ", circle: 0.4, spin: %g" RIG, spin);
    if (chance(s, 0.5)) put_hinge(s, THE_WORLD, hub, axle, "");
    for (int i = 0; i < blades; i++) {
        double angle = 2 * PI * i / blades;
        spot root = spot_toward(axle, angle, 0.4),
             velocity = spot_toward(axle, angle + PI / 2, spin * (0.4 + length / 2));
        keys motion = keys_of(", velocity: [%.4f, %.4f], spin: %g" RIG, velocity.x, velocity.y, spin);
        put_hinge(s, hub, put_bar(s, "blade", root, spot_toward(root, angle, length), 0.15, mass, motion.text), root,
                  "");
    }
}

static void lift(sketch *s) {
    s->title = "A motor drives a loaded lift to the end of its rail";
    double mass = draw_decades(s, 0.5, 2), load = draw_decades(s, 0.5, 3), rail = draw(s, -3, 0),
           travel = draw(s, 0.5, 2);
    double speed = draw(s, 0.5, 3);
    part_id deck = put_body(s, "deck", (spot){0, 0}, mass, ", box: [2, 0.2]");
    put_body(s, "crate", (spot){0.3, 0.35}, load, ", box: [0.5, 0.5]");
    put_joint(s, "slider", THE_WORLD, deck, ", anchor: [%g, 0], axis: [0, 1], limits: [0, %g]%s", rail, travel,
              draw_motor(s, speed, mass + load).text);
}

static void springs(sketch *s) {
    s->title = "Weights hang from springs";
    int count = draw_whole(s, 1, 3);
    double mass = draw_decades(s, 0.2, 3), damping = chance(s, 0.6) ? 0 : draw(s, 0.05, 1);
    part_id last = THE_WORLD;
    spot from = {0, 0};
    for (int i = 0; i < count; i++) {
        double omega = draw(s, 4, 14), angle = draw(s, -0.5, 0.5) - PI / 2;
        spot to = spot_toward(from, angle, 1.5);
        part_id weight = put_body(s, "weight", to, mass, ", circle: 0.2" RIG);
        keys spring = keys_of(", length: %g, spring: {stiffness: %.4g, damping: %.4g}", draw(s, 1.2, 1.8),
                              mass * omega * omega, 2 * mass * omega * damping);
        put_line(s, "spring", last, from, weight, to, spring.text);
        last = weight;
        from = to;
    }
}

static void glued_plank(sketch *s) {
    s->title = "A ball breaks a plank off its weld";
    s->gravity = 0;
    s->steps = 60;
    double mass = draw_decades(s, 0.5, 1), speed = draw(s, 5, 25), height = draw(s, -0.5, 0.5);
    part_id plank = put_body(s, "plank", (spot){0, 0}, mass, ", box: [0.4, 2]");
    put_body(s, "ball", (spot){-2, height}, draw_decades(s, 1, 2), ", circle: 0.3, velocity: [%g, 0]", speed);
    put_joint(s, "weld", THE_WORLD, plank, ", break_force: %g", draw_decades(s, 10, 2));
}

static void mill(sketch *s) {
    s->title = "A motor turns a great wheel slowly";
    double radius = draw(s, 2, 10), mass = draw_decades(s, 10, 2), speed = draw_decades(s, 0.02, 1);
    part_id wheel = put_body(s, "wheel", (spot){0, 0}, mass, ", circle: %g" RIG, radius);
    put_hinge(s, THE_WORLD, wheel, (spot){0, 0}, draw_motor(s, speed, mass * radius).text);
    for (int i = 0, cabins = draw_whole(s, 0, 4); i < cabins; i++) {
        spot pin = spot_toward((spot){0, 0}, 2 * PI * i / cabins, radius);
        put_hinge(s, wheel, put_body(s, "cabin", (spot){pin.x, pin.y - 0.6}, mass / 100, ", box: [1, 0.8]" RIG), pin,
                  "");
    }
}

static void crane(sketch *s) {
    s->title = "A welded boom holds a weight, with a stop at its root";
    int count = draw_whole(s, 2, 5);
    double length = draw(s, 0.6, 1.5), angle = draw(s, 0, 1), mass = draw_decades(s, 0.5, 1);
    part_id last = THE_WORLD;
    spot from = {0, 0};
    for (int i = 0; i < count; i++) {
        spot to = spot_toward(from, angle, length);
        part_id beam = put_bar(s, "beam", from, to, 0.2, mass, RIG);
        if (i)
            put_line(s, "weld", last, from, beam, from, "");
        else
            put_hinge(s, last, beam, from, keys_of(", limits: [%g, 0.5]", draw(s, -0.4, 0)).text);
        last = beam;
        from = to;
    }
    spot hook = {from.x, from.y - 1.5};
    put_line(s, "rope", last, from, put_body(s, "weight", hook, draw_decades(s, 0.5, 3), ", box: [0.6, 0.6]" RIG), hook,
             "");
}

void sketch_mechanisms(sketch *s) {
    SKETCH_ONE_OF(s, four_bar, swing, shelf, truss, rotor, lift, springs, glued_plank, mill, crane);
}
