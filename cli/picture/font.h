// A small stroke font for ASCII, so that labels need no font file and look the same everywhere.
#ifndef TOPPLE_PICTURE_FONT_H
#define TOPPLE_PICTURE_FONT_H

#include "picture/list.h"

// Adds the label to `list` as lines on a dark plate. A character that the font lacks is shown as a box.
void font_draw(draw_list *list, const draw_label *label);

// Lengths in the font are in units, which is also the width of a stroke.
enum { FONT_ADVANCE = 6, FONT_CAP_HEIGHT = 6 };

// Adds bare text. `corner` is the top left of a first capital, and `unit` is in pixels.
void font_draw_text(draw_list *list, const char *text, tp_vec2 corner, float unit, rgba color);
float font_width(const char *text, float unit);

#endif
