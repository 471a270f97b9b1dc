#include "picture/font.h"

#include "picture/installed_font.h"

#include <math.h>

static const float em_units = 9.5f; // at which the capitals of a usual font are as tall as the stroke font's

// A stroke is a run of points, each two digits: x from 0 to 4, then y from 0 (the top) to 6 (the baseline), or
// to 8 for a descender. A space lifts the pen.
// clang-format off
static const char *const glyphs[128] = {
    ['0'] = "103041453616050110", ['1'] = "112026 1636", ['2'] = "01103041420646", ['3'] = "0040223243453606",
    ['4'] = "36300444", ['5'] = "4000023243453606", ['6'] = "30100105163645443303", ['7'] = "004016",
    ['8'] = "13020110304142331304051636454433", ['9'] = "16364541301001021343",
    ['A'] = "0602204246 0444", ['B'] = "0006364544330333424130 0030", ['C'] = "4130100105163645",
    ['D'] = "00063645413000", ['E'] = "40000646 0333", ['F'] = "400006 0333", ['G'] = "41301001051636454323",
    ['H'] = "0006 4046 0343", ['I'] = "1030 2026 1636", ['J'] = "4045361605", ['K'] = "0006 401346 0313",
    ['L'] = "000646", ['M'] = "0600234046", ['N'] = "06004640", ['O'] = "103041453616050110",
    ['P'] = "06003041423303", ['Q'] = "103041442616050110 2446", ['R'] = "06003041423303 2346",
    ['S'] = "413010010213334445361605", ['T'] = "0040 2026", ['U'] = "000516364540", ['V'] = "002640",
    ['W'] = "0016233640", ['X'] = "0046 4006", ['Y'] = "002340 2326", ['Z'] = "00400646",
    [' '] = "", ['.'] = "2526", ['-'] = "1333", ['_'] = "0646", ['+'] = "0343 2125", ['/'] = "0640",
    ['#'] = "1016 3036 0242 0444", ['('] = "30121436", [')'] = "10323416", ['['] = "30101636", [']'] = "10303616",
    [','] = "252617", [':'] = "2222 2626", ['='] = "0242 0444", ['*'] = "2125 0244 0442", ['^'] = "022042",
    ['%'] = "0640 0011 3546", ['<'] = "410345", ['>'] = "014305", ['\''] = "2022", ['!'] = "2024 2626",
    ['a'] = "12324346 441405163645", ['b'] = "0006364543321203", ['c'] = "421203051646", ['d'] = "4046160503123243",
    ['e'] = "044443321203051636", ['f'] = "40201116 0232", ['g'] = "4247381808 421203051646",
    ['h'] = "0006 0312324346", ['i'] = "122226 1636 2020", ['j'] = "2232372818 3030", ['k'] = "0006 320436",
    ['l'] = "102026 1636", ['m'] = "0602324346 2226", ['n'] = "0206 0312324346", ['o'] = "123243453616050312",
    ['p'] = "08023243453606", ['q'] = "48421203051646", ['r'] = "0206 0422 223243", ['s'] = "4212031434453606",
    ['t'] = "10152636 0232", ['u'] = "0205163645 4246", ['v'] = "022642", ['w'] = "0216243642", ['x'] = "0246 4206",
    ['y'] = "0226 422618 1808", ['z'] = "02420646",
};
// clang-format on

static const char *glyph_of(uint32_t character) {
    return character < COUNT_OF(glyphs) && glyphs[character] ? glyphs[character] : "0141450501";
}

static tp_vec2 stroke_point(const char *digits, tp_vec2 corner, float unit) {
    return (tp_vec2){corner.x + unit * (float)(digits[0] - '0'), corner.y + unit * (float)(digits[1] - '0')};
}

static void draw_glyph(draw_list *list, const char *strokes, tp_vec2 corner, float unit, rgba color) {
    for (; *strokes; strokes += strokes[2] == ' ' ? 3 : 2) {
        if (strokes[2] == ' ' || !strokes[2]) continue;
        tp_vec2 ends[] = {stroke_point(strokes, corner, unit), stroke_point(strokes + 2, corner, unit)};
        draw_pixels(list, ends, 2, 0.5f * unit, draw_solid(color));
    }
}

static bool is_ascii(const char *text) {
    while (*text && !(*text & 0x80)) text++;
    return !*text;
}

// Returns the width, and draws unless `list` is NULL. A stroke glyph starts a unit into its cell.
static float set_text(draw_list *list, const char *text, tp_vec2 corner, float unit, rgba color) {
    bool is_stroked = is_ascii(text);
    float width = 0;
    while (*text) {
        uint32_t character = next_character(&text);
        float ems = is_stroked ? -1 : installed_advance(character);
        tp_vec2 at = {corner.x + width, corner.y}, pen = {at.x - unit, at.y + (FONT_CAP_HEIGHT + 0.5f) * unit};
        if (list && ems < 0) draw_glyph(list, glyph_of(character), at, unit, color);
        if (list && ems >= 0) installed_draw(list, character, pen, em_units * unit, color);
        width += (ems < 0 ? FONT_ADVANCE : ems * em_units) * unit;
    }
    return width - 2 * unit;
}

float font_width(const char *text, float unit) {
    return set_text(NULL, text, (tp_vec2){0}, unit, COLOR_NONE);
}

void font_draw_text(draw_list *list, const char *text, tp_vec2 corner, float unit, rgba color) {
    set_text(list, text, corner, unit, color);
}

void font_draw(draw_list *list, const draw_label *label) {
    float unit = roundf(list->eye.density), width = font_width(label->text, unit);
    tp_vec2 corner = {floorf(label->center.x - width / 2) + unit / 2, floorf(label->center.y - 3 * unit) + unit / 2};
    float middle = corner.y + unit * FONT_CAP_HEIGHT / 2;
    tp_vec2 plate[] = {{corner.x + unit, middle}, {corner.x + width - unit, middle}};
    draw_pixels(list, plate, 2, 6 * unit, draw_solid(color_with_alpha(COLOR_BACKGROUND, 0xb0)));
    font_draw_text(list, label->text, corner, unit, label->color);
}
