// This folder owns what the viewer is doing, and how keys and the pointer change that. It draws nothing and has no
// window, so tests can drive all of it. This header is the state; each frame calls viewer_advance and then draws it.
#ifndef TOPPLE_STATE_VIEWER_H
#define TOPPLE_STATE_VIEWER_H

#include "picture/picture.h"
#include "recording/recording.h"
#include "recording/watch.h"
#include "state/layout.h"
#include "state/subject.h"
#include "state/view_camera.h"

enum { SLOWEST_SPEED = -4, FASTEST_SPEED = 3 };

typedef struct playhead {
    double position; // in steps; whole unless playing
    int speed;       // as a power of two
    bool playing, looping;
    bool seeking; // the cursors have yet to come to `position`, and the clock waits for them
    double pace;  // the share of the chosen speed that has lately been kept up
} playhead;

// The name is what carries a choice over a reload, or until a body that a trace names later appears.
#define UNRESOLVED UINT32_MAX // the index until then
typedef struct choice {
    subject which;
    char *name; // NULL when nothing is chosen
} choice;

typedef enum panel { PANEL_PROFILER, PANEL_INSPECTOR, PANEL_PROBLEMS, PANEL_HELP, PANEL_COUNT } panel;
typedef enum gesture { GESTURE_NONE, GESTURE_CLICK, GESTURE_PAN, GESTURE_DRAG, GESTURE_SCRUB } gesture;

typedef struct pointer_state {
    tp_vec2 at, pressed_at; // in points; `at` is NaN while the pointer is outside
    gesture doing;
    tp_vec2 grip; // the world's point that a pan holds, or the point of `held` in its own frame
    subject clicked, held;
    area track;       // that is being scrubbed
    bool was_playing; // before a drag or a scrub
} pointer_state;

typedef struct viewer {
    playback_options options;
    recording *recording;
    char *path, *ghost_path; // as last asked for; if they did not load, `recording` still holds the earlier files
    text_buffer problems;
    file_watch watch;

    playhead head;
    const trace_scene *shown, *ghost; // at the playhead; `ghost` may be NULL
    blended_scene blended, blended_ghost;

    view_camera view;
    choice selected, followed;
    bool reveals_selection; // the camera is to make sure that it can be seen, once the cursors are there
    pointer_state pointer;
    bool key_is_repeating; // whether the last key event was an auto-repeat; text events do not say
    char key_by_place;     // what that key types on a US keyboard, or 0
    overlay_set overlays;
    bool shows_profiler, shows_help, shows_menu, hides_ghost, hides_problems;
    float scroll[PANEL_COUNT]; // in points

    double time, watched_at; // seconds since it was opened
    char *notice;            // a passing message, or NULL
    double notice_until;
    bool wants_screenshot, wants_full_screen, wants_to_quit; // requests to the window
} viewer;

// It starts paused at the first step. A failure leaves its cause in `problems`. Either way it is to be freed.
exit_status viewer_init(viewer *self, const char *path, const char *ghost_path, const playback_options *options);
void viewer_free(viewer *self);

// Moves on by `elapsed` seconds of real time, and spends about `budget` seconds at most on simulating and reading.
// Returns whether it changed anything that shows.
bool viewer_advance(viewer *self, double elapsed, double budget);

// Whether it will change with no input.
bool viewer_is_busy(const viewer *self);

// ---- Files (files.c). One that has problems leaves the old recording showing.

void viewer_open(viewer *self, const char *path);
void viewer_reload(viewer *self);
exit_status viewer_load(viewer *self); // reads `path` and `ghost_path`; the two above call it

// ---- Time (playback.c)

void viewer_seek(viewer *self, int32_t step);
void viewer_set_playing(viewer *self, bool playing);
void viewer_play_on(viewer *self, double elapsed, double deadline);
void viewer_show(viewer *self); // points `shown` and `ghost` at the playhead, as far as the cursors have come

// The step that is shown, or that the picture is on its way to.
int32_t viewer_step(const viewer *self);

// ---- The camera (framing.c)

window_layout viewer_layout(const viewer *self);
void viewer_resize(viewer *self, int width, int height, float density); // in pixels
void viewer_frame_as_asked(viewer *self);                               // by the file's `view`
void viewer_fit(viewer *self);
void viewer_zoom(viewer *self, tp_vec2 point, float factor);
void viewer_aim(viewer *self);               // keeps up with the followed body, and reveals a new selection
area viewer_clear_stage(const viewer *self); // what no panel covers

// ---- The rest (viewer.c)

void viewer_choose(const viewer *self, choice *slot, subject which);
void choice_of_body_named(choice *slot, const char *name); // which may be NULL
void viewer_select(viewer *self, subject which);
void viewer_notify(viewer *self, const char *format, ...) PRINTF_LIKE(2, 3);

// What is wrong with the files; NULL if nothing is, or the user has dismissed it.
const char *viewer_problems(const viewer *self);

#endif
