// This folder owns how the viewer looks. It turns the state into a canvas of shapes and text, and has no window.
#ifndef TOPPLE_UI_SCREEN_H
#define TOPPLE_UI_SCREEN_H

#include "ui/canvas.h"

// Replaces what the canvas held.
void screen_draw(canvas *out, const viewer *state);

// For the window's frame; to be freed. It has the step only while paused, so that it does not flicker.
char *screen_title(const viewer *state);

#endif
