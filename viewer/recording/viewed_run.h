// A run as the viewer plays it: a trace, which is read, or a scenario or saved world, which is simulated along with
// what the user did by hand.
#ifndef TOPPLE_RECORDING_VIEWED_RUN_H
#define TOPPLE_RECORDING_VIEWED_RUN_H

#include "command/playable.h"
#include "trace/live.h"

typedef struct viewed_run_options {
    const char *const *overrides; // as for --set
    size_t override_count;
    run_options running;
} viewed_run_options;

// Empty when zeroed. Its runs point into it, so only viewed_run_move may move it.
typedef struct viewed_run {
    char *path;
    playable file;
    string_list overrides;
    hand_input hand;
    int32_t keys_from, keys_until; // the steps whose keys are the user's, not the scenario's; 0 for none
    bool is_open_ended;            // the user is adding to `hand`, so a new pass has no last step
} viewed_run;

// Appends what is wrong with the file to `problems`. Either way it is to be freed.
exit_status viewed_run_load(viewed_run *out, const char *path, const viewed_run_options *options,
                            text_buffer *problems);
void viewed_run_free(viewed_run *self);

// Leaves `from` empty. Its passes can then only be closed.
void viewed_run_move(viewed_run *to, viewed_run *from);

// Takes on what was done by hand to another run, before any pass. Pulls go to the bodies of the same names.
void viewed_run_inherit(viewed_run *self, const viewed_run *earlier);

// The first step that was changed by hand, or FOREVER.
int32_t viewed_run_first_edit(const viewed_run *self);

// Starts reading or simulating it, before its first step.
trace *viewed_run_play(const viewed_run *self);

// Steps a simulated pass, without updating `pass->scene`. False after a failure.
bool viewed_run_step(const viewed_run *self, trace *pass);

// Of a simulated run. An edited one is extended to 5 s past its last edit.
int32_t viewed_run_length(const viewed_run *self);

// The last step that `pass` knows of.
int32_t viewed_run_last_step(const viewed_run *self, const trace *pass);

#endif
