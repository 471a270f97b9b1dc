// Characters that walk and jump through a level.
#include "invent/sketch.h"

enum { MOST_POINTS = 48 };

// Flat about the origin, with slopes, ledges and walls to each side. Every point is below 3 m.
static void put_level(sketch *s) {
    spot points[MOST_POINTS] = {{-12, 8}, {-12, 0}, {2, 0}};
    int count = 3;
    while (points[count - 1].x < 10 && count < MOST_POINTS - 3) {
        spot last = points[count - 1];
        double run = draw(s, 0.5, 2), height = fmin(3, fmax(-2, last.y + draw(s, -0.9, 0.9) * run));
        if (height != last.y && chance(s, 0.4)) points[count++] = (spot){last.x, height};
        points[count++] = (spot){last.x + run, height};
    }
    points[count] = (spot){points[count - 1].x, 8};
    put_chain(s, "level", points, count + 1, ", loop: true");
    for (int i = 0, blocks = draw_whole(s, 0, 3); i < blocks; i++) {
        double height = draw(s, 0, 2.5), angle = chance(s, 0.5) ? 0 : draw(s, -1, 1);
        put_body(s, "block", (spot){-3 - 2.5 * i, height}, 0, ", angle: %g%s", angle, draw_shape(s, 1).text);
    }
    if (chance(s, 0.4)) put_body(s, "platform", (spot){0, 2.2}, 0, ", box: [4, 0.1], one_way: true");
}

static void put_moves(sketch *s, const char *hero) {
    for (int from = 1; from <= s->steps;) {
        int until = (int)fmin(s->steps, from + draw_whole(s, 15, 70));
        double speed = chance(s, 0.15) ? draw(s, 15, 40) : draw(s, 1, 8); // a dash, or a walk
        put_script(s, "at: %d..%d, body: %s, walk: %g", from, until, hero, speed * draw_sign(s));
        if (chance(s, 0.5)) put_script(s, "at: %d, body: %s, jump: %g", from, hero, draw(s, 3, 10));
        from = until + 1;
    }
}

void sketch_characters(sketch *s) {
    s->title = "A character walks, dashes and jumps through a level";
    put_level(s);
    double width = draw(s, 0.3, 0.8), height = draw(s, 0.9, 1.8), step = draw(s, 0, 0.4), snap = draw(s, 0, 0.3);
    const char *shape = chance(s, 0.5) ? "box" : "capsule";
    bool pushes = chance(s, 0.3);
    part_id hero = put_body(s, "hero", (spot){0, height / 2 + 0.01}, 0,
                            ", type: kinematic, %s: [%g, %g], character: {step_height: %g, snap: %g%s}", shape, width,
                            height, step, snap, pushes ? ", pushes: true" : "");
    for (int i = 0, crates = chance(s, 0.5) ? 0 : draw_whole(s, 1, 3); i < crates; i++)
        put_body(s, "crate", (spot){1.3, 0.5 * (i + 0.5)}, draw_decades(s, 0.5, 3), ", box: [0.5, 0.5]");
    put_moves(s, part_name(s, hero));
}
