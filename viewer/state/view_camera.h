// The camera, as the user moves it. Window positions are in points.
#ifndef TOPPLE_STATE_VIEW_CAMERA_H
#define TOPPLE_STATE_VIEW_CAMERA_H

#include "picture/camera.h"
#include "state/area.h"

typedef struct view_camera {
    camera eye;       // covers the whole window
    tp_bounds framed; // what is kept in view as the window changes; NO_BOUNDS once the user has moved the camera
} view_camera;

tp_vec2 view_camera_to_world(const view_camera *self, tp_vec2 point);
tp_vec2 view_camera_to_window(const view_camera *self, tp_vec2 world);

// The length in the world of so many points.
float view_camera_length(const view_camera *self, float points);

// Keeps the middle of the window and the size of things in points.
void view_camera_resize(view_camera *self, int width, int height, float density);

// Shows `framed`, if there is any, in `stage`.
void view_camera_refit(view_camera *self, area stage);

// Moves the camera so that `world` appears at `point`.
void view_camera_pin(view_camera *self, tp_vec2 world, tp_vec2 point);

// What is at `point` stays there.
void view_camera_zoom(view_camera *self, tp_vec2 point, float factor);

#endif
