// The options of `topple view`. The program `topple-view`, which that command starts, reads the same ones.
#ifndef TOPPLE_COMMAND_VIEW_H
#define TOPPLE_COMMAND_VIEW_H

#include "picture/picture.h"

typedef struct view_options {
    const char *against; // or NULL
    int32_t at;          // NO_STEP to play from the start
    overlay_set overlays;
    uint64_t history_bytes;
    float scale; // 0 leaves it to the desktop
} view_options;

#endif
