// The pictures on buttons, drawn from shapes so that they are sharp at any density.
#ifndef TOPPLE_UI_ICONS_H
#define TOPPLE_UI_ICONS_H

#include "ui/canvas.h"

typedef enum icon {
    ICON_PLAY,
    ICON_PAUSE,
    ICON_STEP_BACK,
    ICON_STEP_ON,
    ICON_START,
    ICON_END,
    ICON_LOOP,
    ICON_MINUS,
    ICON_PLUS,
    ICON_CLOSE,
    ICON_TICK,
    ICON_COUNT
} icon;

void draw_icon(canvas *out, icon which, tp_vec2 center, rgba color);

#endif
