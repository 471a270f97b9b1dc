#include "window/window.h"

#include "window/fonts.h"

#include <limits.h>
#include <math.h>
#include <string.h>

enum { WIDTH = 1280, HEIGHT = 800, LEAST_WIDTH = 560, LEAST_HEIGHT = 400, USUAL_HERTZ = 60 };

// With no display SDL falls back on a driver that shows nothing, and the viewer would wait unseen.
static exit_status start_video(void) {
    SDL_SetHint(SDL_HINT_RENDER_BATCHING, "1");
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
    SDL_SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    const char *driver = SDL_Init(SDL_INIT_VIDEO) == 0 ? SDL_GetCurrentVideoDriver() : NULL;
    if (driver && strcmp(driver, "offscreen") != 0 && strcmp(driver, "dummy") != 0 && strcmp(driver, "evdev") != 0)
        return EXIT_OK;
    return complain(EXIT_MACHINE,
                    "there is no display to open a window on; `topple render` draws pictures without one");
}

static bool open_frame(window *self) {
    SDL_Rect screen = {0, 0, INT_MAX, INT_MAX};
    SDL_GetDisplayUsableBounds(0, &screen);
    int width = SDL_min((int)(WIDTH * self->scale), screen.w), height = SDL_min((int)(HEIGHT * self->scale), screen.h);
    self->frame = SDL_CreateWindow("Topple", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, width, height,
                                   SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | SDL_WINDOW_HIDDEN);
    self->renderer = self->frame ? SDL_CreateRenderer(self->frame, -1, SDL_RENDERER_PRESENTVSYNC) : NULL;
    if (self->frame && !self->renderer) self->renderer = SDL_CreateRenderer(self->frame, -1, 0);
    SDL_RendererInfo info;
    if (!self->renderer || SDL_GetRendererInfo(self->renderer, &info) != 0) return false;
    self->is_software = info.flags & SDL_RENDERER_SOFTWARE;
    SDL_SetRenderDrawBlendMode(self->renderer, SDL_BLENDMODE_BLEND);
    SDL_SetWindowMinimumSize(self->frame, (int)(LEAST_WIDTH * self->scale), (int)(LEAST_HEIGHT * self->scale));
    SDL_ShowWindow(self->frame);
    return true;
}

exit_status window_open(window *self, float scale) {
    *self = (window){.scale = scale};
    exit_status status = start_video();
    if (status == EXIT_OK) status = fonts_find(&self->font_paths);
    if (status != EXIT_OK) return status;
    if (TTF_Init() != 0 || !open_frame(self)) return complain(EXIT_MACHINE, "cannot open a window: %s", SDL_GetError());
    return EXIT_OK;
}

void window_close(window *self) {
    glyphs_close(&self->glyphs);
    mesh_free(&self->triangles);
    string_list_free(&self->font_paths);
    if (self->renderer) SDL_DestroyRenderer(self->renderer);
    if (self->frame) SDL_DestroyWindow(self->frame);
    TTF_Quit();
    SDL_Quit();
}

exit_status window_fit(window *self, viewer *state) {
    int units, width, height;
    SDL_GetWindowSize(self->frame, &units, NULL);
    SDL_GetRendererOutputSize(self->renderer, &width, &height);
    if (units < 1 || width < 1 || height < 1) return EXIT_OK;
    float density = roundf(20 * self->scale * (float)width / (float)units) / 20; // steady while the window is resized
    density = fmaxf(density, 0.5f);
    const camera *eye = &state->view.eye;
    if (width != eye->width || height != eye->height || density != eye->density)
        viewer_resize(state, width, height, density);
    if (density == self->glyphs.density) return EXIT_OK;
    return glyphs_open(&self->glyphs, self->renderer, &self->font_paths, density);
}

float window_points_per_unit(const window *self) {
    return 1 / self->scale;
}

double window_refresh_seconds(const window *self) {
    SDL_DisplayMode mode = {0};
    SDL_GetCurrentDisplayMode(SDL_max(SDL_GetWindowDisplayIndex(self->frame), 0), &mode);
    return 1.0 / (mode.refresh_rate > 0 ? mode.refresh_rate : USUAL_HERTZ);
}

void window_toggle_full_screen(window *self) {
    bool is_full = SDL_GetWindowFlags(self->frame) & SDL_WINDOW_FULLSCREEN;
    SDL_SetWindowFullscreen(self->frame, is_full ? 0 : SDL_WINDOW_FULLSCREEN_DESKTOP);
}
