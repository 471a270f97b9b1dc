// Text beyond ASCII, in whichever of the machine's fonts has each character. Any thread may call these.
#ifndef TOPPLE_PICTURE_INSTALLED_FONT_H
#define TOPPLE_PICTURE_INSTALLED_FONT_H

#include "picture/list.h"

// The character at `*text`, which moves on. A byte that is not UTF-8 gives U+FFFD.
uint32_t next_character(const char **text);

// In ems, or negative if no font has it.
float installed_advance(uint32_t character);

// `pen` is on the baseline, and `em` is in pixels.
void installed_draw(draw_list *list, uint32_t character, tp_vec2 pen, float em, rgba color);

#endif
