// Stacks with uneven masses.
#include "invent/sketch.h"

static void put_pebbles(sketch *s, spot top, double width) {
    int count = draw_whole(s, 0, 5);
    for (int i = 0; i < count; i++) {
        spot at = {top.x + width * ((i + 0.5) / count - 0.5), top.y + 0.04};
        put_body(s, "pebble", at, draw_decades(s, 0.5, 1), ", box: [0.08, 0.08]");
    }
}

// Traced from a sprite, so its base is not quite flat.
static keys traced_crate(sketch *s, double width, double height) {
    double x = width / 2, y = height / 2, bulge = draw_decades(s, 0.0001, 1);
    return keys_of(", polygon: [[%g, %g], [%g, %g], [%g, %g], [%g, %g], [%g, %g], [%g, %g]]", -x, bulge - y, -x / 10,
                   -y, x / 10, -y, x, bulge - y, x, y, -x, y);
}

static void column(sketch *s) {
    s->title = "A column of crates with uneven masses";
    int count = draw_whole(s, 2, 10);
    bool is_traced = chance(s, 0.2), is_top_heavy = chance(s, 0.5);
    double gap = chance(s, 0.6) ? 0 : draw(s, 0.01, 0.1), width = 0;
    spot top = {0, 0};
    for (int i = 0; i < count; i++) {
        width = draw(s, 0.8, 2.5);
        double height = draw(s, 0.3, 1);
        double mass = !is_top_heavy ? draw_decades(s, 0.5, 3) : i + 1 < count ? 0.5 : draw_decades(s, 5, 2);
        keys shape = is_traced ? traced_crate(s, width, height) : keys_of(", box: [%g, %g]", width, height);
        top = (spot){draw(s, -0.1, 0.1), top.y + gap + height};
        put_body(s, "crate", (spot){top.x, top.y - height / 2}, mass, "%s", shape.text);
    }
    put_pebbles(s, top, width);
}

static void pyramid(sketch *s) {
    s->title = "A pyramid of crates under a load";
    int rows = draw_whole(s, 2, 5);
    double size = draw(s, 0.3, 1), pitch = size + draw(s, 0, 0.05);
    bool is_even = chance(s, 0.6);
    for (int row = 0; row < rows; row++)
        for (int i = 0; i <= rows - row; i++)
            put_body(s, "crate", (spot){pitch * (i + (row - rows) / 2.0), size * (row + 0.5)},
                     is_even ? 1 : draw_decades(s, 1, 2), ", box: [%g, %g]", size, size);
    double drop = chance(s, 0.5) ? 0 : draw(s, 0, 1);
    put_body(s, "safe", (spot){0, size * (rows + 0.75) + drop}, draw_decades(s, 1, 3), ", box: [%g, %g]", 1.5 * size,
             1.5 * size);
}

static void storeys(sketch *s) {
    s->title = "Storeys of posts and slabs";
    int levels = draw_whole(s, 1, 4), posts = draw_whole(s, 2, 3);
    double span = draw(s, 1.5, 3), height = draw(s, 0.6, 1.5), post_mass = draw_decades(s, 0.5, 1);
    for (int level = 0; level < levels; level++) {
        double base = level * (height + 0.2);
        for (int i = 0; i < posts; i++)
            put_body(s, "post", (spot){span * (i / (posts - 1.0) - 0.5), base + height / 2}, post_mass,
                     ", box: [0.3, %g]", height);
        put_body(s, "slab", (spot){0, base + height + 0.1}, draw_decades(s, 0.5, 3), ", box: [%g, 0.2]", span + 0.5);
    }
    if (chance(s, 0.6)) return;
    double speed = draw(s, 5, 25);
    put_body(s, "shot", (spot){-span - 1, height}, draw_decades(s, 0.5, 2), ", circle: 0.25, velocity: [%g, 2]", speed);
}

// It stands on one corner, a little short of tipping or a little past it.
static void pillar(sketch *s) {
    s->title = "A pillar that leans near its tipping point";
    double height = draw(s, 2, 14), width = draw(s, 0.3, 0.6), side = draw_sign(s);
    double lean = width / height + side * draw_decades(s, 0.003, 1);
    spot middle = spot_toward(spot_toward((spot){0, 0}, PI - lean, width / 2), PI / 2 - lean, height / 2);
    put_body(s, "pillar", middle, draw_decades(s, 1, 3), ", angle: %g, box: [%g, %g], friction: 1", -lean, width,
             height);
}

static void skid(sketch *s) {
    s->title = "A thrown crate skids into a stack";
    double size = draw(s, 0.3, 1), drop = draw(s, 0, 1), speed = draw(s, 3, 12), distance = draw(s, 3, 9);
    put_body(s, "crate", (spot){-distance, size / 2 + drop}, draw_decades(s, 0.5, 3),
             ", box: [%g, %g], velocity: [%g, 0]", size, size, speed);
    for (int i = 0, count = draw_whole(s, 1, 4); i < count; i++)
        put_body(s, "crate", (spot){0, size * (i + 0.5)}, draw_decades(s, 0.5, 3), ", box: [%g, %g]", size, size);
}

void sketch_stacks(sketch *s) {
    if (chance(s, 0.1)) s->gravity = draw_decades(s, 0.03, 2); // a moon, or an asteroid
    put_floor(s, "");
    SKETCH_ONE_OF(s, column, column, column, pyramid, pyramid, storeys, pillar, skid);
}
