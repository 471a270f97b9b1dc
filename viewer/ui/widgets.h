// The small parts that bars and panels are made of.
#ifndef TOPPLE_UI_WIDGETS_H
#define TOPPLE_UI_WIDGETS_H

#include "text/number.h"
#include "ui/icons.h"

// Makes `box` do the command when it is clicked, and lights it under the pointer. Returns whether the pointer is there.
bool draw_pressable(canvas *out, area box, command_id does);

// The same, with the command's title and key as a tip.
void draw_tipped(canvas *out, area box, command_id does);

void draw_icon_button(canvas *out, area box, icon picture, command_id does, bool is_on);

// These take their width off the right of `row`. A chip with no command has COMMAND_COUNT.
void draw_text_button(canvas *out, area *row, const char *title, command_id does, bool is_on);
void draw_chip(canvas *out, area *row, const char *text, rgba color, command_id does);

// A check box, which takes its width off the left of `row`.
void draw_tick(canvas *out, area *row, rgba color, bool is_on);

// A key's name on a key cap, at the right of `row`.
void draw_key(canvas *out, area row, const char *key);

// A raised plate that keeps the pointer from what is under it.
void draw_card(canvas *out, area box, rgba fill);

// The lines of `text`, in a box above or below `about`, whichever has more room.
void draw_tip(canvas *out, area about, const char *text);

// A number in a few digits, with a negligible one shown as 0.
number_text figure(double value);
number_text duration(double seconds);

#endif
