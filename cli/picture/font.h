// A small stroke font in capitals, so that labels need no font file and look the same everywhere.
#ifndef TOPPLE_PICTURE_FONT_H
#define TOPPLE_PICTURE_FONT_H

#include "picture/list.h"

// Adds the label to `list` as lines on a dark plate. A character that the font lacks is shown as a box.
void font_draw(draw_list *list, const draw_label *label);

#endif
