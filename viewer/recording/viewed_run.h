// A run as the viewer plays it: a trace, which is read, or a scenario or saved world, which is simulated along with
// the user's pulls.
#ifndef TOPPLE_RECORDING_VIEWED_RUN_H
#define TOPPLE_RECORDING_VIEWED_RUN_H

#include "command/playable.h"
#include "trace/live.h"

typedef struct viewed_run_options {
    const char *const *overrides; // as for --set
    size_t override_count;
    run_options running;
} viewed_run_options;

// Empty when zeroed.
typedef struct viewed_run {
    char *path;
    playable file;
    hand_input hand;
} viewed_run;

// Appends what is wrong with the file to `problems`. Either way it is to be freed.
exit_status viewed_run_load(viewed_run *out, const char *path, const viewed_run_options *options,
                            text_buffer *problems);
void viewed_run_free(viewed_run *self);

// Starts reading or simulating it, before its first step.
trace *viewed_run_play(const viewed_run *self);

// Steps a simulated pass, without updating `pass->scene`. False after a failure.
bool viewed_run_step(const viewed_run *self, trace *pass);

// The last step that `pass` knows of. An edited run is extended to 5 s past its last pull.
int32_t viewed_run_last_step(const viewed_run *self, const trace *pass);

#endif
