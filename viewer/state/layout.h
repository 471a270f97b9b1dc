// How the window is divided.
#ifndef TOPPLE_STATE_LAYOUT_H
#define TOPPLE_STATE_LAYOUT_H

#include "state/area.h"

typedef struct window_layout {
    area whole, header, transport;
    area stage;               // between the bars
    area profiler, inspector; // the most that each may cover of the stage
} window_layout;

window_layout layout_window(tp_vec2 size, bool has_error_curve);

#endif
