// The camera, as the user moves it. Window positions are in points.
#ifndef TOPPLE_STATE_LENS_H
#define TOPPLE_STATE_LENS_H

#include "picture/camera.h"
#include "state/area.h"

typedef struct lens {
    camera eye;       // covers the whole window
    tp_bounds framed; // what is kept in view as the window changes; NO_BOUNDS once the user has moved the camera
} lens;

tp_vec2 lens_to_world(const lens *self, tp_vec2 point);
tp_vec2 lens_to_window(const lens *self, tp_vec2 world);

// The length in the world of so many points.
float lens_length(const lens *self, float points);

// Keeps the middle of the window and the size of things in points.
void lens_resize(lens *self, int width, int height, float density);

// Shows `framed`, if there is any, in `stage`.
void lens_refit(lens *self, area stage);

// Moves the camera so that `world` appears at `point`.
void lens_pin(lens *self, tp_vec2 world, tp_vec2 point);

// What is at `point` stays there.
void lens_zoom(lens *self, tp_vec2 point, float factor);

#endif
