// This folder owns SDL: the window, painting a canvas in it, and its events.
#ifndef TOPPLE_WINDOW_WINDOW_H
#define TOPPLE_WINDOW_WINDOW_H

#include "picture/image.h"
#include "ui/mesh.h"
#include "window/glyphs.h"

typedef struct window {
    SDL_Window *frame;
    SDL_Renderer *renderer;
    bool is_software;
    SDL_Texture *backdrop; // the world, as the rasteriser paints it for the software renderer
    float scale;           // that the user asked for, on top of the screen's own
    string_list font_paths;
    glyph_set glyphs;
    mesh triangles;
} window;

// Reports its own failure, such as there being no display. Either way the window is to be closed.
exit_status window_open(window *self, float scale);
void window_close(window *self);

// Tells the viewer the window's present size and density, and gets fonts to suit.
exit_status window_fit(window *self, viewer *state);

// How many points SDL's unit of window positions is.
float window_points_per_unit(const window *self);

double window_refresh_seconds(const window *self);
void window_toggle_full_screen(window *self);

// ---- Painting (paint.c)

void window_paint(window *self, const canvas *frame);

// What has been painted and not yet presented. It has no pixels after a failure.
image window_read_pixels(const window *self);

// ---- Input (events.c)

// `frame` is the one that the user is looking at.
void viewer_take_event(viewer *state, const canvas *frame, const SDL_Event *event, float points_per_unit);

// ---- The main loop (loop.c), until the user quits

exit_status window_run(window *self, viewer *state);

#endif
