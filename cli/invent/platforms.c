// One-way platforms.
#include "invent/sketch.h"

// Its top is at `top`, and is 6 m wide.
static void put_platform(sketch *s, double top) {
    double thickness = draw(s, 0.05, 0.4);
    switch (draw_whole(s, 0, 2)) {
    case 0: put_body(s, "platform", (spot){0, top}, 0, ", segment: [[-3, 0], [3, 0]], one_way: true"); break;
    case 1: put_body(s, "platform", (spot){-3, top - 1}, 0, ", tiles: {rows: [\"------\"]}"); break;
    default:
        put_body(s, "platform", (spot){0, top - thickness / 2}, 0, ", box: [6, %g], one_way: true", thickness);
        break;
    }
}

static void put_stack(sketch *s, double x, double base) {
    for (int i = 0, count = draw_whole(s, 1, 3); i < count; i++)
        put_body(s, "crate", (spot){x, base + 0.5 * (i + 0.5)}, draw_decades(s, 0.5, 3), ", box: [0.7, 0.5]");
}

static void hail(sketch *s) {
    s->title = "Things fall on one-way platforms, and jump through them";
    put_room(s, 5, 12, "");
    put_platform(s, 2);
    if (chance(s, 0.5)) put_platform(s, 4);
    for (int i = 0, count = draw_whole(s, 2, 5); i < count; i++) {
        bool jumps = chance(s, 0.4);
        double speed = jumps ? draw(s, 4, 11) : -draw_decades(s, 0.7, 2), drift = draw(s, -1, 1),
               spin = draw(s, -10, 10);
        double mass = draw_decades(s, 0.1, 3), radius = draw(s, 0.1, 0.45);
        keys shape = draw_shape(s, radius), surface = draw_surface(s);
        put_body(s, "thing", (spot){i - 2, jumps ? 0.6 : 5.5}, mass, ", velocity: [%g, %g], spin: %g%s%s", drift, speed,
                 spin, shape.text, surface.text);
    }
}

static void shelves(sketch *s) {
    s->title = "Stacks stand on a one-way platform";
    put_room(s, 5, 12, "");
    put_platform(s, 2);
    part_id lowest = (part_id)s->parts.count;
    put_stack(s, -1, 2);
    put_stack(s, 1, 2 + draw(s, 0, 1.5));
    if (chance(s, 0.3))
        put_script(s, "at: %d, body: %s, do: drop_through", draw_whole(s, 10, 90), part_name(s, lowest));
}

// It has no room, against which it could crush them.
static void elevator(sketch *s) {
    s->title = "A one-way elevator picks up crates";
    double across = draw(s, -0.4, 0.4), rise = draw(s, 0.5, 3);
    put_body(s, "elevator", (spot){0, 0.5}, 0, ", type: kinematic, box: [5, 0.2], one_way: true, velocity: [%g, %g]",
             across, rise);
    put_stack(s, -0.6, 0.6);
    put_stack(s, 0.6, 2);
}

void sketch_platforms(sketch *s) {
    SKETCH_ONE_OF(s, hail, hail, shelves, elevator);
}
