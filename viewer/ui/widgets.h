// The small parts that bars and panels are made of.
#ifndef TOPPLE_UI_WIDGETS_H
#define TOPPLE_UI_WIDGETS_H

#include "text/number.h"
#include "ui/icons.h"

// Makes `box` do the deed when it is clicked, and lights it under the pointer. Returns whether the pointer is there.
bool draw_pressable(canvas *out, area box, deed_id does);

// The same, with the deed's title and key as a tip.
void draw_tipped(canvas *out, area box, deed_id does);

void draw_icon_button(canvas *out, area box, icon picture, deed_id does, bool is_on);

// These take their width off the right of `row`. A chip with no deed has DEED_COUNT.
void draw_text_button(canvas *out, area *row, const char *title, deed_id does, bool is_on);
void draw_chip(canvas *out, area *row, const char *text, rgba color, deed_id does);

// A key's name on a key cap, at the right of `row`.
void draw_key(canvas *out, area row, const char *key);

// A raised plate that keeps the pointer from what is under it.
void draw_card(canvas *out, area box, rgba fill);

// The lines of `text`, in a box above or below `about`, whichever has more room.
void draw_tip(canvas *out, area about, const char *text);

// For reading, in a few digits; nothing that is too small to matter.
number_text figure(double value);
number_text duration(double seconds);

#endif
