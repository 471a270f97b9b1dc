// The pointer: clicking, panning, dragging bodies and scrubbing. Positions are in points.
#ifndef TOPPLE_STATE_POINTER_H
#define TOPPLE_STATE_POINTER_H

#include "state/commands.h"

// What lies under the pointer. Whoever draws the interface knows, and passes it in.
typedef enum spot_kind {
    SPOT_STAGE,
    SPOT_INERT,
    SPOT_BUTTON,
    SPOT_TRACK,
    SPOT_UNPLOT,
    SPOT_PANEL, // the rest are rows of a panel, which the wheel scrolls
    SPOT_LINK,
    SPOT_SLIDER,
    SPOT_CURVE,
    SPOT_LISTING,
} spot_kind;

typedef struct hot_spot {
    spot_kind kind;
    area bounds;
    uint32_t what; // a button's command_id, or which panel
    subject link;
    float overflow; // how far a panel can scroll
    size_t item;    // which plot, slider, choice of curve, or scenario among those found
} hot_spot;

void pointer_move(viewer *self, tp_vec2 to);
void pointer_leave(viewer *self);

// Any button but the primary one only pans, or resets a slider.
void pointer_press(viewer *self, hot_spot under, bool primary);
void pointer_release(viewer *self);

// Positive is away from the user.
void pointer_scroll(viewer *self, hot_spot under, float notches);

// What a click on the stage would select.
subject pointer_subject(const viewer *self);

// Between a timeline's track and the recording's steps.
float track_x(const viewer *self, area track, double step);
int32_t track_step(const viewer *self, area track, float x);

#endif
