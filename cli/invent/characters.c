// Characters that walk and jump through a level, among triggers, crates and machines.
#include "invent/sketch.h"

enum { MOST_POINTS = 260, TILE_COLUMNS = 24, TILE_ROWS = 11, GROUND_ROW = 3 };

// Each level is flat at y = 0 from x = -12 to 2, is closed, and has room up to y = 7.

// Slopes, ledges and walls, or else rolling ground of short edges. Every point is below 3 m.
static int trace_ground(sketch *s, spot *points) {
    int count = 0;
    points[count++] = (spot){-12, 8};
    points[count++] = (spot){-12, 0};
    points[count++] = (spot){2, 0};
    bool is_rolling = chance(s, 0.4);
    double edge = draw(s, 0.05, 0.3), swell = draw(s, 0.05, 0.8), roughness = chance(s, 0.5) ? 0 : 0.3 * edge;
    while (points[count - 1].x < 10 && count < MOST_POINTS - 8) {
        spot last = points[count - 1];
        double run = is_rolling ? edge : draw(s, 0.5, 2);
        double height = is_rolling
                            ? round(1000 * (swell * portable_sin(last.x + run - 2) + roughness * draw(s, -1, 1))) / 1000
                            : fmin(3, fmax(-2, last.y + draw(s, -0.9, 0.9) * run));
        if (!is_rolling && height != last.y && chance(s, 0.4)) points[count++] = (spot){last.x, height};
        points[count++] = (spot){last.x + run, height};
    }
    points[count] = (spot){points[count - 1].x, 8};
    return count + 1;
}

static void chain_level(sketch *s) {
    spot points[MOST_POINTS];
    int count = trace_ground(s, points);
    put_chain(s, "level", points, count, chance(s, 0.3) ? ", loop: true, one_sided: true" : ", loop: true");
}

// A cave in a slab of rock.
static void outline_level(sketch *s) {
    spot points[MOST_POINTS];
    text_buffer hole = {0};
    for (int i = 0, count = trace_ground(s, points); i < count; i++)
        text_printf(&hole, "%s[%.3f, %.3f]", i ? ", " : "", points[i].x, points[i].y);
    put_body(s, "level", (spot){0, 0}, 0, ", outline: [[-14, -4], [14, -4], [14, 9], [-14, 9]], holes: [[%s]]",
             hole.chars);
    text_free(&hole);
}

static void lay_tiles(sketch *s, char rows[TILE_ROWS][TILE_COLUMNS + 1]) {
    for (int x = 0, height = GROUND_ROW; x < TILE_COLUMNS; x++) {
        int change = x > 14 ? draw_whole(s, -1, 1) : 0, next = (int)fmin(GROUND_ROW + 2, fmax(1, height + change));
        int top = next == height   ? (x > 14 && chance(s, 0.3) ? 'h' : '.')
                  : chance(s, 0.3) ? '#'
                  : next > height  ? 'u'
                                   : 'd';
        int base = (int)fmin(height, next);
        for (int y = 0; y < TILE_ROWS; y++) {
            bool is_solid = !x || x == TILE_COLUMNS - 1 || y == TILE_ROWS - 1 || y < base;
            rows[TILE_ROWS - 1 - y][x] = (char)(is_solid ? '#' : y == base ? top : '.');
        }
        if (x > 14 && x < TILE_COLUMNS - 1 && chance(s, 0.3))
            rows[TILE_ROWS - 3 - base][x] = (char)(chance(s, 0.5) ? '-' : '=');
        height = next;
    }
}

// Slopes, half blocks and ledges, and cells that are dug away.
static void tile_level(sketch *s) {
    char rows[TILE_ROWS][TILE_COLUMNS + 1] = {0};
    text_buffer list = {0};
    lay_tiles(s, rows);
    for (int y = 0; y < TILE_ROWS; y++) text_printf(&list, "%s\"%s\"", y ? ", " : "", rows[y]);
    part_id level =
        put_body(s, "level", (spot){-13, -GROUND_ROW}, 0,
                 ", tiles: {kinds: {u: {polygon: [[0, 0], [1, 0], [1, 1]]}, d: {polygon: [[0, 0], [1, 0], [0, 1]]}, "
                 "h: {polygon: [[0, 0], [1, 0], [1, 0.25], [0, 0.25]]}, "
                 "\"=\": {polygon: [[0, 0.8], [1, 0.8], [1, 1], [0, 1]], one_way: true}}, rows: [%s]}",
                 list.chars);
    text_free(&list);
    for (int i = 0, digs = draw_whole(s, 0, 3); i < digs; i++) {
        int at = draw_whole(s, 2, s->steps), column = draw_whole(s, 9, TILE_COLUMNS - 2);
        put_script(s, "at: %d, body: %s, cells: [{column: %d, row: %d, put: \".\"}]", at, part_name(s, level), column,
                   TILE_ROWS - GROUND_ROW);
    }
}

static void put_blocks(sketch *s) {
    for (int i = 0, blocks = draw_whole(s, 0, 3); i < blocks; i++) {
        double height = draw(s, 0, 2.5), angle = chance(s, 0.5) ? 0 : draw(s, -1, 1);
        put_body(s, "block", (spot){-3 - 2.5 * i, height}, 0, ", angle: %g%s", angle, draw_shape(s, 1).text);
    }
}

// It runs to and fro as a wall, a lift or a press.
static void put_machine(sketch *s) {
    bool is_wall = chance(s, 0.5);
    double pace = draw(s, 1, 8), thickness = draw(s, 0.05, 0.5);
    spot at = is_wall ? (spot){-4, 1.6} : (spot){-3, 1.1};
    part_id machine = put_body(s, "machine", at, 0, ", type: kinematic, box: [%g, %g]", is_wall ? thickness : 3,
                               is_wall ? 3 : thickness);
    put_script(s, "at: 1.., body: %s, move_to: {position: [%g + %g*sin(%g*t), %g + %g*sin(%g*t)]}",
               part_name(s, machine), at.x, is_wall ? 4.0 : 0, pace, at.y, is_wall ? 0 : 1.5, pace / 2);
}

static void put_seesaw(sketch *s) {
    spot pivot = {-4, 0.5};
    part_id plank = put_body(s, "plank", pivot, draw_decades(s, 5, 1), ", angle: -0.18, box: [4, 0.15]");
    put_hinge(s, THE_WORLD, plank, pivot, "");
}

// Gates that reach from the floor to the roof, and coins.
static void put_triggers(sketch *s) {
    for (int i = 0, count = draw_whole(s, 1, 4); i < count; i++) {
        double x = draw(s, -8, 8), y = draw(s, 0, 3);
        put_body(s, "trigger", (spot){x, y}, 0, ", sensor: true, %s",
                 chance(s, 0.5) ? "box: [0.02, 14]" : "circle: 0.1");
    }
}

static void put_moves(sketch *s, const char *hero, bool floats) {
    for (int from = 1; from <= s->steps;) {
        int until = (int)fmin(s->steps, from + draw_whole(s, 15, 70));
        double speed = chance(s, 0.2) ? draw(s, 15, 90) : draw(s, 1, 8); // a dash, or a walk
        speed *= chance(s, 0.6) ? 1 : -1;
        if (floats)
            put_script(s, "at: %d..%d, body: %s, move: [%g*dt, %g*dt]", from, until, hero, speed, draw(s, -6, 6));
        else
            put_script(s, "at: %d..%d, body: %s, walk: %g", from, until, hero, speed);
        if (!floats && chance(s, 0.5)) put_script(s, "at: %d, body: %s, jump: %g", from, hero, draw(s, 3, 10));
        from = until + 1;
    }
}

static keys draw_strength(sketch *s) {
    double mass = chance(s, 0.5) ? 0 : draw(s, 20, 100), force = chance(s, 0.5) ? 0 : draw_decades(s, 20, 2);
    return keys_of(", pushes: %s, push_force: %g, mass: %g, weight: %g", chance(s, 0.6) ? "true" : "false", force, mass,
                   mass * s->gravity);
}

static void put_hero(sketch *s, double x) {
    double width = draw(s, 0.3, 0.8), height = draw(s, 0.9, 1.8), snap = draw(s, 0, 0.3);
    double step = chance(s, 0.3) ? 0 : draw(s, 0, 0.4);
    const char *shape = chance(s, 0.5) ? "box" : "capsule";
    bool floats = chance(s, 0.15);
    keys strength = draw_strength(s);
    part_id hero = put_body(s, "hero", (spot){x, height / 2 + 0.01}, 0,
                            ", type: kinematic, %s: [%g, %g], character: {step_height: %g, snap: %g%s%s}", shape, width,
                            height, step, snap, strength.text, floats ? ", floating: true" : "");
    put_moves(s, part_name(s, hero), floats);
}

void sketch_characters(sketch *s) {
    s->title = "A character walks, dashes and jumps through a level";
    SKETCH_ONE_OF(s, chain_level, outline_level, tile_level);
    SKETCH_ONE_OF(s, put_blocks, put_blocks, put_machine, put_seesaw);
    if (chance(s, 0.4)) put_body(s, "platform", (spot){0, 2.2}, 0, ", box: [4, 0.1], one_way: true");
    put_triggers(s);
    for (int i = 0, crates = chance(s, 0.5) ? 0 : draw_whole(s, 1, 3); i < crates; i++)
        put_body(s, "crate", (spot){1.3, 0.5 * (i + 0.5)}, draw_decades(s, 0.5, 3), ", box: [0.5, 0.5]");
    put_hero(s, 0);
    if (chance(s, 0.25)) put_hero(s, -0.9);
}
