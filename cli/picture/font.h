// Text in pictures. ASCII is in a small stroke font, which needs no file and looks the same everywhere. A text with
// any other character is in the machine's own fonts.
#ifndef TOPPLE_PICTURE_FONT_H
#define TOPPLE_PICTURE_FONT_H

#include "picture/list.h"

// Adds the label to `list` as lines on a dark plate. A character that no font has is shown as a box.
void font_draw(draw_list *list, const draw_label *label);

// Lengths in the font are in units, which is also the width of a stroke.
enum { FONT_ADVANCE = 6, FONT_CAP_HEIGHT = 6 };

// Adds bare text. `corner` is the top left of a first capital, and `unit` is in pixels.
void font_draw_text(draw_list *list, const char *text, tp_vec2 corner, float unit, rgba color);
float font_width(const char *text, float unit);

#endif
