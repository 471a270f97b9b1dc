#include "window/window.h"

#include "base/clock.h"
#include "report/report.h"
#include "text/number.h"
#include "ui/screen.h"

#include <math.h>
#include <string.h>

enum { IDLE_MILLISECONDS = 100 };
static const double longest_frame = 0.5; // seconds; after a longer stall, playing goes on from where it was
static const double working_share = 0.7, longest_work = 0.05;

typedef struct loop {
    window *shown_in;
    viewer *state;
    canvas frame;
    double began; // the present frame
} loop;

static void announce(const char *path) {
    report_print_plain(stdout, STYLE_PLAIN, path);
    putchar('\n');
    fflush(stdout);
}

static void save_screenshot(loop *self) {
    char *path = viewer_free_path(self->state, format_integer(viewer_step(self->state)).chars, ".png");
    image shot = window_read_pixels(self->shown_in);
    bool saved = shot.pixels && image_save(&shot, path) == EXIT_OK;
    viewer_notify(self->state, "%s %s", saved ? "Saved" : "Could not save", path);
    if (saved) announce(path);
    image_free(&shot);
    free(path);
}

static void save_replay(viewer *state) {
    state->wants_replay = false;
    char *path = viewer_save_replay(state);
    if (path) announce(path);
    free(path);
}

static void paint(loop *self) {
    screen_draw(&self->frame, self->state);
    window_paint(self->shown_in, &self->frame);
}

// The picture is of the step that was asked for, and has no notice of an earlier screenshot in it.
static void take_screenshot(loop *self) {
    self->state->wants_screenshot = false;
    free(self->state->notice);
    self->state->notice = NULL;
    paint(self);
    save_screenshot(self);
}

static void present(loop *self) {
    if (self->state->wants_screenshot && !self->state->head.seeking) take_screenshot(self);
    paint(self);
    SDL_RenderPresent(self->shown_in->renderer);
    char *title = screen_title(self->state);
    if (strcmp(title, SDL_GetWindowTitle(self->shown_in->frame)) != 0) SDL_SetWindowTitle(self->shown_in->frame, title);
    free(title);
}

// Sleeps until there is one if nothing else is going on. Returns whether there were any.
static bool take_events(loop *self) {
    SDL_Event event;
    bool is_idle = !viewer_is_busy(self->state);
    bool any = is_idle ? SDL_WaitEventTimeout(&event, IDLE_MILLISECONDS) : SDL_PollEvent(&event);
    if (is_idle) { // time that was spent waiting is not to be played
        self->state->time += clock_seconds() - self->began;
        self->began = clock_seconds();
    }
    for (bool more = any; more; more = SDL_PollEvent(&event))
        viewer_take_event(self->state, &self->frame, &event, window_points_per_unit(self->shown_in));
    if (self->state->wants_replay) save_replay(self->state);
    if (self->state->wants_full_screen) window_toggle_full_screen(self->shown_in);
    self->state->wants_full_screen = false;
    return any;
}

// Vsync may claim to be on and yet not wait. When it does wait, little is left over to sleep.
static void pace(const loop *self, double refresh) {
    double spare = 0.9 * refresh - (clock_seconds() - self->began);
    if (spare > 0) SDL_Delay((Uint32)(1000 * spare));
}

static exit_status run_frame(loop *self, bool is_first) {
    bool had_events = take_events(self);
    exit_status status = window_fit(self->shown_in, self->state);
    if (status != EXIT_OK) return status;
    double now = clock_seconds(), elapsed = fmin(now - self->began, longest_frame);
    double refresh = window_refresh_seconds(self->shown_in);
    self->began = now;
    // Where painting is slow, frames are long, and each has more steps to take.
    double budget = fmin(working_share * fmax(refresh, elapsed), longest_work);
    if (!viewer_advance(self->state, elapsed, budget) && !had_events && !is_first) return EXIT_OK;
    present(self);
    pace(self, refresh);
    return EXIT_OK;
}

exit_status window_run(window *self, viewer *state) {
    loop running = {self, state, .frame.ruler = glyphs_ruler(&self->glyphs), .began = clock_seconds()};
    exit_status status = run_frame(&running, true);
    while (status == EXIT_OK && !state->wants_to_quit) status = run_frame(&running, false);
    canvas_free(&running.frame);
    return status;
}
