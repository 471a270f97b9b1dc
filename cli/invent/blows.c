// Blasts, shapes that break or resist rolling, weighted bodies, and contacts that are changed one at a time.
#include "invent/sketch.h"

static void blast(sketch *s) {
    sketch_kind(s, chance(s, 0.5) ? KIND_stacks : KIND_heaps);
    s->title = "A blast goes off beside a pile";
    double lightest = INFINITY;
    for (size_t i = 0; i < s->parts.count; i++)
        if (s->parts.items[i].mass > 0) lightest = fmin(lightest, s->parts.items[i].mass);
    int at = draw_whole(s, 2, 40);
    double x = draw(s, -3, 3), radius = draw(s, 0.5, 3), falloff = draw(s, 1, 3), impulse = lightest * draw(s, 2, 20);
    put_script(s, "at: %d, explode: {position: [%g, -0.3], radius: %g, falloff: %g, impulse: %g}", at, x, radius,
               falloff, impulse);
}

static void panes(sketch *s) {
    s->title = "A ball is thrown through panes of glass";
    double mass = draw_decades(s, 0.2, 2), speed = draw_decades(s, 4, 1);
    put_room(s, 8, 8, "");
    put_body(s, "ball", (spot){-6, 1.5}, mass, ", circle: 0.3, velocity: [%g, 2], hit_events: true", speed);
    for (int i = 0, count = draw_whole(s, 1, 4); i < count; i++)
        put_body(s, "pane", (spot){2 * i - 4, 2}, 0, ", box: [0.05, 4], break_impulse: %g",
                 mass * speed * draw(s, 0.05, 0.6));
}

static void rollers(sketch *s) {
    s->title = "Weighted and soft balls roll to a stop";
    put_room(s, 10, 8, "");
    for (int i = 0, count = draw_whole(s, 1, 5); i < count; i++) {
        double radius = draw(s, 0.2, 0.7), mass = draw_decades(s, 0.2, 1), resistance = draw(s, 0, 0.3);
        double speed = draw(s, -4, 4), weighted = chance(s, 0.5) ? radius * draw(s, -0.6, 0.6) : 0;
        put_body(s, "roller", (spot){2 * i - 4, radius}, mass,
                 ", circle: %g, velocity: [%g, 0], rolling_resistance: %g, center_of_mass: [%g, 0]", radius, speed,
                 resistance, weighted);
    }
}

static void trapdoor(sketch *s) {
    s->title = "One crate falls through a shelf, and another skids on it";
    put_floor(s, "");
    part_id shelf = put_body(s, "shelf", (spot){0, 3}, 0, ", box: [30, 0.3]");
    part_id faller = put_body(s, "crate", (spot){-2, 3.65}, draw_decades(s, 0.2, 2), ", box: [1, 1]");
    part_id skidder = put_body(s, "crate", (spot){0, 3.65}, 1, ", box: [1, 1], velocity: [%g, 0]", draw(s, 1, 4));
    put_script(s, "at: %d, body: %s, contact: {with: %s, enabled: false}", draw_whole(s, 1, 60), part_name(s, faller),
               part_name(s, shelf));
    put_script(s, "at: 2, body: %s, contact: {with: %s, friction: %g}", part_name(s, skidder), part_name(s, shelf),
               draw(s, 0.05, 0.3));
}

static void long_road(sketch *s) {
    sketch_kind(s, chance(s, 0.5) ? KIND_vehicles : KIND_ropes);
    s->title = "The origin shifts under a moving scene";
    int at = draw_whole(s, 2, s->steps - 1);
    double x = draw(s, -50, 50), y = draw(s, -5, 5);
    put_script(s, "at: %d, shift_origin: [%g, %g]", at, x, y);
}

void sketch_blows(sketch *s) {
    SKETCH_ONE_OF(s, blast, panes, rollers, trapdoor, long_road);
}
