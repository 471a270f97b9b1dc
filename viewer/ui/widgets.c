#include "ui/widgets.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const float button_height = 28, chip_height = 22, corner = 6, tip_line = 18, tip_margin = 8;

static area middle_strip(area box, float height) {
    return area_inset(box, 0, 0.5f * (box.height - height));
}

bool draw_pressable(canvas *out, area box, command_id does) {
    bool is_hovered = canvas_add_spot(out, (hot_spot){.kind = SPOT_BUTTON, .bounds = box, .what = does});
    if (is_hovered) canvas_box(out, box, corner, THEME_HOVER, COLOR_NONE);
    return is_hovered;
}

void draw_tipped(canvas *out, area box, command_id does) {
    if (!draw_pressable(out, box, does)) return;
    char *tip = string_printf("%s  (%s)", viewer_commands[does].title, viewer_commands[does].key);
    draw_tip(out, box, tip);
    free(tip);
}

static void draw_button_plate(canvas *out, area box, command_id does, bool is_on) {
    if (is_on) canvas_box(out, box, corner, color_with_alpha(THEME_ACCENT, 0x2c), COLOR_NONE);
    draw_tipped(out, box, does);
}

void draw_icon_button(canvas *out, area box, icon picture, command_id does, bool is_on) {
    draw_button_plate(out, middle_strip(box, fminf(box.height, button_height)), does, is_on);
    draw_icon(out, picture, area_center(box), is_on ? THEME_ACCENT : color_mix(THEME_TEXT, THEME_DIM, 128));
}

void draw_text_button(canvas *out, area *row, const char *title, command_id does, bool is_on) {
    float width = canvas_measure(out, FACE_BODY, title) + 20;
    if (width > row->width) return;
    area box = middle_strip(area_cut_right(row, width), button_height);
    area_cut_right(row, 2);
    draw_button_plate(out, box, does, is_on);
    canvas_text(out, box, (text_look){FACE_BODY, is_on ? THEME_ACCENT : THEME_DIM, ALIGN_CENTER}, title);
}

void draw_chip(canvas *out, area *row, const char *text, rgba color, command_id does) {
    float width = canvas_measure(out, FACE_SMALL, text) + 31;
    if (width > row->width) return;
    area box = middle_strip(area_cut_right(row, width), chip_height);
    area_cut_right(row, 6);
    canvas_box(out, box, corner, color_with_alpha(color, 0x22), COLOR_NONE);
    if (does != COMMAND_COUNT) draw_tipped(out, box, does);
    canvas_dot(out, (tp_vec2){area_cut_left(&box, 21).x + 12, area_center(box).y}, 3, color);
    canvas_text(out, box, (text_look){FACE_SMALL, color, ALIGN_LEFT}, text);
}

void draw_tick(canvas *out, area *row, rgba color, bool is_on) {
    area tick = middle_strip(area_cut_left(row, 14), 14);
    canvas_box(out, tick, 4, is_on ? color : COLOR_NONE, color_with_alpha(color, is_on ? 0xff : 0xa0));
    if (is_on) draw_icon(out, ICON_TICK, area_center(tick), THEME_WELL);
    area_cut_left(row, 10);
}

void draw_key(canvas *out, area row, const char *key) {
    area cap = middle_strip(area_cut_right(&row, fmaxf(20, canvas_measure(out, FACE_SMALL, key) + 12)), 19);
    canvas_box(out, cap, 4, color_with_alpha(THEME_WELL, 0x90), color_with_alpha(THEME_FAINT, 0xa0));
    canvas_text(out, cap, (text_look){FACE_SMALL, THEME_TEXT, ALIGN_CENTER}, key);
}

static void draw_plate(canvas *out, area box, float radius, rgba fill) {
    for (int spread = 6; spread > 0; spread -= 2) {
        area shadow = area_inset(box, (float)-spread, (float)-spread);
        shadow.y += 2;
        canvas_box(out, shadow, radius + (float)spread, 0x00000016, COLOR_NONE);
    }
    canvas_box(out, box, radius, fill, color_mix(fill | 0xff, THEME_DIM, 48));
}

void draw_card(canvas *out, area box, rgba fill) {
    draw_plate(out, box, 9, fill);
    canvas_add_spot(out, (hot_spot){.kind = SPOT_INERT, .bounds = box});
}

static const char *next_line(const char *line) {
    const char *end = strchr(line, '\n');
    return end && end[1] ? end + 1 : NULL;
}

static area tip_area(const canvas *out, area about, const char *text) {
    area box = {.height = tip_margin};
    for (const char *line = text; line; line = next_line(line)) {
        box.width = fmaxf(box.width, canvas_measure(out, FACE_SMALL, line) + 2 * tip_margin + 1);
        box.height += tip_line;
    }
    box.width = fminf(box.width, out->whole.width - 2 * tip_margin);
    box.x = fmaxf(tip_margin, fminf(area_center(about).x - box.width / 2, out->whole.width - tip_margin - box.width));
    box.y = about.y > area_center(out->whole).y ? about.y - box.height - 6 : area_bottom(about) + 6;
    return box;
}

void draw_tip(canvas *out, area about, const char *text) {
    layer_id was = out->drawing;
    out->drawing = LAYER_TIPS;
    area box = tip_area(out, about, text), room = area_inset(box, tip_margin, tip_margin / 2);
    draw_plate(out, box, corner, THEME_POPUP);
    for (const char *line = text; line; line = next_line(line))
        canvas_text(out, area_cut_top(&room, tip_line),
                    (text_look){FACE_SMALL, line == text ? THEME_TEXT : THEME_DIM, ALIGN_LEFT}, line);
    out->drawing = was;
}

number_text figure(double value) {
    if (!(fabs(value) < 1e6)) return format_rounded(value, 4);
    number_text text;
    int decimals = fabs(value) < 100 ? 3 : fabs(value) < 1e4 ? 1 : 0;
    snprintf(text.chars, sizeof text.chars, "%.*f", decimals, fabs(value) < 5e-4 ? 0 : value);
    return text;
}

number_text duration(double seconds) {
    number_text text;
    if (seconds < 1e-3)
        snprintf(text.chars, sizeof text.chars, "%.1f µs", 1e6 * seconds);
    else
        snprintf(text.chars, sizeof text.chars, "%.2f ms", 1e3 * seconds);
    return text;
}
