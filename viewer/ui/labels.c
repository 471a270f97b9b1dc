// Names on the world. One that would cover an earlier one is left out.
#include "ui/parts.h"

#include <math.h>

static const float cell = 6, label_height = 16; // in points

typedef struct occupancy {
    bool *cells;
    int columns, rows;
} occupancy;

static int cell_of(float at, int count) {
    return (int)fminf(fmaxf(at / cell, 0), (float)count - 1);
}

// Returns whether any of the box was taken before, and takes it if `claim`.
static bool visit(const occupancy *taken, area box, bool claim) {
    for (int y = cell_of(box.y, taken->rows); y <= cell_of(area_bottom(box), taken->rows); y++) {
        for (int x = cell_of(box.x, taken->columns); x <= cell_of(area_right(box), taken->columns); x++) {
            if (taken->cells[y * taken->columns + x]) return true;
            taken->cells[y * taken->columns + x] = claim;
        }
    }
    return false;
}

static void place_label(canvas *out, const occupancy *taken, const draw_label *label) {
    area box = {label->center.x / out->density, label->center.y / out->density, 0, 0};
    if (visit(taken, box, false)) return;
    box = area_inset(box, -0.5f * canvas_measure(out, FACE_SMALL, label->text) - 4, -0.5f * label_height);
    if (visit(taken, box, false)) return;
    visit(taken, box, true);
    canvas_box(out, box, 4, color_with_alpha(THEME_WELL, 0xc8), COLOR_NONE);
    canvas_text(out, box, (text_look){FACE_SMALL, label->color, ALIGN_CENTER}, label->text);
}

void draw_labels(canvas *out) {
    draw_list *world = &out->layers[LAYER_WORLD].shapes;
    if (!world->labels.count) return;
    occupancy taken = {.columns = 1 + (int)(out->whole.width / cell), .rows = 1 + (int)(out->whole.height / cell)};
    taken.cells = memory_zeroed((size_t)taken.columns * (size_t)taken.rows, sizeof *taken.cells);
    for (size_t i = 0; i < world->labels.count; i++) place_label(out, &taken, &world->labels.items[i]);
    world->labels.count = 0;
    free(taken.cells);
}
