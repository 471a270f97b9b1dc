// This folder owns what the viewer is doing, and how keys and the pointer change that. It draws nothing and has no
// window, so tests can drive all of it. This header is the state; each frame calls viewer_advance and then draws it.
#ifndef TOPPLE_STATE_VIEWER_H
#define TOPPLE_STATE_VIEWER_H

#include "picture/picture.h"
#include "recording/recording.h"
#include "recording/watch.h"
#include "state/browser.h"
#include "state/layout.h"
#include "state/sliders.h"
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

typedef enum panel {
    PANEL_PROFILER,
    PANEL_INSPECTOR,
    PANEL_PROBLEMS,
    PANEL_HELP,
    PANEL_SLIDERS,
    PANEL_CURVES,
    PANEL_BROWSER,
    PANEL_COUNT
} panel;
typedef enum gesture { GESTURE_NONE, GESTURE_CLICK, GESTURE_PAN, GESTURE_DRAG, GESTURE_SCRUB, GESTURE_SLIDE } gesture;

typedef struct pointer_state {
    tp_vec2 at, pressed_at; // in points; `at` is NaN while the pointer is outside
    gesture doing;
    tp_vec2 grip; // the world's point that a pan holds, or the point of `held` in its own frame
    subject clicked, held;
    area track;       // that is being scrubbed, or of the slider
    bool was_playing; // before a drag or a scrub
} pointer_state;

typedef struct slider_hold {
    size_t index;
    double wanted;     // NaN once the run has it
    bool has_replayed; // since the press
    bool was_playing, was_midway;
} slider_hold;

// From the first press of a key that the scenario reads, until a pause or a seek.
typedef struct driving_state {
    bool is_on;
    key_set held, tapped; // a tap counts for one step, however short it was
} driving_state;

typedef struct viewer {
    playback_options options;
    recording *recording;
    char *path, *ghost_path; // as last asked for; if they did not load, `recording` still holds the earlier files
    text_buffer problems;
    file_watch watch;
    const char *passing_copy; // the path of what came through standard input, which the caller owns; or NULL
    browser folder;

    slider_list sliders;
    slider_hold tuning;
    driving_state driving;
    curve_list curves; // that are plotted
    arena curve_names;

    playhead head;
    const trace_scene *shown, *ghost; // at the playhead; `ghost` may be NULL

    view_camera view;
    choice selected, followed;
    bool reveals_selection; // the camera is to make sure that it can be seen, once the cursors are there
    pointer_state pointer;
    bool key_is_repeating; // whether the last key event was an auto-repeat; text events do not say
    bool key_drives;       // the scenario took that key, so what it types is no command
    char key_by_place;     // what that key types on a US keyboard, or 0
    overlay_set overlays;
    bool shows_profiler, shows_help, shows_menu, shows_sliders, shows_curves, hides_ghost, hides_problems;
    float scroll[PANEL_COUNT]; // in points

    double time, watched_at; // seconds since it was opened
    char *notice;            // a passing message, or NULL
    double notice_until;
    bool wants_screenshot, wants_replay, wants_full_screen, wants_to_quit; // requests to the window
} viewer;

// It starts paused at the first step, of a folder's first scenario that loads. A failure leaves its cause in
// `problems`, or has reported it. Either way it is to be freed, and must not move.
exit_status viewer_init(viewer *self, const char *path, const char *ghost_path, const playback_options *options);
void viewer_free(viewer *self);

// Moves on by `elapsed` seconds of real time, and spends about `budget` seconds at most on simulating and reading.
// Returns whether it changed anything that shows.
bool viewer_advance(viewer *self, double elapsed, double budget);

// Whether it will change with no input.
bool viewer_is_busy(const viewer *self);

// ---- Files (files.c). One that has problems leaves the old recording showing.

exit_status viewer_open_first(viewer *self, const char *path);   // for viewer_init
void viewer_open(viewer *self, const char *path);                // a file or a folder
void viewer_choose_listing(viewer *self, const listing *chosen); // for the next load
void viewer_reload(viewer *self);                                // undoes all edits
void viewer_reload_saved(viewer *self);                          // keeps them

// Edits are drags, keys and sliders. With KEEP_AS_GHOST, the run that is replaced becomes the ghost too.
typedef enum keeping { KEEP_NOTHING, KEEP_EDITS, KEEP_AS_GHOST } keeping;
exit_status viewer_load(viewer *self, keeping kept, text_buffer *problems); // reads `path` and `ghost_path`

bool viewer_is_edited(const viewer *self);

// A name in the working folder that no file has: the open file's, with `label`. To be freed.
char *viewer_free_path(const viewer *self, const char *label, const char *extension);

// Writes a scenario that replays the edits, and returns its path, to be freed. Otherwise a notice says why.
char *viewer_save_replay(viewer *self);

// ---- The folder's list (browsing.c). The last two return whether the list took it.

void viewer_toggle_browser(viewer *self);
void viewer_open_found(viewer *self, size_t place);
void viewer_step_through(viewer *self, int direction);
bool viewer_type(viewer *self, const char *text);
bool viewer_browse_key(viewer *self, const char *name);

// ---- Sliders (tuning.c)

void viewer_take_slider(viewer *self, size_t index);
void viewer_tune(viewer *self); // replays with `tuning.wanted`
void viewer_release_slider(viewer *self);
void viewer_reset_slider(viewer *self, size_t index);

// ---- Editing a run by hand (driving.c). Keys are named as in a scenario.

key_set viewer_scenario_keys(const viewer *self);
bool viewer_can_drive(const viewer *self);
bool viewer_hold_key(viewer *self, const char *name, bool is_repeat); // returns whether the scenario took it
void viewer_lift_key(viewer *self, const char *name);
bool viewer_is_editing(const viewer *self);
void viewer_log_edits(viewer *self); // before each step, while it is editing

// ---- Plots (plotting.c)

curve_list viewer_curve_choices(const viewer *self);  // the array is to be freed, and its names are borrowed
void viewer_toggle_curve(viewer *self, size_t place); // among the choices
void viewer_unplot(viewer *self, size_t place);       // in `curves`
void viewer_forget_curves(viewer *self);              // the lookahead must then be replaced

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
