#include "picture/font.h"

#include <math.h>

enum { ADVANCE = 6, CAP_HEIGHT = 6 };

// A stroke is a run of points, each two digits: x from 0 to 4, then y from 0 (the top) to 6. A space lifts the pen.
// clang-format off
static const char *const glyphs[128] = {
    ['0'] = "103041453616050110 3214", ['1'] = "112026 1636", ['2'] = "01103041420646", ['3'] = "0040223243453606",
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
    ['#'] = "1016 3036 0242 0444",
};
// clang-format on

static bool continues_character(char byte) {
    return ((unsigned char)byte & 0xc0) == 0x80;
}

static const char *glyph_of(char character) {
    unsigned char code = (unsigned char)(character >= 'a' && character <= 'z' ? character - 'a' + 'A' : character);
    return code < COUNT_OF(glyphs) && glyphs[code] ? glyphs[code] : "0141450501";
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

void font_draw(draw_list *list, const draw_label *label) {
    float unit = roundf(list->eye.density), width = -2 * unit;
    for (const char *at = label->text; *at; at++) width += continues_character(*at) ? 0 : ADVANCE * unit;
    tp_vec2 corner = {floorf(label->center.x - width / 2) + unit / 2, floorf(label->center.y - 3 * unit) + unit / 2};
    float middle = corner.y + unit * CAP_HEIGHT / 2;
    tp_vec2 plate[] = {{corner.x + unit, middle}, {corner.x + width - unit, middle}};
    draw_pixels(list, plate, 2, 6 * unit, draw_solid(color_with_alpha(COLOR_BACKGROUND, 0xb0)));
    for (const char *at = label->text; *at; at++) {
        if (continues_character(*at)) continue;
        draw_glyph(list, glyph_of(*at), corner, unit, label->color);
        corner.x += ADVANCE * unit;
    }
}
