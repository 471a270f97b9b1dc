// This folder owns playback: it opens a scenario, save or trace so that any step can be shown. It uses no window.
// A recording is what the viewer has open: a run and perhaps a ghost, with a cursor on each, and the lookahead.
#ifndef TOPPLE_RECORDING_RECORDING_H
#define TOPPLE_RECORDING_RECORDING_H

#include "recording/cursor.h"
#include "recording/lookahead.h"

typedef struct playback_options {
    viewed_run_options viewed; // the ghost takes only its `steps`
    uint64_t history_bytes;    // for the snapshots and samples that seeking backwards needs
    const curve_list *curves;  // for the lookahead to take down, or NULL
} playback_options;

// What a recording takes over from an earlier one. Either may be NULL.
typedef struct inheritance {
    const viewed_run *edits; // what was done to it by hand is done again
    viewed_run *ghost;       // in place of `ghost_path`; it is moved, if the recording opens
} inheritance;

typedef struct recording {
    viewed_run source, ghost_source;
    cursor main, ghost; // the ghost is zeroed when there is none
    bool ghost_is_inherited;
    const curve_list *curves;
    lookahead ahead;
} recording;

// `ghost_path` may be NULL. On failure `*out` is NULL, and what is wrong has been appended to `problems`.
exit_status recording_open(const char *path, const char *ghost_path, const playback_options *options, inheritance from,
                           recording **out, text_buffer *problems);
void recording_close(recording *self); // accepts NULL

// Moves both cursors, as cursor_seek does.
bool recording_seek(recording *self, int32_t step, double deadline);

int32_t recording_last_step(const recording *self);
double recording_step_seconds(const recording *self);

static inline bool recording_has_ghost(const recording *self) {
    return self->ghost.pass != NULL;
}

// Whether an engine is there to ask for contacts, islands and the like.
bool recording_has_debug_geometry(const recording *self);

// ---- Editing a simulated run

// Logs a pull for the step after the one that the cursor is at, and forgets the future that it changes.
void recording_pull(recording *self, body_index body, tp_vec2 grip, tp_vec2 target);

// Likewise for the keys, of the step after that, since the script has already chosen what it does in the next.
void recording_hold_keys(recording *self, key_set down);

// While the user edits, the lookahead follows the cursor, since the rest of the run is not known yet.
void recording_set_editing(recording *self, bool is_editing);

void recording_look_ahead(recording *self, double deadline);
void recording_restart_lookahead(recording *self);

static inline bool recording_is_edited(const recording *self) {
    return viewed_run_first_edit(&self->source) != FOREVER;
}

#endif
