// Heaps with uneven masses.
#include "invent/sketch.h"

static void pour(sketch *s, int columns, double cell, double base) {
    int count = draw_whole(s, 6, 18), decades = draw_whole(s, 1, 3);
    for (int i = 0; i < count; i++) {
        int row = i / columns;
        double radius = cell * draw(s, 0.2, 0.48), angle = draw(s, -3, 3), mass = draw_decades(s, 0.2, decades);
        keys shape = draw_shape(s, radius), surface = draw_surface(s);
        put_body(s, "rubble", (spot){cell * (i % columns - (columns - 1) / 2.0), base + cell * (row + 0.5)}, mass,
                 ", angle: %g%s%s", angle, shape.text, surface.text);
    }
}

static void bin(sketch *s) {
    s->title = "Rubble falls into a bin";
    int columns = draw_whole(s, 2, 5);
    double cell = draw(s, 0.4, 1.2);
    put_room(s, cell * columns / 2 + 0.05, 10 * cell, "");
    pour(s, columns, cell, 0);
}

static void open_ground(sketch *s) {
    s->title = "Rubble falls on open ground";
    int columns = draw_whole(s, 3, 5);
    double cell = draw(s, 0.4, 1.2);
    put_floor(s, "");
    pour(s, columns, cell, 0.1);
}

static void notch(sketch *s) {
    s->title = "Rubble wedges in a notch";
    double cell = draw(s, 0.4, 1), depth = cell * draw(s, 1, 5), half = 2.1 * cell;
    spot outline[] = {{0, 0}, {half, depth}, {half, depth + 6 * cell}, {-half, depth + 6 * cell}, {-half, depth}};
    put_chain(s, "notch", outline, COUNT_OF(outline), ", loop: true");
    pour(s, 4, cell, depth);
}

static void crate_on_debris(sketch *s) {
    s->title = "A crate is set down on debris";
    int columns = draw_whole(s, 3, 7), rows = draw_whole(s, 1, 3);
    double size = draw(s, 0.15, 0.4), mass = draw_decades(s, 0.05, 1), width = 1.25 * size * columns;
    put_floor(s, "");
    for (int row = 0; row < rows; row++)
        for (int i = 0; i < columns; i++)
            put_body(s, "debris", (spot){1.25 * size * (i - (columns - 1) / 2.0), size * (row + 0.5)}, mass,
                     ", box: [%g, %g]", size, size);
    double drop = draw(s, 0, 0.4);
    put_body(s, "crate", (spot){0, size * rows + 0.5 + drop}, draw_decades(s, 10 * mass, 2), ", box: [%g, 1]", width);
}

void sketch_heaps(sketch *s) {
    SKETCH_ONE_OF(s, bin, open_ground, notch, crate_on_debris);
}
