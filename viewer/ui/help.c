// Every key, from the table of commands, and what the pointer does. It flows into as many columns as there is room for.
#include "ui/parts.h"

#include <math.h>

static const float column_width = 250, column_gap = 34, row_height = 24, group_gap = 10, padding = 26,
                   title_height = 44;

typedef struct help_row {
    const char *title, *key; // with neither a key nor a colour, it is a heading
    rgba color;
    tp_vec2 at;
} help_row;

typedef ARRAY(help_row) help_rows;

static const char *const pointer_rows[][2] = {{"POINTER", NULL},
                                              {"Inspect a body or joint", "Click"},
                                              {"Pull a body, or pan", "Drag"},
                                              {"Pan", "Right drag"},
                                              {"Zoom at the pointer", "Wheel"},
                                              {"Reset a slider", "Right click"},
                                              {"Open a file or folder", "Drop"}};

static void add_commands(help_rows *rows, const char *heading, command_id first, command_id end) {
    ARRAY_PUSH(rows, (help_row){.title = heading});
    for (command_id id = first; id < end; id++)
        ARRAY_PUSH(rows, (help_row){.title = viewer_commands[id].title, .key = viewer_commands[id].key});
}

static help_rows gather_rows(void) {
    help_rows rows = {0};
    add_commands(&rows, "TIME", DO_PLAY, DO_FIT);
    ARRAY_PUSH(&rows, (help_row){.title = "MARKS ON THE TIMELINE"});
    for (int kind = 0; kind < MARK_KINDS; kind++)
        ARRAY_PUSH(&rows, (help_row){.title = mark_looks[kind].title, .color = mark_looks[kind].color});
    ARRAY_PUSH(&rows, (help_row){.title = "Failed expectation", .color = THEME_BAD});
    add_commands(&rows, "OVERLAYS", DO_OVERLAY, COMMAND_COUNT);
    for (size_t i = 0; i < COUNT_OF(pointer_rows); i++)
        ARRAY_PUSH(&rows, (help_row){.title = pointer_rows[i][0], .key = pointer_rows[i][1]});
    add_commands(&rows, "SANDBOX", DO_SLIDERS, DO_MENU);
    add_commands(&rows, "CAMERA", DO_FIT, DO_SLIDERS);
    add_commands(&rows, "WINDOW", DO_MENU, DO_OVERLAY);
    return rows;
}

static bool is_heading(const help_row *row) {
    return !row->key && !row->color;
}

// A column ends at the first heading past about its share of the rows. Returns the height of the tallest.
static float place_rows(help_rows *rows, int columns) {
    float share = 0.9f * row_height * (float)rows->count / (float)columns, tallest = 0;
    tp_vec2 at = {0};
    for (help_row *row = rows->items; row < rows->items + rows->count; row++) {
        if (is_heading(row) && at.y >= share && --columns > 0) at = (tp_vec2){at.x + column_width + column_gap, 0};
        if (is_heading(row) && at.y > 0) at.y += group_gap;
        row->at = at;
        at.y += row_height;
        tallest = fmaxf(tallest, at.y);
    }
    return tallest;
}

static void draw_row(canvas *out, area box, const help_row *row) {
    if (is_heading(row)) {
        canvas_text(out, box, (text_look){FACE_SMALL, THEME_ACCENT, ALIGN_LEFT}, row->title);
        return;
    }
    canvas_text(out, box, (text_look){FACE_BODY, THEME_DIM, ALIGN_LEFT}, row->title);
    if (row->key) draw_key(out, box, row->key);
    if (row->color) canvas_box(out, area_inset(area_cut_right(&box, 20), 5, 7), 3, row->color, COLOR_NONE);
}

static void draw_rows(canvas *out, area body, const help_rows *rows, float scroll) {
    for (const help_row *row = rows->items; row < rows->items + rows->count; row++) {
        area box = {body.x + row->at.x, body.y + row->at.y - scroll, column_width, row_height};
        if (box.y > body.y - 1 && area_bottom(box) < area_bottom(body) + 1) draw_row(out, box, row);
    }
}

void draw_help(canvas *out, const viewer *state) {
    help_rows rows = gather_rows();
    float columns = fminf(3, fmaxf(1, floorf((out->whole.width - 2 * padding) / (column_width + column_gap))));
    float width = columns * (column_width + column_gap) - column_gap + 2 * padding;
    float wanted = place_rows(&rows, (int)columns) + title_height + 1.25f * padding;
    float height = fminf(wanted, out->whole.height - padding);
    area card = area_inset(out->whole, 0.5f * (out->whole.width - width), 0.5f * (out->whole.height - height));
    canvas_fill(out, out->whole, THEME_SHADE);
    canvas_add_spot(out, (hot_spot){.kind = SPOT_BUTTON, .bounds = out->whole, .what = DO_DISMISS});
    draw_card(out, card, THEME_CARD | 0xff);
    canvas_add_spot(out, (hot_spot){SPOT_PANEL, card, PANEL_HELP, .overflow = wanted - height});
    area body = area_inset(card, padding, padding / 2), title = area_cut_top(&body, title_height);
    canvas_text(out, title, (text_look){FACE_BOLD, THEME_TEXT, ALIGN_LEFT}, "Keys");
    canvas_text(out, title, (text_look){FACE_SMALL, THEME_FAINT, ALIGN_RIGHT},
                wanted > height ? "Scroll for more" : "Esc closes this");
    draw_rows(out, body, &rows, fminf(state->scroll[PANEL_HELP], wanted - height));
    ARRAY_FREE(&rows);
}
