// Everything that a key or a button can do, in one table, which the help is drawn from too.
#ifndef TOPPLE_STATE_COMMANDS_H
#define TOPPLE_STATE_COMMANDS_H

#include "state/viewer.h"

// The groups are in the order of the help.
typedef enum command_id {
    DO_PLAY,
    DO_STEP_BACK,
    DO_STEP_ON,
    DO_LEAP_BACK,
    DO_LEAP_ON,
    DO_START,
    DO_END,
    DO_SLOWER,
    DO_FASTER,
    DO_LOOP,
    DO_MARK_BACK,
    DO_MARK_ON,
    DO_FAILURE,
    DO_DIVERGENCE,

    DO_FIT,
    DO_FOLLOW,
    DO_ZOOM_IN,
    DO_ZOOM_OUT,
    DO_FLIP,
    DO_FULL_SCREEN,

    DO_SLIDERS,
    DO_CURVES,
    DO_SAVE,
    DO_BROWSE,
    DO_PREVIOUS_FILE,
    DO_NEXT_FILE,

    DO_MENU,
    DO_PROFILER,
    DO_GHOST,
    DO_HELP,
    DO_DISMISS,
    DO_RELOAD,
    DO_SCREENSHOT,
    DO_QUIT,

    DO_OVERLAY, // plus the overlay's bit
    COMMAND_COUNT = DO_OVERLAY + OVERLAY_COUNT
} command_id;

typedef struct viewer_command {
    const char *key; // as the help prints it: "Space", "Shift+Left", "F", "?"
    const char *title;
    void (*act)(viewer *self); // or else the next, with `amount`
    void (*act_by)(viewer *self, int amount);
    int amount;
    bool repeats; // while its key is held
} viewer_command;

extern const viewer_command viewer_commands[COMMAND_COUNT];

void viewer_do(viewer *self, command_id id);

// Letters may be of either case. Returns whether the key means anything.
bool viewer_press_key(viewer *self, const char *key, bool is_repeat);

#endif
