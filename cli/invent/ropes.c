// Ropes, chains, bridges and nets.
#include "invent/sketch.h"

// Returns the last link; the first is `count` - 1 before it.
static part_id put_links(sketch *s, const spot *points, int count, double thickness, double mass) {
    part_id last = THE_WORLD;
    for (int i = 0; i < count; i++) {
        part_id link = put_bar(s, "link", points[i], points[i + 1], thickness, mass, RIG);
        put_hinge(s, last, link, points[i], "");
        last = link;
    }
    return last;
}

enum { MOST_LINKS = 16 };

static void put_charms(sketch *s, part_id host, double mass) {
    spot at = s->parts.items[host].at;
    for (int i = 0, count = draw_whole(s, 1, 14); i < count; i++) {
        spot pin = {at.x + 0.01 * (i - count / 2.0), at.y};
        put_hinge(s, host, put_body(s, "charm", (spot){pin.x, pin.y - 0.1}, mass, ", circle: 0.03" RIG), pin, "");
    }
}

static void chain(sketch *s) {
    int count = draw_whole(s, 3, MOST_LINKS - 2);
    double length = draw(s, 0.2, 0.8), mass = draw_decades(s, 0.1, 1), angle = chance(s, 0.4) ? 0 : draw(s, 0.1, 1.6);
    s->title = angle > 0 ? "A weight swings on a chain" : "A weight hangs from a chain";
    spot points[MOST_LINKS + 1];
    for (int i = 0; i <= count; i++) points[i] = spot_toward((spot){0, 0}, angle - PI / 2, i * length);
    part_id last = put_links(s, points, count, 0.08, mass);
    put_hinge(s, last, put_body(s, "weight", points[count], draw_decades(s, mass, 3), ", circle: 0.3" RIG),
              points[count], "");
    if (chance(s, 0.3)) put_charms(s, last - draw_whole(s, 0, count - 1), mass / 2);
}

static void put_loads(sketch *s, spot middle, double least_mass) {
    double drop = draw(s, 0, 0.5);
    for (int i = 0, count = draw_whole(s, 1, 4); i < count; i++)
        put_body(s, "crate", (spot){middle.x + 0.7 * (i - (count - 1) / 2.0), middle.y + 0.3 + drop},
                 draw_decades(s, least_mass, 3), ", box: [0.6, 0.6]");
}

static void bridge(sketch *s) {
    s->title = "Crates drop on a bridge of planks";
    int count = draw_whole(s, 5, MOST_LINKS);
    double span = count * draw(s, 0.6, 1), sag = chance(s, 0.2) ? 0 : draw(s, 0.1, 1), mass = draw_decades(s, 0.5, 1);
    spot points[MOST_LINKS + 1];
    for (int i = 0; i <= count; i++) {
        double across = 2.0 * i / count - 1;
        points[i] = (spot){across * span / 2, sag * across * across};
    }
    put_hinge(s, THE_WORLD, put_links(s, points, count, 0.16, mass), points[count], "");
    put_loads(s, (spot){0, 0.1 + sag * 9 / (span * span)}, mass);
    put_body(s, "riverbed", (spot){0, -4}, 0, ", box: [200, 1]");
}

static void hung_deck(sketch *s) {
    s->title = "Crates drop on a deck that hangs by ropes";
    double mass = draw_decades(s, 0.5, 1), height = draw(s, 1.5, 4), spread = draw(s, 0, 1);
    part_id deck = put_body(s, "deck", (spot){0, -0.1}, mass, ", box: [4, 0.2]");
    for (int side = -1; side <= 1; side += 2)
        put_line(s, "rope", THE_WORLD, (spot){side * (2 + spread), height}, deck, (spot){2 * side, -0.1}, "");
    put_loads(s, (spot){0.1, 0}, mass);
    put_body(s, "ground", (spot){0, -4}, 0, ", box: [200, 1]");
}

static spot knot_at(int column, int row, int columns) {
    double across = column - (columns - 1) / 2.0;
    return (spot){0.5 * across, 0.03 * across * across - 0.5 * row};
}

static void net(sketch *s) {
    s->title = "A weight hangs in a net";
    int columns = draw_whole(s, 3, 6), rows = draw_whole(s, 2, 3);
    double mass = draw_decades(s, 0.05, 1);
    const char *line = chance(s, 0.5) ? "rope" : "distance";
    for (int row = 0; row < rows; row++)
        for (int i = 0; i < columns; i++) {
            spot at = knot_at(i, row, columns);
            part_id knot = put_body(s, "knot", at, mass, ", circle: 0.08" RIG);
            put_line(s, line, i ? knot - 1 : THE_WORLD, knot_at(i - 1, row, columns), knot, at, "");
            if (i + 1 == columns) put_line(s, line, THE_WORLD, knot_at(i + 1, row, columns), knot, at, "");
            if (row) put_line(s, line, knot - columns, knot_at(i, row - 1, columns), knot, at, "");
        }
    part_id holder = (part_id)s->parts.count - 1 - columns / 2;
    spot at = s->parts.items[holder].at, below = {at.x, at.y - 0.8};
    put_line(s, "rope", holder, at, put_body(s, "weight", below, draw_decades(s, mass, 3), ", circle: 0.3" RIG), below,
             "");
}

static void tetherball(sketch *s) {
    s->title = "An elastic ball on a rod strikes a wall";
    s->gravity = 0;
    s->is_elastic = true;
    double length = draw(s, 1, 3), speed = draw(s, 2, 10), wall = length * draw(s, 0.3, 0.9);
    put_body(s, "wall", (spot){0, wall + 0.7}, 0, ", box: [20, 1]" ELASTIC);
    part_id ball = put_body(s, "ball", (spot){length, 0}, draw_decades(s, 0.1, 3),
                            ", circle: 0.2, velocity: [0, %g]" ELASTIC, speed);
    put_line(s, "distance", THE_WORLD, (spot){0, 0}, ball, (spot){length, 0}, "");
}

void sketch_ropes(sketch *s) {
    SKETCH_ONE_OF(s, chain, chain, chain, bridge, bridge, hung_deck, net, tetherball);
}
