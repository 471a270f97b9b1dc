// How the window is divided.
#ifndef TOPPLE_STATE_LAYOUT_H
#define TOPPLE_STATE_LAYOUT_H

#include "state/area.h"

enum { SEARCH_HEIGHT = 48, LISTING_HEIGHT = 42 }; // in the browser

typedef struct window_layout {
    area whole, header, transport;
    area plots, browser;               // empty unless they show
    area stage;                        // between all of those
    area sliders, profiler, inspector; // the most that each may cover of the stage
} window_layout;

typedef struct window_parts {
    bool error_curve, browser, sliders;
    size_t plots;
} window_parts;

window_layout layout_window(tp_vec2 size, window_parts shown);

#endif
