// Every key, from the table of deeds, and what the pointer does. It flows into as many columns as there is room for.
#include "ui/parts.h"

#include <math.h>

static const float column_width = 250, column_gap = 34, row_height = 24, padding = 26, title_height = 44;

typedef struct help_row {
    const char *title, *key; // with neither a key nor a colour, it is a heading
    rgba color;
} help_row;

typedef ARRAY(help_row) help_rows;

static const help_row pointer_rows[] = {
    {"POINTER", NULL, 0},     {"Inspect a body or joint", "Click", 0}, {"Pull a body, or pan", "Drag", 0},
    {"Pan", "Right drag", 0}, {"Zoom at the pointer", "Wheel", 0},     {"Open a file", "Drop", 0}};

static void add_deeds(help_rows *rows, const char *heading, deed_id first, deed_id end) {
    ARRAY_PUSH(rows, (help_row){.title = heading});
    for (deed_id id = first; id < end; id++) ARRAY_PUSH(rows, (help_row){deeds[id].title, deeds[id].key, 0});
}

// The order makes three columns of about one length.
static help_rows gather_rows(void) {
    help_rows rows = {0};
    add_deeds(&rows, "TIME", DO_PLAY, DO_FIT);
    ARRAY_PUSH(&rows, (help_row){.title = "MARKS ON THE TIMELINE"});
    for (int kind = 0; kind < MARK_KINDS; kind++)
        ARRAY_PUSH(&rows, (help_row){mark_looks[kind].title, NULL, mark_looks[kind].color});
    ARRAY_PUSH(&rows, (help_row){"Failed expectation", NULL, THEME_BAD});
    add_deeds(&rows, "OVERLAYS", DO_OVERLAY, DEED_COUNT);
    add_deeds(&rows, "WINDOW", DO_MENU, DO_OVERLAY);
    add_deeds(&rows, "CAMERA", DO_FIT, DO_MENU);
    for (size_t i = 0; i < COUNT_OF(pointer_rows); i++) ARRAY_PUSH(&rows, pointer_rows[i]);
    return rows;
}

static void draw_row(canvas *out, area box, const help_row *row) {
    if (!row->key && !row->color) {
        area_cut_top(&box, 6);
        canvas_text(out, box, (text_look){FACE_SMALL, THEME_ACCENT, ALIGN_LEFT}, row->title);
        return;
    }
    canvas_text(out, box, (text_look){FACE_BODY, THEME_DIM, ALIGN_LEFT}, row->title);
    if (row->key) draw_key(out, box, row->key);
    if (row->color) canvas_box(out, area_inset(area_cut_right(&box, 20), 5, 7), 3, row->color, COLOR_NONE);
}

static void draw_columns(canvas *out, area body, const help_rows *rows, size_t per_column, float scroll) {
    for (size_t i = 0; i < rows->count; i++) {
        size_t column = i / per_column, row = i % per_column;
        area box = {body.x + (float)column * (column_width + column_gap), body.y + (float)row * row_height - scroll,
                    column_width, row_height};
        if (box.y > body.y - 1 && area_bottom(box) < area_bottom(body) + 1) draw_row(out, box, &rows->items[i]);
    }
}

void draw_help(canvas *out, const viewer *state) {
    help_rows rows = gather_rows();
    float columns = fminf(3, fmaxf(1, floorf((out->whole.width - 2 * padding) / (column_width + column_gap))));
    size_t per_column = columns == 3 ? 21 : (size_t)ceilf((float)rows.count / columns);
    float width = columns * (column_width + column_gap) - column_gap + 2 * padding;
    float wanted = (float)per_column * row_height + title_height + padding,
          height = fminf(wanted, out->whole.height - 24);
    area card = area_inset(out->whole, 0.5f * (out->whole.width - width), 0.5f * (out->whole.height - height));
    canvas_fill(out, out->whole, THEME_SHADE);
    canvas_add_spot(out, (hot_spot){.kind = SPOT_BUTTON, .bounds = out->whole, .what = DO_DISMISS});
    draw_card(out, card, THEME_CARD | 0xff);
    canvas_add_spot(out, (hot_spot){SPOT_PANEL, card, PANEL_HELP, .overflow = wanted - height});
    area body = area_inset(card, padding, padding / 2), title = area_cut_top(&body, title_height);
    canvas_text(out, title, (text_look){FACE_BOLD, THEME_TEXT, ALIGN_LEFT}, "Keys");
    canvas_text(out, title, (text_look){FACE_SMALL, THEME_FAINT, ALIGN_RIGHT},
                wanted > height ? "Scroll for more" : "Esc closes this");
    draw_columns(out, body, &rows, per_column, fminf(state->scroll[PANEL_HELP], wanted - height));
    ARRAY_FREE(&rows);
}
