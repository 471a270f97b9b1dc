// Levels that were drawn by hand, traced from a picture, or built of tiles and blocks.
#include "invent/sketch.h"

enum { MOST_POINTS = 80, TILE_COLUMNS = 16, TILE_ROWS = 12, CLEAR_ROWS = 6 };

// In a row about `middle`, within 2.5 m of it.
static void throw_things(sketch *s, spot middle) {
    double speed = draw_decades(s, 2, 1);
    for (int i = 0, count = draw_whole(s, 1, 5); i < count; i++) {
        double mass = draw_decades(s, 0.1, 3), radius = draw(s, 0.15, 0.45);
        keys shape = draw_shape(s, radius), surface = draw_surface(s), motion = draw_throw(s, speed);
        put_body(s, "thing", (spot){middle.x + i - 2, middle.y}, mass, "%s%s%s", shape.text, surface.text, motion.text);
    }
}

// A tracer leaves a second point next to some of its points.
static int add_traced_point(sketch *s, spot *points, int count, spot point, double heading, double stutter) {
    points[count++] = point;
    if (!chance(s, stutter)) return count;
    double size = draw_decades(s, 0.00005, 1);
    points[count] = spot_toward(point, heading + draw_sign(s) * PI / 4, size);
    return count + 1;
}

static void cave(sketch *s) {
    s->title = "Things are thrown about a cave that was drawn by hand";
    int corners = draw_whole(s, 10, MOST_POINTS / 2), count = 0;
    double roughness = draw(s, 0.05, 1), stutter = chance(s, 0.5) ? 0 : 0.3;
    spot points[MOST_POINTS];
    for (int i = 0; i < corners; i++) {
        double angle = 2 * PI * i / corners;
        spot point = spot_toward((spot){0, 0}, angle, 4 + draw(s, 0, roughness));
        point = (spot){round(point.x * 100) / 100, round(point.y * 100) / 100};
        count = add_traced_point(s, points, count, point, angle + PI / 2, stutter);
    }
    put_chain(s, "cave", points, count, chance(s, 0.5) ? ", loop: true" : ", loop: true, one_sided: true");
    throw_things(s, (spot){0, -1.5});
}

static void ice(sketch *s) {
    s->title = "A sled glides over ice that was traced from a picture";
    s->steps = 120;
    spot points[MOST_POINTS];
    int count = 0;
    for (int i = 0; i < MOST_POINTS / 2; i++) count = add_traced_point(s, points, count, (spot){i - 2, 0}, 0, 0.5);
    put_chain(s, "ice", points, count, ", friction: 0");
    double speed = draw(s, 2, 12);
    put_body(s, "sled", (spot){0.3, 0.251}, draw_decades(s, 0.1, 3), ", box: [1, 0.5], friction: 0, velocity: [%g, 0]",
             speed);
}

static void tiles(sketch *s) {
    s->title = "Things are thrown about a room of tiles";
    text_buffer rows = {0};
    int heights[TILE_COLUMNS];
    for (int x = 0; x < TILE_COLUMNS; x++)
        heights[x] = x && chance(s, 0.6) ? heights[x - 1] : draw_whole(s, 1, TILE_ROWS - CLEAR_ROWS - 2);
    for (int y = TILE_ROWS - 1; y >= 0; y--) {
        for (int x = 0; x < TILE_COLUMNS; x++) {
            bool is_solid = !x || x == TILE_COLUMNS - 1 || y == TILE_ROWS - 1 || y < heights[x];
            text_printf(&rows, "%s%c", x ? "" : "\"", is_solid ? '#' : '.');
        }
        text_append(&rows, y ? "\", " : "\"");
    }
    put_body(s, "tiles", (spot){-4, 0}, 0, ", tiles: {size: 0.5, rows: [%s]}", rows.chars);
    text_free(&rows);
    throw_things(s, (spot){0, 3});
}

static void blocks(sketch *s) {
    s->title = "Things are thrown across a floor of flush blocks";
    double left = -6;
    while (left < 6) {
        double width = draw(s, 0.5, 2.5);
        put_body(s, "block", (spot){left + width / 2, -0.25}, 0, ", box: [%g, 0.5]", width);
        left += width;
    }
    put_body(s, "wall", (spot){-6.25, 10}, 0, ", box: [0.5, 21]");
    put_body(s, "wall", (spot){left + 0.25, 10}, 0, ", box: [0.5, 21]");
    throw_things(s, (spot){0, 0.6});
}

void sketch_levels(sketch *s) {
    SKETCH_ONE_OF(s, cave, cave, ice, tiles, blocks);
}
